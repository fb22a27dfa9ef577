"""An endless loop or a flood of tokens ends in an answer or a named limit."""

import pytest
from printing import text_of
from puzzles import card, stacked

import deckwright

BEE = 'token(Bee, "Creature - Insect", power=1, toughness=1)'
CARDS = [
    card("Spindle", "Artifact", "{0}", "activated(cost({0}), untap(self))"),
    card("Balm", "Artifact", "{0}", "activated(cost({0}), gain_life(1))"),
    card("Needle", "Artifact", "{0}", "activated(cost({0}), damage(1))"),
    card("Spring", "Artifact", "{0}", "activated(cost({0}), add_mana(R))"),
    card("Hive", "Artifact", "{0}", f"activated(cost({{0}}), create({BEE}))"),
    card("Echo", "Enchantment", "{0}", "triggered(enters, gain_life(1)); triggered(gain_life, gain_life(1))"),
    card("Breeder", "Creature - Ooze", "{0}", f"triggered(enters, create({BEE}), subject=[creature])", "1/1"),
    card("Swarm", "Sorcery", "{0}", f"spell(create({BEE}, count=500))"),
]


def solve(stack, goal="kill"):
    return deckwright.solve(stacked(stack, cards=CARDS), goal=goal, turns=3, budget=100_000)


def goldfish(name, pilot):
    deck = stacked(f"7 {name}", cards=CARDS, blanks=3)
    return deckwright.goldfish(deck, pilot=pilot, turns=3, games=4, jobs=1, mulligan="none")


@pytest.mark.parametrize(
    ("stack", "goal", "expected"),
    [
        ("Spindle", "kill", None),
        ("Balm", "kill", None),
        ("Needle", "kill", 1),
        ("Spring", "mana >= 100", 1),
        ("Spring; Walking Ballista", "kill", 1),
    ],
)
def test_a_loop_that_we_may_stop_gets_an_answer(stack, goal, expected):
    result = solve(stack, goal)
    assert (result.turn, result.proved) == (expected, True)


def test_endless_tokens_win_once_they_can_attack():
    assert solve("Hive").turn == 2
    assert goldfish("Hive", "quick").by_turn == {1: 0, 2: 1, 3: 1}


@pytest.mark.parametrize("name", ["Breeder", "Swarm"])
def test_a_game_that_outgrows_the_engine_is_not_called_proved(name):
    assert not solve(name).proved
    result = goldfish(name, "clairvoyant")
    assert result.undecided == result.engine_limit == 1


def test_a_loop_that_cannot_be_stopped_is_no_win():
    assert solve("Echo", "control [Echo]").turn == 1
    assert (solve("Echo").turn, solve("Echo").proved) == (None, True)


def test_solve_does_not_blame_the_budget_for_a_full_battlefield():
    assert "--budget" not in text_of(solve("Swarm"))


def test_the_quick_pilot_wins_with_a_flood_or_names_the_limit():
    result = goldfish("Swarm", "quick")
    assert result.by_turn[2] == 1 or result.engine_limit == 1 or "outgrew" in (result.pilot_doubt or "")
