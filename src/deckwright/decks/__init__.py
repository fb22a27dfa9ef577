"""Decks, and the readers of decklists."""

from deckwright.decks.deck import Deck
from deckwright.decks.reading import parse_deck, read_deck

__all__ = ["Deck", "parse_deck", "read_deck"]
