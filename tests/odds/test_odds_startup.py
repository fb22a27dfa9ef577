"""`odds` is asked many times in a row, so it must not load what it does not use."""

import json
import subprocess
import sys

import pytest

from deckwright import odds, parse_deck
from deckwright.cards.importer import import_cards

HEAVY = {
    *(f"deckwright.cards.{name}" for name in ("terms", "effects", "statics", "abilities", "notation", "reader")),
    *("deckwright.engine", "deckwright.pilots", "httpx", "pydantic", "rapidfuzz", "rich"),
}
LISTS = {
    "magic": ("4 Lightning Bolt\n4 Fire // Ice\n20 Mountain", "[t:land] >= 2 and [c:red mv<=1]"),
    "fab": ("6 Sink Below (red)\n6 Sink Below (blue)", "[pitch=3]"),
}


@pytest.mark.parametrize("game", LISTS)
@pytest.mark.parametrize("catalogue", [False, True])
def test_odds_loads_no_abilities(tmp_path, game, catalogue):
    if catalogue:
        (tmp_path / "cards.json").write_text(json.dumps([{"name": "Mountain", "type_line": "Basic Land — Mountain"}]))
        import_cards(tmp_path / "cards.json")
    text, query = LISTS[game]
    script = (
        "import sys; from deckwright.cli.main import run; "
        f"assert run(['odds', '-', {query!r}]) == 0; print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True)
    assert HEAVY & set(done.stderr.split()) == set()


def test_keywords_of_built_in_cards_are_found_without_abilities():
    text = "4 Goblin Guide\n4 Lightning Bolt\n20 Mountain"
    assert odds(parse_deck(text, abilities=False), "[kw:haste]").fraction == (
        odds(parse_deck(text), "[Goblin Guide]").fraction
    )
