"""The fields of a filter (`t:land`, `mv<=2`), each as a test of one card."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from deckwright.cards.card import Card, Face
from deckwright.cards.mana import COLORS
from deckwright.cards.names import fold
from deckwright.cards.statics import Has
from deckwright.cards.terms import COLOR_WORDS, Keyword
from deckwright.query.syntax import Source, number

Test = Callable[[Card], bool]

_TERM = re.compile(r"([a-z]+)\s*(:|[<>!]=|[<>=])\s*(.+)", re.IGNORECASE)
_RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True, slots=True)
class _Term:
    source: Source
    relation: str
    value: Source

    def words(self) -> str:
        """The value of a field that takes text, in lower case."""
        if self.relation not in (":", "="):
            raise self.source.error("this field takes a colon, not a comparison", "To negate it, put - in front.")
        words = fold(self.value.text.strip('"'))
        if not words:
            raise self.value.error("the quotes are empty")
        return words

    def compare(self) -> Callable[[int], bool]:
        relation, bound = _RELATIONS.get(self.relation, operator.eq), number(self.value)
        return lambda value: bool(relation(value, bound))

    def text_of(self, card: Card, face: Face) -> str:
        """The rules text without its reminders."""
        if face.text is None:
            raise self.source.error(
                f"this needs the rules text of {card.name}, which comes with a downloaded catalogue",
                "Run `deckwright cards update` to download one.",
            )
        return re.sub(r" ?\([^()]*\)", "", face.text)


def read_field(source: Source) -> Test:
    match = _TERM.fullmatch(source.text)
    assert match  # the grammar's FIELD
    if match[1].lower() not in FIELDS:
        raise source.part(0, len(match[1])).error(
            f'there is no field "{match[1]}"', "The fields are t: mv c: pow tou loy o: kw: and name:."
        )
    return FIELDS[match[1].lower()](_Term(source, match[2], source.part(match.start(3), len(match[3]))))


def _type(term: _Term) -> Test:
    wanted = set(term.words().split())

    def words(face: Face) -> set[str]:
        return {*face.types, *map(fold, face.subtypes), *(["permanent"] if face.is_permanent else [])}

    return lambda card: any(wanted <= words(face) for face in card.playable_faces)


def _mana_value(term: _Term) -> Test:
    compare = term.compare()
    return lambda card: compare(card.mana_value)


def _printed(read: Callable[[Face], str | None]) -> Callable[[_Term], Test]:
    """A number in a corner of the card. A star counts as 0, and a card without the number never matches."""

    def field(term: _Term) -> Test:
        compare = term.compare()

        def matches(printed: str | None) -> bool:
            digits = re.search(r"-?[0-9]{1,9}", printed or "")
            return printed is not None and compare(int(digits[0]) if digits else 0)

        return lambda card: any(matches(read(face)) for face in card.playable_faces)

    return field


def _color(term: _Term) -> Test:
    def colors(card: Card) -> set[str]:
        return {color for face in card.library_faces for color in face.colors}

    word = term.value.text.strip('"').lower()
    if word.isdigit():
        compare = term.compare()
        return lambda card: compare(len(colors(card)))
    if word in ("m", "multicolor", "multicolored"):
        term.words()
        return lambda card: len(colors(card)) > 1
    wanted = set() if word in ("c", "colorless", "colourless") else set(COLOR_WORDS.get(word, word.upper()))
    if not word or not wanted <= set(COLORS):
        raise term.value.error("this is not a colour", "Use letters from WUBRG, c for colourless, m for multicolour.")
    relation = _RELATIONS.get(term.relation, operator.ge if wanted else operator.eq)
    return lambda card: bool(relation(colors(card), wanted))


def _name(term: _Term) -> Test:
    words = term.words()
    return lambda card: words in fold(card.name)


def _text(term: _Term) -> Test:
    words = term.words()

    def says(card: Card, face: Face) -> bool:
        return words.replace("~", fold(face.name)) in fold(term.text_of(card, face))

    return lambda card: any(says(card, face) for face in card.faces)


def _keyword(term: _Term) -> Test:
    words = term.words()
    modelled = next((keyword for keyword in Keyword if keyword.replace("_", " ") == words), None)

    def has(card: Card, face: Face) -> bool:
        if face.text is None and modelled not in (None, Keyword.DEFENDER):  # that one also means "can't attack"
            return any(isinstance(ability, Has) and ability.keyword is modelled for ability in face.abilities)
        return any(_opens_with_keyword(line, words) for line in term.text_of(card, face).splitlines())

    return lambda card: any(has(card, face) for face in card.playable_faces)


def _opens_with_keyword(line: str, keyword: str) -> bool:
    """Keywords stand in a list with no full stop, or before a dash; a sentence only talks about them."""
    head = fold(line.partition("—")[0])
    if head.endswith((".", '"')) or ":" in head:
        return False
    return any(f"{item.strip()} ".startswith(f"{keyword} ") for item in re.split("[,;]", head))


FIELDS: dict[str, Callable[[_Term], Test]] = {
    name: field
    for names, field in {
        ("t", "type"): _type,
        ("mv", "cmc", "manavalue"): _mana_value,
        ("c", "color", "colour"): _color,
        ("pow", "power"): _printed(lambda face: face.power),
        ("tou", "toughness"): _printed(lambda face: face.toughness),
        ("loy", "loyalty"): _printed(lambda face: face.loyalty),
        ("o", "oracle"): _text,
        ("kw", "keyword"): _keyword,
        ("name",): _name,
    }.items()
    for name in names
}
