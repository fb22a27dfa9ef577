import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from deckwright.cli.main import run

REFERENCE = (Path(__file__).resolve().parents[2] / "docs/reference.md").read_text(encoding="utf-8")


def record(capsys, line):
    assert run([*shlex.split(line), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_promised_keys(capsys):
    found = record(capsys, "meta example:league --shares example:league-field --deck Burn --players 64 --resamples 100")
    assert sum(found["equilibrium"].values()) == pytest.approx(1)
    assert found["vs_field"]["Burn"] == pytest.approx(
        sum(share * found["matchups"]["Burn"][deck] for deck, share in found["field"].items())
    )
    assert record(capsys, "shuffle --size 52")["distance"]["7"] == pytest.approx(0.334, abs=0.001)


@pytest.mark.parametrize(
    "line",
    [
        "meta example:league --resamples 100",
        "guess example:sideboard",
        "match 55%",
        "event 55% --rounds 5",
        "trials 55%",
        "shuffle",
        "race example:burn example:burn --games 10",
    ],
)
def test_every_json_key_is_documented(capsys, line):
    shown = REFERENCE + " ".join(f"`{key}_interval`" for key in re.findall(r"`(\w+)`\\\*", REFERENCE))
    assert [key for key in record(capsys, line) if f"`{key}`" not in shown] == []


def test_names_stay_text_and_warnings_follow_the_answer(capsys, monkeypatch):
    table = "deck,vs,rate\n[red]\x1b[2JBurn,Ramp,60%\nRamp,Mill,60%\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(table.encode())))
    assert run(["meta", "-", "--rounds", "3", "--deck", "Ramp"]) == 0
    out, err = capsys.readouterr()
    assert "\x1b" not in out + err
    assert "[red]" in out
    assert out.index("best reply") < out.index("Missing matchups") < out.index("Against this field")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("meta nowhere.csv", "no such file"),
        ("meta example:burn", "example:league"),
        ("meta - --shares -", "only one file"),
        ("meta example:league --deck Brun", 'Did you mean "Burn"?'),
        ("meta example:league --top 8", "--top needs --players"),
        ("meta example:league --knockout", "2, 4 or 8 players"),
        ("meta example:league --matches 20", "its own counts"),
        ("meta example:league --min-matches 1000", "no deck has 1,000 matches"),
        ("meta example:league --rounds 31", "from 1 to 30"),
        ("match 1", "1% or 100%"),
        ("match 155%", "from 0% to 100%"),
        ("match nan", 'cannot be "nan"'),
        ("match 55% --best-of 4", "must be odd"),
        ("match 55% --on-draw 50% --sided 60%", "needs --sided-on-draw"),
        ("event 55%", "--rounds or --players"),
        ("trials 50%", "must differ"),
        ("shuffle --size 1e9", "from 2 to 1,000"),
        ("shuffle --below 0", "No shuffle is perfect"),
        ("race - -", "only one list"),
    ],
)
def test_bad_input(capsys, line, message):
    assert run(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err


def test_commands_that_need_no_arrays_load_none():
    lines = ["--help", "meta --help", "odds example:burn [Mountain]", "shuffle", "match 55%", "event 55% --players 8"]
    script = (
        "import sys; from deckwright.cli.main import run; "
        f"assert not any(run(line.split()) for line in {lines!r}); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "scipy"} & set(done.stderr.split())
