"""Builds that play the same shuffles: where their cards lie, and how sure a difference between them is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from deckwright.pilots.table import Places

RISK = 0.05  # that any interval of a family misses


def lay_out(builds: Sequence[Mapping[str, int]]) -> list[Places]:
    """A library for each build, in which a card keeps the place that it had in the earlier builds.

    A new card takes a place that was given up, and a shorter list has gaps. The order of a list's lines plays no part.
    """
    width = max(sum(build.values()) for build in builds)
    homes: dict[tuple[str, int], int] = {}
    libraries = []
    for build in builds:
        places: list[str | None] = [None] * width
        left = {(name, copy) for name, copies in build.items() for copy in range(copies)}
        for card, home in homes.items():
            if card in left and places[home] is None:
                places[home] = card[0]
                left.remove(card)
        free = [place for place, name in enumerate(places) if name is None]
        for card, place in zip(sorted(left), free, strict=False):
            places[place] = card[0]
            homes.setdefault(card, place)
        libraries.append(tuple(places))
    return libraries


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    margin: float  # half the width of its interval


class Paired:
    """Whole-number sums over games that every build has played, so batches add up alike however they are cut."""

    def __init__(self, builds: int) -> None:
        self.games = 0
        self.sums = np.zeros(builds, np.int64)
        self.products = np.zeros((builds, builds), np.int64)

    def add(self, scores: Sequence[NDArray[np.integer[Any]]]) -> None:
        """`scores` has a row for each build, and a column for each game."""
        rows = np.array(scores, np.int64)
        self.games += rows.shape[1]
        self.sums += rows.sum(axis=1)
        self.products += rows @ rows.T

    def mean(self, build: int) -> float:
        return int(self.sums[build]) / self.games

    def difference(self, build: int, other: int, comparisons: int = 1, luck: float = 0.0) -> Estimate:
        """The mean score of `build` less that of `other`."""
        return self.contrast({build: 1, other: -1} if build != other else {}, comparisons, luck)

    def contrast(self, weights: Mapping[int, int], comparisons: int = 1, luck: float = 0.0) -> Estimate:
        """A weighted sum of the builds' means. The intervals of so many `comparisons` all hold in 95% of runs.

        This is Student's interval with Bonferroni's correction. Near builds differ in few games, and those few say
        little about their own spread, so it is padded: with none, it allows what "none in so many" allows.
        `luck` is that of `Lineup`, which more games do not shrink. It touches only the games in which builds differ.
        """
        if not any(weights.values()):
            return Estimate(0.0, 0.0)
        quantile = -float(stdtrit(max(1, self.games - 1), RISK / (2 * comparisons)))
        padding = (quantile * sum(weight for weight in weights.values() if weight > 0)) ** 2
        margin = (
            quantile * math.sqrt(self.variance(weights) * self.games * (1 + luck * self.games) + padding) / self.games
        )
        return Estimate(self._total(weights) / self.games, margin)

    def variance(self, weights: Mapping[int, int]) -> float:
        """Of the weighted sum of the builds' scores in one game."""
        builds, factors = list(weights), np.array(list(weights.values()), object)
        squares = int(factors @ self.products[np.ix_(builds, builds)].astype(object) @ factors)
        return (self.games * squares - self._total(weights) ** 2) / (self.games * max(1, self.games - 1))

    def _total(self, weights: Mapping[int, int]) -> int:
        return sum(weight * int(self.sums[build]) for build, weight in weights.items())

    def state(self) -> dict[str, Any]:
        """For a checkpoint."""
        return {"games": self.games, "sums": self.sums.tolist(), "products": self.products.tolist()}

    @classmethod
    def restored(cls, state: Mapping[str, Any]) -> "Paired":
        paired = cls(len(state["sums"]))
        paired.games = state["games"]
        paired.sums[:], paired.products[:] = state["sums"], state["products"]
        return paired
