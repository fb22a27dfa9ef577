"""Picks counts of a condition to keep as variables of the polynomial, and not as progress.

Each count multiplies the deals that are kept apart, and each deal is a step in Python. A count that moves into the
polynomial makes the deals fewer and their integers longer, which is several times faster.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from deckwright.draws.conditions import AllOf, AtLeast, Condition, Not, Tally

_LEFT_TO_PROGRESS = 4  # so few counts make few deals anyway
_MOST_TERMS = 130  # the polynomial grows by at most this factor; more gains little


@dataclass(frozen=True, slots=True)
class Range:
    """How many cards of a group are wanted."""

    names: frozenset[str]
    least: int
    most: int | None

    @property
    def top(self) -> int:
        """The last number that is counted. With no upper limit, it stands for all higher ones too."""
        return self.least if self.most is None else self.most


def take_ranges(condition: Condition) -> tuple[list[Range], Condition]:
    """Some ranges that must hold, and what else must. The condition has no deadlines."""
    parts = list(_conjuncts(condition))
    bounds: dict[Tally, list[Condition]] = defaultdict(list)
    for part in parts:
        test = part.part if isinstance(part, Not) else part
        if isinstance(test, AtLeast) and test.least > 0 and all(value == 1 for _, value in test.tally):
            bounds[test.tally].append(part)
    ranges: list[Range] = []
    terms = 1
    for tally in sorted(bounds, key=len, reverse=True):  # the largest groups would stay open longest
        wanted = _range(tally, bounds[tally])
        if terms * (wanted.top + 1) <= _MOST_TERMS and len(bounds) - len(ranges) > _LEFT_TO_PROGRESS:
            parts = [part for part in parts if part not in bounds[tally]]
            ranges.append(wanted)
            terms *= wanted.top + 1
    return ranges, AllOf(tuple(parts))


def _range(tally: Tally, bounds: list[Condition]) -> Range:
    lower = [part.least for part in bounds if isinstance(part, AtLeast)]
    upper = [part.part.least - 1 for part in bounds if isinstance(part, Not) and isinstance(part.part, AtLeast)]
    return Range(frozenset(name for name, _ in tally), max(lower, default=0), min(upper, default=None))


def _conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, AllOf):
        for part in condition.parts:
            yield from _conjuncts(part)
    else:
        yield condition
