"""Proves which of many decks are best for the curve pilot.

That pilot never looks at the list, so the orders of draws that win from a hand are the same in every deck, and the
chance of an order depends only on how many of each card it holds. Wins are counted once, and each deck's value is then
a sum over those counts. A near horizon makes that sum short and gives a lower bound, which rules out most decks.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import factorial, inf, prod
from operator import call, mul

import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.exact.mulligans import check_hands, rounds_of, scries, solve_game, ways_to_keep, without
from deckwright.pilots.exact.native import LANE_COUNT, value_decks
from deckwright.pilots.exact.play import SAMPLE_INSTEAD, ExactPlay, RanDryError, TooLargeError
from deckwright.pilots.table import Table

MAX_WORK = 300_000_000_000  # terms summed over decks
_MOST_TERMS = 20_000_000
_MOST_SOLVED = 300  # decks that no bound tells from the best
_SCOUTED, _FURTHER = 500, 3  # the best-looking decks get a horizon this much further, to find a good threshold soon
_CHUNK = 512 * LANE_COUNT
_SLACK = 1e-9  # for rounding

_Progress = Callable[[int, int], object]
_Values = NDArray[np.float64]
_Spread = Callable[[Iterable[Callable[[], _Values]]], Iterable[_Values]]
_ONE_BY_ONE: _Spread = partial(map, call)


@dataclass(frozen=True, slots=True)
class Proof:
    best: list[tuple[int, float]]  # rows and their exact values, best first; no other deck beats the last
    left: dict[int, int]  # the decks that were still in after each horizon
    solved: int  # decks solved one by one


@dataclass(frozen=True, slots=True)
class Sums:
    """What `value_decks` adds up. A pile is a count of each kind; each array's rows point into the next."""

    piles: NDArray[np.int32]  # a pile one card smaller, the card that is added, that pile's copies of it, its size
    rounds: NDArray[np.int64]  # the first hand of each round of mulligans, smallest hands first
    hands: NDArray[np.int64]  # its pile, and its first way to bottom
    orders: NDArray[np.float64]  # in which each hand can be dealt
    ways: NDArray[np.int64]  # the first term of each
    seen: NDArray[np.int32]  # for each term, the pile seen by the end of the game
    gains: NDArray[np.float64]  # and its winning orders, each by how much better it is than failing
    failure: float


class _Piles:
    """Numbers the piles, each after the smaller one that it is built on."""

    def __init__(self, places: list[int]) -> None:
        self.places, self.numbers = places, {0: 0}
        self.rows, self.sizes = [(0, 0, 0, 0)], [0]

    def number(self, code: int) -> int:
        if code not in self.numbers:
            card = next(card for card, above in enumerate(self.places[1:]) if code % above)
            smaller = self.number(code - self.places[card])
            self.numbers[code] = len(self.rows)
            copies = code % self.places[card + 1] // self.places[card]
            self.rows.append((smaller, card, copies - 1, self.sizes[smaller]))
            self.sizes.append(self.sizes[smaller] + 1)
        return self.numbers[code]


def _count_wins(table: Table, play: ExactPlay, on_the_play: bool, horizon: int, optimal: bool) -> Sums:
    play.look_to(horizon)
    piles, failure, whole = _Piles(play.places), play.loss(horizon + 1), sum(map(mul, play.copies, play.places))
    rounds, hands, orders, ways = [0], [], [], [0]
    seen: list[int] = []
    gains: list[float] = []
    for taken, _ in rounds_of(table):
        for hand, bottoms in ways_to_keep(table, play.copies, taken, on_the_play, optimal).items():
            hands.append((piles.number(sum(map(mul, hand, play.places))), len(ways) - 1))
            orders.append(factorial(sum(hand)) / prod(map(factorial, hand)))
            for bottom in bottoms:
                terms: dict[int, float] = defaultdict(float)
                for unseen, turn, count in play.wins(without(hand, bottom), bottom, scry=scries(table, hand)):
                    terms[piles.number(whole - unseen)] += count * (failure - play.loss(turn))
                seen += terms
                gains += terms.values()
                ways.append(len(seen))
            if len(seen) > _MOST_TERMS:
                raise TooLargeError("these cards can win in too many ways to count", hint=SAMPLE_INSTEAD)
        rounds.append(len(hands))
    return Sums(
        np.array(piles.rows, np.int32),
        np.array(rounds, np.int64),
        np.array([*hands, (0, len(ways) - 1)], np.int64),
        np.array(orders),
        np.array(ways, np.int64),
        np.array(seen, np.int32),
        np.array(gains),
        failure,
    )


