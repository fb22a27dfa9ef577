"""No command replaces a file that it reads, or a file of another kind than it would write."""

import io
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from deckwright.cli.main import run

MINE = "Deck\n20 Mountain\n40 Lava Spike\n"
SEARCH = "--vary '19-21 Mountain' --vary '39-41 Lava Spike' --odds [Mountain]"
WRITERS = {
    "out.txt": f"optimize mine.txt {SEARCH} -o",
    "out.csv": "mulligans mine.txt --games 30 --turns 2 --pilot curve --csv",
    "out.html": "report mine.txt --game other -o",
    "out.svg": "shuffle --chart",
    "out.png": "shuffle --chart",
}


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKWRIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    (tmp_path / "mine.txt").write_text(MINE)
    return tmp_path / "mine.txt"


def refusal(line, capsys):
    assert run(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert out == ""  # the work was not done
    return err


@pytest.mark.parametrize("name", WRITERS)
def test_only_an_earlier_output_is_replaced(name, capsys):
    line = f"{WRITERS[name]} {name}"
    Path(name).write_text("My notes\n")
    assert "this file exists, and is not" in refusal(line, capsys)
    assert Path(name).read_text() == "My notes\n"
    Path(name).unlink()
    assert (run(shlex.split(line)), run(shlex.split(line))) == (0, 0)


@pytest.mark.parametrize("how", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize("reads", ["mine.txt", "example:burn --start mine.txt", "example:burn --cards mine.txt"])
def test_an_input_is_not_replaced_through_a_link(how, reads, mine, capsys):
    getattr(Path("link.txt"), how)(mine)
    assert "a file that this run reads" in refusal(f"optimize {reads} {SEARCH} -o link.txt", capsys)


@pytest.mark.parametrize("piped", [False, True])
def test_standard_input_is_not_replaced(piped, mine, monkeypatch, capsys):
    with mine.open() as redirected:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(mine.read_bytes())) if piped else redirected)
        assert "mine.txt" in refusal(f"optimize - {SEARCH} -o mine.txt", capsys)
    assert mine.read_text() == MINE


@pytest.mark.parametrize(
    "line",
    [
        f"optimize mine.txt {SEARCH} -o home/magic.sqlite",
        f"optimize mine.txt {SEARCH} -o new.svg --chart new.svg",
        f"optimize mine.txt {SEARCH} -o new --checkpoint new",
        "goldfish mine.txt --checkpoint home/fab.txt",
        "compare mine.txt example:burn --checkpoint new.svg --chart new.svg",
    ],
)
def test_a_name_that_is_spoken_for_is_refused(line, tmp_path, capsys):
    refusal(line, capsys)
    assert {file.name for file in tmp_path.rglob("*")} == {"home", "mine.txt"}


def test_ctrl_c_while_loading_prints_no_traceback():
    script = (
        "import signal, sys; from deckwright.__main__ import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        "sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'cyclopts' and signal.raise_signal(signal.SIGINT)); "
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")
