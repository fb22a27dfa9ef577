import io
import json
import re
import shlex
import subprocess
import sys

import pytest

from deckwright.cli.main import run

PLAN = ["--cut", "2 Mountain", "--add", "2 Fireblast"]


def output(capsys, *arguments):
    assert run(["profile", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def records(capsys, *arguments):
    return [json.loads(line) for line in output(capsys, *arguments, "--json").splitlines()]


def test_a_plan_is_compared_with_the_list_as_written(capsys):
    (plain,), (planned,) = records(capsys, "example:burn"), records(capsys, "example:burn", *PLAN)
    assert (plain["before"], planned["changes"]) == (None, {"Fireblast": 2, "Mountain": -2})
    assert planned["before"]["land_drops"] == plain["land_drops"]
    now, was = (each["groups"]["type"]["land"] for each in (planned, plain))
    shift = 100 * (now["at_least"]["2"] - was["at_least"]["2"])
    row = re.search(r"^  Land +\d.*", output(capsys, "example:burn", *PLAN), re.MULTILINE)[0].split()
    assert row[1:3] == [str(was["copies"] - 2), "(-2)"]
    assert row[7:9] == [f"{now['at_least']['2']:.1%}", f"({shift:+.1f})"]


def test_two_lists_give_two_objects_and_a_plan_changes_the_second(capsys):
    first, second = records(capsys, "example:amulet", "example:burn", *PLAN)
    assert (first["deck"], second["deck"], second["changes"]["Fireblast"]) == ("amulet", "burn", 2)
    assert second["before"] == first


def test_a_plan_works_on_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"20 Mountain\n40 Lightning Bolt")))
    (found,) = records(capsys, "-", *PLAN)
    assert [each["groups"]["type"]["land"]["copies"] for each in (found["before"], found)] == [20, 18]


def test_unknown_cards_are_named_above_the_figures_and_beside_json(capsys, tmp_path):
    (tmp_path / "list.txt").write_text("20 Mountain\n36 Opt\n4 Nowhere Land")
    text = output(capsys, tmp_path / "list.txt")
    assert text.index("4 Nowhere Land") < text.index("Mana value")
    assert run(["profile", str(tmp_path / "list.txt"), "--json"]) == 0
    assert "4 Nowhere Land" in capsys.readouterr().err


def test_names_and_tags_stay_text(capsys, tmp_path):
    (tmp_path / "list.txt").write_text("Name: A\u202eB\n4 [bold]Zed{0}\u202e #x\u202ey\n9 Other", encoding="utf-8")
    text = output(capsys, tmp_path / "list.txt", "--game", "other", "--cut", "Other")
    assert "\u202e" not in text
    assert "Zed{0}" in text


@pytest.mark.parametrize("columns", [40, 80, 120])
@pytest.mark.parametrize(
    "lists",
    [
        ("tournament/modern-burn-2026-08-08.txt", "tournament/modern-belcher-2026-08-06.txt"),
        ("commander/arcades-walls.txt",),
        ("fab/fabrary-cc-cindra.txt", "fab/fabrary-cc-teklovossen.txt"),
        ("pokemon/charizard-ex.txt", "pokemon/dragapult-iron-thorns.txt"),
    ],
)
def test_real_lists_fit_the_terminal(capsys, monkeypatch, shared, lists, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = output(capsys, *(shared / "decks" / name for name in lists)).splitlines()
    assert max(map(len, lines)) <= columns
    assert any("At least 2" in line for line in lines) or columns < 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "no decklist"),
        ("a b c", "one list or two"),
        ("- -", "standard input"),
        ("example:burn --hand-size 2.5", "whole number"),
        ("example:burn --cut '9 Opt'", "cannot cut"),
    ],
)
def test_bad_input_exits_with_2(capsys, line, cause):
    assert run(["profile", *shlex.split(line)]) == 2
    captured = capsys.readouterr()
    assert cause in captured.err
    assert not captured.out


@pytest.mark.parametrize("command", [["profile", "example:burn"], ["odds", "example:burn", "[t:land]"]])
def test_counting_cards_loads_no_engine(command):
    script = f"import sys; from deckwright.cli.main import run; run({command}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr.split()
    assert "deckwright.draws" in loaded
    assert not {"deckwright.engine", "deckwright.pilots", "deckwright.cards.reader", "rich"} & set(loaded)
