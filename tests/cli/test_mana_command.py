import json

import pytest

import deckwright
from deckwright.cli.main import run

LIST = "4 Lightning Bolt\n4 Counterspell\n4 Bonecrusher Giant\n17 Mountain\n3 Island\n4 Steam Vents\n24 Blank\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "izzet.txt").write_text(LIST, encoding="utf-8")
    return str(tmp_path / "izzet.txt")


def test_json_is_the_functions_result(path, capsys):
    assert run(["mana", path, "--json", "--games", "800", "--on", "draw", "--add", "1 Opt", "--cut", "1 Blank"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    record = json.loads(line)
    result = deckwright.mana(deckwright.read_deck(path, add="1 Opt", cut="1 Blank"), games=800, on="draw")
    assert {name: spell["on_curve"] for name, spell in record["spells"].items()} == {
        name: result.spells[name].on_curve
        for name in ("Opt", "Lightning Bolt", "Counterspell", "Bonecrusher Giant // Stomp")
    }
    assert record["sources"]["U"] | {"held": 7, "needed": 19, "spell": "Counterspell"} == record["sources"]["U"]
    assert (record["swaps"][0]["cut"], record["swaps"][0]["add"]) == ("Mountain", "Island")


def test_the_text_fits_the_terminal_and_has_every_part(path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert run(["mana", path, "--games", "800", "--details"]) == 0
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    for part in ("  or Stomp", "Counterspell (UU)", "Land count:", "one Mountain", "London mulligans"):
        assert part in text


def test_a_name_cannot_drive_the_terminal(tmp_path, capsys):
    path = tmp_path / "odd\u202e[bold].txt"
    path.write_text(LIST, encoding="utf-8")
    assert run(["mana", str(path), "--games", "20"]) == 0
    assert "odd\\u202e[bold]" in capsys.readouterr().out


def test_options_that_cannot_apply_are_not_passed_over_in_silence(path, capsys):
    assert run(["mana", path, "--games", "10", "--pilot", "quick", "--json"]) == 0
    assert "change nothing" in capsys.readouterr().err
    assert [run(["mana", path, *options]) for options in (["--pilot", "clairvoyant"], ["--exact"])] == [2, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [("60 Mountain", "no spell with a mana cost"), ("3 Opt", "fewer than an opening hand"), ("60 Opts", "Opt")],
)
def test_lists_that_cannot_be_measured(text, message, tmp_path, capsys):
    (tmp_path / "list.txt").write_text(text, encoding="utf-8")
    assert run(["mana", str(tmp_path / "list.txt"), "--game", "magic"]) == 2
    assert message in capsys.readouterr().err


def test_a_list_without_lands_or_a_library_says_so(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("7 Counterspell", encoding="utf-8")
    assert run(["mana", str(tmp_path / "list.txt"), "--games", "10", "--mulligan", "none"]) == 0
    text = capsys.readouterr().out
    assert "more lands" in text
    assert "100.0% of the games were lost" in text


@pytest.mark.parametrize("name", ["modern-amulet-titan", "modern-belcher", "modern-tron", "legacy-lands"])
def test_real_lists_with_odd_mana(shared, name, capsys):
    (listed,) = (shared / "decks" / "tournament").glob(f"{name}*")
    assert run(["mana", str(listed), "--json", "--games", "30", "--swaps", "1", "--turns", "4"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["on_curve"] > 0.5
    for spell in record["spells"].values():
        assert sum(
            spell[key] for key in ("on_curve", "too_few_lands", "wrong_colors", "tapped_lands")
        ) == pytest.approx(1)
