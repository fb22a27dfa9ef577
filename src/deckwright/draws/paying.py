"""The chance that a hand can pay for some of its cards by pitching the others."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb


def chance_to_pay(cards: Mapping[tuple[int | None, int], int], hand: int, played: int | None) -> Fraction:
    """That some `played` cards can be paid for together or, given None, that each card can be on its own.

    `cards` are copies by cost and pitch. A card whose cost is None is never played.
    """
    # Playing a card takes its cost and its own pitch from the pitch of the whole hand. So the cards to try are the
    # lightest by that sum or, for each on its own, the heaviest; and dealing in that order meets them first.
    weights = {(cost, pitch): cost + pitch for cost, pitch in cards if cost is not None}
    order = sorted(weights, key=weights.__getitem__, reverse=played is None)
    charged = 1 if played is None else played
    ways = {(0, 0): 1}  # by cards dealt, and the resources to spare
    for kind in order:
        ways = _deal(ways, cards[kind], kind[1], hand, weights[kind], charged)
    ways = {(dealt, spare): count for (dealt, spare), count in ways.items() if dealt >= (played or 0)}
    for (cost, pitch), copies in cards.items():
        if cost is None:
            ways = _deal(ways, copies, pitch, hand, 0, 0)
    paid = sum(count for (dealt, spare), count in ways.items() if dealt == hand and spare >= 0)
    return Fraction(paid, comb(sum(cards.values()), hand))


def _deal(
    ways: Mapping[tuple[int, int], int], copies: int, pitch: int, hand: int, weight: int, charged: int
) -> dict[tuple[int, int], int]:
    after: Counter[tuple[int, int]] = Counter()
    for (dealt, spare), count in ways.items():
        for taken in range(min(copies, hand - dealt) + 1):
            charge = weight * min(taken, max(0, charged - dealt))
            after[dealt + taken, spare + taken * pitch - charge] += count * comb(copies, taken)
    return after
