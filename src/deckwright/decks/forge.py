"""Forge's .dck files: text lists with INI sections."""

import re

from deckwright.decks.headings import parse_heading
from deckwright.decks.lines import tidy
from deckwright.errors import InputError

_SETTINGS = frozenset({"metadata", "duel", "quest", "shop"})
_OUTSIDE = frozenset({"avatar", "planes", "schemes", "conspiracy", "dungeon", "attractions", "contraptions"})
_PROPERTIES = {"name": "Name", "format": "Format", "deck type": "Format"}


def forge_as_text(text: str, file: str | None) -> str:
    """The same list, line for line, as the text reader knows it."""
    lines, in_settings = [], False
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        if found := re.fullmatch(r'"?\[([^\[\]]+)\]"?', line):
            name = found[1].strip().lower()
            in_settings = name in _SETTINGS
            if not (in_settings or name in _OUTSIDE or parse_heading(name).section):
                hint = "Forge's sections include [Main], [Sideboard] and [Commander]."
                raise InputError(f"unknown section [{found[1]}]", file=file, line=number, hint=hint)
            line = "" if in_settings else "Maybeboard" if name in _OUTSIDE else name
        elif in_settings and "=" in line:
            key, _, value = line.partition("=")
            known = _PROPERTIES.get(key.strip().lower())
            line = f"{known}: {value.strip()}" if known else ""
        lines.append(line)
    return "\n".join(lines)
