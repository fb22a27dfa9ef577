"""Mulligans that are learnt from samples, judged exactly."""

import numpy as np
import pytest
from aggro_decks import aggro

from deckwright import goldfish
from deckwright.pilots.exact_mulligans import solve_game
from deckwright.pilots.mulligan.policies import ByValue, EverySize
from deckwright.pilots.mulligan.values import appraise, find_quirks
from deckwright.studies.lineup import line_up

OPTIMUM = 4.2204  # of Karsten's strong deck, with Paris mulligans


def test_the_learnt_policy_is_within_a_hundredth_of_a_turn_of_the_best():
    table = line_up(aggro((16, 11, 0, 13, 20)), mulligan="paris").prepared().table
    assert OPTIMUM - 1e-4 < solve_game(table, True, optimal=False).stages[0].value < OPTIMUM + 0.01


def test_a_goal_out_of_reach_leaves_the_rule_of_thumb():
    deck = aggro((16, 11, 0, 13, 20))
    learnt, usual = (goldfish(deck, turns=2, games=300, mulligan="paris", keep=rule) for rule in ((), "lands"))
    assert learnt.mulligan_rate == usual.mulligan_rate > 0


def test_a_quirk_belongs_to_one_hand_in_any_order_and_noise_makes_none():
    table = line_up(aggro((0, 0, 20, 20, 20)), turns=1).table.but(policy=EverySize())
    games, _ = table.record(0, 4_000)
    odd = np.array([[1, 1, 2, 2, 2, 3, 3]], np.uint8)
    is_odd = (np.sort(games["hand"])[:, 1:] == odd).all(axis=1)
    noise = np.random.default_rng(1).integers(-1, 2, len(games))
    assert all(abs(quirk) < 0.1 for _, quirk in find_quirks(table, (), games, noise))

    taught = table.but(policy=ByValue((), quirks=find_quirks(table, (), games, noise + 3 * is_odd)))
    hands = np.array([odd[0], [3, 2, 1, 2, 3, 1, 2], [1, 1, 2, 2, 3, 3, 3]], np.uint8)
    assert appraise(taught, hands, 7, False)[0] == pytest.approx([3, 3, 0], abs=0.25)
