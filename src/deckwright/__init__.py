"""Deckwright: a workbench for people who build trading-card decks."""
