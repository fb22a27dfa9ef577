"""`check` and `cards`, through the command line."""

import json
import subprocess
import sys

import pytest

from deckwright.cli.main import run

CARDS = [
    {"name": "Zap", "type_line": "Sorcery", "mana_cost": "{R}", "oracle_text": "Zap deals 2 damage to target player."},
    {"name": "Jig", "type_line": "Sorcery", "mana_cost": "{G}", "oracle_text": "Each player dances a jig."},
]


@pytest.fixture
def command(_own_home, tmp_path, monkeypatch, capsys):
    def command(*arguments):
        status = run(arguments)
        return status, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.json").write_text(json.dumps(CARDS))
    (tmp_path / "a.txt").write_text("4 Zap #burn\n2 Jig\n1 Zapp\nSB: 1 Jig")
    status, out, _ = command("cards", "import", "cards.json", "--json")
    assert (status, json.loads(out)["added"]) == (0, 2)
    return command


def test_check_prints_one_object_for_each_list(command):
    status, out, err = command("check", "a.txt", "a.txt", "--json", "--cut", "1 Zap", "--add", "1 Jig")
    first, second = map(json.loads, out.splitlines())
    assert (status, first) == (0, second)
    assert (first["main"], first["sideboard"]) == ({"Zap": 3, "Jig": 3, "Zapp": 1}, {"Zap": 1})
    assert (first["commanders"], first["companion"], first["unknown"]) == ([], None, ["Zapp"])
    assert first["cards"] == {
        "Zap": {"support": "full", "ignored": []},
        "Jig": {"support": "none", "ignored": ["Each player dances a jig."]},
    }
    assert "a.txt, line 3" in err


def test_check_in_words(command):
    status, out, _ = command("check", "a.txt")
    assert status == 0
    for words in ("constructed (inferred)", "Main deck (7)", "#burn", "Not at all  Each player dances a jig."):
        assert words in out
    assert "4 fully modelled, 2 not at all, 1 unknown" in out
    assert 'Did you mean "Zap"' in out


def test_check_keeps_a_long_name_in_its_column_and_folds_a_long_clause(command, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    reel = {**CARDS[1], "name": "The Very Long and Rather Winding Reel of Old", "oracle_text": "Hum a tune, " * 20}
    (tmp_path / "more.json").write_text(json.dumps([reel]))
    (tmp_path / "b.txt").write_text(f"1 Jig\n1 {reel['name']}")
    command("cards", "import", "more.json")
    lines = command("check", "b.txt")[1].splitlines()
    assert len({len(line) for line in lines if line.endswith("  Not at all")}) == 1
    assert max(len(line) for line in lines if "Hum a tune" in line) <= 80


def test_control_characters_never_reach_the_terminal(command, tmp_path):
    (tmp_path / "b.txt").write_text("1 \x1b[2JRed [/b]x")
    _, out, _ = command("check", "b.txt")
    assert "\x1b" not in out
    assert "\\x1b[2JRed [/b]x" in out


def test_show_gives_words_and_notation(command):
    status, out, _ = command("cards", "show", "zap")
    face = json.loads(command("cards", "show", "zap", "--json")[1])["faces"][0]
    assert status == 0
    assert "2 damage" in face["understood"][0]
    assert face["understood"][0] in out
    assert face["abilities"] in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check"], "no decklist"),
        (["check", "a.txt", "absent.txt", "--json"], "absent.txt: there is no such file"),
        (["cards", "show", "Zapp"], 'Did you mean "Zap"'),
        (["cards", "import", "a.txt"], "a.txt, line 1"),
        (["cards", "update"], "DECKWRIGHT_OFFLINE"),
    ],
)
def test_bad_input_exits_with_2(command, arguments, words):
    status, out, err = command(*arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_a_name_may_start_with_a_tilde(command, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_HOME", "~my data")
    (tmp_path / "~my cards.json").write_text(json.dumps(CARDS))
    (tmp_path / "~my list.txt").write_text("4 Zap")
    assert command("cards", "import", "~my cards.json")[0] == 0
    assert json.loads(command("check", "~my list.txt", "--json")[1])["unknown"] == []


def test_the_commands_load_nothing_heavy_until_they_run():
    code = "import sys, deckwright.cli.cards, deckwright.cli.check; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "httpx", "lark", "rapidfuzz", "sqlite3", "deckwright.decks"} & set(loaded)
