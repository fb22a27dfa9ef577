"""The careful pilot is honest, and stronger than the quick one where choices are hard."""

import os

import pytest
from random_decks import random_setup

from deckwright import goldfish, parse_deck, read_deck
from deckwright.engine.compile import compile_setup
from deckwright.engine.rules import Rulebook
from deckwright.examples import locate
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.position import Position
from deckwright.pilots.table import ALL_CUTS
from deckwright.pilots.walk import Workspace

SCALE = int(os.environ.get("DECKWRIGHT_TEST_SEEDS", "1"))
TITAN = {"goal": "cast [Primeval Titan]", "mulligan": "none", "on": "both", "turns": 3}


@pytest.mark.parametrize(("sight", "decks"), [(0, 50), (3, 20)], ids=["played out", "searched"])
def test_reordering_unseen_cards_never_changes_a_choice(sight, decks):
    space, choices, departures = Workspace(), 0, 0
    for seed in range(decks * SCALE):
        tables = compile_setup(random_setup(seed, turns=4, size=40))
        guide, position = Guidebook(tables, bool(sight)), Position(Rulebook(tables), seed % 2, 4, ALL_CUTS, seed)
        for step in range(30):
            if not position.moves():
                break
            move = position.careful_move(guide, space, 200, 1, sight)
            assert position.reshuffled(seed + step).careful_move(guide, space, 200, 1, sight) == move, seed
            choices += len(position.moves()) > 1
            departures += move != position.quick_move(guide, space, 200)
            position = position.after(move)
    assert choices > 100
    assert departures >= 3, "otherwise this would test only the quick pilot"


def test_it_stands_between_the_quick_pilot_and_the_ceiling():
    deck = read_deck(locate("example:amulet"))
    quick = goldfish(deck, pilot="quick", games=60, **TITAN)
    careful = goldfish(deck, effort=1, games=60, ceiling=True, **TITAN)
    assert quick.by_turn[3] + 0.05 < careful.by_turn[3] <= careful.ceiling.by_turn[3]


def test_it_cannot_beat_best_play_even_where_knowing_the_order_would():
    deck = parse_deck("16 Island\n14 Opt\n6 Sol Ring\n24 Blank")
    options = {"goal": "mana >= 5", "mulligan": "none", "turns": 3}
    best = goldfish(deck, exact=True, **options).by_turn[3]
    low, high = goldfish(deck, pilot="careful", effort=2, games=1_500, **options).by_turn_interval[3]
    assert low - 0.01 < best < high + 0.02


def test_its_games_do_not_depend_on_the_threads():
    deck = read_deck(locate("example:burn"))
    one, many = (goldfish(deck, effort=1, games=24, keep="lands", jobs=jobs) for jobs in (1, 3))
    assert (one.by_turn, one.positions) == (many.by_turn, many.positions)
