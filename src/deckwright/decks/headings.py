"""The headings of text lists: "Sideboard", "// Lands", "Creatures (13)"."""

import re
from dataclasses import dataclass

from deckwright.decks.listing import Section

# Arena writes its headings in the language of the player.
_SECTIONS = {
    Section.MAIN: "deck|deck ?list|main|main ?deck|main ?board|mazo",
    Section.SIDEBOARD: "side|side ?board|side ?deck|sb|réserve|reserva|banquillo",
    Section.COMMANDER: r"commanders?|commander\(s\)|command zone|general|commandant|comandante|kommandeur",
    Section.COMPANION: "companions?",
    Section.OUTSIDE: "maybe|maybe ?board|considering|wishlist|tokens?|emblems?|attractions|stickers|planes|schemes",
}
_KIND = (
    r"(?:(?:other|basic|non-?basic|non-?creature) )?"
    r"(?:creature|land|spell|instant|sorcery|sorcerie|sorc\.?|artifact|enchantment|planeswalker|battle|other|card)s?"
)
_GROUP = re.compile(rf"{_KIND}(?:(?: and | & |, | ?/ ?){_KIND})*")
_SIZED = re.compile(
    r"(?P<before>\d{1,5}) (?P<a>.+)|(?P<b>.+?)(?: ?[(\[]|: ?| [-–] | )(?P<after>\d{1,5})(?: cards?)?[)\]]?"
)


@dataclass(frozen=True, slots=True)
class Heading:
    words: str  # in lower case
    section: Section | None = None  # None for a group within a section
    size: int | None = None  # the number of cards that it announces
    known: bool = False  # its words name a section or card types


def parse_heading(text: str) -> Heading:
    """`text` read as a heading, whether or not it is one."""
    words, size = text.lower().strip("/#=*_~-: "), None
    if words.startswith("[") and words.endswith("]"):
        words = words[1:-1]
    if sized := _SIZED.fullmatch(words):
        words, size = (sized["a"] or sized["b"]).rstrip("*: "), int(sized["before"] or sized["after"])
    words = words if _GROUP.fullmatch(words) else words.removesuffix(" cards")
    for section, pattern in _SECTIONS.items():
        if re.fullmatch(pattern, words):
            return Heading(words, section, size, known=True)
    return Heading(words, None, size, known=bool(_GROUP.fullmatch(words)))
