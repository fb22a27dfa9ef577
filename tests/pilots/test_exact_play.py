"""Exact play against brute force, sampling, closed forms and independently computed figures."""

import re
from dataclasses import replace
from math import comb, sqrt

import pytest
from aggro_decks import STRONG, WEAK, aggro, best_mean_loss

from deckwright import InputError, goldfish, parse_deck, read_deck
from deckwright.engine.codes import Cut
from deckwright.examples import locate
from deckwright.pilots.exact import play as exact
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.pilots.table import ALL_CUTS
from deckwright.simulation.lineup import line_up

KARSTEN = (16, 11, 0, 13, 20)
SMALL = (5, 4, 0, 4, 7)


@pytest.mark.parametrize(
    ("mulligan", "on"), [("none", "play"), ("paris", "draw"), ("vancouver", "draw"), ("london", "play")]
)
def test_best_play_equals_brute_force(mulligan, on):
    result = goldfish(aggro(SMALL), exact=True, goal="damage >= 8", turns=3, mulligan=mulligan, on=on)
    expected = best_mean_loss(SMALL, life=8, turns=3, mulligan=mulligan, on_the_play=on == "play")
    assert 2 < expected < 3
    assert result.mean_turn == pytest.approx(float(expected), abs=1e-9)
    assert result.mean_turn == pytest.approx(1 + sum(1 - share for share in result.by_turn.values()))


def test_a_deadline_is_met_as_often_as_brute_force_can():
    result = goldfish(aggro(SMALL), exact=True, goal="damage >= 11", turns=4, by=3, mulligan="paris")
    missed = best_mean_loss(SMALL, life=11, turns=3, mulligan="paris", on_the_play=True, loss=lambda turn: turn > 3)
    assert 0.1 < missed < 0.9
    assert result.by_turn[3] == pytest.approx(1 - float(missed), abs=1e-7)


@pytest.mark.parametrize(
    ("pool", "counts", "options", "expected", "tolerance"),
    [
        (STRONG, KARSTEN, {}, 4.220403, 1e-4),
        (STRONG, (15, 11, 0, 14, 20), {}, 4.220156, 1e-4),
        (STRONG, (0, 0, 0, 44, 16), {"turns": 20}, 4.910193, 1e-4),
        (STRONG, KARSTEN, {"on": "draw"}, 4.112488, 1e-4),
        (STRONG, KARSTEN, {"mulligan": "london"}, 4.143, 0.002),
        (STRONG, KARSTEN, {"pilot": "curve"}, 4.220923, 1e-4),
        (WEAK, (10, 13, 4, 12, 21), {"pilot": "curve"}, 5.674214, 0.003),
    ],
)
def test_the_five_card_format(pool, counts, options, expected, tolerance):
    result = goldfish(aggro(counts, pool), exact=True, **{"mulligan": "paris"} | options)
    assert result.mean_turn == pytest.approx(expected, abs=tolerance)


def test_the_curve_pilot_samples_what_it_computes():
    options = {"pilot": "curve", "mulligan": "vancouver", "on": "both", "keep": "2 <= [t:land] <= 4", "turns": 6}
    solved, sampled = (goldfish(aggro(KARSTEN), **options, **how) for how in ({"exact": True}, {"games": 20_000}))
    for turn, share in solved.by_turn.items():
        assert sampled.by_turn[turn] == pytest.approx(share, abs=4 * sqrt(share * (1 - share) / 20_000) + 1e-4)
    assert sampled.mulligan_rate == pytest.approx(solved.mulligan_rate, abs=0.012)


def test_the_quick_pilot_is_close_to_best_play():
    options = {"mulligan": "paris", "keep": "lands"}
    best, quick = (goldfish(aggro(KARSTEN), **options, **how) for how in ({"exact": True}, {"games": 60_000}))
    assert quick.mean_turn == pytest.approx(best.mean_turn, abs=0.01)


def test_a_fetch_land_thins_the_deck():
    """A search reads the library, so this takes the path that keeps the library in every position."""
    deck = parse_deck("10 Wooded Foothills\n8 Mountain\n2 Lightning Bolt")
    result = goldfish(deck, exact=True, goal="hand [Lightning Bolt]", mulligan="none", turns=2)
    missed = 0
    for fetches in range(8):
        chance = comb(10, fetches) * comb(8, 7 - fetches) / comb(20, 7)
        missed += chance * (1 - 2 / (12 if fetches else 13))
    assert result.by_turn[2] == pytest.approx(1 - missed)


def test_a_deck_of_lands_bodies_and_burn_is_plain():
    assert exact.is_plain(line_up(aggro(KARSTEN), exact=True).table.deck.tables)


def test_neither_shortcut_changes_a_value():
    table = line_up(aggro((4, 3, 2, 4, 7)), exact=True, goal="damage >= 12", turns=4).table
    plays = [
        exact.ExactPlay(table, True),
        exact.ExactPlay(table, True, may_be_bare=False),
        exact.ExactPlay(table.but(cuts=ALL_CUTS & ~Cut.HOLDING), True),
    ]
    assert [play.is_bare for play in plays] == [True, False, True]
    hands = [verdict.seen for verdict in solve_game(table.but(mulligan="none"), True).stages[0].verdicts[::25]]
    values = []
    for play in plays:
        play.look_to(4)
        values.append([play.value(hand, (0,) * len(hand), scry=False) for hand in hands])
    assert len(set(values[0])) > 3
    assert values[1] == pytest.approx(values[0])
    assert values[2] == pytest.approx(values[0])
    assert plays[2].positions > plays[0].positions


def test_the_order_of_the_lines_changes_nothing():
    deck = aggro(SMALL)
    results = [
        replace(goldfish(replace(deck, main=dict(lines)), exact=True, goal="damage >= 8", turns=3), seconds=0)
        for lines in (deck.main.items(), reversed(deck.main.items()))
    ]
    assert results[0] == results[1]


def test_too_many_hands_are_refused_with_a_way_out():
    with pytest.raises(InputError, match="different opening hands") as refusal:
        goldfish(read_deck(locate("example:amulet")), exact=True)
    assert "sample" in refusal.value.hint


def test_a_hopeless_deck_is_refused_long_before_the_limit(monkeypatch):
    monkeypatch.setattr(exact, "MAX_POSITIONS", 80_000)
    with pytest.raises(InputError) as refusal:
        goldfish(aggro(KARSTEN), exact=True)
    assert int(re.search(r"([\d,]+) positions", refusal.value.cause)[1].replace(",", "")) < 20_000
    assert goldfish(aggro(KARSTEN), exact=True, turns=3).positions > 80_000 / 16, "only small hands are rationed"


def test_too_many_states_are_refused_with_a_way_out(monkeypatch):
    monkeypatch.setattr(exact, "MAX_STATES", 1_000)
    with pytest.raises(InputError) as refusal:
        goldfish(aggro(KARSTEN), exact=True)
    assert "sample" in refusal.value.hint
