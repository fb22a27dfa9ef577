"""The examples in docs/web.md really run."""

import re
import shlex
from pathlib import Path

from deckwright.cli.main import run

PAGE = (Path(__file__).resolve().parents[2] / "docs/web.md").read_text(encoding="utf-8")


def test_each_command_writes_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(line) for line in re.findall(r"(?m)^deckwright (.*)", PAGE)]
    for arguments in commands:
        fewer = ["--resamples", "100"] if arguments[0] == "meta" else ["--games", "10", "--mulligan", "none"]
        assert run([*arguments, *fewer]) == 0
    assert len(list(tmp_path.iterdir())) == len(commands) == 3


def test_the_request_is_answered(api):
    path, body = re.search(r"curl 'http://[^/]+(.*?)'.*?-d '(.*?)'", PAGE, re.DOTALL).groups()
    job = api.post(path, content=body, headers={"Content-Type": "application/json"}).json()
    assert job["result"]["fraction"] == "43382/97527"
