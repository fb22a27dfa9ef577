"""Conditions on the cards seen: tests, joined by and, or and not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

# What each card adds to a total: 1 for a count, or its value for a sum. Values are positive; other cards add nothing.
Tally = frozenset[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class AtLeast:
    tally: Tally
    least: int
    by: int | None = None  # a deadline: only the cards seen by then count

    @property
    def is_met(self) -> bool:
        return self.least <= 0

    def after(self, cards: Mapping[str, int]) -> AtLeast:
        """What is left to do once these cards are in hand."""
        return AtLeast(self.tally, self.least - total(self.tally, cards), self.by)


@dataclass(frozen=True, slots=True)
class Distinct:
    """A different card for each group."""

    groups: tuple[frozenset[str], ...]
    by: int | None = None
    filled: int = 1  # bit s is set if the cards so far can fill the groups in the bit set s; at first, only none

    @property
    def is_met(self) -> bool:
        return self.is_full(self.filled)

    def after(self, cards: Mapping[str, int]) -> Distinct:
        filled = self.filled
        for name, count in cards.items():
            groups = [index for index, group in enumerate(self.groups) if name in group]
            for _ in range(min(count, len(groups))):
                filled = self.fill(filled, groups)
        return replace(self, filled=filled)

    def fill(self, filled: int, groups: Iterable[int]) -> int:
        """`filled` with one more card, which is in these groups."""
        more = filled
        for group in groups:
            more |= (filled & self.lacking(group)) << (1 << group)
        return more

    def is_full(self, filled: int) -> bool:
        return filled.bit_length() == 1 << len(self.groups)

    def lacking(self, group: int) -> int:
        """The sets that lack this group."""
        return _lacking(len(self.groups), group)


@cache
def _lacking(groups: int, group: int) -> int:
    return sum(1 << chosen for chosen in range(2**groups) if not chosen >> group & 1)


@dataclass(frozen=True, slots=True)
class Not:
    part: Condition


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple[Condition, ...]


Test = AtLeast | Distinct
Condition = Test | Not | AllOf | AnyOf
ALWAYS = AllOf(())


def count_of(names: Iterable[str]) -> Tally:
    return frozenset((name, 1) for name in names)


def sum_of(values: Mapping[str, int]) -> Tally:
    if any(value < 0 for value in values.values()):
        raise ValueError("a tally cannot hold a negative value")
    return frozenset((name, value) for name, value in values.items() if value)


def total(tally: Tally, cards: Mapping[str, int]) -> int:
    return sum(value * cards.get(name, 0) for name, value in tally)


def between(tally: Tally, least: int, most: int | None) -> Condition:
    lower = (AtLeast(tally, least),) if least > 0 else ()
    upper = () if most is None else (Not(AtLeast(tally, most + 1)),)
    return AllOf(lower + upper)


def separately(needs: Sequence[tuple[frozenset[str], int]]) -> Condition:
    """So many cards of each group, with no card used twice.

    By Hall's marriage theorem, that is so when every choice of groups holds between them as many cards as they need.
    """
    if not all(names for names, _ in needs):
        return Not(ALWAYS)
    unions: list[tuple[frozenset[str], int]] = [(frozenset(), 0)]
    for names, count in needs:
        unions += [(union | names, wanted + count) for union, wanted in unions]
    strictest: dict[frozenset[str], int] = {}
    for union, wanted in unions[1:]:
        strictest[union] = max(wanted, strictest.get(union, 0))
    groups = [names for names, _ in needs]
    return AllOf(
        tuple(
            AtLeast(count_of(union), wanted)
            for union, wanted in strictest.items()
            if _is_linked([group for group in groups if group <= union])  # else its pieces imply it
        )
    )


def _is_linked(groups: list[frozenset[str]]) -> bool:
    reached, *others = groups
    while touching := [group for group in others if group & reached]:
        reached = reached.union(*touching)
        others = [group for group in others if group not in touching]
    return not others


def by_tallies(condition: Condition) -> Condition:
    """The same condition with `AtLeast` tests alone. No `Distinct` in it may have counted a card yet."""

    def spell(test: Test) -> Condition:
        if isinstance(test, AtLeast):
            return test
        return with_deadlines(separately([(group, 1) for group in test.groups]), lambda _: test.by)

    return rewrite(condition, spell)


def tally_tests(condition: Condition) -> list[AtLeast]:
    return [test for test in tests(by_tallies(condition)) if isinstance(test, AtLeast)]


def tests(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    else:
        for part in (condition.part,) if isinstance(condition, Not) else condition.parts:
            yield from tests(part)


def rewrite(condition: Condition, change: Callable[[Test], Condition]) -> Condition:
    if isinstance(condition, Test):
        return change(condition)
    if isinstance(condition, Not):
        return Not(rewrite(condition.part, change))
    return type(condition)(tuple(rewrite(part, change) for part in condition.parts))


def with_deadlines(condition: Condition, change: Callable[[int | None], int | None]) -> Condition:
    return rewrite(condition, lambda test: replace(test, by=change(test.by)))


def holds(condition: Condition, cards: Mapping[str, int]) -> bool:
    """Whether these cards meet the condition, whatever its deadlines."""
    if isinstance(condition, Test):
        return condition.after(cards).is_met
    if isinstance(condition, Not):
        return not holds(condition.part, cards)
    return (all if isinstance(condition, AllOf) else any)(holds(part, cards) for part in condition.parts)


def stays_true(condition: Condition, *, negated: bool = False) -> bool:
    """Whether its form shows that one more card can never spoil it."""
    if isinstance(condition, Test):
        return not negated
    if isinstance(condition, Not):
        return stays_true(condition.part, negated=not negated)
    return all(stays_true(part, negated=negated) for part in condition.parts)


def kinds(names: Iterable[str], tallies: Iterable[Tally]) -> list[list[str]]:
    """The names, gathered into lists that none of the tallies can tell apart."""
    values = [dict(tally) for tally in set(tallies)]
    found: dict[tuple[int, ...], list[str]] = {}
    for name in sorted(names):
        found.setdefault(tuple(value.get(name, 0) for value in values), []).append(name)
    return list(found.values())
