"""Shrinkage, intervals and events, against simulation and on real results."""

import csv
from collections import Counter
from itertools import permutations

import nashpy
import numpy as np
import pytest

from deckwright import meta
from deckwright.metagame.events import knockout_winners
from deckwright.metagame.shrinkage import STRENGTH_SPREAD, USUAL_PRIOR, estimate

CIRCLE = {"A": {"B": "60-40", "C": "40-60"}, "B": {"C": "60-40"}}
EVENTS = [
    "modern-pro-tour-amsterdam-2026-07",
    "pauper-paupergeddon-2026-07",
    "standard-regional-championship-vancouver-2026-02",
]


def test_two_wins_do_not_make_a_deck_unbeatable():
    result = meta(CIRCLE | {"Lucky": {"A": "2-0"}}, deck="lucky", resamples=200)
    assert result.deck_matchups["A"].observed == 1
    assert 0.5 < result.deck_matchups["A"].win_rate < 0.6
    assert result.vs_field_interval["Lucky"][0] < 0.45
    assert (result.unrated, result.equilibrium["Lucky"]) == (("Lucky",), 0)
    assert result.best_reply != "Lucky"
    assert result.missing == (("B", "Lucky"), ("C", "Lucky"))


def test_two_wins_alone_settle_nothing():
    result = meta({"A": {"B": "2-0"}}, resamples=400)
    assert result.vs_field["A"] < 0.55
    assert 0.5 < result.stability["A"] == result.best_chance["A"] == result.dominated_chance["B"] < 0.75


def test_a_large_sample_is_believed():
    result = meta({"A": {"B": "7000-3000"}}, shares={"A": 0, "B": 1}, resamples=1000)
    margin = 1.96 * (0.7 * 0.3 / 10_000) ** 0.5
    assert result.vs_field_interval["A"] == pytest.approx((0.7 - margin, 0.7 + margin), abs=0.002)
    assert (result.stability, result.dominated) == ({"A": 1, "B": 0}, {"B": "A"})


def test_no_prior_keeps_the_raw_rates():
    assert meta(CIRCLE, prior=0, resamples=100).matchups["A"] == pytest.approx({"A": 0.5, "B": 0.6, "C": 0.4})


def test_matches_give_rates_a_sample():
    rates = meta({"A": {"B": 0.6, "C": 0.4}, "B": {"C": 0.6}}, matches=100, resamples=100)
    assert rates.vs_field_interval["A"] == pytest.approx(meta(CIRCLE, resamples=100).vs_field_interval["A"])


def test_intervals_hold_the_truth_and_shrinking_brings_estimates_closer():
    random, size = np.random.default_rng(1), 8
    held, errors = [], np.zeros(2)
    for trial in range(150):
        strengths = random.normal(0, STRENGTH_SPREAD, size)
        centre = 1 / (1 + np.exp(strengths[None] - strengths[:, None]))
        upper = np.triu(random.beta(USUAL_PRIOR * centre, USUAL_PRIOR * (1 - centre)), 1)
        truth = upper + np.tril(1 - upper.T, -1) + np.eye(size) / 2
        matches = np.triu(random.integers(1, 25, (size, size)), 1)
        won = random.binomial(matches, truth)
        wins = (won + (matches - won).T).astype(float)
        fitted = estimate(wins, USUAL_PRIOR)
        low, high = np.quantile(next(fitted.resamples(400, trial)).mean(axis=2), [0.025, 0.975], axis=0)
        held += list((low <= truth.mean(axis=1)) & (truth.mean(axis=1) <= high))
        errors += [((rates - truth) ** 2).sum() for rates in (fitted.rates, estimate(wins, 0).rates)]
    assert 0.93 < np.mean(held) < 0.97
    assert errors[0] < errors[1] / 2


def test_the_top_cut_agrees_with_played_events():
    table = {"A": {"B": 0.7, "C": 0.35}, "B": {"C": 0.6}}
    counts, events = {"A": 32, "B": 20, "C": 12}, 4000
    result = meta(table, shares=counts, players=64, top=8)
    rates = np.array([[result.matchups[deck][other] for other in counts] for deck in counts])
    random, each = np.random.default_rng(1), np.arange(events)[:, None]
    decks, wins = np.repeat(range(3), list(counts.values())), np.zeros((events, 64))
    for _ in range(result.rounds):
        seats = np.argsort(wins + random.random(wins.shape), axis=1)
        left, right = seats[:, ::2], seats[:, 1::2]
        wins[each, np.where(random.random(left.shape) < rates[decks[left], decks[right]], left, right)] += 1
    made = np.bincount(decks[np.argsort(wins + random.random(wins.shape), axis=1)[:, -8:]].ravel())
    assert [result.top_cut[deck] for deck in counts] == pytest.approx(made / events / list(counts.values()), abs=0.005)
    assert sum(result.top_cut[deck] * count for deck, count in counts.items()) == pytest.approx(8)


def test_a_knockout_agrees_with_every_seating():
    upper = np.triu(np.random.default_rng(1).random((3, 3)), 1)
    rates = upper + np.tril(1 - upper.T, -1) + np.eye(3) / 2
    entrants = [0, 0, 0, 0, 0, 1, 1, 2]

    def winner(seats):
        if len(seats) == 1:
            return np.eye(3)[seats[0]]
        left, right = winner(seats[: len(seats) // 2]), winner(seats[len(seats) // 2 :])
        return left * (rates @ right) + right * (rates @ left)

    expected = np.mean([winner(seats) for seats in set(permutations(entrants))], axis=0)
    assert knockout_winners(rates, entrants) == pytest.approx(expected)


@pytest.mark.parametrize("name", EVENTS)
def test_real_events(shared, name):
    table = shared / "matchups" / f"{name}.csv"
    result = meta(table, shares=table.with_suffix(".shares.csv"), resamples=100)
    played = Counter()
    for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines()):
        if (deck := row["archetype"].strip().lower()) != row["opponent"].strip().lower():
            played[deck] += sum(int(row[column]) for column in ("wins", "losses", "draws"))
    assert {deck.lower(): matches for deck, matches in result.matches.items()} == played
    assert sum(result.field[deck] * rate for deck, rate in result.vs_field.items()) == pytest.approx(0.5)
    assert all(0.35 < rate < 0.65 for rate in result.vs_field.values())
    rated = [deck for deck in result.field if deck not in result.unrated]
    rates = np.array([[result.matchups[deck][other] for other in rated] for deck in rated])
    mix = np.array([result.equilibrium[deck] for deck in rated])
    assert (rates @ mix).max() == pytest.approx(0.5)
    assert mix == pytest.approx(nashpy.Game(rates).linear_program()[0], abs=1e-6)
    assert max(result.stability.values()) < 0.95
