"""Everything that is fixed before the first card is drawn."""

from dataclasses import dataclass
from typing import Literal

from deckwright.cards.card import Card
from deckwright.query.goals import Goal

Versus = Literal["nobody", "removal", "spot-removal", "discard", "sweeper", "blocker"]

HAND_SIZE = 7
MAX_DECK_SIZE = 250
MAX_TURNS = 60
SWEEPER_TURN = 4


@dataclass(frozen=True, slots=True)
class Setup:
    library: tuple[Card, ...]  # one entry for each copy
    goal: Goal
    commanders: tuple[Card, ...] = ()  # at most two
    life: int = 20  # each player's
    opponent_deck_size: int = 60
    versus: Versus = "nobody"
    turns: int = 12
    opponents: int = 1  # with more, we draw on turn 1 and the first mulligan is free
    sweeper_turn: int = SWEEPER_TURN  # theirs
    sideboard: tuple[Card, ...] = ()  # what wishes can find, and the companion
    companion: Card | None = None
