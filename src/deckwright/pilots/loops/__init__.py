"""Combos that loop: finding them, playing them again and telling them, for any pilot."""
