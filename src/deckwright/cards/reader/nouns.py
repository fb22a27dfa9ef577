"""Noun phrases: "another nontoken creature you control" as a filter, and as the permanents that it picks out."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Literal

from deckwright.cards.reader.grammar import Scope, UnreadError, need, some
from deckwright.cards.terms import (
    CARD_TYPES,
    COLOR_WORDS,
    SUPERTYPES,
    Chosen,
    Compare,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Permanents,
    Ref,
    Target,
    Trait,
)

Clauses = list[tuple[Trait, ...]]
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split())} | {"a": 1, "an": 1, "twenty": 20, "fifty": 50}
NUMBER = rf"(?:\d+|x|{'|'.join(_NUMBERS)})"
_PLAIN = {*CARD_TYPES, *SUPERTYPES, *COLOR_WORDS, "colorless", "multicolored", "permanent", "token"}
_STATUS = {"tapped": Is("tapped"), "untapped": Is("tapped", True), "attacking": Is("attacking"), "other": Is("other")}
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("ice", "ouse"), ("i", "us"), ("en", ""))
_OUTLAWS = ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")
_OURS = r"you control|you own"
THEIR = r"an opponent controls|your opponents control|you don't control|(?:defending player|target opponent) controls"
_QUALIFIER = re.compile(
    rf" (?:({_OURS})|({THEIR})|with mana value (\d+)( or less| or greater)?|(named ~)|(not named ~)|(other than ~)"
    r"|(that's one or more colors)|(with a basic land type))$"
)
_ALTERNATIVES = re.compile(r",? (?:and/or|or|and) |, ")


@dataclass(frozen=True, slots=True)
class Noun:
    filter: Filter
    kind: Literal["permanent", "card", "spell"]
    ours: bool = False
    theirs: bool = False


@cache
def subtypes() -> dict[str, str]:
    """Known subtypes by their lower-case spelling. A closed list, so that no unknown adjective passes for one."""
    words = Path(__file__).with_name("subtypes.txt").read_text(encoding="utf-8").split()
    return {word.lower(): word for word in words}


def number(word: str) -> int:
    return int(word) if word.isascii() and word.isdigit() else some(_NUMBERS.get(word))


def noun(scope: Scope, text: str) -> Noun:
    """A phrase without its article or "target"."""
    extra: Clauses = []
    ours = theirs = False
    while match := _QUALIFIER.search(text):
        text = text[: match.start()]
        ours, theirs = ours or bool(match[1]), theirs or bool(match[2])
        if not (match[1] or match[2]):
            need(not re.search(r" or an? ", text))  # it may qualify only the last alternative
            extra.insert(0, _qualifier(scope, match))
    kind: Literal["permanent", "card", "spell"] = "permanent"
    if head := re.search(r"\b(card|spell)s?$", text):
        kind = "card" if head[1] == "card" else "spell"
        text = re.sub(rf" ?\b{kind}s?\b", "", text)
    text = text.replace("attacking or blocking", "attacking").replace("another ", "other ")
    clauses = _clauses(text) if text else []
    need(clauses or kind != "permanent")
    return Noun(Filter(tuple(dict.fromkeys(clauses + extra))), kind, ours, theirs)


def _qualifier(scope: Scope, match: re.Match[str]) -> tuple[Trait, ...]:
    if match[3]:
        return (Compare(Measure.MV, "<=" if match[4] == " or less" else ">=" if match[4] else "=", int(match[3])),)
    if match[5] or match[6]:
        return (Named(scope.face.name, bool(match[6])),)
    if match[9]:
        return tuple(Is(word) for word in ("Plains", "Island", "Swamp", "Mountain", "Forest"))
    return (Is("other"),) if match[7] else (Is("colorless", True),)


def _clauses(text: str) -> Clauses:
    if not re.search(r"\b(or|and)\b", text):
        text = text.replace("non-outlaw", " ".join(f"non-{kind.lower()}" for kind in _OUTLAWS))
        return [_word(word) for word in text.replace(",", "").split()]
    options = _ALTERNATIVES.split(text)
    articles = any(re.match(r"an? ", option) for option in options)
    need(len(options) <= 8 and not (articles and " and a" in text))
    alternatives = [[_word(word) for word in re.sub(r"^an? ", "", option).split()] for option in options]
    need(all(alternatives))
    shared = [] if articles else _take_shared(alternatives)
    need(sum(map(len, alternatives)) <= len(alternatives) + 3)
    clauses = [tuple(dict.fromkeys(t for clause in pick for t in clause)) for pick in product(*alternatives)]
    return shared + [clause for clause in clauses if not any(set(other) < set(clause) for other in clauses)]


def _take_shared(alternatives: list[Clauses]) -> Clauses:
    """Removes the words that hold for every alternative: "basic" and "land" in "basic forest or island land"."""
    first, *middle, last = alternatives
    shared: Clauses = []
    if all(len(option) == 1 for option in middle):
        parallel = _category(first[-1]) == _category(last[0])
        while len(first) > 1 and _category(first[0]) in ("status", "quality", "color"):
            if _category(first[0]) != "status" and not (parallel and _category(last[0]) != "quality"):
                break
            shared.append(first.pop(0))
        if len(first) == 1 and parallel and (_category(last[0]) != "type" or last[1:] == [(Is("token"),)]):
            shared += last[1:]
            del last[1:]
    return shared


def _category(clause: tuple[Trait, ...]) -> str:
    trait = clause[0]
    if trait in _STATUS.values() or trait == Is("token", True):
        return "status"
    if not isinstance(trait, Is) or trait.negated or len(clause) > 1 or trait.word in SUPERTYPES:
        return "quality"
    if trait.word in (*COLOR_WORDS, "colorless", "multicolored"):
        return "color"
    return "subtype" if trait.word[0].isupper() else "type"


def _word(word: str) -> tuple[Trait, ...]:
    if word in _STATUS:
        return (_STATUS[word],)
    if word == "historic":
        return (Is("artifact"), Is("legendary"), Is("Saga"))
    if word in ("outlaw", "outlaws"):
        return tuple(Is(kind) for kind in _OUTLAWS)
    stem = word.removeprefix("non").removeprefix("-")
    for singular in (stem, *(stem.removesuffix(end) + new for end, new in _PLURAL_ENDINGS if stem.endswith(end))):
        if known := (singular if singular in _PLAIN else subtypes().get(singular)):
            return (Is(known, stem != word),)
    raise UnreadError


def cards(scope: Scope, text: str, kind: str = "card") -> Filter:
    """Cards or spells, which have no status such as "tapped"."""
    found = noun(scope, text)
    need(found.kind == kind and not found.theirs)
    need(not any(clause[0] in _STATUS.values() for clause in found.filter.clauses))
    return found.filter


def ours(scope: Scope, text: str) -> Filter:
    found = noun(scope, text)
    need(found.kind == "permanent" and not found.theirs)
    return found.filter


def without_other(group: Filter) -> Filter:
    return Filter(tuple(clause for clause in group.clauses if clause != (Is("other"),)))


def reference(scope: Scope, text: str) -> Ref | None:
    if text == "~":
        return Ref.SELF
    if re.fullmatch(r"(enchanted|equipped) (creature|land|permanent|artifact)", text):
        return Ref.HOST
    if text == "it":
        need(not scope.gone)
        return some(scope.it)
    if re.fullmatch(r"(that|the) (creature|land|permanent|artifact|token)", text):
        need(not scope.gone)
        return some(scope.that)
    return None


def permanents(scope: Scope, text: str, *, repeatable: bool = False) -> tuple[Permanents, ...]:
    """What a verb acts on: nothing if it is all the opponent's.

    "Up to two targets" are two choices, which could fall on one permanent; so the verb must be `repeatable`, such
    that doing it twice to one permanent is no better than doing it once.
    """
    if ref := reference(scope, text):
        return (ref,)
    text = re.sub(r"\b(another|other) target ", "target other ", text)
    text = text.replace("target spell or ", "target ")  # like a counterspell, it is not aimed at our own spells
    text = re.sub(r"^(each .+) target player controls$", r"\1", text)
    if target := re.fullmatch(r"(?:up to (\w+) )?target (.+)", text):
        found, count = noun(scope, target[2]), number(target[1] or "one")
        need(found.kind == "permanent")
        # In a spell, "another" sets a target apart from an earlier one, which the tree cannot.
        need(scope.face.is_permanent or without_other(found.filter) == found.filter)
        if found.theirs:
            need(target[1])
            return ()
        need(count == 1 or (repeatable and count <= 5))
        return (Target(found.filter, optional=bool(target[1])),) * count
    if chosen := re.fullmatch(r"(?:an? |(up to one) |(?=another ))(.+ you control)", text):
        return (Chosen(ours(scope, chosen[2]), optional=bool(chosen[1])),)
    need(re.match(r"each |all ", text) or re.search(r"s\b|merfolk", text))
    found = noun(scope, re.sub(r"^(each|all) ", "", text))
    need(found.kind == "permanent")
    need(scope.face.is_permanent or without_other(found.filter) == found.filter)
    return () if found.theirs else (Each(found.filter),)
