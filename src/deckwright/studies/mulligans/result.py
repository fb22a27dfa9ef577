"""What `mulligans` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deckwright.studies.mulligans.costs import Cost
from deckwright.studies.start_values import Asked, Interval


@dataclass(frozen=True, slots=True, kw_only=True)
class GuideRule:
    """For the hand that is left after bottoming."""

    taken: int
    size: int
    keep: tuple[str, ...]  # in words; a hand that meets any of them is kept
    query: str  # the same, as the value of a `keep` option


@dataclass(frozen=True, slots=True, kw_only=True)
class HandSize:
    """Being dealt a new hand after so many mulligans, and following the full policy from there."""

    taken: int
    size: int
    value: float
    interval: Interval
    kept: float  # the share of such hands
    kept_by_lands: Mapping[int, float]  # by the lands among the cards seen; empty where every hand is kept


@dataclass(frozen=True, slots=True, kw_only=True)
class HandRow:
    """One hand as it is first seen. Unless the result is exact, its values are the learnt estimates."""

    taken: int
    size: int
    on: str
    cards: tuple[str, ...]
    lands: int
    chance: float  # of being dealt these cards
    decision: Literal["keep", "mulligan"]
    keep_value: float
    mulligan_value: float
    bottom: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class MulligansResult(Asked):
    """Intervals are 95%."""

    guide: tuple[GuideRule, ...]
    down_to: int  # the guide keeps any hand of this size
    bottomed: Mapping[str, float]  # how often a card that is seen goes to the bottom, in the first hands to lose one

    value: float  # with the full policy
    interval: Interval
    mulligan_rate: float
    costs: Mapping[str, Cost]  # of "guide", "lands" (the rule of thumb), and "yours" if a rule was given
    sizes: tuple[HandSize, ...]

    games: int  # for each size
    shuffles: int  # for the costs
    undecided: float  # the largest share of any size
    hands: tuple[HandRow, ...]  # if they were asked for
    every_hand: bool  # if not, `hands` and the shares kept are from a sample
