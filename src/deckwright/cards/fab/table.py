"""The file of Flesh and Blood cards. The built-in one and the user's catalogue have the same form.

It is text, because some 5,000 short lines load faster than a database opens, and only the lines in use are parsed.
"""

import json
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from deckwright.cards.card import Card
from deckwright.cards.catalogue import DamagedCatalogueError, catalogue_path, newer_format
from deckwright.cards.fab.records import NUMBERS, make_card, printed_numbers
from deckwright.files import unreadable

BUILT_IN = Path(__file__).with_name("cards.txt")
FORMAT = 1
_HEADER = "# Deckwright's Flesh and Blood cards, format {}: {} cards. Do not edit."
_COLUMNS = ("name", *NUMBERS, "types", "type text", "traits", "keywords", "rules text, as a JSON string")

Key = tuple[str, str]  # a name and its pitch as printed


def fab_path() -> Path:
    return catalogue_path().with_name("fab.txt")


@cache
def built_in() -> dict[Key, str]:
    return read_lines(BUILT_IN)


def imported() -> dict[Key, str]:
    path = fab_path()
    return read_lines(path) if os.path.exists(path) else {}  # noqa: PTH110 - Path.exists raises in a locked folder


def read_lines(path: Path) -> dict[Key, str]:
    try:
        header, *lines = path.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    except UnicodeError:
        raise damaged(path, "it is not text") from None
    except OSError as error:
        raise unreadable(str(path), error) from None
    stated = re.match(r"# Deckwright's Flesh and Blood cards, format (\d{1,9})", header)
    if stated and int(stated[1]) > FORMAT:
        raise newer_format(path, int(stated[1]), FORMAT)
    if header != _HEADER.format(FORMAT, len(lines)) or any(line.count("\t") != len(_COLUMNS) - 1 for line in lines):
        raise damaged(path, "it has been cut short or edited")
    return {key_of(line): line for line in lines}


def write_lines(path: Path, lines: Iterable[str]) -> None:
    ordered = sorted(lines)
    text = "".join(f"{line}\n" for line in (_HEADER.format(FORMAT, len(ordered)), *ordered))
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def key_of(line: str) -> Key:
    name, pitch, _ = line.split("\t", 2)
    return name, pitch


def to_line(card: Card) -> str:
    assert card.fab
    face, facts = card.front, card.fab
    cells = [face.name, *printed_numbers(facts).values(), ",".join(facts.type_words), face.type_line]
    cells += [",".join(facts.traits), ",".join(facts.keywords), "" if face.text is None else json.dumps(face.text)]
    return "\t".join(cells)


def from_line(line: str) -> Card:
    name, *numbers, types, type_text, traits, keywords, text = line.split("\t")
    try:
        rules_text = str(json.loads(text)) if text else None
    except ValueError:
        raise damaged(fab_path(), f"the entry for {name} cannot be read") from None
    return make_card(
        name,
        dict(zip(NUMBERS, numbers, strict=True)),
        types=filter(None, types.split(",")),
        type_text=type_text,
        traits=filter(None, traits.split(",")),
        keywords=filter(None, keywords.split(",")),
        text=rules_text,
    )


def damaged(path: Path, reason: str) -> DamagedCatalogueError:
    return DamagedCatalogueError(path, reason, update="update --game fab")
