"""Files that a released Deckwright wrote still open. Never write these samples again: add a folder for a new format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import deckwright
from deckwright import parse_deck
from deckwright.cards.importer import import_cards
from deckwright.pilots.table import Table

SAMPLES = Path(__file__).with_name("format-1")
PLAY = {"goal": "damage >= 9", "pilot": "curve", "keep": "lands", "turns": 5, "games": 100, "jobs": 1}


@pytest.fixture
def home(_own_home, tmp_path, monkeypatch):
    home = shutil.copytree(SAMPLES, tmp_path / "home")
    with closing(sqlite3.connect(home / "magic.sqlite")) as db:
        db.executescript((SAMPLES / "magic.sql").read_text(encoding="utf-8"))  # a dump of the file
    monkeypatch.setenv("DECKWRIGHT_HOME", str(home))
    return home


@pytest.fixture
def resumed(home, monkeypatch):
    """No game can be played. It fails if a change to the classes that a fingerprint covers turns checkpoints away."""
    monkeypatch.setattr(deckwright, "__version__", "0.1.0")
    monkeypatch.setattr(Table, "play", None)

    def resume(study, text, **options):
        deck = parse_deck(text, cards=SAMPLES / "cards.toml", choices=True)
        return getattr(deckwright, study)(deck, checkpoint=home / f"{study}.json", **PLAY | options)

    return resume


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


def test_a_goldfish_checkpoint_is_resumed(resumed):
    result = resumed("goldfish", "16 Ash Road\n12 Whelp\n12 Cinder Dart")
    assert (result.by_turn, result.mulligan_rate) == ({1: 0, 2: 0.37, 3: 0.99, 4: 1, 5: 1}, 0.12)


def test_a_compare_checkpoint_is_resumed(resumed):
    result = resumed("compare", "16 Ash Road\n12 Whelp\n12 Cinder Dart | Blank")
    assert [build.mean_turn for build in result.builds] == pytest.approx([2.7, 4.3])


def test_an_optimize_checkpoint_is_resumed(resumed, monkeypatch):
    monkeypatch.setattr("deckwright.studies.optimizing.sampled.cost_of", lambda *_: 1)  # its trial games are not saved
    result = resumed("optimize", "15-17 Ash Road\n11-13 Whelp\n12 Cinder Dart", size=40)
    assert result.value == pytest.approx(2.66)
