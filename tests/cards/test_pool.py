"""The built-in pool, and the reader on real cards."""

import csv
import gzip
import json
import re
import tomllib

import pytest

from deckwright.cards import pool
from deckwright.cards.abilities import Ignored
from deckwright.cards.card import Support
from deckwright.cards.notation import parse_abilities
from deckwright.cards.reader import read_card
from deckwright.cards.scryfall import card_from_json
from deckwright.cards.words import describe

REBUILD = "the pool is stale: run tools/build_pool.py"


@pytest.fixture(scope="module")
def table(shared):
    """The pool's cards as printed."""
    names = set(pool.names())
    with gzip.open(shared / "cards" / "mtg-oracle-cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {obj["name"]: card_from_json(obj) for obj in map(json.loads, lines) if obj["name"] in names}


def listed(text):
    return {name for entry in re.findall(r"(?m)^\d+ (.+)", text) for name in entry.split(" | ")} - {"Blank"}


def test_lookup():
    bolt = pool.get("Lightning Bolt")
    assert (str(bolt.front.mana_cost), bolt.front.colors, bolt.front.text) == ("{R}", "R", None)
    assert bolt.front.abilities == parse_abilities("spell(damage(3, to=any))")
    assert pool.get("Lightning Blot") is None
    assert [face.name for face in pool.get("Fire // Ice").faces] == ["Fire", "Ice"]


def test_every_card_loads_prints_back_and_has_words():
    lines = pool.FILE.read_text(encoding="utf-8").splitlines()[1:]
    assert len(lines) > 5000
    for name, line in zip(pool.names(), lines, strict=True):
        card = pool.get(name)
        assert pool.to_line(card) == line
        for face in card.faces:
            assert all(describe(ability).endswith(".") for ability in face.abilities)
            assert not any(isinstance(ability, Ignored) and ability.text for ability in face.abilities)
        for face in card.faces[len(card.playable_faces) :] * (card.layout not in ("transform", "prepare")):
            assert any(isinstance(ability, Ignored) for ability in face.abilities)


def test_the_pool_is_what_the_reader_reads(table):
    for name, printed in table.items():
        for ours, read in zip(pool.get(name).faces, read_card(printed).faces, strict=True):
            bare = tuple(Ignored(a.kind, a.caution) if isinstance(a, Ignored) else a for a in read.abilities)
            assert ours.abilities == bare, f"{name}: {REBUILD}"


def test_the_popular_cards_are_there(shared):
    known = {*pool.names(), *(name.split(" // ")[0] for name in pool.names())}
    with (shared / "cards" / "popularity.csv").open(encoding="utf-8") as rows:
        assert [row["name"] for row in csv.DictReader(rows) if row["name"] not in known] == []


def test_the_burn_list_is_fully_modelled(shared):
    [path] = (shared / "decks" / "tournament").glob("modern-burn-*.txt")
    names = listed(path.read_text(encoding="utf-8").split("\n\n")[0])
    assert len(names) == 20
    assert {name for name in names if pool.get(name).support is not Support.FULL} == set()


def test_the_amulet_lists_are_fully_modelled(shared, table):
    names = listed((shared / "cases" / "amulet-2020.txt").read_text(encoding="utf-8"))
    assert {read_card(table[name]).support for name in names} == {Support.FULL}


def test_users_cards_are_read(shared):
    entries = tomllib.loads((shared / "cases" / "five-card-pools.toml").read_text(encoding="utf-8"))["card"]
    cards = {entry["name"]: read_card(card_from_json(entry)) for entry in entries}
    assert {card.support for card in cards.values()} == {Support.FULL}
    assert cards["Sting"].front.abilities == parse_abilities("spell(damage(2, to=target))")
    assert cards["Land"].front.abilities == parse_abilities("activated(cost(tap), add_mana(C))")
