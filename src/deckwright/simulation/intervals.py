"""95% intervals for what a sample of games shows."""

import math
from collections.abc import Mapping

_Z = 1.959963984540054
_ENOUGH_FOR_A_MEAN = 30


def share_interval(hits: int, games: int, luck: float = 0.0) -> tuple[float, float]:
    """Wilson's score interval, which stays honest near 0% and 100%. `luck` is that of `Lineup`."""
    centre = hits + _Z**2 / 2
    reach = _Z * math.sqrt(hits * (games - hits) * (1 / games + luck) + _Z**2 / 4)
    scale = games + _Z**2
    return max(0.0, (centre - reach) / scale) if hits else 0.0, min(
        1.0, (centre + reach) / scale
    ) if hits < games else 1.0


def mean(counts: Mapping[int, int]) -> float:
    """`counts` gives the number of games for each value."""
    return sum(value * count for value, count in counts.items()) / sum(counts.values())


def mean_margin(counts: Mapping[int, int], luck: float = 0.0) -> float | None:
    """Half the width of Student's interval for the mean, or None if the games are too few to trust it."""
    games = sum(counts.values())
    if games < _ENOUGH_FOR_A_MEAN:
        return None
    total = sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    variance = (games * squares - total * total) / (games * (games - 1))
    quantile = _Z + (_Z**3 + _Z) / (4 * (games - 1))  # the first term of Fisher's expansion of t
    # Games that all agree prove only that the others are rarer than about 3 in `games`.
    return max(quantile * math.sqrt(variance * (1 / games + luck)), 3 / games)
