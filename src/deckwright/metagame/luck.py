"""What two pilots' games on the same shuffles say about chance and skill.

Each function takes `pairs`, whose last two axes hold the share of shuffles by the first pilot's turn and the second's.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Shares = NDArray[np.float64]


def _mean(pairs: Shares, values: ArrayLike) -> Shares:
    return np.asarray((pairs * np.asarray(values, np.float64)).sum(axis=(-2, -1)), np.float64)


def _turns(pairs: Shares) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    turns = np.arange(pairs.shape[-1])
    return turns[:, None], turns[None, :]


def turns_gained(pairs: Shares) -> Shares:
    first, second = _turns(pairs)
    return _mean(pairs, second - first)


def split_variance(pairs: Shares) -> tuple[Shares, Shares, Shares]:
    """Of a game on a random shuffle by either pilot: what the shuffle, the pilot, and the two together account for.

    All three are 0 if every game ends on the same turn.
    """
    first, second = _turns(pairs)
    middle, half = (first + second) / 2, (second - first) / 2
    draw = _mean(pairs, middle**2) - _mean(pairs, middle) ** 2
    pilot = _mean(pairs, half) ** 2
    both = _mean(pairs, half**2) - pilot
    draw, both = np.where(draw > 1e-12, draw, 0), np.where(both > 1e-12, both, 0)  # rounding
    total = np.maximum(draw + pilot + both, 1e-300)
    return draw / total, pilot / total, both / total


def race_rate(pairs: Shares) -> Shares:
    """How often the first pilot finishes sooner when each has a shuffle of their own. A tie counts as half."""
    first, second = _turns(pairs)
    apart = pairs.sum(axis=-1, keepdims=True) * pairs.sum(axis=-2, keepdims=True)
    return _mean(apart, (first < second) + (first == second) / 2)
