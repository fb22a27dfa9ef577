"""The lists that ranges, slots and constraints allow."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from deckwright.draws.conditions import AllOf, AtLeast, Condition, Distinct, Not, Tally, total

Build = tuple[int, ...]  # a count for each column of a space
Rows = NDArray[np.int16]  # a build in each
_Truths = NDArray[np.bool_]

_MOST_CELLS = 40_000_000  # of the array that holds every list


@dataclass(frozen=True, slots=True)
class Line:
    """From `least` to `most` copies, all of one of these cards."""

    least: int
    most: int
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Constraint:
    text: str
    condition: Condition  # on the whole main deck, with `AtLeast` tests alone


@dataclass(frozen=True)
class Space:
    """It has a column for each card of each line. One card may have several, if it is in a slot."""

    fixed: Mapping[str, int]
    lines: tuple[Line, ...]
    size: int
    constraints: tuple[Constraint, ...] = ()

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(name for line in self.lines for name in line.names)

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """The line of each column."""
        return np.repeat(np.arange(len(self.lines)), [len(line.names) for line in self.lines])

    @cached_property
    def least(self) -> NDArray[np.int64]:
        return np.array([line.least for line in self.lines])

    @cached_property
    def most(self) -> NDArray[np.int64]:
        return np.array([line.most for line in self.lines])

    @property
    def room(self) -> int:
        """The cards that the lines hold between them."""
        return self.size - sum(self.fixed.values())

    @property
    def condition(self) -> Condition:
        return AllOf(tuple(constraint.condition for constraint in self.constraints))

    @property
    def widest(self) -> Counter[str]:
        """The most copies of each card."""
        return self.cards(self.most[self.owners].tolist())

    def cards(self, build: Iterable[int]) -> Counter[str]:
        cards = Counter(self.fixed)
        for name, count in zip(self.columns, build, strict=True):
            cards[name] += count
        return +cards

    def counts(self, rows: Rows, names: Iterable[str]) -> Rows:
        """The same lists, with a column for each of these cards."""
        wanted = list(names)
        counts = np.tile(np.array([self.fixed.get(name, 0) for name in wanted], np.int16), (len(rows), 1))
        for column, name in enumerate(self.columns):
            counts[:, wanted.index(name)] += rows[:, column]
        return counts

    def weights(self, tally: Tally) -> NDArray[np.int64]:
        values = dict(tally)
        return np.array([values.get(name, 0) for name in self.columns], np.int64)

    def needed(self, test: AtLeast) -> int:
        """What the lines must add to the fixed cards."""
        return test.least - total(test.tally, self.fixed)

    def in_range(self, rows: Rows) -> _Truths:
        starts = np.searchsorted(self.owners, np.arange(len(self.lines)))
        totals, largest = np.add.reduceat(rows, starts, axis=1), np.maximum.reduceat(rows, starts, axis=1)
        fits = (totals >= self.least) & (totals <= self.most) & (totals == largest)
        return np.asarray(fits.all(axis=1) & (rows >= 0).all(axis=1) & (totals.sum(axis=1) == self.room))

    def allows(self, rows: Rows) -> _Truths:
        return self.in_range(rows) & self._may_be(True, self.condition, rows, len(self.lines))

    def distinct(self, rows: Rows) -> Rows:
        """Two slots with the same cards give one list in two ways."""
        if len(set(self.columns)) == len(self.columns):
            return rows
        _, firsts = np.unique(self.counts(rows, dict.fromkeys(self.columns)), axis=0, return_index=True)
        return rows[np.sort(firsts)]

    def every(self, limit: int) -> Rows | None:
        """Every list; or None if they, or the partial lists on the way to them, are far more than `limit`."""
        rows = np.zeros((1, 0), np.int16)
        most = min(max(2 * limit, 10_000), _MOST_CELLS // len(self.columns))
        for done, line in enumerate(self.lines, 1):
            left, parts, found = self.room - rows.sum(axis=1), [], 0
            for count in range(line.least, line.most + 1):
                heads = rows[(left - count >= self.least[done:].sum()) & (left - count <= self.most[done:].sum())]
                for tail in count * np.eye(len(line.names) if count else 1, len(line.names), dtype=np.int16):
                    part = np.hstack([heads, np.tile(tail, (len(heads), 1))])
                    parts.append(part[self._may_be(True, self.condition, part, done)])
                    if (found := found + len(parts[-1])) > most:
                        return None
            rows = np.concatenate(parts)
        rows = self.distinct(rows)
        return rows if len(rows) <= limit else None

    def _may_be(self, truth: bool, condition: Condition, rows: Rows, done: int) -> _Truths:
        """Whether lists that start with these `done` lines might give the condition this truth. Exact when all are."""
        assert not isinstance(condition, Distinct)
        if isinstance(condition, Not):
            return self._may_be(not truth, condition.part, rows, done)
        if isinstance(condition, AtLeast):
            weights = self.weights(condition.tally)
            missing = self.needed(condition) - rows @ weights[: rows.shape[1]]
            later = [weights[self.owners == line] for line in range(done, len(self.lines))]
            if truth:
                return np.asarray(missing <= self.most[done:] @ [each.max() for each in later])
            return np.asarray(missing > self.least[done:] @ [each.min() for each in later])
        every = isinstance(condition, AllOf) == truth
        result = np.full(len(rows), every)
        for part in condition.parts:
            (np.logical_and if every else np.logical_or)(result, self._may_be(truth, part, rows, done), out=result)
        return result


def builds(rows: Rows) -> list[Build]:
    return list(map(tuple, rows.tolist()))


def as_rows(some: Iterable[Build]) -> Rows:
    return np.array(list(some), np.int16)


def swaps_between(cards: Mapping[str, int], others: Mapping[str, int]) -> int:
    ours, theirs = Counter(cards), Counter(others)
    return max((ours - theirs).total(), (theirs - ours).total())
