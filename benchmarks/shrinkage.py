"""How well do shrunk matchup rates predict matches that they have not seen?

    python benchmarks/shrinkage.py TABLE...

Each table needs counts. A tenth of its matches is held out, 200 times over. The figure is the mean log loss
on those matches: lower is better, and calling every match even scores 0.6931.
"""

import sys

import numpy as np

from deckwright.metagame.shrinkage import estimate
from deckwright.studies.meta.inputs import load_metagame

PRIORS = (2, 10, 30, 100, 1000)
SPREADS = (0.01, 0.2, 0.4)
SPLITS = 200


def log_loss(wins, kept, prior, spread):
    held = wins - kept
    return -(held * np.log(estimate(kept.astype(float), prior, spread).rates)).sum() / held.sum()


def main(paths):
    for path in paths:
        game = load_metagame(path, None, matches=None, average=False, min_matches=None)
        wins = np.floor(np.nan_to_num(game.observed) * game.matches + 1e-9).astype(int)
        random = np.random.default_rng(1)
        splits = [random.binomial(wins, 0.9) for _ in range(SPLITS)]
        print(f"{path}\nSpread  Prior", *(f"{prior:>6}" for prior in PRIORS))
        for spread in SPREADS:
            losses = (np.mean([log_loss(wins, kept, prior, spread) for kept in splits]) for prior in PRIORS)
            print(f"{spread:<13}", *(f"{loss:.4f}" for loss in losses))


if __name__ == "__main__":
    main(sys.argv[1:])
