"""Cards that are fully modelled and can do nothing."""

import json

import pytest

from deckwright import check, parse_deck, solve
from deckwright.cli.main import run

LIST = "4 Counterspell\n1 Exotic Orchard\n4 Lightning Bolt\n20 Mountain"


@pytest.mark.parametrize("name", ["Force of Will", "Flusterstorm", "Exotic Orchard", "Fellwar Stone", "Cyclonic Rift"])
def test_inert(name):
    assert name in check(parse_deck(f"1 {name}")).inert


@pytest.mark.parametrize(
    "name", ["Blank", "Island", "Multiversal Passage", "Ornithopter", "Cryptic Command", "Cabal Therapy", "Sol Ring"]
)
def test_not_inert(name):
    result = check(parse_deck(f"1 {name}"))
    assert name in result.cards
    assert not result.inert


def test_at_a_table_the_opponents_have_lands():
    deck = parse_deck(LIST)
    assert [card.name for card in solve(deck, turns=1, players=4).inert] == ["Counterspell"]
    assert not check(parse_deck("1 Fellwar Stone", format="commander")).inert


@pytest.mark.parametrize("command", [["check"], ["goldfish", "--games", "5"], ["solve", "--turns", "1"]])
def test_commands_name_them(command, tmp_path, capsys):
    (tmp_path / "deck.txt").write_text(LIST)
    command = [*command, str(tmp_path / "deck.txt")]
    assert run([*command, *["--details"] * (command[0] != "check")]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "is never cast" in text
    assert "makes no mana" in text
    assert "Every card is fully modelled" not in text
    assert run([*command, "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["inert"]) == ["Counterspell", "Exotic Orchard"]
