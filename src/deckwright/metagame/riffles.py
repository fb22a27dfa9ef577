"""How far riffled cards are from random: Bayer and Diaconis's formula for the Gilbert-Shannon-Reeds shuffle."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from math import comb, factorial


def distances(size: int) -> Iterator[Fraction]:
    """The total-variation distance of `size` distinct cards after 1, 2, 3, ... riffles."""
    orders, by_runs = factorial(size), _eulerian(size)
    for riffles in count(1):
        packets = 2**riffles
        outcomes = packets**size
        # An order with r rising sequences arises in comb(packets + size - r, size) ways, which falls as r grows.
        ways = comb(packets + size - 1, size)
        fair = outcomes // orders
        likely_orders = likely_outcomes = 0
        for runs, number in enumerate(by_runs, 1):
            if ways <= fair:
                break
            likely_orders += number
            likely_outcomes += number * ways
            ways = ways * (packets - runs) // (packets + size - runs)
        yield Fraction(likely_outcomes, outcomes) - Fraction(likely_orders, orders)


def _eulerian(size: int) -> list[int]:
    """How many orders of `size` cards have 1, 2, ... rising sequences."""
    row = [1]
    for cards in range(2, size + 1):
        half = [1, *((k + 1) * row[k] + (cards - k) * row[k - 1] for k in range(1, (cards + 1) // 2))]
        row = half + half[: cards // 2][::-1]  # each row reads the same from both ends
    return row
