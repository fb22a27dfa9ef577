"""Combos that loop: the searches find them, prove that earlier turns fail, and tell them in short."""

import random
from dataclasses import replace

import pytest
from puzzles import card, stacked

from deckwright import solve
from deckwright.engine.codes import Cut
from deckwright.pilots.clairvoyant.monotony import NEVER
from deckwright.pilots.learnt.native import Network
from deckwright.pilots.learnt.weights import Weights
from deckwright.pilots.loops.combos import find_combos
from deckwright.pilots.stacks import search_stack
from deckwright.pilots.table import ALL_CUTS
from deckwright.simulation.lineup import line_up
from deckwright.simulation.setting import prepare

SPROUT = 'create(token(Sprout, "Creature — Plant", power=1, toughness=1))'
IMP = 'token(Imp, "Creature — Imp", power=0, toughness=1, abilities=triggered(enters, may((discard, draw))))'
CARDS = {
    "Dynamo": ("Artifact", "{2}", "activated(cost({1}), add_mana((C, C)))"),
    "Prism": ("Artifact", "{1}", "activated(cost({2}), add_mana(R))"),
    "Cannon": ("Artifact", "{1}", "activated(cost({3}), damage(1))"),
    "Flare": ("Sorcery", "{X}{R}", "spell(damage(x, each_opponent))"),
    "Spark": ("Sorcery", "{R}", "spell(damage(3))"),
    "Nursery": ("Artifact", "{1}", f"activated(cost({{2}}), {SPROUT})"),
    "Sling": ("Artifact", "{1}", "activated(cost(pick=pick(sacrifice, filter=[creature])), damage(1))"),
    "Well": ("Artifact", "{1}", "activated(cost({2}), gain_life(1))"),
    "Lens": ("Artifact", "{1}", "activated(cost({2}), draw)"),
    "Sieve": ("Artifact", "{1}", "activated(cost({1}), look(2, take=1, filter=[artifact], optional))"),
    "Brute": ("Creature — Ogre", "{1}", "activated(cost({1}), pump(self, power=1))", "1/1"),
    "Exact Idol": (
        "Artifact",
        "{1}",
        "activated(cost(tap), if(all_of((at_least(life, 47), at_most(life, 47))), win))",
    ),
    "Leech": ("Enchantment", "{0}", "triggered(gain_life, lose_life(1)); triggered(their_life_loss, gain_life(1))"),
    "Horde": ("Sorcery", "{0}", f"spell(create({IMP}, count=9))"),
    "Echo": ("Sorcery", "{0}", "spell(mill(1, target)); triggered(cast, copy_spell(29))"),
    "Figurehead": ("Legendary Creature — Wall", "{9}{9}{W}{U}{B}{R}{G}", "has(defender)", "0/1"),
}
OWN = [card(name, *fields) for name, fields in CARDS.items()]
TABLE = {"commander": "Figurehead", "blanks": 60}


def solved(stack, goal="kill", turns=6, **options):
    return solve(stacked(stack, cards=OWN, **options), goal=goal, turns=turns, budget=400_000)


@pytest.mark.parametrize(
    ("stack", "options", "turn"),
    [
        ("3 Mountain; Dynamo; Cannon", {}, 3),
        ("3 Mountain; Dynamo; Cannon", TABLE, 3),
        ("3 Island; Dynamo; Prism; Flare", TABLE, 3),
        ("3 Mountain; Dynamo; Well | 3 Blank; Flare", {}, 5),
        ("3 Mountain; Dynamo; Nursery", {}, 4),
        ("3 Mountain; Dynamo; Nursery; Spark", {}, 4),
        ("3 Mountain; Dynamo; Nursery; Sling", TABLE, 3),
        ("3 Mountain; Dynamo; Lens | | Cannon", {}, 3),
        ("3 Mountain; Dynamo; Sieve | | Cannon", {}, 3),
        ("3 Mountain; Dynamo | 2 Blank; Brute", {}, 5),
        ("3 Mountain; Dynamo; Brute", TABLE, 5),
        ("3 Mountain; Leech; Well", TABLE, 2),
        ("3 Mountain; Dynamo; Well; Prism; Spark", {}, None),
    ],
)
def test_a_loop_is_found_and_its_turn_proved(stack, options, turn):
    result = solved(stack, **options)
    assert (result.turn, result.proved) == (turn, True)
    assert len(result.steps) < 70
    assert any("Repeat" in step for step in result.line) == bool(turn)


