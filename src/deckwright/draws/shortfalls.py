"""Counts the deals that meet a lone `Distinct` test, in a time that does not depend on how its groups overlap.

In any deal, one smallest set of groups is furthest short of cards (the Dulmage-Mendelsohn decomposition), and the
other groups can be filled by the cards that are in none of those. So all deals are a sum, over that set, of the ways
to leave it short times the ways to fill the rest. Two terms are unknown: none short, and all short. The first needs
at least as many cards as groups and the second fewer, so what is left of the sum splits between them by size.

Ways by size are polynomials packed into integers, and sets of groups are bits.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb

from deckwright.draws.work import Work

_BITS_A_STEP = 1_000


def ways_to_fill(cards: Mapping[str, int], groups: Sequence[frozenset[str]], most: int, work: Work) -> list[int]:
    """How many sets of 0, 1, ... `most` cards hold a different card for each group."""
    size, every = sum(cards.values()), (1 << len(groups)) - 1
    width = comb(size, min(most, size // 2)).bit_length()
    kept = (1 << width * (most + 1)) - 1
    work.spend(4 ** len(groups) * (1 + kept.bit_length() // _BITS_A_STEP) * (1 + width // 100))
    copies: Counter[int] = Counter()
    for name, count in cards.items():
        copies[sum(1 << index for index, group in enumerate(groups) if name in group)] += count
    outside = [sum(count for kind, count in copies.items() if not kind & chosen) for chosen in range(every + 1)]

    @cache
    def deals(count: int) -> int:
        return sum(comb(count, dealt) << width * dealt for dealt in range(min(count, most) + 1))

    # For each set of groups whose cards are barred, the ways to fill each other set with that set's own cards.
    filled: dict[int, dict[int, int]] = {}
    for barred in range(every, -1, -1):
        full = filled[barred] = {0: 1}
        short: dict[int, int] = {}
        for wanted in _subsets(every & ~barred):
            rest = deals(outside[barred] - outside[barred | wanted])
            for part in _subsets(wanted):
                if part in short:
                    rest -= short[part] * filled[barred | part][wanted & ~part]
            too_few = rest & kept & ((1 << width * wanted.bit_count()) - 1)
            full[wanted] = (rest & kept) - too_few
            if too_few:
                short[wanted] = too_few
    ways = filled[0][every] * deals(outside[every])
    return [(ways >> width * dealt) & ((1 << width) - 1) for dealt in range(most + 1)]


def _subsets(bits: int) -> Iterator[int]:
    """All but the empty one, in rising order."""
    subset = 0
    while subset := (subset - bits) & bits:
        yield subset
