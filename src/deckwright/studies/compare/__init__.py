"""Which build is better?"""
