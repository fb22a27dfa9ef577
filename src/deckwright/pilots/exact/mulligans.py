"""A whole game solved exactly: every opening hand, and the best mulligans from small hands to large."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import comb, inf, prod

import numpy as np

from deckwright.engine.setup import HAND_SIZE
from deckwright.pilots.exact.play import Counts, ExactPlay, RanDryError, TooLargeError
from deckwright.pilots.mulligan.values import decisions, hand_sizes
from deckwright.pilots.table import Table

MAX_HANDS = 5_000  # different sevens
_FIRST_HORIZON, _ALWAYS_SOLVED, _STEP = 8, 12, 2
# Past turn 12, the horizon stops after a pass of so many states: the first if the games beyond it are this rare.
_DEAR, _RARE, _DEAREST = 500_000, 1e-6, 5_000_000
_DEAR_SIZES = 3  # hands this far below the largest may use all of the limits; each smaller size, half as much


@dataclass(frozen=True, slots=True)
class Verdict:
    """On one hand as it is first seen."""

    seen: Counts
    chance: float
    keep: bool
    value: float  # of keeping; for a hand that is thrown back, a lower bound unless every hand was asked for
    bottom: Counts


@dataclass(frozen=True, slots=True)
class Stage:
    """The hands after some number of mulligans."""

    size: int
    reached: float  # the chance of getting this far
    value: float
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True, slots=True)
class Solved:
    stages: tuple[Stage, ...]  # from the table's `taken`
    horizon: int  # short of the table's only if the games that go on are very rare, or too many to solve
    ends: tuple[float, ...]  # the chance of each turn up to the horizon, and then of all the rest
    play: ExactPlay = field(repr=False)
    values: Mapping[tuple[Counts, Counts], float] = field(repr=False)  # by hand seen and bottom, as `Verdict.value`


def hands_of(size: int, copies: Counts) -> Iterator[Counts]:
    if len(copies) == 1:
        yield from [(size,)] * (size <= copies[0])
        return
    for first in range(max(0, size - sum(copies[1:])), min(size, copies[0]) + 1):
        yield from ((first, *rest) for rest in hands_of(size - first, copies[1:]))


def count_hands(size: int, copies: Counts) -> int:
    ways = [1] + [0] * size
    for most in copies:
        ways = [sum(ways[max(0, held - most) : held + 1]) for held in range(size + 1)]
    return ways[size]


def check_hands(copies: Counts) -> None:
    if (hands := count_hands(HAND_SIZE, copies)) > MAX_HANDS:
        cause = f"this deck has {hands:,} different opening hands, and exact play takes at most {MAX_HANDS:,}"
        raise TooLargeError(cause, hint="Leave out --exact to sample games instead.")


def rounds_of(table: Table) -> list[tuple[int, int]]:
    """The mulligans taken and the size of each hand that a game can come to, smallest first."""
    rounds = list(enumerate(hand_sizes(table, 0)))[table.how.taken :]
    return rounds[:1] if table.how.mulligan == "none" else rounds[::-1]


def ways_to_keep(
    table: Table, copies: Counts, taken: int, on_the_play: bool, optimal: bool
) -> dict[Counts, list[Counts]]:
    """For each hand as it is first seen, what may go to the bottom. A policy allows one way, or none."""
    size = hand_sizes(table, 0)[taken]
    seen = HAND_SIZE if table.how.mulligan == "london" else size
    hands = list(hands_of(seen, copies))
    if optimal or table.how.mulligan == "none":
        return {hand: list(hands_of(seen - size, hand)) for hand in hands}
    rows = np.zeros((len(hands), HAND_SIZE), np.uint8)
    for row, hand in zip(rows, hands, strict=True):
        row[:seen] = np.repeat(np.arange(len(hand)), hand)
    ways = {}
    for hand, row, places in zip(hands, rows, decisions(table, rows, taken, not on_the_play).tolist(), strict=True):
        under = [card for place, card in enumerate(row) if places >> place & 1]
        ways[hand] = [] if places < 0 else [tuple(map(under.count, range(len(copies))))]
    return ways


def scries(table: Table, seen: Counts) -> bool:
    return table.how.mulligan == "vancouver" and sum(seen) < HAND_SIZE


def without(hand: Counts, bottom: Counts) -> Counts:
    return tuple(held - under for held, under in zip(hand, bottom, strict=True))


def solve_game(table: Table, on_the_play: bool, *, optimal: bool = True, every_hand: bool = False) -> Solved:
    """With the best mulligans, or else those of the table's policy. Raises TooLargeError past the limits."""
    check_hands(table.copies)
    try:
        return _Solver(table, ExactPlay(table, on_the_play), on_the_play, optimal, every_hand).deepen()
    except RanDryError:
        play = ExactPlay(table, on_the_play, may_be_bare=False)
        return _Solver(table, play, on_the_play, optimal, every_hand).deepen()


