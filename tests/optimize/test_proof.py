"""The proof over many decks, against solving every deck one by one."""

from itertools import product

import numpy as np
import pytest

import deckwright
from deckwright.examples import locate
from deckwright.pilots.exact.every_deck import _Space, prove_best
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.pilots.exact.play import TooLargeError
from deckwright.simulation.lineup import line_up

NAMES = ("Burn Spell", "Plain Land", "Two-Drop")  # sorted
DECKS = np.array([(a, b, 24 - a - b) for a, b in product((0, 6, 12), (5, 8, 11))])


def lined_up(**options):
    deck = deckwright.parse_deck("\n".join(f"8 {name}" for name in NAMES), cards=locate("example:plain", "toml"))
    return line_up(deck, pilot="curve", exact=True, goal="damage >= 7", turns=4, **options)


@pytest.mark.parametrize("by", [None, 3])
@pytest.mark.parametrize(
    "options",
    [
        *({"mulligan": rule, "on": on} for rule in ("london", "vancouver", "paris", "none") for on in ("play", "draw")),
        {"on": "both", "mulligan": "paris"},
        {"keep": "2 <= [t:land] <= 4"},
        {"players": 3, "mulligan": "paris"},
    ],
    ids=str,
)
def test_the_proof_finds_what_solving_every_deck_finds(options, by):
    lineup = lined_up(by=by, **options)

    def solved(counts):
        table = lineup.table.with_library(np.repeat(NAMES, counts).tolist())
        return np.mean([solve_game(table, seat, optimal=lineup.learns).stages[0].value for seat in lineup.seats])

    values = [solved(counts) for counts in DECKS]
    proof = prove_best(lineup.table, DECKS, optimal=lineup.learns, keep=2)
    assert [value for _, value in proof.best] == pytest.approx(sorted(values)[:2], abs=1e-7)
    assert all(values[row] == pytest.approx(value) for row, value in proof.best)
    assert proof.solved < len(DECKS)
    # At the last horizon a bound is the value itself, so no deck can have been ruled out by a wrong one.
    bounds = _Space(lineup.table, DECKS, lineup.learns).bounds(np.arange(len(DECKS)), by or 4)
    assert bounds.tolist() == pytest.approx(values, abs=1e-7)


def test_cards_that_look_at_the_library_are_refused():
    deck = deckwright.parse_deck("10 Mountain\n10 Lightning Bolt\n4 Wooded Foothills")
    with pytest.raises(TooLargeError, match="no notice of the library"):
        prove_best(line_up(deck, pilot="curve", exact=True).table, DECKS)
