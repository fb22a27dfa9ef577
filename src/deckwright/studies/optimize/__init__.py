"""Which counts make the best list?"""
