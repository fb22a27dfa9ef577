"""The reference rules cases, and a competitive Commander list. `test_recorded_games.py` plays the reference puzzles."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from deckwright import parse_deck, solve
from deckwright.pilots.learnt.training import learn
from deckwright.pilots.loops.combos import find_combos
from deckwright.pilots.table import ALL_CUTS, Play, Table
from deckwright.simulation.setting import prepare

# Read before the fixtures exist, so that each row is a test of its own.
RULES = Path(__file__).resolve().parents[3] / "shared" / "cases" / "rules.jsonl"
ROWS = [json.loads(line) for line in RULES.read_text(encoding="utf-8").splitlines()] if RULES.exists() else []


@pytest.mark.parametrize("row", ROWS, ids=[row["id"] for row in ROWS])
def test_a_rules_case_ends_on_the_recorded_turn(shared, row):
    names = row["library"] + ["Blank"] * (60 - len(row["library"]))
    stack = parse_deck("\n".join(f"1 {name}" for name in names))
    result = solve(stack, goal=row["goal"], on=row["on"], turns=row["turns"])
    print(*result.line, sep="\n")  # pytest shows it beside a failure
    assert (result.turn, result.proved) == (row["turn"], True), row["why"]


@pytest.fixture
def kinnan(shared):
    """The list with its combo in hand, and cards that do nothing here as the next five."""
    hand = ["Tropical Island", "Forest", "Island", "Basalt Monolith", "Walking Ballista"]
    idle = ["Force of Negation", "Fierce Guardianship", "Mindbreak Trap", "Flusterstorm", "Mental Misstep"]
    head, _, main = (shared / "cases" / "lists" / "kinnan.txt").read_text(encoding="utf-8").partition("Deck\n")
    rest = [name for copies, name in (line.split(" ", 1) for line in main.splitlines()) for _ in range(int(copies))]
    for name in hand + idle:
        rest.remove(name)
    return parse_deck(f"{head}Deck\n" + "\n".join(f"1 {name}" for name in hand + idle + rest))


def test_kinnan_kills_three_opponents_on_turn_three(kinnan):
    result = solve(kinnan, players=4, turns=3)
    assert (result.turn, result.proved) == (3, True)


def test_the_default_pilot_plays_the_kinnan_line(kinnan, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_PRACTICE", "0.03")
    setup, _ = prepare(kinnan, goal="kill", versus="nobody", players=4, turns=3, stacked=True)
    table = Table(setup, Play(mulligan="none"))
    # Full training takes a minute. The search for combos shrinks with the practice, so that alone is done in full.
    combos = find_combos(table.deck.tables, table.deck.book, int(ALL_CUTS))
    story = table.but(weights=replace(learn(table, 1).weights, combos=combos)).story(0, stacked=True)
    assert story.turn == 3, "\n".join(step.text for step in story.steps)
