"""Our own scripts, for popular cards that the tree can express but the grammar cannot read.

In each file of this folder, a face's name starts a line, and its notation is indented below.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from deckwright.cards.reader.grammar import Abilities


def entries() -> Iterator[tuple[str, str]]:
    """Each face name with its notation."""
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        name, lines = "", list[str]()
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                lines.append(line)
            elif line and not line.startswith("#"):
                if name:
                    yield name, "\n".join(lines)
                name, lines = line, []
        if name:
            yield name, "\n".join(lines)


@cache
def scripts() -> dict[str, str]:
    return dict(entries())


def script(name: str) -> Abilities | None:
    if name not in scripts():
        return None
    from deckwright.cards.notation import parse_abilities  # most lists need no script

    return parse_abilities(scripts()[name])
