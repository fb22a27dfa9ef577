"""Deckwright: a workbench for people who build trading-card decks."""

__version__ = "0.1.0"
