"""`cards update`, against a stand-in for Scryfall on the loopback interface."""

import gzip
import io
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from deckwright import parse_deck
from deckwright.cards import download
from deckwright.cards.catalogue import catalogue_path
from deckwright.cli import download as cli_download
from deckwright.cli.lists import load
from deckwright.errors import InputError


def bulk_file(*names, extra=""):
    return gzip.compress(("".join(json.dumps({"name": n, "type_line": "Land"}) + "\n" for n in names) + extra).encode())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, body, missing = self.server.routes[self.path]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Scryfall(HTTPServer):
    def publish(self, edition, body):
        url = f"http://127.0.0.1:{self.server_port}/file"
        described = {"jsonl_download_uri": url, "compressed_size": len(body), "updated_at": edition}
        self.routes = {"/bulk": (200, json.dumps(described).encode(), 0), "/file": (200, body, 0)}
        self.requests = []


@pytest.fixture
def scryfall(_own_home, monkeypatch):
    with Scryfall(("127.0.0.1", 0), Handler) as server:
        server.publish("monday", bulk_file("Far Isle", "Near Isle"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(download, "_BULK_DATA_URL", f"http://127.0.0.1:{server.server_port}/bulk")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("DECKWRIGHT_OFFLINE")
        yield server
        server.shutdown()


def test_an_update_names_itself_and_reports_progress(scryfall):
    seen = []
    assert download.update_cards(progress=lambda *step: seen.append(step)).total == 2
    size = len(scryfall.routes["/file"][1])
    assert seen[-1] == (size, size)
    assert [path for path, _ in scryfall.requests] == ["/bulk", "/file"]
    assert all(sent["User-Agent"].startswith("Deckwright/") and sent["Accept"] for _, sent in scryfall.requests)


def test_the_same_edition_is_fetched_once(scryfall):
    download.update_cards()
    assert "up to date" in download.update_cards().notes[0]
    assert [path for path, _ in scryfall.requests].count("/file") == 1
    scryfall.publish("tuesday", bulk_file("New Isle", "Far Isle", extra='{"name": 5}\n'))
    result = download.update_cards()
    assert (result.total, result.added) == (3, 1)
    assert "line 3" in result.notes[0]


@pytest.mark.parametrize(
    ("path", "answer", "words"),
    [
        ("/bulk", (429, b"", 0), "30 seconds"),
        ("/file", (429, b"", 0), "30 seconds"),
        ("/file", (404, b"", 0), "HTTP 404"),
        ("/bulk", (200, b"<html>", 0), "jsonl_download_uri"),
        ("/bulk", (200, b'{"download_uri": "x"}', 0), "jsonl_download_uri"),
        ("/file", (200, bulk_file("New Isle"), 50), "download from Scryfall failed"),
        ("/file", (200, bulk_file("New Isle")[:-5], 0), "cut short"),
        ("/file", (200, bulk_file(), 0), "no cards"),
    ],
    ids=range(8),
)
def test_a_failed_update_is_not_retried_and_changes_nothing(scryfall, path, answer, words):
    download.update_cards()
    before = catalogue_path().read_bytes()
    scryfall.publish("tuesday", bulk_file("New Isle"))
    scryfall.routes[path] = answer
    with pytest.raises(InputError, match=words):
        download.update_cards()
    assert [asked for asked, _ in scryfall.requests].count(path) == 1
    assert catalogue_path().read_bytes() == before


# An update that stops once it has begun to write, and waits to be killed.
STALLED = """
import sys
from deckwright.cards import download
from deckwright.cards.catalogue import catalogue_path

def stall(*_):
    print(catalogue_path().with_suffix(".draft").exists(), flush=True)
    sys.stdin.read()

download._BULK_DATA_URL = sys.argv[1]
download.update_cards(progress=stall)
"""


def test_two_updates_at_once_lose_nothing_even_if_one_is_killed(scryfall):
    download.update_cards()
    before = catalogue_path().read_bytes()
    scryfall.publish("tuesday", bulk_file("New Isle"))
    command = [sys.executable, "-c", STALLED, download._BULK_DATA_URL]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        assert first.stdout.readline() == "True\n"
        with pytest.raises(InputError, match="another import or update is running"):
            download.update_cards()
        assert not parse_deck("1 Far Isle", abilities=False).unknown
        first.kill()
    assert catalogue_path().read_bytes() == before
    assert download.update_cards().total == 3


def test_offline_makes_no_request(scryfall, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_OFFLINE", "1")
    with pytest.raises(InputError, match="DECKWRIGHT_OFFLINE"):
        download.update_cards()
    assert scryfall.requests == []


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("keyboard", "offline", "asked", "downloaded"),
    [
        (Terminal("y\n"), "0", True, True),
        (Terminal("\n"), "0", True, False),
        (Terminal("y\n"), "1", False, False),
        (io.StringIO("y\n"), "0", False, False),
    ],
)
def test_unknown_cards_bring_an_offer(scryfall, tmp_path, monkeypatch, keyboard, offline, asked, downloaded):
    (path := tmp_path / "isles.txt").write_text("60 Far Isle")
    monkeypatch.setenv("DECKWRIGHT_OFFLINE", offline)
    monkeypatch.setattr(cli_download, "_offered", False)
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    deck = load(str(path))
    assert ("[y/N]" in screen.getvalue()) == asked
    assert (not deck.unknown) == bool(scryfall.requests) == downloaded
    if not downloaded:
        with pytest.raises(InputError, match="deckwright cards update"):
            deck.require_known()
