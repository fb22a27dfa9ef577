import io
import json
import os
import signal
import subprocess
import sys

import pytest

from deckwright import __version__
from deckwright.cli.main import run

COMMAND = [sys.executable, "-m", "deckwright"]
ODD_CARD = """
[[card]]
name = "Odd Bear"
mana_cost = "{R}"
type_line = "Creature — Bear"
power = "2"
toughness = "2"
oracle_text = "Whenever this creature attacks, juggle [red]three[/red] eggs."
"""


def records(capsys, *arguments):
    assert run([*arguments, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_goldfish_prints_the_promised_keys(capsys):
    (record,) = records(capsys, "goldfish", "example:burn", "--games", "2e2", "--turns", "5", "--sample", "1")
    assert list(record["by_turn"]) == ["1", "2", "3", "4", "5"]
    assert record["by_turn"]["5"] + record["unfinished"] == pytest.approx(1)
    assert (record["games"], record["undecided"]) == (200, 0)
    assert 3 < record["mean_turn"] < 6
    assert record["seconds"] > 0
    assert record["samples"][0]["line"]


@pytest.mark.parametrize("name", ["burn", "amulet", "stack"])
def test_the_examples_are_whole_decks_that_are_fully_modelled(capsys, name):
    (record,) = records(capsys, "goldfish", f"example:{name}", "--games", "1", "--turns", "2")
    assert (record["deck_size"], record["not_modelled"]) == (60, {})


def test_the_table_shows_the_same_numbers_as_the_json(capsys):
    arguments = ["goldfish", "example:burn", "--games", "200", "--turns", "4"]
    (record,) = records(capsys, *arguments)
    assert run(arguments) == 0
    text = capsys.readouterr().out
    row = next(line for line in text.splitlines() if line.startswith("     4 "))
    assert row.split()[2] == f"{record['by_turn']['4']:.1%}"
    assert f"at least {record['mean_turn']:.2f}" in text


@pytest.mark.parametrize("command", ["goldfish", "solve"])
def test_ignored_clauses_are_named_and_users_text_stays_text(capsys, tmp_path, command):
    (tmp_path / "cards.toml").write_text(ODD_CARD, encoding="utf-8")
    deck = tmp_path / ("deck.txt" if os.name == "nt" else "de\x1b[2Jck.txt")
    deck.write_text("3 Mountain\n4 Odd Bear\n53 Blank")
    arguments = [command, str(deck), "--cards", str(tmp_path / "cards.toml"), "--turns", "3"]
    arguments += ["--games", "9"] * (command == "goldfish")
    assert run(arguments) == 0
    short = capsys.readouterr().out
    assert [words in short for words in ("4 cards (Odd Bear)", "--details", "juggle")] == [True, True, False]
    assert run([*arguments, "--details"]) == 0
    text = capsys.readouterr().out
    assert "Assumptions\n" in text
    assert "juggle [red]three[/red] eggs" in " ".join(text.split())
    assert "\x1b" not in text


def test_solve_prints_one_object_for_each_stack_in_order(capsys, tmp_path, monkeypatch):
    (tmp_path / "late.txt").write_text("1 Lightning Bolt\n8 Blank\n1 Mountain\n50 Blank")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1 Lightning Bolt\n59 Blank")))
    found = records(
        capsys, "solve", str(tmp_path / "late.txt"), "-", "example:stack", "--goal", "cast [Lightning Bolt]"
    )
    assert [(record["turn"], record["proved"]) for record in found] == [(4, True), (None, True), (1, True)]
    assert any("Lightning Bolt" in step for step in found[0]["line"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["goldfsh"], "goldfish"),
        (["goldfish"], "DECK is missing\nSee: deckwright goldfish --help"),
        (["report", "example:burn"], "--output is missing"),
        (["goldfish", "example:burn", "--games"], "--games requires an argument"),
        (["odds", "example:burn", "[Lava", "Spike]"], '"Spike]" is more than the command takes\nPut quotes'),
        (["goldfish", "https://example.invalid/decks/1"], "a web address"),
        (["goldfish", "no-such-file.txt"], "no-such-file.txt"),
        (["goldfish", "example:brun"], "example:burn"),
        (["goldfish", "example:burn", "--games", "many"], "many"),
        (["goldfish", "example:burn", "--turns", "2.7"], "whole number"),
        (["goldfish", "example:burn", "--gmaes", "3"], "--gmaes"),
        (["goldfish", "example:burn", "--turns", "-3"], "--turns"),
        (["goldfish", "example:burn", "--exact"], "different opening hands"),
        (["goldfish", "example:burn", "--on", "\x1b[2J"], "\\x1b[2J"),
        (["solve"], "needs a stack"),
        (["solve", "-", "-"], "only once"),
        (["solve", "example:stack", "--pilot", "quick"], "There is no option --pilot"),
        (["solve", "example:stack", "example:amulet", "--goal", "cast [Lava Spike]"], "amulet.txt"),
    ],
)
def test_mistakes_exit_with_2_and_print_no_answer(capsys, arguments, message):
    assert run(arguments) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out.strip() == __version__


def test_help_loads_nothing_heavy():
    script = "import sys; from deckwright.cli.main import run; run(['--help']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "goldfish" in done.stdout
    assert not {"lark", "pydantic", "httpx", "deckwright.cards", "deckwright.engine"} & set(done.stderr.split())


@pytest.mark.parametrize("arguments", [["--help"], ["goldfish", "example:burn", "--games", "50", "--sample", "1"]])
def test_an_ascii_terminal_gets_readable_output(arguments):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, env=environment, check=True)
    assert done.stdout
    assert b"\\u" not in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX pipes")
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "solve", "example:stack"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_prints_the_games_so_far():
    # A shell starts background jobs with SIGINT ignored, and the child would inherit that.
    script = (
        "import signal; from deckwright.cli.main import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); main()"
    )
    arguments = ["goldfish", "example:burn", "--games", "1000000000", "--keep", "lands", "--jobs", "1", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, *arguments], text=True, **pipes) as process:
        try:
            assert process.stderr.readline().startswith("Played")
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    record = json.loads(out)
    assert (process.returncode, record["interrupted"]) == (130, True)
    assert 0 < record["games"] < 10**9
