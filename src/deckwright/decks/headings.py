"""The headings of text lists: "Sideboard", "// Lands", "Creatures (13)"."""

import re
from dataclasses import dataclass

from deckwright.decks.dialects import Dialect
from deckwright.decks.games import FAB, GAMES
from deckwright.decks.listing import Section

# Arena writes its headings in the language of the player.
_SECTIONS = {
    Section.MAIN: "deck|deck ?list|main|main ?deck|main ?board|mazo",
    Section.SIDEBOARD: "side|side ?board|side ?deck|sb|réserve|reserva|banquillo",
    Section.COMMANDER: r"commanders?|commander\(s\)|command zone|general|commandant|comandante|kommandeur",
    Section.COMPANION: "companions?",
    Section.OUTSIDE: "maybe|maybe ?board|considering|wishlist|tokens?|emblems?|attractions|stickers|planes|schemes",
}
# Its "outside the game" holds companions and the cards that wishes find.
_SCRYFALL_SECTIONS = dict.fromkeys(("nonlands", "columna", "columnb"), Section.MAIN) | {"outside": Section.SIDEBOARD}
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
    group: str = ""  # what it says of its cards: "trainer", "red"


def parse_heading(text: str, dialect: Dialect | None = None) -> Heading:
    """`text` read as a heading, whether or not it is one."""
    words, size = text.lower().strip("/#=*_~-: "), None
    if words.startswith("[") and words.endswith("]"):
        words = words[1:-1]
    is_whole = dialect and dialect.group(words) is not None  # the 1 of "Pitch 1" is no size
    if not is_whole and (sized := _SIZED.fullmatch(words)):
        words, size = (sized["a"] or sized["b"]).rstrip("*: "), int(sized["before"] or sized["after"])
    words = words if _GROUP.fullmatch(words) else words.removesuffix(" cards")
    if dialect and (group := dialect.group(words.removesuffix(" cards"))) is not None:
        return Heading(words, None, size, known=True, group=group)
    if dialect and (own := dialect.section(words)):
        return Heading(words, own, size, known=True)
    for section, pattern in _SECTIONS.items():
        if re.fullmatch(pattern, words):
            return Heading(words, section, size, known=True)
    return Heading(words, None, size, known=bool(_GROUP.fullmatch(words)))


def section_named(name: str) -> Section | None:
    """The section of a table's cell or an XML zone, in the words of any game."""
    words = " ".join(name.lower().split())
    if words in _SCRYFALL_SECTIONS:
        return _SCRYFALL_SECTIONS[words]
    for game in (FAB, *GAMES):
        if (heading := parse_heading(words, Dialect(bool, game))).known:
            return heading.section or Section.MAIN
    return None
