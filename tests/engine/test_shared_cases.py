"""The reference rules cases, and a competitive Commander list. `test_recorded_games.py` plays the reference puzzles."""

import json
from pathlib import Path

import pytest

from deckwright import parse_deck, solve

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
