"""Parses text with the one grammar, and points at what is wrong with it."""

import re
import sys
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from deckwright.errors import InputError

MAX_LENGTH = 1000
MAX_DEPTH = 20
MAX_DIGITS = 6

Start = Literal["goal", "query", "filter"]

_SHOWN = 72  # characters of a long text to show around the caret
_EXPECTED = {
    "KILL": "a goal",
    "GROUP": "a group in brackets",
    "RELATION": "a comparison such as >= 2",
    "NUMBER": "a whole number",
    "FIELD": "a filter",
    "WORD": "the name of a number, such as mv",
    "_BY": '"by turn"',
    "_TURN": '"turn"',
    "_COMMA": "a comma",
    "_AND": '"and"',
    "_OR": '"or"',
    "_CLOSE": '")"',
}


@dataclass(frozen=True, slots=True)
class Source:
    """What the user typed, or the part of it from `start` to `end`. Places count from `start`."""

    whole: str
    kind: str  # what to call it: "goal"
    start: int
    end: int

    @classmethod
    def of(cls, text: str, kind: str) -> "Source":
        if len(text) > MAX_LENGTH:
            raise InputError(f"the {kind} is {len(text):,} characters long; the limit is {MAX_LENGTH:,}")
        # One character for one, so that places stay true. Phones and word processors curl quotes.
        text = re.sub(r"\s", " ", text).translate(str.maketrans("“”", '""'))
        return cls("".join(c if c.isprintable() else "?" for c in text), kind, 0, len(text))

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def at(self, token: Token) -> "Source":
        return self.part(token.start_pos or 0, len(token))

    def part(self, place: int, length: int = 1) -> "Source":
        return Source(self.whole, self.kind, self.start + place, self.start + place + length)

    def inside(self) -> "Source":
        """Without the first and last character, nor the spaces next to them."""
        inner = self.text[1:-1]
        return self.part(1 + len(inner) - len(inner.lstrip()), len(inner.strip()))

    def error(self, cause: str, hint: str | None = None) -> InputError:
        """An error that shows the text, with carets under this part."""
        left = max(0, self.start - _SHOWN // 2) if len(self.whole) > _SHOWN else 0
        right = left + _SHOWN
        before = ("..." if left else "") + self.whole[left : self.start]
        rest = self.whole[self.start : right] + ("..." if right < len(self.whole) else "")
        carets = "^" * max(1, columns(self.whole[self.start : min(self.end, right)]))
        picture = f"  {before}{rest}\n  {' ' * columns(before)}{carets}"
        return InputError(f"in the {self.kind}, {cause}\n{picture}", hint=hint)


def parse(source: Source, start: Start, hint: str) -> Tree[Token]:
    """The parse tree. `hint` goes with any mistake for which there is no better one."""
    _check_nesting(source)
    try:
        return _parser().parse(source.text, start=start)
    except UnexpectedCharacters as error:
        raise _unexpected(source, error.pos_in_stream or 0, error.allowed or (), hint) from None
    except UnexpectedToken as error:
        place = len(source.text) if error.token.type == "$END" else error.token.start_pos or 0
        raise _unexpected(source, place, error.accepts or error.expected, hint) from None


def token(tree: Tree[Token], index: int = 0) -> Token:
    """The child that the grammar makes a token."""
    child = tree.children[index]
    assert isinstance(child, Token)
    return child


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def number(source: Source) -> int:
    if not re.fullmatch("[0-9]+", source.text):
        raise source.error("expected a whole number")
    if len(source.text) > MAX_DIGITS:
        raise source.error("this number is too large")
    return int(source.text)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=list(get_args(Start)), cache=_tables_file())


def _tables_file() -> str | bool:
    """Building the parser is a tenth of a short command, so its tables are kept beside this module's bytecode.

    Lark's own choice is the shared temporary folder, and the file is a pickle. It rebuilds one that is stale or broken.
    """
    if sys.dont_write_bytecode or not __spec__.cached:
        return False
    return str(Path(__spec__.cached).with_suffix(".tables"))


def _check_nesting(source: Source) -> None:
    """Parentheses must pair up and stay shallow. Those in quotes or in a group are not this level's."""
    opened: list[int] = []
    for match in re.finditer(r'"[^"]*"|\[(?:"[^"]*"|[^\[\]"])*\]|[()]', source.text):
        if match[0] == "(":
            opened.append(match.start())
            if len(opened) > MAX_DEPTH:
                raise source.part(match.start()).error(f"parentheses nest more than {MAX_DEPTH} deep")
        elif match[0] == ")":
            if not opened:
                raise source.part(match.start()).error('this ")" closes nothing')
            opened.pop()
    if opened:
        raise source.part(opened[-1]).error('this "(" is never closed')


def _unexpected(source: Source, place: int, terminals: Collection[str], hint: str) -> InputError:
    rest = source.text[place:]
    if rest.startswith("[") and "GROUP" in terminals:
        if rest.count('"') % 2:
            return source.part(place + rest.rindex('"')).error("this quote is never closed")
        return source.part(place).error('this "[" is never closed')
    if rest.startswith('"') and rest.count('"') == 1:
        return source.part(place).error("this quote is never closed")
    if source.text.count("(", 0, place) <= source.text.count(")", 0, place):
        terminals = set(terminals) - {"_CLOSE"}  # the lexer offers it wherever a clause may end
    wanted = [words for terminal, words in _EXPECTED.items() if terminal in terminals]
    if "_OPEN" in terminals and not wanted:
        wanted = ['"("']
    if "DISTINCT" in terminals:  # a number can open a clause too, but saying so would mislead
        wanted.remove(_EXPECTED["NUMBER"])
    expected = " or ".join(filter(None, [", ".join(wanted[:-1]), *wanted[-1:]])) or "nothing more"
    word = re.match(r"\w+|.?", rest)
    return source.part(place, len(word[0]) if word else 1).error(f"expected {expected}", hint)


def columns(text: str) -> int:
    """How wide the text is in a terminal."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
