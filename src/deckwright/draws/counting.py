"""Counts the deals that meet a condition, without listing them.

The cards are taken one at a time, and each is either dealt or not. Deals that have made the same progress are merged.
Each carries its number of ways for every number of cards dealt: a polynomial, packed into one integer so that dealing
a card is a shift. Deadlines cut the draws into stretches, and the polynomial has a variable for each.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise, product
from math import comb, log2, prod
from operator import and_

from deckwright.draws.conditions import ALWAYS, Condition, Distinct, Test, holds, rewrite, tests, with_deadlines
from deckwright.draws.matching import Matching
from deckwright.draws.ranges import Range, take_ranges
from deckwright.draws.shortfalls import ways_to_fill
from deckwright.draws.tracker import FAILED, MET, Remainder, Tracker
from deckwright.draws.work import Work

_BITS_A_STEP = 4_000  # adding integers of this size takes about as long as the rest of a step
_STEPS_A_REMAINDER = 8
_STEPS_A_CARD = 20
_FORESIGHT = 20  # cards
_SHORT = 60  # cards dealt; with more, the integers are long enough without ranges

_Deals = dict[Remainder, dict[int, int]]  # progress to ways
_Step = tuple[int, int, Callable[[int], int]]  # a matching's field and area, and its change to progress
# The terms that have room for a card and their shift; then the same for each variable whose full terms stay put.
_Place = tuple[int, int, Sequence[tuple[int, int]]]
_Move = tuple[int, list[_Step], _Place]  # it starts with what it adds to progress
_LEFT_OUT: _Place = (0, 0, ())


def ways_by_size(cards: Mapping[str, int], condition: Condition, most: int, work: Work) -> list[int]:
    """How many sets of 0, 1, ... `most` cards meet a condition that has no deadlines."""
    if isinstance(condition, Distinct) and condition.filled == 1:
        return ways_to_fill(cards, condition.groups, most, work)
    ranges, rest = take_ranges(condition) if most <= _SHORT else ([], condition)
    terms = _Terms(sum(cards.values()), [most], work, ranges)
    ways = _count(cards, rest, [most], terms, work)
    allowed = list(product(*(range(each.least, each.top + 1) for each in ranges)))
    return [sum(terms.read(ways, [size, *counts]) for counts in allowed) for size in range(most + 1)]


def ways_in_time(cards: Mapping[str, int], condition: Condition, work: Work) -> tuple[int, int]:
    """The deals that meet the condition, and all deals. Every test's deadline is a number of cards."""
    size = sum(cards.values())
    ends = sorted({test.by or 0 for test in tests(condition)})
    if len(ends) == 1:
        timeless = with_deadlines(condition, lambda _: None)
        return ways_by_size(cards, timeless, ends[0], work)[-1], comb(size, ends[0])
    lengths = [end - start for start, end in pairwise([0, *ends])]
    terms = _Terms(size, lengths, work)
    deals = prod(comb(size - end + length, length) for end, length in zip(ends, lengths, strict=True))
    return terms.read(_count(cards, condition, ends, terms, work), lengths), deals


class _Terms:
    """Where each term of the polynomial lies in its integer. The stretches' variables come first, then the ranges'."""

    def __init__(self, size: int, lengths: Sequence[int], work: Work, ranges: Sequence[Range] = ()) -> None:
        self.ranges, self._stretches = ranges, len(lengths)
        self.width = prod(comb(size, min(length, size // 2)) for length in lengths).bit_length()
        lengths = [*lengths, *(each.top for each in ranges)]
        bits = self.width * prod(length + 1 for length in lengths)
        self.cost = 1 + bits / _BITS_A_STEP
        work.spend(0, ahead=round(self.cost * size * (self._stretches + 1)))
        self._shifts: list[int] = []
        self._room: list[int] = []  # for each variable, the terms in which it is not yet full
        shift = self.width
        for length in lengths:
            self._room = [sum(room << shift * n for n in range(length + 1)) for room in self._room]
            self._room.append((1 << shift * length) - 1)
            self._shifts.append(shift)
            shift *= length + 1

    def places(self, in_ranges: Sequence[int]) -> Iterator[_Place]:
        """For each stretch, what a card of these ranges does to the terms."""
        own = [(v, self.ranges[v - self._stretches]) for v, is_in in enumerate(in_ranges, self._stretches) if is_in]
        unlimited = [(self._room[v], self._shifts[v]) for v, each in own if each.most is None]
        for stretch in range(self._stretches):
            limited = [stretch, *(v for v, each in own if each.most is not None)]
            yield reduce(and_, (self._room[v] for v in limited)), sum(self._shifts[v] for v in limited), unlimited

    def read(self, ways: int, dealt: Sequence[int]) -> int:
        place = sum(shift * count for shift, count in zip(self._shifts, dealt, strict=True))
        return (ways >> place) & ((1 << self.width) - 1)


def _count(cards: Mapping[str, int], condition: Condition, ends: Sequence[int], terms: _Terms, work: Work) -> int:
    tracker, matchings = _follow(condition)
    groups = [group for matching in matchings for group in matching.test.groups]
    tallies = len(tracker.tests)
    followed = tallies + len(groups)
    work.spend(followed * len(cards) // 2)
    # A kind of card is what it adds to each test, and then whether it is in each matching's groups and each range.
    copies: Counter[tuple[int, ...]] = Counter()
    sets = [*groups, *(each.names for each in terms.ranges)]
    for name, count in cards.items():
        copies[*tracker.values(name), *(int(name in names) for names in sets)] += count
    if not (to_come := copies.total()):
        return int(holds(condition, {}))
    supply = [sum(kind[index] * count for kind, count in copies.items()) for index in range(followed)]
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
        gain, places = tracker.pack(kind[:tallies]), list(terms.places(kind[followed:]))
        for _ in range(copies[kind]):
            cost = sum(map(len, deals.values())) * (terms.cost + len(matchings) + tallies / 64)
            cost = (cost + len(deals) * _STEPS_A_REMAINDER / 2) * (len(ends) + 1)
            # Deals hardly get fewer until the cards of some group run out.
            lasting = max(4, min(to_come, *filter(None, supply), _FORESIGHT))
            work.spend(round(cost) + _STEPS_A_CARD + tallies, ahead=round(lasting * cost))
            supply, to_come = [left - value for left, value in zip(supply, kind, strict=False)], to_come - 1
            moves = [
                (gain & due, steps(kind, due), place)
                for due, place in [(0, _LEFT_OUT), *zip(in_time, places, strict=True)]
            ]
            effort = tracker.effort
            packed = tracker.pack(supply[:tallies]) + stand_ins * bool(to_come)
            ends_a_group = any(kind[index] and not supply[index] for index in range(tallies, followed))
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
        fatal = remainder.unwanted if remainder.needs_all else 0
        outcomes: dict[int, tuple[dict[int, int] | None, int]] = {}
        for gain, steps, (room, shift, unlimited) in moves[remainder in copied :]:
            gain &= fields
            changes = [(area, change) for field, area, change in steps if field & flags]
            for progress, ways in before.items():
                progress += gain
                if progress & fatal:
                    continue
                if shift:
                    ways = (ways & room) << shift
                    if not ways:
                        continue
                    for below, up in unlimited:
                        rising = ways & below
                        ways = (ways ^ rising) + (rising << up)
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
    left = {kind: [index for index, value in enumerate(kind[: len(leasts)]) if value] for kind in sorted(copies)}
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
