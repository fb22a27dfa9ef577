"""The compiled network against numpy."""

import numpy as np
import pytest
from random_decks import random_setup

from deckwright.pilots.learnt.native import WIDTH, Network, lesson, limit_vectors
from deckwright.pilots.table import Compiled

ROWS, GRADIENT_UNIT = 12, 8192


def chances(weights, inputs, options):
    def total(terms):
        return sum(size * weights[row] for row, size in terms)

    units = np.maximum(total(inputs), 0)
    units[0] = 1
    odds = np.exp([total(terms) @ units for terms in options])
    return odds / odds.sum()


@pytest.mark.parametrize("bits", [0, 256, 512])
@pytest.mark.parametrize("seed", range(3))
def test_chances_and_gradients_match_finite_differences(seed, bits, request):
    request.addfinalizer(lambda: limit_vectors(512))
    limit_vectors(bits)
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.12, (ROWS, WIDTH)).astype(np.float32)
    network = Network(Compiled(random_setup(1)).layout)
    network.write(np.arange(ROWS, dtype=np.uint32), weights)
    inputs = [(0, 1.0), (1, 2.0), (2, 0.5), (1, 1.0)]
    options = [[(3, 1.0), (4, 1.0)], [(5, 1.0), (4, 0.25)], [(6, 1.0)], [(7, 1.0), (8, -1.0), (9, 0.5)]]
    chosen, advantage, entropy = seed, rng.normal() * 3, 0.7

    def objective(nudged):
        p = chances(nudged, inputs, options)
        return advantage * np.log(p[chosen]) - entropy * p @ np.log(p)

    exact, slopes = weights.astype(float), np.zeros((ROWS, WIDTH))
    for at in np.ndindex(slopes.shape):
        nudge = np.zeros_like(exact)
        nudge[at] = 1e-7
        slopes[at] = (objective(exact + nudge) - objective(exact)) / 1e-7
    ours, gradient = lesson(network, inputs, options, chosen, advantage, entropy)
    assert ours == pytest.approx(chances(exact, inputs, options), abs=1e-5)
    assert np.abs(slopes).max() > 0.1
    assert np.abs(gradient[:ROWS] / GRADIENT_UNIT - slopes).max() < 1e-3
    assert not gradient[ROWS:].any()
