"""Follows a condition card by card, and forgets whatever can no longer change the answer.

Progress is one integer with a field of bits for each test. A field starts at 2**width less the number to reach, so
one addition counts a card for every test, and a test that is met carries into the flag bit above its field.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from deckwright.draws.conditions import AllOf, AtLeast, Condition, Distinct, Not, by_tallies, tally_tests


@dataclass(frozen=True, slots=True, eq=False)
class Remainder:
    """What is still open of a condition: all, or any, of some tests and smaller remainders. Equal ones are shared."""

    needs_all: bool
    wanted: int = 0  # the flags of tests that should be met
    unwanted: int = 0
    parts: frozenset[Remainder] = frozenset()
    flags: int = 0  # of every test in it, at any depth
    fields: int = 0


MET, FAILED = Remainder(True), Remainder(False)


class Tracker:
    def __init__(self, condition: Condition) -> None:
        self.tests = [test for test in dict.fromkeys(tally_tests(condition)) if test.least > 0]
        self._width = max((test.least for test in self.tests), default=1).bit_length()
        self._places = {test: index * (self._width + 1) for index, test in enumerate(self.tests)}
        self._values = [dict(test.tally) for test in self.tests]
        self._shared: dict[tuple[bool, int, int, frozenset[Remainder]], Remainder] = {}
        self._settled: dict[tuple[Remainder, int, int], Remainder] = {}
        self.whole = self._compile(condition, negated=False)
        self.start = self.whole.fields & sum(
            ((1 << self._width) - test.least) << place for test, place in self._places.items()
        )

    @property
    def effort(self) -> int:
        """How many remainders have been worked out."""
        return len(self._settled)

    def values(self, name: str) -> tuple[int, ...]:
        """What the card adds to each test."""
        return tuple(min(test.least, value.get(name, 0)) for test, value in zip(self.tests, self._values, strict=True))

    def pack(self, amounts: Iterable[int]) -> int:
        """An amount for each test, as a number to add to progress."""
        pairs = zip(self._places.items(), amounts, strict=True)
        return sum(min(test.least, amount) << place for (test, place), amount in pairs)

    def bits(self, chosen: Callable[[AtLeast], bool]) -> int:
        """The fields and flags of some tests."""
        return sum(((2 << self._width) - 1) << place for test, place in self._places.items() if chosen(test))

    def settle(self, remainder: Remainder, met: int, failed: int) -> Remainder:
        """What is left once the tests with these flags are decided."""
        met, failed = met & remainder.flags, failed & remainder.flags
        if not (met or failed):
            return remainder
        key = (remainder, met, failed)
        if (known := self._settled.get(key)) is None:
            needs_all, wanted, unwanted = remainder.needs_all, remainder.wanted, remainder.unwanted
            if needs_all and (wanted & failed or unwanted & met):
                known = FAILED
            elif not needs_all and (wanted & met or unwanted & failed):
                known = MET
            else:
                parts = [self.settle(part, met, failed) for part in remainder.parts]
                known = self._join(needs_all, wanted & ~(met | failed), unwanted & ~(met | failed), parts)
            self._settled[key] = known
        return known

    def _compile(self, condition: Condition, negated: bool) -> Remainder:
        if isinstance(condition, Not):
            return self._compile(condition.part, not negated)
        if isinstance(condition, Distinct):
            return self._compile(by_tallies(condition), negated)
        if isinstance(condition, AtLeast):
            if condition.least <= 0:
                return FAILED if negated else MET
            flag = 1 << self._places[condition] + self._width
            return self._join(True, 0, flag, []) if negated else self._join(True, flag, 0, [])
        parts = [self._compile(part, negated) for part in condition.parts]
        return self._join(isinstance(condition, AllOf) != negated, 0, 0, parts)

    def _join(self, needs_all: bool, wanted: int, unwanted: int, parts: list[Remainder]) -> Remainder:
        empty, decisive = (MET, FAILED) if needs_all else (FAILED, MET)
        kept: set[Remainder] = set()
        for part in parts:
            if part is decisive:
                return decisive
            if part.needs_all == needs_all or part.flags.bit_count() == 1:
                wanted, unwanted = wanted | part.wanted, unwanted | part.unwanted
                kept |= part.parts
            else:
                kept.add(part)
        if wanted & unwanted:
            return decisive
        flags = wanted | unwanted
        if not flags and len(kept) < 2:
            return kept.pop() if kept else empty
        for part in kept:
            flags |= part.flags
        key = (needs_all or flags.bit_count() == 1, wanted, unwanted, frozenset(kept))
        if key not in self._shared:
            self._shared[key] = Remainder(*key, flags, flags - (flags >> self._width))
        return self._shared[key]
