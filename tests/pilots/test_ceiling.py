"""The clairvoyant pilot is an upper bound on honest play. DECKWRIGHT_TEST_SEEDS=N multiplies the random decks."""

import os
import random

import numpy as np
import pytest
from random_decks import random_setup

from deckwright import goldfish, parse_deck, read_deck
from deckwright.engine.codes import Cut
from deckwright.examples import locate
from deckwright.pilots.learnt.training import learn
from deckwright.pilots.table import ALL_CUTS, Play, Table
from deckwright.simulation.lineup import line_up

SCALE = int(os.environ.get("DECKWRIGHT_TEST_SEEDS", "1"))
CANTRIPS = ("Ponder", "Brainstorm", "Preordain", "Opt", "Mishra's Bauble")
SHUFFLERS = ("Scalding Tarn", "Polluted Delta", "Evolving Wilds", "Prismatic Vista")


def small_deck(seed):
    rng = random.Random(seed)
    lines = [f"{rng.randint(4, 10)} Island", f"{rng.randint(8, 16)} {rng.choice(CANTRIPS)}", "2 Ornithopter"]
    return parse_deck("\n".join([*lines, f"{rng.randint(3, 8)} {rng.choice(SHUFFLERS)}"]))


@pytest.mark.parametrize("seed", [None, *range(5 * SCALE)])
def test_the_ceiling_is_not_below_best_honest_play(seed):
    deck = parse_deck("20 Island\n36 Ponder\n4 Ornithopter") if seed is None else small_deck(seed)
    options = {"goal": "cast [Ornithopter]", "turns": 2, "mulligan": "none"}
    ceiling = goldfish(deck, pilot="clairvoyant", games=3_000, **options)
    best = goldfish(deck, exact=True, **options).by_turn[2]
    assert ceiling.undecided == 0
    assert 0.3 < best <= ceiling.by_turn_interval[2][1] + 0.005


def turns(table, games):
    played, _ = table.record(0, games)
    return np.where(played["turn"], played["turn"], 99), played["undecided"] == 0


def test_it_is_never_slower_than_the_quick_pilot_in_the_same_game():
    sooner = 0
    for seed in range(5 * SCALE):
        quick = line_up(small_deck(seed), goal="cast [Ornithopter] >= 2", turns=3).prepared().table
        (honest, _), (ceiling, decided) = turns(quick, 100), turns(quick.but(pilot="clairvoyant", budget=50_000), 100)
        assert decided.mean() > 0.7
        assert (ceiling <= honest).all(), seed
        sooner += (ceiling < honest).sum()
    assert sooner > 20


@pytest.mark.parametrize("cut", [Cut.REACH, Cut.TUTORS, Cut.ORDER])
def test_no_cut_changes_a_shuffled_game(cut):
    titan = line_up(read_deck(locate("example:amulet")), goal="cast [Primeval Titan]", turns=3).table.deck
    compared = 0
    for deck, games in [(titan, 120 * SCALE), *((random_setup(seed, size=40), 4) for seed in range(30 * SCALE))]:
        table = Table(deck, Play(pilot="clairvoyant", on="both", budget=30_000))
        (fast, decided), (slow, also) = turns(table, games), turns(table.but(cuts=ALL_CUTS & ~cut), games)
        assert (fast == slow)[decided & also].all()
        compared += (decided & also).sum()
    assert compared > 150


def test_the_policy_leads_to_wins_that_a_search_of_every_line_has_no_budget_for():
    table = line_up(read_deck(locate("example:amulet")), goal="damage >= 6", mulligan="none", turns=5).table
    table = table.but(weights=learn(table, 1).weights)
    (honest, _), (ceiling, decided) = turns(table, 12), turns(table.but(pilot="clairvoyant", budget=30_000), 12)
    assert (ceiling <= honest).all()
    assert ((ceiling < honest) & ~decided).sum() >= 2


def test_the_budget_reaches_the_ceiling_and_undecided_games_give_a_range():
    deck = read_deck(locate("example:burn"))
    small, usual = (
        goldfish(deck, goal="damage >= 9", games=40, turns=3, ceiling=True, budget=budget) for budget in (20, None)
    )
    assert small.by_turn == usual.by_turn
    assert usual.ceiling.undecided == 0 < small.ceiling.undecided
    assert usual.ceiling.by_turn == usual.ceiling.by_turn_at_best
    for turn, share in usual.ceiling.by_turn.items():
        assert small.by_turn[turn] <= small.ceiling.by_turn[turn] <= share <= small.ceiling.by_turn_at_best[turn]
