"""Files that a released Deckwright wrote still open. Never write these samples again: add a folder for a new format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import deckwright
from deckwright import parse_deck
from deckwright.cards.importer import import_cards

SAMPLES = Path(__file__).with_name("format-1")
PLAY = {"goal": "damage >= 9", "pilot": "curve", "keep": "lands", "turns": 5, "games": 100, "jobs": 1}


@pytest.fixture
def home(_own_home, tmp_path, monkeypatch):
    home = shutil.copytree(SAMPLES, tmp_path / "home")
    with closing(sqlite3.connect(home / "magic.sqlite")) as db:
        db.executescript((SAMPLES / "magic.sql").read_text(encoding="utf-8"))  # a dump of the file
    monkeypatch.setenv("DECKWRIGHT_HOME", str(home))
    return home


def test_a_card_file_is_read_and_played():
    deck = parse_deck("3 Mist Road\n1 Ash Road\n1 Whelp\n1 Cinder Dart\n9 Blank", cards=SAMPLES / "cards.toml")
    assert list(deck.main) == ["Ash Road // Mist Road", "Ember Whelp", "Cinder Dart", "Blank"]
    assert deckwright.solve(deck, goal="damage >= 9").turn == 3  # 2 by turn two, and then 2 and a kicked 5


def test_a_magic_catalogue_is_read_and_added_to(home):
    (more := home / "more.json").write_text('{"name": "New Isle", "type_line": "Land"}')
    for is_added_to in (False, True):
        if is_added_to:
            assert import_cards(more).total == 3
        deck = parse_deck("1 Schlackenhund\n1 Tinder\n1 Mountain\n9 Blank")
        assert list(deck.main)[:2] == ["Slag Hound", "Flint // Tinder"]
        assert deckwright.solve(deck, goal="damage >= 2").turn == 1


def test_a_flesh_and_blood_catalogue_is_read(home):
    deck = parse_deck("1 Paper Cut (red)\n3 Sink Below (blue)")
    assert deckwright.odds(deck, '[t:ninja pitch=1 cost=0 pow=4 kw:"go again"]', draw=1).probability == 0.25
    assert deck.cards["Paper Cut (red)"].front.text == "Go again"


@pytest.mark.parametrize(
    ("study", "text", "options", "held"),
    [
        (
            "goldfish",
            "16 Ash Road\n12 Cinder Dart",
            {},
            "100 games, mean turn 2.64; by turn 1: 0.0%, 2: 37.0%, 3: 99.0%",
        ),
        ("compare", "16 Ash Road\n12 Cinder Dart | Blank", {}, "Build 2: 100 games, mean turn 4.30"),
        ("optimize", "15-17 Ash Road\n11-13 Cinder Dart", {"size": 28}, "2.660"),
    ],
)
def test_an_earlier_checkpoint_shows_what_it_holds_and_is_left_alone(home, study, text, options, held):
    deck, path = parse_deck(text, cards=SAMPLES / "cards.toml", choices=True), home / f"{study}.json"
    with pytest.raises(deckwright.InputError, match=r"from Deckwright 0\.1\.0.*cannot be continued") as refusal:
        getattr(deckwright, study)(deck, checkpoint=path, **PLAY | options)
    assert held in refusal.value.hint
    assert path.read_bytes() == (SAMPLES / path.name).read_bytes()
