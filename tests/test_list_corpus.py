"""Real lists and real names, against the whole card table."""

from pathlib import Path

import pytest

from deckwright.cards.importer import import_cards
from deckwright.cards.lookup import Lookup
from deckwright.decks import parse_deck, read_deck
from deckwright.errors import InputError


@pytest.fixture(scope="module")
def home(shared, tmp_path_factory):
    home = tmp_path_factory.mktemp("whole")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKWRIGHT_HOME", str(home))
        import_cards(shared / "cards/mtg-oracle-cards.jsonl.gz")
        import_cards(shared / "cards/scryfall-sample.json")
    return home


@pytest.fixture(autouse=True)
def _all_cards(_own_home, home, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_HOME", str(home))
    # These tests are about names and counts, and reading thousands of cards' text would take most of their time.
    monkeypatch.setattr("deckwright.cards.lookup._read", lambda card: card)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Wear/Tear", "Wear // Tear"),
        ("Wear /// Tear", "Wear // Tear"),
        ("Bonecrusher Giant", "Bonecrusher Giant // Stomp"),
        ("Stomp", "Bonecrusher Giant // Stomp"),
        ("Lim-Dul the Necromancer", "Lim-Dûl the Necromancer"),
        ("summoner’s pact", "Summoner's Pact"),
        ("Æther Vial", "Aether Vial"),
        ("The AllSpark", "Doubling Cube"),
        ("Doubling Cube // Doubling Cube", "Doubling Cube"),
        *((name, name) for name in ("SP//dr, Piloted by Peni", "Lightning Bolt", "Replenish", "Kaboom!", "+2 Mace")),
        *((name, name) for name in ("Minsc & Boo, Timeless Heroes", "Hazmat Suit (Used)", '"Ach! Hans, Run!"')),
    ],
)
def test_real_names(written, name):
    deck = parse_deck(f"1 {written}")
    assert (deck.main, deck.unknown) == ({name: 1}, ())


def test_tournament_lists(shared, monkeypatch):
    monkeypatch.setattr(Lookup, "suggestions", lambda *_: ())
    decks = [read_deck(path) for path in sorted((shared / "decks/tournament").iterdir())]
    assert len(decks) > 40
    for deck in decks:
        text = Path(deck.file).read_text(encoding="utf-8")
        blocks = [sum(int(line.split()[0]) for line in block.splitlines()) for block in text.split("\n\n")]
        assert [deck.size, sum(deck.sideboard.values())] == blocks, deck.file
    assert sum(bool(deck.unknown) for deck in decks) <= 5


@pytest.mark.parametrize(
    ("file", "main", "side", "commanders"),
    [
        ("plain-text/amulet-titan.txt", 60, 0, 0),
        ("plain-text/wst-v2-decklist.txt", 60, 15, 0),
        ("mtgo-txt/gruul-aggro.txt", 60, 15, 0),
        ("mtgo-txt/uwr-flash.txt", 60, 15, 0),
        ("arena/doom-companion.txt", 80, 15, 0),
        ("moxfield-style/monster-tron.dec", 60, 15, 0),
        ("other-mtg/testdeck.dec", 60, 15, 0),
        ("commander/precon-counter-intelligence.txt", 99, 0, 1),
        ("commander/21248219-blitzkikker.txt", 100, 0, 0),
        ("archidekt/flat.txt", 99, 0, 1),
        ("archidekt/sectioned.txt", 99, 0, 1),
    ],
)
def test_other_text_lists(shared, file, main, side, commanders):
    deck = read_deck(shared / "decks" / file)
    assert (deck.size, sum(deck.sideboard.values()), len(deck.commanders)) == (main, side, commanders)
    assert deck.unknown == ()


@pytest.mark.parametrize("folder", ["mtgo-dek", "cockatrice", "forge", "csv", "fab", "pokemon", "yugioh"])
def test_other_formats_are_named_and_refused(shared, folder):
    for path in (shared / "decks" / folder).iterdir():
        with pytest.raises(InputError, match="this looks like"):
            read_deck(path)
