"""A race between a leader and its rivals, in which the games go to the close contenders."""

import math
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from deckwright.pilots.table import Table
from deckwright.simulation.pairing import Paired
from deckwright.studies.optimize.heats import Entrant, Track
from deckwright.studies.optimize.space import Build, Space, as_rows, builds

_OUT, _RUNAWAY = 2.5, 4.0  # standard errors behind the best, and ahead of the leader
_WIDTH = 4  # rivals that play a race to its end; twice as many play half of it, and so on
_FIRST_SHARE, _FEWEST_GAMES = 16, 32
_WIDEST, _SHORTLIST, _SIGHTINGS = 32, 20, 2
_RIDGE = 0.1

COST = 12  # times its length: about the most games that a race takes


class Race:
    """`length` is the games of a list that stays in to the end."""

    def __init__(self, space: Space, track: Track, table: Table, leader: Build, length: int) -> None:
        self._space, self._track, self._table, self._length = space, track, table, length
        self.leader = self.best = leader
        self.lead = 0.0  # of the best over the leader, in standard errors
        self.order: list[Build] = []  # of finishing, with those that dropped out last
        self.seen = {leader}

    def run(self, rivals: Sequence[Build]) -> None:
        field = [self.leader, *(self._shortlist(rivals) if len(rivals) > _WIDEST else rivals)]
        entrants, paired = self._enter(field), Paired(len(field))
        games = min(self._length, max(_FEWEST_GAMES, -(-self._length // _FIRST_SHARE)))
        while True:
            paired = _joined(paired, self._track.heat(entrants, games - paired.games).paired)
            ranked = sorted(range(len(field)), key=paired.mean)
            self.best, self.lead = field[ranked[0]], _behind(paired, 0, ranked[0])
            self.order = [field[at] for at in ranked] + [build for build in self.order if build not in field]
            games = min(self._length, 2 * games)
            close = [at for at in ranked if at and _behind(paired, at, ranked[0]) < _OUT]
            if paired.games == self._length or self.lead > _RUNAWAY or not close:
                return
            kept = [0, *close[: _WIDTH * self._length // games]]
            field, entrants, paired = [field[at] for at in kept], [entrants[at] for at in kept], _only(paired, kept)

    def _enter(self, field: Sequence[Build]) -> list[Entrant]:
        self.seen.update(field)
        return self._track.entrants(self._table, list(map(self._space.cards, field)), self._length)

    def _shortlist(self, rivals: Sequence[Build]) -> list[Build]:
        """A swap is worth about what one card gains less what the other does, so a few swaps tell of them all."""
        moves = as_rows(rivals) - as_rows([self.leader])
        tried, sightings = [], Counter[int]()
        for at in random.Random(len(rivals)).sample(range(len(rivals)), len(rivals)):
            if any(sightings[column] < _SIGHTINGS for column in np.flatnonzero(moves[at]).tolist()):
                tried.append(at)
                sightings.update(np.flatnonzero(moves[at]).tolist())
        games = max(_FEWEST_GAMES // 2, _WIDTH * self._length // len(tried))
        sums = self._track.heat(self._enter([self.leader, *(rivals[at] for at in tried)]), games).paired.sums
        design = moves[tried].astype(float)
        worths = np.linalg.solve(design.T @ design + _RIDGE * np.eye(design.shape[1]), design.T @ (sums[1:] - sums[0]))
        # Linear algebra libraries differ in the last digits, which must not change the order.
        order = np.argsort(moves @ np.round(worths, 4), kind="stable").tolist()
        return list(dict.fromkeys([*(rivals[at] for at in order[:_SHORTLIST]), *self._together(moves[order])]))

    def _together(self, moves: np.ndarray) -> list[Build]:
        """The best two, four and eight swaps that share no card, all at once."""
        here = row = as_rows([self.leader])
        found, count = [], 0
        for move in moves:
            if not move[(row != here)[0]].any() and self._space.allows(row + move)[0]:
                row, count = row + move, count + 1
                found += builds(row) * (count in (2, 4, 8))
                if count == 8:
                    break
        return found


def _behind(paired: Paired, build: int, other: int) -> float:
    """In standard errors, padded because near lists differ in few games."""
    if build == other:
        return 0.0
    spread = math.sqrt(paired.variance({build: 1, other: -1}) * paired.games + 1)
    return int(paired.sums[build] - paired.sums[other]) / spread


def _joined(paired: Paired, more: Paired) -> Paired:
    games, sums, products = paired.games + more.games, paired.sums + more.sums, paired.products + more.products
    return Paired.restored({"games": games, "sums": sums, "products": products})


def _only(paired: Paired, kept: list[int]) -> Paired:
    products = paired.products[np.ix_(kept, kept)]
    return Paired.restored({"games": paired.games, "sums": paired.sums[kept], "products": products})
