"""Notation to abilities: a recursive descent led by the type that each place expects."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from deckwright.cards.abilities import Ability
from deckwright.cards.limits import MAX_DEPTH, MAX_NUMBER, check_ability, check_counters
from deckwright.cards.mana import Mana
from deckwright.cards.notation.schema import Choices, Parameter, choices, node_name, parameters
from deckwright.cards.terms import ALL, FILTER_WORDS, Amount, Compare, Filter, Is, Measure, Named, Trait, Where
from deckwright.errors import InputError

MAX_LENGTH = 20_000
_TOKEN = re.compile(
    r"""(?P<skip>\s+|\#.*) | (?P<number>-?[0-9]+) | (?P<word>[^\W\d][\w'’-]*) | (?P<string>"(?:[^"\\\n]|\\.)*")
    | (?P<mana>(?:\{[^{}\s]*\})+) | (?P<mark><=|>=|[-()\[\],;=|]) | (?P<stray>.)""",
    re.VERBOSE,
)
_EXAMPLES = {int: "a number", str: '"text"', Mana: "mana such as {1}{R}", Filter: "a filter such as [basic land]"}


class _Token(NamedTuple):
    kind: str
    text: str
    start: int

    def __str__(self) -> str:
        return "the end" if self.kind == "end" else f"`{self.text[:40]}`"


def parse_abilities(text: str) -> tuple[Ability, ...]:
    """The abilities of one face, set apart by semicolons or line breaks. Raises `InputError`."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"the abilities are longer than {MAX_LENGTH:,} characters")
    return _Parser(text).abilities()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        found = (_Token(m.lastgroup or "", m[0], m.start()) for m in _TOKEN.finditer(text) if m.lastgroup != "skip")
        self.tokens = [*found, _Token("end", "", len(text))]
        self.index = 0

    def abilities(self) -> tuple[Ability, ...]:
        found: list[Ability] = []
        while self.next.kind != "end":
            if self.accept(";"):
                continue
            start = self.next
            found.append(self.value(Ability, 0))
            try:
                check_ability(found[-1])
                check_counters(tuple(found))
            except ValueError as error:
                raise self.error(start, str(error)) from None
        return tuple(found)

    @property
    def next(self) -> _Token:
        return self.tokens[self.index]

    def take(self) -> _Token:
        token = self.next
        self.index += token.kind != "end"
        return token

    def accept(self, mark: str) -> bool:
        found = self.next.text == mark
        self.index += found
        return found

    def items(self) -> Iterator[None]:
        """Stops at each item of a list whose opening parenthesis has been taken."""
        while not self.accept(")"):
            yield
            if not self.accept(",") and self.next.text != ")":
                raise self.error(self.next, f"expected `,` or `)` but found {self.next}")

    def value(self, hint: Any, depth: int) -> Any:
        allowed = choices(hint)
        if allowed.item is not None:
            if self.accept("("):
                return tuple([self.value(allowed.item, depth) for _ in self.items()])
            return (self.value(allowed.item, depth),)
        token = self.take()
        is_bare_word = token.text in allowed.words and self.next.text != "("  # `target` is also a player
        if token.kind == "word" and token.text in allowed.nodes and not is_bare_word:
            return self.node(allowed.nodes[token.text], token, depth + 1)
        if (word := token.text.strip('"')) in allowed.words:
            return allowed.words[word]
        if token.text == "all" and int in allowed.plain:
            return ALL
        if token.kind == "number" and int in allowed.plain:
            return self.number(token)
        if token.kind in ("word", "string") and str in allowed.plain:
            return self.string(token)
        if token.kind == "mana" and Mana in allowed.plain:
            return self.build(token, Mana.parse, "" if token.text == "{}" else token.text)
        if token.text == "[" and Filter in allowed.plain:
            return self.filter(token, depth + 1)
        raise self.unexpected(token, allowed)

    def node(self, kind: type, head: _Token, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self.error(head, f"this is nested more than {MAX_DEPTH} deep")
        known = parameters(kind)
        given: dict[str, object] = {}
        for _ in self.items() if self.accept("(") else ():
            token = self.next
            if token.kind == "word" and self.tokens[self.index + 1].text == "=":
                if token.text not in known:
                    raise self.error(token, f"`{head.text}` has no {token}", _suggest(token.text, known))
                self.index += 2
                name, value = token.text, self.value(known[token.text].hint, depth)
            elif token.text in known and known[token.text].hint is bool:
                name, value = self.take().text, True
            else:
                parameter = self.positional(head, known, given)
                name, value = parameter.name, self.value(parameter.hint, depth)
            if name in given:
                raise self.error(token, f"`{name}` is given twice")
            given[name] = value
        if missing := [p.name for p in known.values() if p.required and p.name not in given]:
            raise self.error(head, f"`{head.text}` needs `{missing[0]}`", _signature(kind))
        return self.build(head, kind, **given)

    def positional(self, head: _Token, known: dict[str, Parameter], given: dict[str, object]) -> Parameter:
        for parameter in known.values():
            if parameter.name not in given and parameter.hint is not bool:
                return parameter
        raise self.error(self.next, f"`{head.text}` has no place for {self.next}", _suggest(self.next.text, known))

    def filter(self, head: _Token, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self.error(head, f"this is nested more than {MAX_DEPTH} deep")
        clauses = []
        while not self.accept("]"):
            clause = [self.trait(depth)]
            while self.accept("|"):
                clause.append(self.trait(depth))
            clauses.append(tuple(clause))
        return self.build(head, Filter, tuple(clauses))

    def trait(self, depth: int) -> Trait:
        negated = self.accept("-")
        token = self.take()
        if token.kind == "string":
            return Named(self.string(token), negated)
        if token.text == "[" and not negated:
            inner: Filter = self.filter(token, depth + 1)
            return inner
        if token.kind != "word":
            raise self.error(token, f"expected a type, a colour, a name or `]` but found {token}")
        if token.text == "where" and not negated:
            test: Where = self.node(Where, token, depth + 1)
            return test
        if token.text in tuple(Measure):
            relation: Any = self.take().text
            if negated or relation not in ("<=", "=", ">="):
                raise self.error(token, f"a comparison is written {token.text}<=2, {token.text}=2 or {token.text}>=2")
            return Compare(Measure(token.text), relation, self.value(Amount, depth))
        try:
            return Is(token.text, negated)
        except ValueError as error:
            raise self.error(token, str(error), _suggest(token.text, FILTER_WORDS)) from None

    def number(self, token: _Token) -> int:
        if len(token.text) > 9 or abs(int(token.text)) > MAX_NUMBER:
            raise self.error(token, f"numbers run from -{MAX_NUMBER} to {MAX_NUMBER}")
        return int(token.text)

    def string(self, token: _Token) -> str:
        return str(self.build(token, json.loads, token.text)) if token.kind == "string" else token.text

    def build(self, token: _Token, make: Any, /, *arguments: object, **named: object) -> Any:
        try:
            return make(*arguments, **named)
        except ValueError as error:
            raise self.error(token, str(error)) from None

    def unexpected(self, token: _Token, allowed: Choices) -> InputError:
        words = [*allowed.words, *allowed.nodes]
        wanted = [example for kind, example in _EXAMPLES.items() if kind in allowed.plain]
        if words:
            wanted.append("one of " + ", ".join(words[:8]) + (", ..." if len(words) > 8 else ""))
        hint = _suggest(token.text, words) if token.kind == "word" and words else None
        return self.error(token, f"expected {' or '.join(wanted)} but found {token}", hint)

    def error(self, token: _Token, cause: str, hint: str | None = None) -> InputError:
        line = self.text.count("\n", 0, token.start) + 1
        column = token.start - self.text.rfind("\n", 0, token.start)
        return InputError(f"{cause} (column {column})", line=line, hint=hint)


def _suggest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only errors pay for the import

    options = list(known)
    if close := get_close_matches(word.lower()[:40], options, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(options)}." if options else None


def _signature(kind: type) -> str:
    names = (p.name if p.required else f"{p.name}=..." for p in parameters(kind).values())
    return f"Write {node_name(kind)}({', '.join(names)})."
