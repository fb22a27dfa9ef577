"""The command, its files, and long runs."""

import json
import re
import shlex
from pathlib import Path

import pytest

import deckwright
from deckwright.cli.main import run
from deckwright.decks.writing import deck_text
from deckwright.examples import locate

PAGE = Path(__file__).resolve().parents[2] / "docs/optimize.md"
RANGES = "0-12 Burn Spell\n0-24 Two-Drop\n0-24 Plain Land"
GAME = {"size": 24, "goal": "damage >= 7", "turns": 4, "mulligan": "paris", "pilot": "curve"}
RUNS = {
    "sampled": {**GAME, "games": 60},
    "exact": {**GAME, "pilot": None, "exact": True, "where": "[Burn Spell] = 12 and [t:land] >= 3"},
    "odds": {"size": 24, "odds": "[Two-Drop] and [Burn Spell] and [t:land]"},
}


def best(**options):
    deck = deckwright.parse_deck(RANGES, cards=locate("example:plain", "toml"), choices=True)
    return deckwright.optimize(deck, **options)


@pytest.mark.parametrize("kind", RUNS)
def test_a_resumed_run_equals_an_unbroken_one(kind, tmp_path):
    path, calls = tmp_path / "run.json", []
    unbroken = best(**RUNS[kind], jobs=1, progress=lambda done, _: calls.append(done))

    def stop_halfway(done, _):
        if done >= calls[-1] // 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        best(**RUNS[kind], checkpoint=path, progress=stop_halfway)
    saved = json.loads(path.read_text(encoding="utf-8"))["state"]["entries"]
    assert best(**RUNS[kind], checkpoint=path, jobs=3) == unbroken
    assert 0 < len(saved) < len(json.loads(path.read_text(encoding="utf-8"))["state"]["entries"])
    with pytest.raises(deckwright.InputError, match="from another run"):
        best(**RUNS[kind] | {"size": 23}, checkpoint=path)


def test_vary_starts_from_the_list_and_writes_one_that_reads_back(tmp_path, capsys):
    mine, new = tmp_path / "mine.txt", tmp_path / "new.txt"
    text = "Commander\n1 Krenko, Mob Boss\n\nDeck\n60 Mountain\n30 Blank\n9 Shock\n\nSideboard\n2 Duress\n"
    mine.write_text(text, encoding="utf-8")
    command = ["optimize", str(mine), "--vary", "50-70 Mountain", "--vary", "0-9 Shock", "--odds", "[t:land] >= 6"]
    assert run([*command, "-o", str(new), "--json"]) == 0
    record, written = json.loads(capsys.readouterr().out), deckwright.read_deck(new)
    assert record["deck"] == written.main == {"Mountain": 69, "Blank": 30}
    assert (written.commanders, written.sideboard) == (("Krenko, Mob Boss",), {"Duress": 2})
    assert record["changes"] == {"Mountain": 9, "Shock": -9}
    assert {"value", "pilot", "proved", "decks_considered"} <= record.keys()
    for wrong in (["-o", str(mine)], ["-o", str(tmp_path / "no/such.txt")], ["--vary", "4 Opt"], ["--copies", "x"]):
        assert run([*command, *wrong]) == 2
    assert mine.read_text(encoding="utf-8") == text


def test_a_range_that_cannot_move_alone_is_explained(capsys):
    assert run(["optimize", "example:burn", "--vary", "0-4 Shock", "--odds", "[Shock]"]) == 0
    assert "No other list fits" in capsys.readouterr().out


@pytest.mark.parametrize("command", re.findall(r"^deckwright (optimize .*)", PAGE.read_text("utf-8"), re.MULTILINE))
def test_a_documented_command_runs_and_fits_the_terminal(command, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    shorter = ["--turns", "3", "--size", "16", "--goal", "damage >= 5"] if "--exact" in command else ["--games", "20"]
    assert run([*shlex.split(command), *shorter]) == 0
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    assert "Runners-up" in text
    assert ("Your list" in text) == ("--vary" in command)
    assert ("Proved best" in text) == ("--exact" in command or "--odds" in command)


def test_every_list_reads_back_as_it_was_written(shared):
    for folder in ("arena", "fab", "pokemon", "lorcana", "yugioh"):
        for path in sorted((shared / "decks" / folder).iterdir())[:2]:
            deck = deckwright.read_deck(path, abilities=False)
            again = deckwright.parse_deck(deck_text(deck), abilities=False)
            for part in ("game", "main", "sideboard", "commanders", "companion", "hero", "arena", "extra"):
                assert getattr(again, part) == getattr(deck, part), (path.name, part)
