import math
import random
import statistics
from collections import Counter

import pytest

from deckwright.simulation.intervals import mean, mean_margin, share_interval

Z = statistics.NormalDist().inv_cdf(0.975)


@pytest.mark.parametrize(("hits", "games"), [(1, 2), (1, 29), (81, 263), (9_999, 10_000)])
def test_each_end_of_a_share_interval_is_just_rejected_by_the_score_test(hits, games):
    for end in share_interval(hits, games):
        assert abs(hits / games - end) / math.sqrt(end * (1 - end) / games) == pytest.approx(Z)


def test_never_and_always_still_leave_doubt():
    assert share_interval(0, 100) == (0, pytest.approx(Z**2 / (100 + Z**2)))
    assert share_interval(100, 100) == (pytest.approx(100 / (100 + Z**2)), 1)


def test_the_margin_of_a_mean_is_students():
    rng = random.Random(3)
    turns = [rng.randint(3, 9) for _ in range(31)]
    assert mean(Counter(turns)) == pytest.approx(statistics.mean(turns))
    assert mean_margin(Counter(turns)) == pytest.approx(2.042 * statistics.stdev(turns) / math.sqrt(31), rel=0.003)


def test_a_small_or_unanimous_sample_claims_no_certainty():
    assert mean_margin({4: 5, 5: 5}) is None
    assert mean_margin({4: 100}) > 0
