"""Recalling a game that was dealt before must give exactly what playing it again would."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from puzzles import card, stacked
from random_decks import random_setup

from deckwright.pilots import table as tables
from deckwright.pilots.table import Compiled, Play, Table, games_repeat
from deckwright.studies.games import prepare

OWN_CARDS = [
    card("Flip", "Sorcery", "{R}", oracle_text="Flip a coin. If you win the flip, Flip deals 9 damage to any target.")
]


def setup_of(lines):
    deck = stacked(f"|{lines}", cards=OWN_CARDS, blanks=0)
    setup = prepare(deck, goal="damage >= 9", versus="nobody", players=None, turns=5, stacked=False)[0]
    return replace(setup, library=tuple(card for card in setup.library if card.name != "Blank"))


def assert_recall_changes_nothing(setup, how, games, monkeypatch):
    recalling = Table(setup, how)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "FEW_CARDS", 0)
        playing = Table(setup, how)
    assert recalling.record(0, games)[0].tobytes() == playing.record(0, games)[0].tobytes()
    assert recalling.play(0, 2 * games) == playing.play(0, 2 * games)


@pytest.mark.parametrize("mulligan", ["london", "vancouver", "paris"])
@pytest.mark.parametrize(
    "lines",
    [
        "20 Mountain; 20 Goblin Guide; 20 Lightning Bolt",
        "20 Steam Vents; 20 Preordain; 20 Lava Spike",
        "20 Mountain; 20 Flip",
        "5 Volcanic Island; 5 Preordain; 4 Shock",  # its games reach the bottom of the library
    ],
)
def test_recalled_games_are_the_same(lines, mulligan, monkeypatch):
    setup = setup_of(lines)
    assert games_repeat(Compiled(setup).tables)
    assert_recall_changes_nothing(setup, Play(on="both", mulligan=mulligan), 500, monkeypatch)


def test_recalled_games_are_the_same_with_random_cards(monkeypatch):
    recalled = 0
    for seed in range(30):
        setup = random_setup(seed)
        kinds = [*random.Random(seed).sample(setup.library, 2), next(c for c in setup.library if c.mana_value == 0)]
        setup = replace(setup, library=tuple(kinds * 10))
        recalled += games_repeat(Compiled(setup).tables)
        assert_recall_changes_nothing(setup, Play(pilot=("quick", "curve")[seed % 2], budget=200), 100, monkeypatch)
    assert recalled >= 15


def test_a_search_of_the_library_rules_out_recall():
    assert not games_repeat(Compiled(setup_of("4 Mountain; 16 Wooded Foothills; 40 Shock")).tables)


def test_threads_and_other_counts_share_games():
    setup = setup_of("20 Mountain; 20 Goblin Guide; 20 Lightning Bolt")
    lists = [["Mountain"] * n + ["Goblin Guide"] * 9 + ["Lightning Bolt"] * (31 - n) for n in range(10, 18)]
    shared = Table(setup, Play())
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda names: shared.with_library(names).play(0, 2000), lists))
    assert together == [Table(setup, Play()).with_library(names).play(0, 2000) for names in lists]
