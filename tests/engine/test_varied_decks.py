"""Chosen types and changed forms multiply, and the engine's tables are of a fixed size."""

import gzip
import json

from puzzles import card, stacked, turn

import deckwright
from deckwright import parse_deck
from deckwright.engine.compiler.deck import compile_setup
from deckwright.simulation.setting import prepare

CHOOSES = "choose_as_enters(creature_type); boost(each([other creature chosen]), 1)"


def shapers(count):
    """Each gives every creature another base power."""
    return [
        card(f"Shaper {n}", "Sorcery", "{0}", f"spell(become(each([creature]), change(power={n})))")
        for n in range(1, count + 1)
    ]


def names(word, count):
    return "; ".join(f"{word} {n}" for n in range(1, count + 1))


def test_a_deck_with_too_many_forms_keeps_its_commonest_types():
    lords = [card(f"Lord {n}", f"Creature - Tribe{chr(96 + n)}", "{0}", CHOOSES, "1/1") for n in range(1, 13)]
    stack = f"2 Lord 1; Shaper 4 | | {names('Lord', 12)}; {names('Shaper', 4)}"
    assert turn(stack, "damage >= 10", cards=lords + shapers(4), turns=2) == 2


def test_a_form_that_does_not_fit_leaves_only_its_own_games_undecided():
    cards = [card(f"Bear {n}", "Creature - Bear", "{0}", size="0/1") for n in range(1, 41)] + shapers(13)
    rest = f"{names('Bear', 40)}; {names('Shaper', 13)}"
    results = [
        deckwright.solve(stacked(f"Bear 1; Shaper {n} | | {rest}", cards=cards), goal=f"damage >= {n}", turns=2)
        for n in (1, 9)
    ]
    assert [(result.turn, result.engine_limit) for result in results] == [(2, False), (None, True)]


def test_a_real_deck_of_changelings_fits(shared):
    with gzip.open(shared / "decks" / "field.jsonl.gz", "rt", encoding="utf-8") as file:
        listed = next(row for row in map(json.loads, file) if row.get("commander") == ["Morophon, the Boundless"])
    main = "\n".join(f"{copies} {name}" for name, copies in listed["main"].items())
    deck = parse_deck(f"Commander\n1 Morophon, the Boundless\n\nDeck\n{main}")
    setup, _ = prepare(deck, goal="kill", versus="nobody", turns=10, stacked=False)
    assert len(compile_setup(setup).library) == 99
