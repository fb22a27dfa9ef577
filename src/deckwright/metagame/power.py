"""How many matches it takes to tell two win rates apart, by the normal approximation to a two-sided test."""

from math import ceil, sqrt
from statistics import NormalDist


def matches_each(first: float, second: float, confidence: float, power: float) -> int:
    """Both rates must be measured, and each takes this many matches."""
    pooled = (first + second) / 2
    return _needed(first - second, 2 * _variance(pooled), _variance(first) + _variance(second), confidence, power)


def matches_against_known(rate: float, known: float, confidence: float, power: float) -> int:
    return _needed(rate - known, _variance(known), _variance(rate), confidence, power)


def _variance(rate: float) -> float:
    return rate * (1 - rate)


def _needed(gap: float, if_equal: float, if_apart: float, confidence: float, power: float) -> int:
    quantile = NormalDist().inv_cdf
    reach = quantile((1 + confidence) / 2) * sqrt(if_equal) + quantile(power) * sqrt(if_apart)
    return max(1, ceil((reach / gap) ** 2))
