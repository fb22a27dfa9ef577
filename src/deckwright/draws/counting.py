"""Counts the deals that meet a condition, without listing them.

The cards are taken one at a time, and each is either dealt or not. Deals that have made the same progress are merged.
Each carries its number of ways for every number of cards dealt: a polynomial, packed into one integer so that dealing
a card is a shift. Deadlines cut the draws into stretches, and the polynomial has a variable for each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import comb, log2, prod

from deckwright.draws.conditions import Condition, tests
from deckwright.draws.tracker import FAILED, MET, Remainder, Tracker
from deckwright.draws.work import Work

_BITS_A_STEP = 4_000  # adding integers of this size takes about as long as the rest of a step
_STEPS_A_REMAINDER = 4

_Deals = dict[Remainder, dict[int, int]]  # progress to ways
_Move = tuple[int, int, int]  # what it adds to progress, the terms that have room for it, and their shift


def ways_by_size(cards: Mapping[str, int], condition: Condition, most: int, work: Work) -> list[int]:
    """How many sets of 0, 1, ... `most` cards meet a condition that has no deadlines."""
    terms = _Terms(sum(cards.values()), [most], work)
    ways = _count(cards, condition, [most], terms, work)
    return [terms.read(ways, [size]) for size in range(most + 1)]


def ways_in_time(cards: Mapping[str, int], condition: Condition, work: Work) -> tuple[int, int]:
    """The deals that meet the condition, and all deals. Every test's deadline is a number of cards."""
    size = sum(cards.values())
    ends = sorted({test.by or 0 for test in tests(condition)})
    lengths = [end - start for start, end in pairwise([0, *ends])]
    terms = _Terms(size, lengths, work)
    deals = prod(comb(size - end + length, length) for end, length in zip(ends, lengths, strict=True))
    return terms.read(_count(cards, condition, ends, terms, work), lengths), deals


class _Terms:
    """Where each term of the polynomial lies in its integer."""

    def __init__(self, size: int, lengths: Sequence[int], work: Work) -> None:
        self.width = prod(comb(size, min(length, size // 2)) for length in lengths).bit_length()
        bits = self.width * prod(length + 1 for length in lengths)
        self.cost = 1 + bits / _BITS_A_STEP
        work.spend(0, ahead=round(self.cost * size * (len(lengths) + 1)))
        self.shifts: list[int] = []
        self.room: list[int] = []  # for each stretch, the terms in which it is not yet full
        shift = self.width
        for length in lengths:
            self.room = [sum(room << shift * n for n in range(length + 1)) for room in self.room]
            self.room.append((1 << shift * length) - 1)
            self.shifts.append(shift)
            shift *= length + 1

    def read(self, ways: int, dealt: Sequence[int]) -> int:
        place = sum(shift * count for shift, count in zip(self.shifts, dealt, strict=True))
        return (ways >> place) & ((1 << self.width) - 1)


def _count(cards: Mapping[str, int], condition: Condition, ends: Sequence[int], terms: _Terms, work: Work) -> int:
    tracker = Tracker(condition)
    work.spend(len(tracker.tests) * len(cards) // 2)
    copies: Counter[tuple[int, ...]] = Counter()
    for name, count in cards.items():
        copies[tracker.values(name)] += count
    supply = [sum(kind[index] * count for kind, count in copies.items()) for index in range(len(tracker.tests))]
    in_time = [_due_from(tracker, end) for end in ends]
    deals: _Deals = {tracker.whole: {tracker.start: 1}}
    if not copies.total():
        return int(tracker.settle(tracker.whole, 0, tracker.whole.flags) is MET)
    for kind in _in_order(copies, [test.least for test in tracker.tests], work):
        gain = tracker.pack(kind)
        moves = [(gain & due, room, shift) for due, room, shift in zip(in_time, terms.room, terms.shifts, strict=True)]
        for _ in range(copies[kind]):
            steps = round(sum(map(len, deals.values())) * (len(moves) + 1) * terms.cost) + len(supply) // 4
            effort = tracker.effort
            work.spend(steps, ahead=4 * steps)  # so many deals do not vanish within a few cards
            supply = [left - value for left, value in zip(supply, kind, strict=True)]
            deals = _deal(deals, moves, tracker.pack(supply), tracker)
            work.spend((tracker.effort - effort) * _STEPS_A_REMAINDER)
    return deals.get(MET, {}).get(0, 0)


def _due_from(tracker: Tracker, end: int) -> int:
    return tracker.bits(lambda test: test.by is None or test.by >= end)


def _deal(deals: _Deals, moves: Sequence[_Move], supply: int, tracker: Tracker) -> _Deals:
    """Decide one more card. `supply` is what the cards after it could add: a test that needs more has failed."""
    after: _Deals = defaultdict(dict)
    for remainder, before in deals.items():
        flags, fields = remainder.flags, remainder.fields
        outcomes: dict[int, tuple[dict[int, int] | None, int]] = {}
        for gain, room, shift in [(0, 0, 0), *moves]:
            gain &= fields
            for progress, ways in before.items():
                if shift:
                    ways = (ways & room) << shift
                    if not ways:
                        continue
                progress += gain
                met = progress & flags
                # Without its flag, a met test cannot carry into the next field.
                reach = (progress - met + supply) & flags
                outcome = outcomes.get(key := met | reach >> 1)
                if outcome is None:
                    left = tracker.settle(remainder, met, flags & ~(met | reach))
                    outcome = outcomes[key] = (None if left is FAILED else after[left], left.fields)
                target, kept = outcome
                if target is not None:
                    progress &= kept
                    known = target.get(progress)
                    target[progress] = ways if known is None else known + ways
    return after


def _in_order(copies: Mapping[tuple[int, ...], int], leasts: Sequence[int], work: Work) -> Iterator[tuple[int, ...]]:
    """The kinds of card, in an order that finishes one test after another: each that ends merges many deals."""
    left = {kind: [index for index, value in enumerate(kind) if value] for kind in sorted(copies)}
    cards = [sum(copies[kind] for kind in left if kind[index]) for index in range(len(leasts))]
    begun: set[int] = set()
    while any(cards):
        work.spend(sum(map(len, left.values())) // 8)
        cost = {index: count / log2(leasts[index] + 1) for index, count in enumerate(cards) if count}
        nearest = min(cost, key=cost.__getitem__)
        kind = min(
            (kind for kind in left if kind[nearest]),
            key=lambda kind: (len(set(left[kind]) - begun), len(left[kind])),
        )
        for index in left.pop(kind):
            cards[index] -= copies[kind]
            begun.add(index)
        yield kind
    yield from left
