"""A change to a permanent is told as a player would say it."""

import pytest
from puzzles import card, stacked

import deckwright


def told(stack, goal, cards=()):
    return [step.text for step in deckwright.solve(stacked(stack, cards=cards), goal=goal, turns=4).steps]


@pytest.mark.parametrize(
    ("stack", "goal", "sentence"),
    [
        ("Unclaimed Territory; Llanowar Elves", "cast [Llanowar Elves]", "Choose Druid for Unclaimed Territory."),
        ("3 Wastes; Herald's Horn; Ornithopter", "control [Herald's Horn]", "Choose Thopter for Herald's Horn."),
        ("Thriving Isle; Shock; Duress", "cast [Shock]", "Choose red for Thriving Isle."),
        ("Multiversal Passage; Shock; Duress", "cast [Shock]", "Choose Mountain for Multiversal Passage."),
    ],
)
def test_a_choice_is_named(stack, goal, sentence):
    assert sentence in told(stack, goal)


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("abilities=has(haste)", "Newt gains haste."),
        ("abilities=activated(cost(tap), draw)", 'Newt gains "Tap: draw a card".'),
        ('"red"', "Newt is now red."),
    ],
)
def test_new_abilities_and_colours_are_named(change, sentence):
    newt = card("Newt", "Creature - Salamander", "{0}", f"triggered(enters, become(self, change({change})))", "1/1")
    assert f"Newt triggers. {sentence}" in told("Newt", "damage >= 1", [newt])


def test_a_fetch_land_takes_one_line_and_each_turn_shows_the_hand():
    line = told("Wooded Foothills; 2 Lightning Bolt | | Steam Vents", "damage >= 6")
    assert line[1] == "Play Wooded Foothills, crack it for Steam Vents (we go to 17 life), and shuffle."
    assert "In hand: 4 Blank and Lightning Bolt." in line


def test_a_shuffle_is_told():
    stir = card("Stir", "Sorcery", "{0}", "spell((shuffle, damage(1)))")
    assert told("Stir", "damage >= 1", [stir])[1:3] == ["Cast Stir.", "Shuffle."]
