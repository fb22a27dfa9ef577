"""Scryfall's objects, importing them, and finding cards by name."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from deckwright.cards import bulk, pool
from deckwright.cards.card import BLANK, Support
from deckwright.cards.catalogue import catalogue_path
from deckwright.cards.importer import import_cards, store
from deckwright.cards.lookup import Lookup, Source
from deckwright.cards.scryfall import card_from_json
from deckwright.errors import InputError


def card(name, **fields):
    return {"object": "card", "name": name, "type_line": "Sorcery", "mana_cost": "{R}", **fields}


def faces(name, layout, **fields):
    return {"name": name, "layout": layout, "card_faces": [card(half) for half in name.split(" // ")], **fields}


@pytest.fixture
def load(tmp_path):
    def load(*objects, data=None):
        path = tmp_path / "cards.json"
        path.write_bytes("\n".join(map(json.dumps, objects)).encode() if data is None else data)
        return import_cards(path)

    return load


def full_name(written):
    with Lookup() as lookup:
        match = lookup.find(written)
    return match and match.name


def get(written):
    with Lookup() as lookup:
        return lookup.card(lookup.require(written))


def test_colours_come_from_the_cost_only_where_they_are_missing():
    assert card_from_json(card("A", mana_cost="{G}{W/U}")).front.colors == "WUG"
    assert card_from_json(card("A", colors=[])).front.colors == ""


def test_what_no_deck_holds_is_no_card():
    for fields in ({"layout": "token"}, {"layout": "front_card"}, {"type_line": "Dungeon"}):
        assert card_from_json(card("A", **fields)) is None
    assert card_from_json({"object": "set", "name": "A"}) is None
    assert card_from_json(card("A", layout="invented_later")).layout == "invented_later"


def test_untidy_values_are_the_same_card():
    untidy = card(" A ", object="Card", layout="Normal", oracle_text="One\u00a0 two.\r\nThree.\n")
    assert card_from_json(untidy) == card_from_json(card("A", oracle_text="One two.\nThree."))


def test_a_reversible_card_has_one_face():
    made = card_from_json(faces("Twin // Twin", "reversible_card"))
    assert (made.name, len(made.faces), made.layout) == ("Twin", 1, "normal")


def test_a_cost_that_cannot_be_read_is_reported(load):
    load(card("Halfling", mana_cost="{HW}"))
    assert get("Halfling").support is Support.NONE


THREE = [card("Zap"), card("Élan Bolt"), card("Imp", layout="token")]
LINES = "\n".join(json.dumps(obj, ensure_ascii=False) for obj in THREE)
SHAPES = {
    "lines": LINES.encode(),
    "gzipped": gzip.compress(LINES.encode()),
    "array": json.dumps(THREE, indent=2).encode(),
    "page": json.dumps({"object": "list", "data": THREE}).encode(),
    "windows": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "utf-16": LINES.encode("utf-16"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_of_file(load, monkeypatch, shape):
    monkeypatch.setattr(bulk, "_CHUNK", 7)  # so that every object straddles a refill
    result = load(data=SHAPES[shape])
    assert (result.total, result.added, result.skipped) == (2, 2, 1)
    assert full_name("elan bolt") == "Élan Bolt"


def test_an_import_loses_nothing(load):
    load(card("Zap", oracle_text="Zap deals 1 damage to target player."), card("Fizz", printed_name="Sizzle"))
    result = load(card("Zap", mana_cost="{U}"), card("Fizz"), card("Pop"))
    assert (result.total, result.added, result.changed) == (3, 1, 1)
    assert (str(get("Zap").front.mana_cost), get("Zap").front.text) == ("{U}", "Zap deals 1 damage to target player.")
    assert full_name("Sizzle") == "Fizz"


def test_a_playtest_card_never_replaces_the_real_one(load):
    joke = card("Zap", mana_cost="{9}", promo_types=["playtest"])
    load(joke, card("Zap"), joke)
    assert get("Zap").mana_value == 1


@pytest.mark.parametrize(
    ("data", "words", "line"),
    [
        (b"", "no cards", None),
        (LINES.encode() + b'\n{"name": "Cut', "not valid JSON", 4),
        (json.dumps(THREE).encode()[:-1], "closing", 1),
        (gzip.compress(LINES.encode())[:-9], "cut short", None),
        (LINES.encode() + b'\n\n{"name": "Other Game", "pitch": 1}', "type_line", 5),
        (b'[{"name": 3}]', "must be a string", 1),
        (b"[1]", "not a JSON object", 1),
        (b"[" * 100_000, "nested", 1),
        (b"\x80\x81\x82", "not text", None),
    ],
    ids=range(9),
)
def test_a_failed_import_leaves_the_catalogue_whole(load, data, words, line):
    load(card("Old Friend"))
    before = catalogue_path().read_bytes()
    with pytest.raises(InputError, match=words) as caught:
        load(data=data)
    assert caught.value.line == line
    assert catalogue_path().read_bytes() == before
    assert not list(catalogue_path().parent.glob("*.draft"))


def test_a_second_import_at_the_same_time_is_refused(load):
    def objects():
        with pytest.raises(InputError, match="another import"):
            load(card("Second"))
        yield 1, card("First")

    assert store(objects(), "test").total == 1


@pytest.mark.parametrize("kept", [0, 20, 5000])
def test_a_damaged_catalogue_is_reported_and_can_be_rebuilt(load, kept):
    load(card("Zap"))
    catalogue_path().write_bytes(remains := catalogue_path().read_bytes()[:kept])
    with pytest.raises(InputError, match=r"damaged(.|\n)*cards update"):
        full_name("Zap")
    assert "damaged" in load(card("Pop")).notes[0]
    assert full_name("Pop") == "Pop"
    assert catalogue_path().with_suffix(".damaged").read_bytes() == remains


def test_a_newer_catalogue_is_neither_read_nor_replaced(load):
    load(card("Zap"))
    with closing(sqlite3.connect(catalogue_path())) as db:
        db.execute("PRAGMA user_version = 99")
    for action in (lambda: full_name("Zap"), lambda: load(card("Pop"))):
        with pytest.raises(InputError, match="newer Deckwright"):
            action()


def test_a_home_that_cannot_be_written(load, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_HOME", str(tmp_path / "cards.json" / "home"))
    with pytest.raises(InputError, match="cannot write"):
        load(card("Zap"))


def test_full_names_beat_front_faces_which_beat_other_faces(load):
    load(faces("Hither // Yon", "split"), faces("Here // Hither", "split"), faces("Zap // Pop", "split"), card("Zap"))
    names = [full_name(written) for written in ("Zap", "Hither", "Yon", "zap/pop", "ZAP  ///  Pop")]
    assert names == ["Zap", "Hither // Yon", "Hither // Yon", "Zap // Pop", "Zap // Pop"]


def test_a_face_of_two_cards_names_neither(load):
    load(faces("Hither // Yon", "split"), faces("Hither // Thither", "split"))
    with Lookup() as lookup:
        assert lookup.find("Hither") is None
        assert set(lookup.suggestions("Hither")) == {"Hither // Yon", "Hither // Thither"}


def test_a_prepared_spell_does_not_stand_in_for_a_card_that_may_be_missing(load):
    load(faces("Scholar of Old // Ancient Spell", "prepare"))
    assert full_name("Ancient Spell") is None
    assert full_name("Scholar of Old") == "Scholar of Old // Ancient Spell"


def test_the_pool_fills_in_behind_the_catalogue(load):
    first, second = [name for name in pool.names() if " // " not in name][:2]
    load(card(first), faces(f"Hither // {second}", "split"))
    with Lookup() as lookup:
        assert lookup.find(first).source is Source.CATALOGUE
        assert lookup.card(lookup.find(second)) == pool.get(second)
        assert lookup.card(lookup.find("blank")) is BLANK
