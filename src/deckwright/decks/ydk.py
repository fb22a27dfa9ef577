"""Yu-Gi-Oh! decks as YGOPro saves them: one passcode a copy. With no card data, a passcode is the card's name."""

import base64
import re
import struct

from deckwright.decks.games import YUGIOH
from deckwright.decks.lines import tidy
from deckwright.decks.listing import Entry, Listing, Section
from deckwright.errors import InputError

_SECTIONS = {"main": Section.MAIN, "extra": Section.EXTRA, "side": Section.SIDEBOARD}
_HEADING = re.compile(r"[#!] ?(main|extra|side)(?: deck)?", re.IGNORECASE)
_CARD = re.compile(r"(\d{1,10})(?: ?--[^#]*)?((?: ?#[^#]*)*)")  # some editors write the name after two dashes


def read_ydk(text: str, file: str | None) -> Listing:
    if text.lstrip().startswith("ydke://"):
        return _read_link(text.strip(), file)
    listing, section = Listing(game=YUGIOH), None
    for number, raw in enumerate(text.split("\n"), 1):
        line = tidy(raw).strip('"')
        if heading := _HEADING.fullmatch(line):
            section = _SECTIONS[heading[1].lower()]
        elif not line or line.startswith(("#", "//")):
            continue
        elif section is None:
            listing.take_title(line, file, number)
        elif card := _CARD.fullmatch(line):
            tags = frozenset(tag.strip().lower() for tag in card[2].split("#")) - {""}
            listing.entries.append(Entry(1, str(int(card[1])), section, tags, file, number))
        else:
            hint = "A line holds one passcode, or #main, #extra or !side."
            raise InputError(f'cannot read "{line[:80]}"', file=file, line=number, hint=hint)
    return listing


def _read_link(link: str, file: str | None) -> Listing:
    """The main, extra and side decks, each as 32-bit passcodes in Base64 and closed by "!"."""
    listing = Listing(game=YUGIOH)
    try:
        for section, part in zip(_SECTIONS.values(), link[len("ydke://") :].removesuffix("!").split("!"), strict=True):
            codes = struct.iter_unpack("<I", base64.b64decode(part, validate=True))
            listing.entries += [Entry(1, str(code), section, file=file, line=1) for (code,) in codes]
    except (ValueError, struct.error):
        raise InputError("this ydke:// link is damaged or cut short", file=file, hint="Copy it again.") from None
    return listing
