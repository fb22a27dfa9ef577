"""Matchup rates from small samples.

Each deck has a strength on the log-odds scale (Bradley and Terry's model). A matchup's true rate is drawn from a beta
distribution around what the two strengths predict, and its matches from that rate. So a cell with few matches leans
on all that the two decks did elsewhere, and a deck with few matches stays near 50%.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from deckwright.metagame.arrays import Floats

# benchmarks/shrinkage.py shows how well these two, and others, predict real matches.
USUAL_PRIOR = 30
STRENGTH_SPREAD = 0.2  # a standard deviation: a deck this far above average wins 55%
_NEWTON_STEPS = 50
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True, slots=True)
class Estimate:
    wins: Floats  # of the row against the column, with a draw as half
    prior: float
    strengths: Floats
    covariance: Floats  # of `strengths`

    @property
    def rates(self) -> Floats:
        predicted = _predicted(self.strengths)
        weight = self.wins + self.wins.T + self.prior
        return np.divide(self.wins + self.prior * predicted, weight, out=predicted, where=weight > 0)

    def resamples(self, number: int, seed: int) -> Iterator[Floats]:
        """Stacks of tables that could be the true one, given the matches seen."""
        random = np.random.default_rng(seed)
        size = len(self.wins)
        rows, columns = np.triu_indices(size, 1)
        root = np.linalg.cholesky(self.covariance)
        prior = max(self.prior, 1.0)  # with none, a 2-0 cell would be 100% in every table
        step = max(1, _CELLS_AT_ONCE // size**2)
        for done in range(0, number, step):
            strengths = self.strengths + random.standard_normal((min(step, number - done), size)) @ root.T
            predicted = _predicted(strengths)[:, rows, columns]
            drawn = random.beta(
                self.wins[rows, columns] + prior * predicted, self.wins[columns, rows] + prior * (1 - predicted)
            )
            tables = np.full((len(strengths), size, size), 0.5)
            tables[:, rows, columns], tables[:, columns, rows] = drawn, 1 - drawn
            yield tables


def estimate(wins: Floats, prior: float, spread: float = STRENGTH_SPREAD) -> Estimate:
    """`prior` is how many matches the prediction for a cell is worth. The diagonal of `wins` must be 0."""
    matches = wins + wins.T
    played = matches > 0
    observed = np.divide(wins, matches, out=np.zeros_like(wins), where=played)
    # However often one matchup is played, it says only so much about the strength of its decks.
    weight = np.divide(matches * (prior + 1), matches + prior, out=np.zeros_like(wins), where=played)
    strengths = np.zeros(len(wins))
    for _ in range(_NEWTON_STEPS):
        predicted = _predicted(strengths)
        slope = (weight * (observed - predicted)).sum(axis=1) - strengths / spread**2
        bend = weight * predicted * (1 - predicted)
        curvature = np.diag(bend.sum(axis=1) + 1 / spread**2) - bend
        step = np.linalg.solve(curvature, slope)
        strengths += step
        if np.abs(step).max() < 1e-12:
            break
    return Estimate(wins, prior, strengths, np.asarray(np.linalg.inv(curvature), dtype=np.float64))


def _predicted(strengths: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(strengths[..., None, :] - strengths[..., :, None])))
