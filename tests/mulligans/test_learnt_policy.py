"""Mulligans that are learnt from samples, judged exactly."""

import pytest
from aggro_decks import aggro

from deckwright import goldfish
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.simulation.lineup import line_up

OPTIMUM = 4.2204  # of Karsten's strong deck, with Paris mulligans


@pytest.mark.usefixtures("full_training")
def test_the_learnt_policy_is_within_a_hundredth_of_a_turn_of_the_best():
    table = line_up(aggro((16, 11, 0, 13, 20)), mulligan="paris").prepared().table
    assert OPTIMUM - 1e-4 < solve_game(table, True, optimal=False).stages[0].value < OPTIMUM + 0.01


def test_a_tie_is_a_keep():
    assert goldfish(aggro((16, 11, 0, 13, 20)), turns=2, games=300, mulligan="paris").mulligan_rate == 0
