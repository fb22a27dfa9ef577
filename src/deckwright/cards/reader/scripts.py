"""Our own scripts, for popular cards that the tree can express but the grammar cannot read."""

from functools import cache
from pathlib import Path

from deckwright.cards.reader.grammar import Abilities


@cache
def scripts() -> dict[str, str]:
    """Notation by face name. In the file, a name starts a line and its script is indented below."""
    found: dict[str, str] = {}
    name = ""
    for line in Path(__file__).with_name("scripts.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            found[name] = found.get(name, "") + line + "\n"
        elif line and not line.startswith("#"):
            name = line
    return found


def script(name: str) -> Abilities | None:
    if name not in scripts():
        return None
    from deckwright.cards.notation import parse_abilities  # most lists need no script

    return parse_abilities(scripts()[name])
