"""Which hands should this deck keep?"""
