"""Decks, and the readers of decklists."""
