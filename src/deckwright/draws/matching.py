"""Follows a `Distinct` test card by card. Its Hall conditions would do, but they tell apart far more deals."""

from collections.abc import Callable, Sequence
from functools import cache

from deckwright.draws.conditions import AtLeast, Distinct, count_of


class Matching:
    """Keeps the test's `filled` in progress, from bit `place` up. A stand-in test tells the tracker its outcome."""

    def __init__(self, test: Distinct, number: int) -> None:
        self.test = test
        self.stand_in = AtLeast(count_of([f"\0{number}"]), 1, test.by)  # no card adds to it

    def locate(self, place: int, field: int) -> int:
        """Take the bits from `place` up, and return the next free one. `field` is the stand-in's, with its flag."""
        self.place, self.field = place, field
        self.area = ((1 << (1 << len(self.test.groups))) - 1) << place
        return self.area.bit_length()

    def step(self, member: Sequence[int], supply: Sequence[int]) -> Callable[[int], int]:
        """What a card of these groups adds to progress, given its `area`. `supply` is the cards left of each group."""
        test, unit = self.test, self.field & -self.field
        # A group with no cards left must be filled already.
        viable = -1
        for group, left in enumerate(supply):
            if not left:
                viable &= ~test.lacking(group)
        groups = [group for group, is_in in enumerate(member) if is_in]

        @cache
        def change(area: int) -> int:
            filled = test.fill(area >> self.place, groups) & viable
            if test.is_full(filled):
                return unit
            return (filled << self.place) - area if filled else -unit  # one short, beyond any supply

        return change
