"""The examples in the README and in the pages on games and goals really run."""

import re
import shlex
from pathlib import Path

import pytest

from deckwright.cli.main import run

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    "README.md",
    "docs/compare.md",
    "docs/goals.md",
    "docs/goldfish.md",
    "docs/mana.md",
    "docs/metagame.md",
    "docs/mulligans.md",
]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def commands():
    for page in PAGES:
        for line in "".join(blocks(page, "sh")).splitlines():
            if match := re.match(
                r"(?:deckwright|python3 run\.py) ((?:goldfish|solve|mana|skill|keep|mulligans|compare) .*example.*)",
                line,
            ):
                yield match[1]


@pytest.mark.parametrize("command", sorted(set(commands())))
def test_a_documented_command_runs(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    arguments = shlex.split(re.sub(r" --games \d{4,}", "", command), comments=True)
    assert run(arguments if "--games" in arguments else [*arguments, "--games", "10"]) == 0


def test_the_python_page_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    code = "".join(blocks("docs/python.md", "python"))
    assert "goldfish(" in code
    exec(code, {})


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\]\((docs/[^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8")))
    assert linked >= {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
