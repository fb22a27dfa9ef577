"""Which deck is best against this field?"""
