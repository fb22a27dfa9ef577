"""The reach cut for damage. DECKWRIGHT_TEST_SEEDS=N multiplies the number of random decks."""

import gzip
import json
import os
import random
from collections import Counter
from dataclasses import replace

import pytest
from puzzles import card, stacked, turn
from random_decks import network_for, random_setup

from deckwright import parse_deck
from deckwright.engine.codes import Ask, Cut
from deckwright.pilots.position import Position
from deckwright.pilots.stacks import search_stack
from deckwright.pilots.table import ALL_CUTS, LETHAL_BUDGET, Compiled
from deckwright.query import goals
from deckwright.studies.games import prepare

SCALE = int(os.environ.get("DECKWRIGHT_TEST_SEEDS", "1"))
TURNS, SKETCHES = 5, 2_000


def kill_setup(deck, turns):
    return prepare(deck, goal="kill", versus="nobody", turns=turns, stacked=True)[0]


def play(deck, rng, network, whim):
    """One game: its positions at rest, and the opponent's life after each turn. `whim` is the share of random moves."""
    position, rests, lives = Position(deck.book, rng.random() < 0.5, TURNS, ALL_CUTS, 1).fixed(), [], {}
    for _ in range(300):
        summary, moves = position.summary(), position.moves()
        lives[summary["turn"]] = summary["their_life"]
        if not moves:
            break
        if summary["ask"] == Ask.PRIORITY and not position.records()["n_stack"]:
            rests.append((position, summary["turn"], summary["their_life"]))
        move = position.learnt_move(network, LETHAL_BUDGET)[0]
        position = position.after(move if move in moves and rng.random() >= whim else rng.choice(moves))
    return rests, lives


def check_games(setups):
    """Counts the times that each bound was met exactly, so one that was a point too low would fail as often."""
    exact = [0, 0, 0]
    for seed, setup in enumerate(setups):
        rng = random.Random(seed)
        library = tuple(rng.sample(setup.library, len(setup.library)))
        deck = Compiled(replace(setup, library=library, goal=goals.Kill(), versus="nobody", life=200, turns=TURNS))
        network = network_for(replace(deck.setup, life=20))
        for whim in (0, 0.3):
            rests, lives = play(deck, rng, network, whim)
            for position, now, life in rests:
                for by in (now, now + 1):
                    if (dealt := life - lives.get(by, life)) > 0:
                        assert position.may_deal(deck.search_guide, dealt, by, SKETCHES), (seed, now, by)
                        for sweep in (1, 2):
                            assert position.may_deal(deck.search_guide, dealt, by, SKETCHES, sweep), (seed, now, by)
                            exact[sweep] += not position.may_deal(deck.search_guide, dealt + 1, by, SKETCHES, sweep)
                        exact[0] += not position.may_deal(deck.search_guide, dealt + 1, by, SKETCHES)
    return min(exact)


def test_no_game_of_a_random_deck_beats_the_bound():
    assert check_games(random_setup(seed, size=40) for seed in range(35 * SCALE)) > 100


def test_no_game_of_a_tournament_list_beats_the_bound(shared):
    with gzip.open(shared / "decks" / "field.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if not row.get("commander")][:: max(1, 15 // SCALE)]
    lists = ("\n".join(f"{copies} {name}" for name, copies in row["main"].items()) for row in rows)
    assert check_games(kill_setup(parse_deck(text), TURNS) for text in lists) > 100


def test_the_bound_changes_no_answer_and_decides_more_games():
    answers, gained = Counter(), 0
    for seed in range(80 * SCALE):
        setup = replace(random_setup(seed, turns=4), versus="nobody", life=3 + seed % 8)
        setup = replace(setup, goal=goals.Kill() if seed % 2 else goals.DealDamage(setup.life))
        uncut = search_stack(setup, on_the_play=seed % 3 > 0, budget=30_000, cuts=ALL_CUTS & ~Cut.DAMAGE)
        # A tenth of this budget is too little, so the sketches are used.
        cut = search_stack(setup, on_the_play=seed % 3 > 0, budget=min(30_000, 3 * uncut.positions))
        if uncut.proved and cut.proved:
            assert cut.turn == uncut.turn, seed
            answers[cut.turn] += 1
        gained += cut.proved and not uncut.proved
    assert all(answers[answer] >= 5 for answer in (3, 4, None))
    assert gained >= 5


@pytest.mark.parametrize(
    ("stack", "turns", "most"),
    [
        ("2 Mountain; 4 Lightning Bolt", 2, 9),
        ("2 Mountain; Monastery Swiftspear; 2 Lightning Bolt", 2, 10),
        ("Wooded Foothills; Lightning Bolt | | Mountain", 1, 3),
        ("2 Mountain; Fireblast; Lightning Bolt", 2, 7),
        ("Island; Mountain; Preordain | 3 Blank; Lightning Bolt", 2, 3),
        ("Island; Mountain; Preordain | 4 Blank; Lightning Bolt", 2, 0),
        ("Mutavault; Mountain", 2, 2),
    ],
)
def test_the_bound_is_exact_for_plain_hands(stack, turns, most):
    deck = Compiled(kill_setup(stacked(stack), turns))
    start = Position(deck.book, True, turns, ALL_CUTS, 1).fixed()
    assert start.may_deal(deck.search_guide, most, turns, SKETCHES)
    assert not start.may_deal(deck.search_guide, most + 1, turns, SKETCHES)


def test_triggers_that_end_on_our_life_total_do_not_trap_a_sketch():
    abilities = "triggered(enters, gain_life(1)); triggered(gain_life, gain_life(1), condition=at_most(life, 24))"
    cards = [card("Chime", "Creature - Spirit", "{0}", abilities, "3/3")]
    assert turn("Chime", "damage >= 3", cards=cards) == 2


def test_what_a_sketch_cannot_follow_could_do_anything():
    deck = Compiled(kill_setup(stacked("5 Island; Time Warp"), 5))
    start = Position(deck.book, True, 5, ALL_CUTS, 1).fixed()
    assert start.may_deal(deck.search_guide, 20, 5, SKETCHES)
    assert not start.may_deal(deck.search_guide, 1, 4, SKETCHES)
