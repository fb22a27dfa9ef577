"""Counts the deals that meet a condition, without listing them.

The cards are taken one at a time, and each is either dealt or not. Deals that have made the same progress are merged.
Each carries its number of ways for every number of cards dealt: a polynomial, packed into one integer so that dealing
a card is a shift. Deadlines cut the draws into stretches, and the polynomial has a variable for each.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import comb, log2, prod

from deckwright.draws.conditions import ALWAYS, Condition, Distinct, Test, holds, rewrite, tests
from deckwright.draws.matching import Matching
from deckwright.draws.tracker import FAILED, MET, Remainder, Tracker
from deckwright.draws.work import Work

_BITS_A_STEP = 4_000  # adding integers of this size takes about as long as the rest of a step
_STEPS_A_REMAINDER = 8
_STEPS_A_CARD = 20

_Deals = dict[Remainder, dict[int, int]]  # progress to ways
_Step = tuple[int, int, Callable[[int], int]]  # a matching's field and area, and its change to progress
_Move = tuple[int, list[_Step], int, int]  # what it adds to progress, the terms that have room for it, and their shift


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
    tracker, matchings = _follow(condition)
    groups = [group for matching in matchings for group in matching.test.groups]
    tallies = len(tracker.tests)
    work.spend((tallies + len(groups)) * len(cards) // 2)
    # A kind of card is what it adds to each test, and then whether it is in each group of each matching.
    copies: Counter[tuple[int, ...]] = Counter()
    for name, count in cards.items():
        copies[*tracker.values(name), *(int(name in group) for group in groups)] += count
    if not (to_come := copies.total()):
        return int(holds(condition, {}))
    supply = [sum(kind[index] * count for kind, count in copies.items()) for index in range(tallies + len(groups))]
    in_time = [_due_from(tracker, end) for end in ends]
    stand_ins = sum(matching.field & -matching.field for matching in matchings)
    start = tracker.start + sum(matching.test.filled << matching.place for matching in matchings)
    deals: _Deals = {tracker.whole: {start: 1}}

    def steps(kind: Sequence[int], due: int) -> list[_Step]:
        found, first = [], tallies
        for matching in matchings:
            own = slice(first, first := first + len(matching.test.groups))
            found.append(
                (matching.field, matching.area, matching.step(kind[own] if due & matching.field else (), supply[own]))
            )
        return found

    for kind in _in_order(copies, [test.least for test in tracker.tests] + [1] * len(groups), work):
        gain = tracker.pack(kind[:tallies])
        for _ in range(copies[kind]):
            cost = sum(map(len, deals.values())) * (len(ends) + 1) * (terms.cost + len(matchings) + tallies / 64)
            work.spend(round(cost) + _STEPS_A_CARD + tallies, ahead=round(4 * cost))  # deals do not vanish at once
            supply, to_come = [left - value for left, value in zip(supply, kind, strict=True)], to_come - 1
            moves = [
                (gain & due, steps(kind, due), room, shift)
                for due, room, shift in [(0, 0, 0), *zip(in_time, terms.room, terms.shifts, strict=True)]
            ]
            effort = tracker.effort
            packed = tracker.pack(supply[:tallies]) + stand_ins * bool(to_come)
            ends_a_group = any(kind[index] and not supply[index] for index in range(tallies, len(kind)))
            deals = _deal(deals, moves, packed, tracker, ends_a_group)
            work.spend((tracker.effort - effort) * _STEPS_A_REMAINDER)
    return sum(deals.get(MET, {}).values())


def _follow(condition: Condition) -> tuple[Tracker, list[Matching]]:
    wanted = dict.fromkeys(test for test in tests(condition) if isinstance(test, Distinct) and not test.is_met)
    matchings = {test: Matching(test, number) for number, test in enumerate(wanted)}

    def stand_in(test: Test) -> Condition:
        if isinstance(test, Distinct):
            return ALWAYS if test.is_met else matchings[test].stand_in
        return test

    tracker = Tracker(rewrite(condition, stand_in))
    place = tracker.bits(lambda _: True).bit_length()
    for matching in matchings.values():
        place = matching.locate(place, tracker.bits(matching.stand_in.__eq__))
    return tracker, list(matchings.values())


def _due_from(tracker: Tracker, end: int) -> int:
    return tracker.bits(lambda test: test.by is None or test.by >= end)


def _deal(deals: _Deals, moves: Sequence[_Move], supply: int, tracker: Tracker, ends_a_group: bool) -> _Deals:
    """Decide one more card; the first move leaves it out.

    `supply` is what the cards after it could add: a test that needs more has failed.
    """
    after: _Deals = defaultdict(dict)
    # Most often no test is short of supply, so leaving the card out changes nothing and a copy will do.
    ample = 0 if ends_a_group else tracker.start + supply
    copied = {remainder for remainder in deals if ample & remainder.flags == remainder.flags}
    after.update((remainder, deals[remainder].copy()) for remainder in copied)
    for remainder, before in deals.items():
        flags, fields = remainder.flags, remainder.fields
        outcomes: dict[int, tuple[dict[int, int] | None, int]] = {}
        for gain, steps, room, shift in moves[remainder in copied :]:
            gain &= fields
            changes = [(area, change) for field, area, change in steps if field & flags]
            for progress, ways in before.items():
                if shift:
                    ways = (ways & room) << shift
                    if not ways:
                        continue
                progress += gain
                for area, change in changes:
                    progress += change(progress & area)
                met = progress & flags
                # Without its flag, a met test cannot carry into the next field.
                reach = (progress - met + supply) & flags
                outcome = outcomes.get(key := met | reach >> 1)
                if outcome is None:
                    left = tracker.settle(remainder, met, flags & ~(met | reach))
                    kept = left.fields | sum(area for field, area, _ in steps if field & left.flags)
                    outcome = outcomes[key] = (None if left is FAILED else after[left], kept)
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