class _Space:
    def __init__(self, table: Table, decks: NDArray[np.integer], optimal: bool, spread: _Spread = _ONE_BY_ONE) -> None:
        self.spread = spread
        self.table, self.decks, self.optimal, self.size = table, decks, optimal, int(decks[0].sum())
        self.names = sorted(table.deck.kinds)
        self.kinds = [table.deck.kinds[name] for name in self.names]
        most = dict(zip(self.kinds, decks.max(axis=0).tolist(), strict=True))
        copies = tuple(most.get(kind, 0) for kind in range(len(table.copies)))
        check_hands(copies)
        seats = [seat == "play" for seat in ("play", "draw") if table.how.on in (seat, "both")]
        self.plays = {seat: ExactPlay(table, seat, copies=copies) for seat in seats}
        if not all(play.is_bare for play in self.plays.values()):
            cause = "a proof needs cards and an opponent that take no notice of the library or the turn"
            raise TooLargeError(cause, hint="Leave out --exact to sample games instead.")
        self.values: dict[int, float] = {}
        self.work = 0
        self._sums: dict[int, list[Sums]] = {}

    def sums(self, horizon: int) -> list[Sums]:
        if horizon not in self._sums:
            found = [_count_wins(self.table, play, seat, horizon, self.optimal) for seat, play in self.plays.items()]
            if any(sums.piles[:, 3].max() + 1 >= self.size for sums in found):
                raise RanDryError
            self._sums[horizon] = found
        return self._sums[horizon]

    def bounds(self, rows: NDArray[np.intp], horizon: int, progress: _Progress | None = None) -> NDArray[np.float64]:
        seats, bounds = self.sums(horizon), np.zeros(len(rows))
        self.work += len(rows) * sum(len(sums.seen) + len(sums.piles) for sums in seats)
        if self.work > MAX_WORK:
            raise TooLargeError("there are too many decks to prove the best of", hint="Narrow the ranges.")
        firsts = range(0, len(rows), _CHUNK)
        tasks = (partial(self._values, rows[first : first + _CHUNK], seats) for first in firsts)
        for first, values in zip(firsts, self.spread(tasks), strict=True):
            bounds[first : first + _CHUNK] = values
            if progress:
                progress(first + len(values), len(rows))
        return bounds

    def _values(self, rows: NDArray[np.intp], seats: list[Sums]) -> _Values:
        counts = np.zeros((len(self.table.copies), -(-len(rows) // LANE_COUNT) * LANE_COUNT))
        counts[self.kinds, : len(rows)] = self.decks[rows].T
        values = np.zeros((len(seats), counts.shape[1]))
        for sums, of_seat in zip(seats, values, strict=True):
            value_decks(sums, counts, self.size, self.optimal, of_seat)
        return np.asarray(values.mean(axis=0)[: len(rows)])

    def solve(self, row: int) -> None:
        if row not in self.values:
            table = self.table.with_library(np.repeat(self.names, self.decks[row]).tolist())
            solutions = [solve_game(table, seat, optimal=self.optimal) for seat in self.plays]
            self.values[row] = sum(solved.stages[0].value for solved in solutions) / len(solutions)

    def threshold(self, keep: int) -> float:
        return sorted(self.values.values())[keep - 1] if len(self.values) >= keep else inf


def prove_best(
    table: Table,
    decks: NDArray[np.integer],
    *,
    optimal: bool = True,
    keep: int = 10,
    progress: _Progress | None = None,
    spread: _Spread = _ONE_BY_ONE,
) -> Proof:
    """The `keep` best of `decks`, whose columns are the table's card names in sorted order and whose rows are one size.

    Each deck has its own best mulligans, or else the table's policy. `progress` gets the decks done and to do, in
    each pass. `spread` runs tasks, on threads if it likes, and gives their results in order.
    Raises TooLargeError past the limits.
    """
    assert table.how.pilot == "curve"
    try:
        return _prove(_Space(table, decks, optimal, spread), min(keep, len(decks)), progress)
    except RanDryError:
        raise TooLargeError("a proof needs games that never see the whole deck", hint="Lower --turns.") from None


def _prove(space: _Space, keep: int, progress: _Progress | None) -> Proof:
    last = space.table.how.by or space.table.turns
    rows, bounds, left = np.arange(len(space.decks)), np.zeros(len(space.decks)), {}
    for horizon in range(space.table.how.by or 1, last + 1):
        if len(rows) <= 2 * keep:
            break
        if horizon < last and not any(len(sums.seen) for sums in space.sums(horizon)):
            continue
        bounds = space.bounds(rows, horizon, progress)
        order = np.argsort(bounds, kind="stable")
        rows, bounds = rows[order], bounds[order]
        if len(rows) > _SCOUTED or not space.values:
            scouted = space.bounds(rows[:_SCOUTED], min(last, horizon + _FURTHER))
            for row in rows[np.argsort(scouted, kind="stable")[:keep]].tolist():
                space.solve(row)
        count = int(np.searchsorted(bounds, space.threshold(keep) + _SLACK, side="right"))
        rows, bounds, left[horizon] = rows[:count], bounds[:count], count
    for number, (row, bound) in enumerate(zip(rows.tolist(), bounds, strict=True)):
        # With a deadline, bounds leave out the small charge that breaks ties, so equal decks need not all be solved.
        if bound + (1e-6 if space.table.how.by else _SLACK) >= space.threshold(keep):
            break
        if number == _MOST_SOLVED:
            raise TooLargeError("too many decks are nearly equal to prove the best of", hint=SAMPLE_INSTEAD)
        space.solve(row)
    best = sorted(space.values.items(), key=lambda entry: (entry[1], entry[0]))
    return Proof(best[:keep], left, len(space.values))
