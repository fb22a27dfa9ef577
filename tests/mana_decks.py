"""Small decks for the tests of `mana`."""

import tempfile
from pathlib import Path

import pytest
from puzzles import card

import deckwright

DUALS = [
    card(f"Dual {pair}", "Land", abilities=f"activated(cost(tap), add_mana({pair}))")
    for pair in ("WU", "UB", "WG", "RG")
]
OWN = [
    *DUALS,
    card("Coastal Tower", "Land", oracle_text="This land enters tapped.\n{T}: Add {W} or {U}."),
    card("Ember Well", "Land", oracle_text="{T}: Add {R}.\n{2}{U}{U}{R}, {T}, Sacrifice this land: Scry 2."),
    card("Beast Den", "Land", abilities="activated(cost(tap), add_mana(WUBRG, only=[creature]))"),
]


def deck(lines, cost=None, *, size=60, kind="Enchantment", cards=(), **options):
    """`lines` has ";" between cards. With a `cost` there is also one Prize, and Blanks fill up."""
    entries = [entry.strip() for entry in lines.split(";")] + ["1 Prize"] * bool(cost)
    room = size - sum(int(entry.split()[0]) for entry in entries)
    text = "\n".join(entries + [f"{room} Blank"] * bool(room))
    own = [*OWN, *cards, *[card("Prize", kind, cost, size="1/1" if "Creature" in kind else None)] * bool(cost)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cards.toml")
        path.write_text("".join(own), encoding="utf-8")
        return deckwright.parse_deck(text, cards=[path], **options)


def study(listed, **options):
    return deckwright.mana(listed, **{"mulligan": "none", "games": 4000, "swaps": 0} | options)


def prize(lines, cost, *, size=60, kind="Enchantment", **options):
    return study(deck(lines, cost, size=size, kind=kind), **options).spells["Prize"]


def near(exact, games=4000):
    """Within four standard errors, so that no seed is lucky; and exactly, if there is no chance in it."""
    return pytest.approx(float(exact), abs=4 * float(exact * (1 - exact) / games) ** 0.5 + 1e-12)
