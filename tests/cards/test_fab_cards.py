"""Flesh and Blood cards: the built-in facts, import, update and `cards show`."""

import gzip
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from deckwright import InputError, parse_deck
from deckwright.cards import download
from deckwright.cards.catalogue import catalogue_path
from deckwright.cards.fab import table
from deckwright.cards.importer import import_cards
from deckwright.cli.main import run

TABLE = (
    "Name\tPitch\tCost\tPower\tDefense\tTypes\tTraits\tCard Keywords\tFunctional Text\tType Text\n"
    'Paper Cut\t1\tX\t4\t\tDraconic, Ninja, Action, Attack\tFolded\tWard 2, Ice Fusion\t"One.\n\nTwo."\tNinja Action\n'
    "Paper Cut\t3\t0\t2\t3\tNinja, Action, Attack\t\t\t\tNinja Action\n"
)
RECORD = {"name": "Paper Cut", "pitch": 1, "cost": 1, "power": 5, "defense": None, "types": ["Ninja", "Action"]}


@pytest.fixture
def add(tmp_path):
    def add(data):
        (tmp_path / "cards").write_bytes(data if isinstance(data, bytes) else data.encode())
        return import_cards(tmp_path / "cards")

    return add


def card(name):
    return parse_deck(f"1 {name}", game="fab").cards.get(name)


def test_built_in_cards_have_facts_and_no_text():
    facts = card("Command and Conquer (red)").fab
    assert (facts.pitch, facts.cost, facts.power, facts.defense) == (1, 2, 6, 3)
    assert (facts.classes, facts.types, facts.subtypes) == (("generic",), ("action",), ("attack",))
    assert len(table.built_in()) > 4_900
    assert all(line.endswith("\t") for line in table.built_in().values())


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        TABLE.replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(TABLE.encode()),
        "All cards\n" + TABLE.replace("\t", ";"),
    ],
    ids=["plain", "utf-16", "gzip", "semicolons"],
)
def test_a_table_is_imported(add, data):
    result = add(data)
    assert (result.game, result.total, result.added) == ("fab", 2, 2)
    red = card("Paper Cut (red)")
    assert (red.fab.cost, red.fab.variable, red.fab.power, red.fab.defense) == (None, (("cost", "X"),), 4, None)
    assert (red.fab.talents, red.fab.traits, red.fab.keywords) == (("draconic",), ("folded",), ("fusion", "ward"))
    assert red.front.text == "One.\n\nTwo."


def test_the_fab_cube_s_json_is_imported(add):
    numbers = {"pitch": "", "cost": "", "power": "", "defense": "", "health": "20", "intelligence": "3"}
    add(json.dumps([{"name": "Origami", **numbers, "types": ["Ninja", "Hero"], "functional_text": "Fold."}]))
    hero = card("Origami")
    assert (hero.fab.is_hero, hero.fab.life, hero.fab.intellect, hero.front.text) == (True, 20, 3, "Fold.")


def test_an_import_keeps_what_its_table_lacks(add):
    add(TABLE)
    result = add(json.dumps([RECORD]))
    assert (result.total, result.added, result.changed) == (2, 0, 1)
    red = card("Paper Cut (red)")
    assert (red.fab.power, red.fab.traits, red.front.text) == (5, ("folded",), "One.\n\nTwo.")


def test_the_games_keep_their_own_cards(add):
    add(json.dumps({"name": "Paper Cut", "type_line": "Instant"}))
    magic = catalogue_path().read_bytes()
    add(TABLE)
    assert catalogue_path().read_bytes() == magic
    add(json.dumps({"name": "Other Cut", "type_line": "Instant"}))
    assert card("Paper Cut (blue)").fab.defense == 3
    assert parse_deck("1 Paper Cut").cards["Paper Cut"].front.type_line == "Instant"


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (TABLE + "Odd\t7\t0\t0\t0\tAction\n", 6, 'pitch cannot be "7"'),
        (TABLE.replace("Pitch", "Other"), 2, 'no "pitch"'),
        (TABLE + "Odd\t1\t0", 6, 'no "types"'),
        (f"{json.dumps(RECORD)}\n{json.dumps(RECORD | {'cost': [1]})}", 2, "cost cannot be"),
        (json.dumps(RECORD) + '\n{"name": "Zap", "type_line": "Instant"}', 2, "one game"),
    ],
    ids=["pitch", "no column", "cut short", "cost", "mixed"],
)
def test_a_bad_row_changes_nothing(add, data, line, words):
    add(TABLE)
    before = table.fab_path().read_bytes()
    with pytest.raises(InputError, match=words) as caught:
        add(data)
    assert (caught.value.line, table.fab_path().read_bytes()) == (line, before)


