"""Mulligans by land count, and the exact number of coloured sources that a cost needs under them.

The model is Frank Karsten's, from "How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update".
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb

HAND = 7
USUAL_LEAST = 2  # lands in a hand that is kept
# His bar rises with the mana value only as far as his table goes; carried on, it would pass 100%.
_DEAREST = 7


@dataclass(frozen=True, slots=True)
class Deal:
    """One hand in a run of mulligans."""

    dealt: int
    size: int
    lands_kept: tuple[int | None, ...]  # by the number of lands dealt; None for a mulligan


def least_lands(size: int, lands: int) -> int:
    """That a hand needs. No deck is built to send back most of its sevens, so one with very few lands needs fewer."""
    too_few = sum(comb(lands, count) * comb(size - lands, HAND - count) for count in range(USUAL_LEAST))
    return min(1, lands) if 2 * too_few > comb(size, HAND) else USUAL_LEAST


def deals(rule: str, *, free: bool, least: int = USUAL_LEAST) -> tuple[Deal, ...]:
    """The hands that a player sees under `rule`, with one more seven if the first mulligan is `free`."""
    if rule == "none":
        return (_deal(HAND, HAND, 0, HAND),)
    first = [_deal(HAND, HAND, least + 1, 5)] * free + [_deal(HAND, HAND, least, 5)]
    if rule == "london":
        return (*first, _deal(HAND, 6, least, 4), _deal(HAND, 5, least, 4), _deal(HAND, 4, 0, 4))
    return (*first, _deal(6, 6, least, 4), _deal(5, 5, least - 1, 4), _deal(4, 4, 0, 4))


def _deal(dealt: int, size: int, least: int, most: int) -> Deal:
    def kept(lands: int) -> int | None:
        # With four spells or more, only spells go to the bottom. For each spell fewer, a land goes in place of one.
        lands -= min(dealt - size, max(0, 4 - (dealt - lands)))
        return lands if least <= lands <= most else None

    return Deal(dealt, size, tuple(map(kept, range(dealt + 1))))


def target(value: int) -> Fraction:
    """The chance that counts as consistent for a spell of this mana value."""
    return Fraction(89 + min(value, _DEAREST), 100)


class Colours:
    """A deck of `size` cards and `lands` lands, all untapped, of which some make the colour in question.

    `first_draws` has an entry for each seat, all equally likely: 1 if it draws on turn 1, else 0.
    """

    def __init__(self, size: int, lands: int, hands: Sequence[Deal], first_draws: Sequence[int]) -> None:
        self._size, self._lands, self._deals, self._first_draws = size, lands, hands, first_draws

    def chance(self, sources: int, pips: int, value: int) -> Fraction | None:
        """Of `pips` sources by turn `value`, given `value` lands by then. None if there never are that many."""
        enough = self._both(self._lands, 0, value)
        return self._both(sources, pips, value) / enough if enough else None

    def needed(self, pips: int, value: int) -> int | None:
        """The fewest sources that reach the target."""
        if self.chance(self._lands, pips, value) != 1:
            return None
        low, high = 0, self._lands
        while low < high:
            middle = (low + high) // 2
            if (self.chance(middle, pips, value) or 0) >= target(value):
                high = middle
            else:
                low = middle + 1
        return low

    @cached_property
    def _kept(self) -> dict[tuple[int, int, int], Fraction]:
        """The chance of starting with each hand, by cards dealt, lands dealt and lands kept."""
        hands: dict[tuple[int, int, int], Fraction] = {}
        reached = Fraction(1)
        for deal in self._deals:
            each = reached / comb(self._size, deal.dealt)
            for lands, kept in enumerate(deal.lands_kept):
                ways = comb(self._lands, lands) * comb(self._size - self._lands, deal.dealt - lands)
                if kept is not None and ways:
                    key = deal.dealt, lands, kept
                    hands[key] = hands.get(key, Fraction(0)) + each * ways
                    reached -= each * ways
        return hands

    def _both(self, sources: int, pips: int, value: int) -> Fraction:
        """The chance of enough sources and enough lands."""
        total = Fraction(0)
        for (dealt, lands, kept), chance in self._kept.items():
            library, left = self._size - dealt, self._lands - lands
            hands: Counter[tuple[int, int]] = Counter()
            for good in range(min(sources, lands) + 1):
                # Lands of other colours go to the bottom first.
                ways = comb(sources, good) * comb(self._lands - sources, lands - good)
                hands[sources - good, pips - min(good, kept)] += ways
            for first in self._first_draws:
                draws = min(library, value - 1 + first)
                met = sum(
                    ways * _draws_with(library, left, good_left, draws, value - kept, wanted)
                    for (good_left, wanted), ways in hands.items()
                    if ways
                )
                total += chance * Fraction(met, comb(self._lands, lands) * comb(library, draws))
        return total / len(self._first_draws)


def _draws_with(library: int, lands: int, sources: int, draws: int, least_lands: int, least_sources: int) -> int:
    ways = 0
    for drawn in range(max(0, least_lands), draws + 1):
        short = sum(
            comb(sources, good) * comb(lands - sources, drawn - good) for good in range(min(least_sources, drawn + 1))
        )
        ways += (comb(lands, drawn) - short) * comb(library - lands, draws - drawn)
    return ways
