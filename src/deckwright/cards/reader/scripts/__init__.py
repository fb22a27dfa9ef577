"""Our own scripts, for popular cards that the tree can express but the grammar cannot read.

In each file of this folder, a face's name and its mark start a line, and its notation is indented below.
"""

import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckwright.cards.card import Face
from deckwright.cards.reader.grammar import Abilities, Source
from deckwright.cards.reader.text import normalise, paragraphs


class Script(NamedTuple):
    name: str
    mark: str  # of the face that it was written for
    notation: str


def entries() -> Iterator[Script]:
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        blocks: list[list[str]] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                blocks[-1].append(line)
            elif line and not line.startswith("#"):
                blocks.append([line])
        for heading, *lines in blocks:
            name, _, written_for = heading.partition(" @")
            yield Script(name, written_for, "\n".join(lines))


@cache
def scripts() -> dict[str, Script]:
    return {entry.name: entry for entry in entries()}


def mark(face: Face) -> str:
    """A checksum of the types and rules text, which tells a card from its namesakes and from a changed version."""
    source = Source(face)
    lines = [normalise(source, paragraph) for paragraph in paragraphs(face.text or "")]
    whole = "\n".join((*sorted(face.types), *lines, *source.quotes))
    return f"{zlib.crc32(whole.encode(errors='replace')):08x}"


def script(face: Face) -> Abilities | None:
    found = scripts().get(face.name)
    if found is None or found.mark != mark(face):
        return None
    from deckwright.cards.notation import parse_abilities  # most lists need no script

    return parse_abilities(found.notation)
