"""Riffles, matches, sample sizes and races, each against a slower and plainer count."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import factorial, prod

import numpy as np
import pytest
from scipy.stats import binom

from deckwright import event, match, parse_deck, race, shuffle, trials
from deckwright.metagame.races import Clock, heat


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_riffles_agree_with_every_way_to_riffle(size):
    # A riffle, undone, marks each card with a coin and lifts out the heads.
    orders = Counter([tuple(range(size))])
    for riffles in (1, 2, 3):
        before, orders = orders, Counter()
        for (order, ways), coins in product(before.items(), product((0, 1), repeat=size)):
            orders[tuple(sorted(order, key=coins.__getitem__))] += ways
        fair = Fraction(1, factorial(size))
        gaps = (abs(Fraction(orders[order], orders.total()) - fair) for order in permutations(range(size)))
        assert shuffle(size).distance[riffles] == float(sum(gaps) / 2)


@pytest.mark.parametrize(("best_of", "unsided", "on"), list(product((1, 3, 5), (0, 1), ("play", "draw"))))
def test_a_match_agrees_with_every_run_of_games(best_of, unsided, on):
    expected = 0
    for results in product((True, False), repeat=best_of):  # playing on after the match is won changes no winner
        starts = [on == "play", *(not won for won in results[:-1])]
        rates = [((0.45, 0.7) if game < unsided else (0.3, 0.6))[first] for game, first in enumerate(starts)]
        if sum(results) > best_of / 2:
            expected += prod(rate if won else 1 - rate for rate, won in zip(rates, results, strict=True))
    result = match("70%", on_draw="45", sided=0.6, sided_on_draw="0,3", best_of=best_of, unsided=unsided, on=on)
    assert (result.win_rate, sum(result.scores.values())) == pytest.approx((expected, 1))


def test_an_average_player_has_an_average_chance_of_the_cut():
    result = event(0.5, players=100)
    assert (result.rounds, result.top_cut) == (7, pytest.approx(0.08))
    assert list(result.cut_by_wins.values()) == pytest.approx([0] * 5 + [(8 - 100 * 8 / 128) / (100 * 21 / 128), 1, 1])


@pytest.mark.parametrize(("rate", "other"), [(0.55, 0.5), (0.4, 0.6), (0.7, 0.62)])
def test_the_matches_needed_give_the_promised_power(rate, other):
    result = trials(rate, other)
    wins = np.arange((each := result.matches_each) + 1)
    pooled = (wins[:, None] + wins) / (2 * each)
    found = np.abs(wins[:, None] - wins) > 1.96 * np.sqrt(2 * each * pooled * (1 - pooled))
    assert binom.pmf(wins, each, rate) @ found @ binom.pmf(wins, each, other) == pytest.approx(0.8, abs=0.02)
    wins = np.arange((known := result.matches_if_known) + 1)
    found = np.abs(wins - known * other) > 1.96 * np.sqrt(known * other * (1 - other))
    assert binom.pmf(wins, known, rate) @ found == pytest.approx(0.8, abs=0.04)


def test_a_heat_agrees_with_every_pair_of_turns_and_with_its_own_spread():
    first, second = [0.1, 0.4, 0.3, 0.2], [0.3, 0.2, 0.4, 0.1]
    result = heat(Clock(first, 200), Clock(second, 300))
    wins = sum(first[ours] * second[theirs] for ours in range(3) for theirs in range(ours, 4))
    assert (result.first_wins, result.unsettled) == pytest.approx((wins + 0.01, 0.02))
    random = np.random.default_rng(1)
    samples = zip(random.multinomial(200, first, 2000) / 200, random.multinomial(300, second, 2000) / 300, strict=True)
    rates = [heat(Clock(ours, 200), Clock(theirs, 300)).first_wins for ours, theirs in samples]
    assert result.variance == pytest.approx(np.var(rates), rel=0.1)


def test_in_a_dead_heat_the_deck_on_the_play_wins():
    lands = parse_deck("60 Mountain")
    result = race(lands, lands, goal="mana >= 3", other_goal="mana >= 3", mulligan="none", games=100)
    assert (result.on_play, result.on_draw, result.win_rate) == (1, 0, 0.5)
    assert 0.9 < result.on_play_interval[0] < 0.98
    assert "ignores interaction" in result.assumptions[0]
    assert len({run.seed for run in (*result.first, *result.second)}) == 4
    assert race(lands, lands, goal="mana >= 2", other_goal="mana >= 3", mulligan="none", games=10).on_draw == 1


def test_a_race_that_nobody_finishes_says_nothing():
    lands = parse_deck("60 Mountain")
    result = race(lands, lands, games=10, turns=3)
    assert (result.unsettled, result.win_rate_interval) == (1, (0, 1))
