"""Abilities in plain words of our own, so that a user can see how a card was understood.

Each module here speaks for the module of the ability tree that has its name.
"""

from deckwright.cards.words.abilities import describe, describe_effects
from deckwright.cards.words.terms import describe_cost

__all__ = ["describe", "describe_cost", "describe_effects"]
