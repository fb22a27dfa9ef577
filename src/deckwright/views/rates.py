"""The parts that every view of win rates shares."""

import math
from collections.abc import Iterable, Iterator

from deckwright.views.layout import wrapped


def page(*sections: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, sections)))


def interval(ends: tuple[float, float]) -> str:
    """Rounded outwards."""
    low, high = (round(end * 1000, 6) for end in ends)
    return f"{math.floor(low) / 10:.1f}-{math.ceil(high) / 10:.1f}%"


def record(wins: int, rounds: int) -> str:
    return f"{wins}-{rounds - wins}"


def warning_lines(warnings: Iterable[str]) -> Iterator[str]:
    for warning in warnings:
        yield from wrapped(warning, "Warning: ")
