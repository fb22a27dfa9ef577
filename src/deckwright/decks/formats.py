"""Telling a list's file format from its content, and handing it to the reader of that format."""

import re
from collections.abc import Callable

from deckwright.decks.lines import IsCard
from deckwright.decks.listing import Listing
from deckwright.decks.text import read_text_list
from deckwright.errors import InputError

Reader = Callable[[str, str | None, IsCard], Listing]

_COLUMN = r'(?:[^\n]{0,500}[,;\t])?"?(?:%s)"?[ ]*(?:[,;\t]|$)'
_EXPORT = 'Export it as plain, MTGO or Arena text, with lines like "4 Lightning Bolt".'
_MAGIC_ONLY = "Only Magic lists can be read."

# What a format looks like, what to call it, and its reader or else advice. Text is whatever matches none of these.
_FORMATS: tuple[tuple[str, str, Reader | str], ...] = (
    (r"\A\s*<(?:!doctype html|html)", "a web page", _EXPORT),
    (r"\A\s*<[?!a-z]", "an XML file", _EXPORT),
    (r'\A\s*(?:\[\s*)?\{\s*"', "a JSON file", _EXPORT),
    (r"^\[\[card\]\]", "a card file", "Name it with --cards, and give a decklist as well."),
    (r"^\[metadata\]|^\d+ [^|\n]{0,200}[^ |\n]\|\w+(?:\|\S*)?$", "a Forge deck", _EXPORT),
    (f"^(?={_COLUMN % 'count|quantity|qty|amount'})(?={_COLUMN % 'name|card|card name'})", "a CSV table", _EXPORT),
    (r"^#main\n+\d+$", "a Yu-Gi-Oh! deck", _MAGIC_ONLY),
    (r"^Pok[eé]mon(?:: ?\d+| \(\d+\)| - \d+)", "a Pokémon deck", _MAGIC_ONLY),
    (r"^Hero: |^\d+x? [^\n]{0,200} \((?:yel|yellow|blu|blue)\)$", "a Flesh and Blood deck", _MAGIC_ONLY),
)


def read_listing(text: str, file: str | None, is_card: IsCard) -> Listing:
    for pattern, what, reader in _FORMATS:
        if found := re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            if isinstance(reader, str):
                line = text.count("\n", 0, found.end()) + 1
                raise InputError(f"this looks like {what}, which is not supported", file=file, line=line, hint=reader)
            return reader(text, file, is_card)
    return read_text_list(text, file, is_card)