def test_a_combo_deck_names_its_combos_and_a_fair_one_has_none():
    def combos(stack):
        deck = line_up(stacked(stack, cards=OWN)).table.deck
        return {
            tuple(deck.tables.sources[card].name for card in combo)
            for combo in find_combos(deck.tables, deck.book, ALL_CUTS)
        }

    assert set(map(frozenset, combos("3 Mountain; Leech; Well; Spark"))) == {
        frozenset(("Leech", "Well")),
        frozenset(("Leech", "Spark")),
    }
    assert not combos("2 Mountain; Brute; Cannon; Well; Spark; Nursery")


def test_a_loop_is_told_with_no_more_rounds_than_it_needs():
    result = solved("3 Mountain; Dynamo", goal="mana >= 100")
    assert result.turn == 3
    assert sum("Activate Dynamo" in step for step in result.line) <= 2
    assert any("now we have 99 mana" in step for step in result.line)


def test_an_amount_that_must_be_exact_is_not_made_endless():
    deck = stacked("3 Mountain; Dynamo; Well; Exact Idol", cards=OWN)
    assert line_up(deck).table.deck.thresholds["life"] == NEVER
    result = solve(deck, goal="kill", turns=3, budget=50_000)
    assert result.turn == 3 or not result.proved


def test_copies_that_each_pick_a_player_do_not_multiply():
    result = solved("Echo", turns=2)
    assert (result.turn, result.proved) == (None, True)
    assert result.positions < 20_000
    assert solved("2 Echo").turn == 1


def test_triggers_of_equal_tokens_are_not_tried_in_every_order():
    result = solved("Horde; Spark", turns=1)
    assert (result.turn, result.proved) == (None, True)
    assert result.positions < 20_000


def test_the_cut_changes_no_answer():
    """With small goals a plain search can play the loops out, and with no Dynamo it can exhaust them."""
    compared = looped = 0
    for seed in range(40):
        rng = random.Random(seed)
        spells = rng.sample(
            [name for name in CARDS if name not in ("Leech", "Horde", "Echo", "Figurehead", "Dynamo")], 4
        )
        spells[0] = "Dynamo" if seed % 3 else spells[0]
        deck = stacked(f"3 Mountain; {'; '.join(spells[:3])} | Blank; {spells[3]}", cards=OWN, blanks=8)
        setup, _ = prepare(deck, goal=f"damage >= {rng.randint(3, 9)}", turns=4, versus="nobody", stacked=True)
        cut, plain = (
            search_stack(setup, on_the_play=True, budget=30_000, cuts=cuts)
            for cuts in (ALL_CUTS, ALL_CUTS & ~(Cut.LOOPS | Cut.REACH))
        )
        assert not plain.turn or plain.turn > cut.cleared, seed
        assert not cut.turn or cut.turn > plain.cleared, seed
        compared += cut.proved and plain.proved
        looped += cut.proved and not plain.proved
    assert compared >= 10
    assert looped >= 3


def test_a_pilot_that_has_learnt_nothing_plays_a_combo_that_it_holds():
    deck = stacked("3 Mountain; Dynamo; Cannon; Well; Spark | | Lens; Prism", cards=OWN, **TABLE)
    table = line_up(deck, mulligan="none", turns=4).table
    compiled = table.deck
    combos = find_combos(compiled.tables, compiled.book, ALL_CUTS)
    assert {compiled.kinds["Dynamo"], compiled.kinds["Cannon"]} in map(set, combos)
    assert all(compiled.kinds["Dynamo"] in combo for combo in combos)

    blank = Weights.of(Network(compiled.layout), combos)
    order = ["Mountain"] * 3 + ["Dynamo", "Cannon"] + ["Blank"] * 20
    story = table.but(weights=blank, budget=400).with_library(order).story(0, stacked=True)
    assert story.turn in (3, 4)
    assert len(story.steps) < 50
    assert table.but(weights=replace(blank, combos=())).with_library(order).story(0, stacked=True).turn is None