def test_a_damaged_catalogue_is_reported_and_then_set_aside(add):
    add(TABLE)
    table.fab_path().write_bytes(table.fab_path().read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        card("Paper Cut (red)")
    assert "fab.damaged" in add(TABLE).notes[0]
    assert card("Paper Cut (red)")


def test_a_newer_catalogue_is_left_alone(add):
    add(TABLE)
    newer = table.fab_path().read_text().replace("format 1", "format 2")
    table.fab_path().write_text(newer)
    with pytest.raises(InputError, match="newer Deckwright"):
        add(TABLE)
    assert table.fab_path().read_text() == newer


def test_the_published_tables_import_and_rebuild_the_built_in_cards(shared, tmp_path):
    tables = [shared / "cards/fab-cube-card.csv", shared / "cards/fab-cards.jsonl.gz"]
    assert [import_cards(path).total for path in tables] == [3_878, 5_002]
    tool = Path(__file__).resolve().parents[2] / "tools/build_fab_cards.py"
    subprocess.run([sys.executable, tool, *tables, "-o", tmp_path / "cards.txt"], check=True, capture_output=True)
    assert table.read_lines(tmp_path / "cards.txt") == table.built_in()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.agents.append(self.headers["User-Agent"])
        status, body, missing = self.server.answer
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(_own_home, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.agents, server.answer = [], (200, TABLE.encode(), 0)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(download, "_FAB_URL", f"http://127.0.0.1:{server.server_port}/card.csv")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("DECKWRIGHT_OFFLINE")
        yield server
        server.shutdown()


def test_an_update_passes_over_a_bad_row(server, capsys):
    server.answer = (200, f"{TABLE}Odd\t7\t0\t0\t0\tAction\n".encode(), 0)
    assert run(["cards", "update", "--game", "fab", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["game"], result["total"]) == ("fab", 2)
    assert "line 6" in result["notes"][0]
    assert server.agents[0].startswith("Deckwright/")


@pytest.mark.parametrize(
    ("answer", "words"),
    [((429, b"", 0), "limiting"), ((404, b"", 0), "HTTP 404"), ((200, TABLE.encode(), 9), "failed")],
    ids=["429", "404", "cut short"],
)
def test_a_failed_update_is_not_retried_and_changes_nothing(server, answer, words):
    server.answer = answer
    with pytest.raises(InputError, match=words):
        download.update_fab_cards()
    assert (len(server.agents), table.fab_path().exists()) == (1, False)


def test_offline_makes_no_request(server, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_OFFLINE", "1")
    assert (run(["cards", "update", "--game", "fab"]), server.agents) == (2, [])


def test_show_gives_every_pitch_or_one(capsys):
    assert run(["cards", "show", "sink below", "--json"]) == 0
    assert [version["pitch"] for version in json.loads(capsys.readouterr().out)["versions"]] == [1, 2, 3]
    assert run(["cards", "show", "Sink Below (blu)"]) == 0
    assert "pitch 3, cost 0, defense 2" in capsys.readouterr().out
    assert run(["cards", "show", "Sink Belw", "--game", "fab"]) == 2
    assert 'Did you mean "Sink Below (red)"' in capsys.readouterr().err


def test_show_points_out_a_name_of_two_games(add, capsys):
    add(json.dumps({"name": "Snatch", "type_line": "Instant"}))
    assert run(["cards", "show", "Snatch"]) == 0
    assert "--game fab" in capsys.readouterr().err
    assert run(["cards", "show", "Snatch", "--game", "fab"]) == 0
    assert "Snatch (yellow)" in capsys.readouterr().out
