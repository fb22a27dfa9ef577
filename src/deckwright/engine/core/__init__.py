"""Positions, legal moves, payment and effects."""