@dataclass(slots=True)
class _Solver:
    table: Table
    play: ExactPlay
    on_the_play: bool
    optimal: bool
    every_hand: bool
    bounds: dict[tuple[Counts, Counts], float] = field(default_factory=dict)  # from the last, nearer horizon

    def deepen(self) -> Solved:
        """Most of the states lie behind hands that a near horizon already shows to be mulligans."""
        turns, play = self.table.turns, self.play
        horizon, solved = min(turns, max(_FIRST_HORIZON, self.table.how.by or 0)), None
        while True:
            before = play.states
            try:
                solved = self._solve(horizon)
            except TooLargeError:
                if solved is None or solved.horizon < _ALWAYS_SOLVED:
                    raise
                return solved
            cost = play.states - before
            enough = cost > _DEAREST or (cost > _DEAR and solved.ends[-1] < _RARE and not self.every_hand)
            if horizon == turns or (horizon >= _ALWAYS_SOLVED and enough):
                return solved
            horizon = min(turns, max(_ALWAYS_SOLVED, horizon + _STEP))

    def _solve(self, horizon: int) -> Solved:
        self.play.look_to(horizon)
        rounds: list[tuple[int, float, list[Verdict]]] = []
        value = inf
        order, is_first = rounds_of(self.table), not self.bounds
        for taken, size in order:
            # Small hands come first and cost far less than large ones, so a hopeless deck shows itself early.
            self.play.allowance = 0.5 ** max(0, order[-1][1] - _DEAR_SIZES - size) if is_first else 1.0
            verdicts = self._judge(taken, value)
            value = sum(verdict.chance * (verdict.value if verdict.keep else value) for verdict in verdicts)
            rounds.append((size, value, verdicts))

        stages, reached = [], 1.0
        for size, value, verdicts in reversed(rounds):
            stages.append(Stage(size, reached, value, tuple(verdicts)))
            for verdict in sorted((verdict for verdict in verdicts if verdict.keep), key=lambda kept: kept.bottom):
                if reached:
                    self._value(verdict.seen, verdict.bottom, reached * verdict.chance)
            reached *= sum(verdict.chance for verdict in verdicts if not verdict.keep)
        return Solved(tuple(stages), horizon, tuple(self.play.ends()), self.play, dict(self.bounds))

    def _judge(self, taken: int, mulligan: float) -> list[Verdict]:
        copies = self.play.copies
        ways = ways_to_keep(self.table, copies, taken, self.on_the_play, self.optimal)
        sharing = defaultdict(list)
        for hand, bottoms in ways.items():
            for bottom in bottoms:
                sharing[bottom].append(hand)
        for bottom, group in sharing.items():
            for hand in group:
                if self.every_hand or not self.optimal or self.bounds.get((hand, bottom), 0) <= mulligan:
                    self.bounds[hand, bottom] = self._value(hand, bottom)

        verdicts = []
        for hand, bottoms in ways.items():
            value, bottom = min(((self.bounds[hand, bottom], bottom) for bottom in bottoms), default=(inf, ()))
            chance = prod(map(comb, copies, hand)) / comb(sum(copies), sum(hand))
            verdicts.append(Verdict(hand, chance, value <= mulligan if self.optimal else bool(bottoms), value, bottom))
        return verdicts

    def _value(self, seen: Counts, bottom: Counts, mass: float = 0) -> float:
        return self.play.value(without(seen, bottom), bottom, scry=scries(self.table, seen), mass=mass)
