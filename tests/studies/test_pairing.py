from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats

from deckwright import parse_deck
from deckwright.simulation.lineup import line_up
from deckwright.simulation.pairing import Paired, lay_out
from deckwright.simulation.workers import Threads


def moved(one, other):
    return sum(a != b for a, b in zip(one, other, strict=True))


def test_builds_of_slots_differ_only_where_their_cards_do():
    builds = [Counter({"land": 20, "a": 1}) + Counter(picks * 4) for picks in product("az", "by", "cxm")]
    libraries = lay_out(builds)
    assert list(map(Counter, libraries)) == builds
    for (one, here), (other, there) in combinations(zip(builds, libraries, strict=True), 2):
        assert moved(here, there) == (one - other).total()


def test_a_card_more_or_fewer_moves_no_other():
    base, *others = lay_out([{"a": 3, "b": 4}, {"b": 4, "a": 2}, {"a": 3, "b": 5}, {"a": 2, "b": 4, "c": 1}])
    assert [moved(base, other) for other in others] == [1, 1, 1]


def test_lists_of_two_sizes_are_dealt_alike_and_fairly():
    table = line_up(parse_deck("6 Mountain\n5 Shock"), pilot="curve", mulligan="none", turns=1).table
    libraries = lay_out([{"Mountain": 6, "Shock": 4}, {"Mountain": 6, "Shock": 5}])
    games = Threads(2).records([table.with_library(names) for names in libraries], 0, 4000)
    short, long = ((each["hand"] == table.deck.kinds["Shock"]).sum(axis=1) for each in games)
    assert set(long - short) == {0, 1}
    expected = 4000 * stats.hypergeom(10, 4, 7).pmf([1, 2, 3, 4])
    assert stats.chisquare(np.bincount(short)[1:], expected).pvalue > 0.001


def test_a_difference_agrees_with_the_paired_t_test():
    scores = np.random.default_rng(1).integers(3, 9, (2, 5000))
    paired = Paired(2)
    paired.add(scores[:, :1234])
    paired = Paired.restored(paired.state())
    paired.add(scores[:, 1234:])
    found = paired.difference(0, 1, comparisons=10)
    low, high = stats.ttest_rel(*scores).confidence_interval(0.995)
    assert (found.value, found.margin) == pytest.approx(((low + high) / 2, (high - low) / 2), rel=1e-3)


@pytest.mark.parametrize("rate", [0.003, 0.03, 0.5])
def test_equal_builds_are_seldom_called_different_however_few_games_differ(rate):
    random, alarms = np.random.default_rng(2), 0
    for _ in range(300):
        paired = Paired(4)
        paired.add((random.random((4, 400)) < rate).astype(int))
        differences = (paired.difference(a, b, 6) for a, b in combinations(range(4), 2))
        alarms += any(abs(it.value) > it.margin for it in differences)
    assert alarms <= 0.06 * 300
