"""Adding mana, and the strings attached to it."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

from deckwright.cards.abilities import Activated, Emblem
from deckwright.cards.effects import AddMana, Idle
from deckwright.cards.reader.grammar import (
    ABILITY,
    ACTION,
    AMOUNT,
    EFFECT,
    Abilities,
    Effects,
    Rules,
    Scope,
    need,
    some,
)
from deckwright.cards.reader.phrases.costs import read_cost
from deckwright.cards.reader.phrases.nouns import cards, noun, ours
from deckwright.cards.reader.phrases.pronouns import both
from deckwright.cards.statics import Law, Rule
from deckwright.cards.terms import ANY_CARD, COLOR_WORDS, Amount, AtLeast, Count, Filter, Until, When, Zone

ANY_COLOR = "WUBRG"
_SYMBOLS = r"(?:\{[wubrgc]\})+"
_MOST_MIXED = 8  # mana of different colours that the engine can list in one effect
_MADE: Rules[AddMana] = Rules()


def _letters(text: str) -> str:
    return "".join(re.findall(r"\{(\w)\}", text)).upper()


def _several(unit: str, count: Amount, *, one_color: bool = False) -> AddMana:
    return AddMana((unit,), count, one_color=one_color and count != 1)


@_MADE.rule(rf"({_SYMBOLS})")
def _listed(scope: Scope, symbols: str) -> AddMana:
    letters = _letters(symbols)
    colors = tuple(dict.fromkeys(letters))
    if len(colors) == 1 or len(letters) <= _MOST_MIXED:
        return AddMana(tuple(letters))
    [times] = {letters.count(color) for color in colors}
    return AddMana(colors, times)


_MADE.add(r"(\w+|that much) (\{[wubrgc]\})", lambda s, n, symbol: _several(_letters(symbol), AMOUNT.read(s, n)))
_MADE.add(
    r"an amount of (\{[wubrgc]\}) equal to (.+)", lambda s, symbol, n: _several(_letters(symbol), AMOUNT.read(s, n))
)
# A legal Commander deck holds no colour outside its commander's identity, so the limit never binds.
_MADE.add(r"one mana of any color(?: in your commander's color identity)?", lambda s: AddMana((ANY_COLOR,)))
_MADE.add(r"(\w+) mana of any one color", lambda s, n: _several(ANY_COLOR, AMOUNT.read(s, n), one_color=True))
_MADE.add(r"(\w+) mana in any combination of colors", lambda s, n: _several(ANY_COLOR, AMOUNT.read(s, n)))
_MADE.add(
    r"(\w+) mana in any combination of ((?:\{[wubrg]\}|,| |and/or)+)",
    lambda s, n, colors: _several(_letters(colors), AMOUNT.read(s, n)),
)
_MADE.add(r"(\{[wubrg]\}) or one mana of the chosen color", lambda s, symbol: AddMana((_letters(symbol) + "N",)))
_MADE.add(r"(\w+) mana of the chosen color", lambda s, n: _several("N", AMOUNT.read(s, n)))
_MADE.add(r"an amount of mana of the chosen color equal to (.+)", lambda s, n: _several("N", AMOUNT.read(s, n)))
_MADE.add(
    r"(?:an amount of )?mana of any one color equal to (.+)",
    lambda s, n: _several(ANY_COLOR, AMOUNT.read(s, n), one_color=True),
)
_MADE.add(
    r"that much mana of any one color", lambda s: _several(ANY_COLOR, AMOUNT.read(s, "that much"), one_color=True)
)


@_MADE.rule(rf"((?:{_SYMBOLS},? )+or {_SYMBOLS})")
def _choice(scope: Scope, text: str) -> AddMana:
    options = {"".join(sorted(_letters(option))) for option in re.findall(_SYMBOLS, text)}
    colors = "".join(dict.fromkeys(_letters(text)))
    size = len(min(options))
    need(size <= 3 and options == {"".join(c) for c in combinations_with_replacement(sorted(colors), size)})
    return AddMana((colors,) * size)


def _made(scope: Scope, text: str) -> AddMana:
    effects = EFFECT.read(scope, text)
    return some(effects[0] if len(effects) == 1 and isinstance(effects[0], AddMana) else None)


ACTION.add(r"add (.+)", lambda s, what: (_MADE.read(s, what),))
ACTION.add(
    r"add one mana of any (?:color|type) that a land an opponent controls could produce",
    lambda s: (Idle("mana that only the opponent's lands allow"),),
)


_ABILITIES = r"(?:abilities|an ability)(?: of (?:an? )?([^.]+?))?"


def _holders(scope: Scope, text: str) -> Filter:
    return noun(scope, re.sub(r" sources?\b", "", text)).filter if text else ANY_CARD


@ACTION.rule(
    rf"(add [^.]+)\. spend this mana only to cast (?:an? )?([^.]+?)( (?:or|and) (?:to )?activate {_ABILITIES})?"
    r"(?:, and that spell can't be countered)?"
)
def _restricted(scope: Scope, made: str, spells: str, abilities: str, holders: str) -> Effects:
    only = Filter.of("commander") if spells == "your commander" else cards(scope, spells, "spell")
    need(not abilities or _holders(scope, holders) == only)
    return (replace(_made(scope, made), only=only, abilities=bool(abilities)),)


@ACTION.rule(rf"(add [^.]+)\. spend this mana only to activate {_ABILITIES}")
def _for_abilities(scope: Scope, made: str, holders: str) -> Effects:
    return (replace(_made(scope, made), only=_holders(scope, holders), abilities=True, spells=False),)


@ACTION.rule(r"(add [^.]+)\. this mana can't be spent to cast (?:a )?nonartifact spells?")
def _powerstone(scope: Scope, made: str) -> Effects:
    return (replace(_made(scope, made), only=Filter.of("artifact"), abilities=True),)


@ACTION.rule(r"(add [^.]+)\. until end of turn, you don't lose this mana as steps and phases end")
def _kept(scope: Scope, made: str) -> Effects:
    return _made(scope, made), Emblem((Rule(Law.KEEP_MANA),), Until.THIS_TURN, unique=True)


@ACTION.rule(r"for each color among ([^.]+), add one mana of that color")
def _one_of_each_color(scope: Scope, what: str) -> Effects:
    group = ours(scope, what)
    shown = {letter: AtLeast(Count(both(group, Filter.of(word)))) for word, letter in COLOR_WORDS.items()}
    return tuple(AddMana((letter,), When(test, 1)) for letter, test in shown.items())


@ABILITY.rule(r"([^:.]+): add one mana of any (?:color among ([^.]+)|of the exiled cards?'s?(?: colors))")
def _of_a_color_among(scope: Scope, price: str, what: str) -> Abilities:
    """One mana ability for each colour, since which may be made changes from moment to moment."""
    if what.endswith(" in your graveyard"):
        among = Count(cards(scope, what.removesuffix(" in your graveyard")), Zone.GRAVEYARD)
    else:
        among = Count(ours(scope, what)) if what else Count(ANY_CARD, Zone.LINKED)
    cost = read_cost(scope, price)
    need(cost.self_to is None)
    return tuple(
        Activated(
            cost, (AddMana((letter,)),), condition=AtLeast(replace(among, filter=both(among.filter, Filter.of(word))))
        )
        for word, letter in COLOR_WORDS.items()
    )


@ACTION.rule(
    r"(add [^.]+)\. if (?:that|any of that) mana is spent on a creature spell, it gains haste until end of turn"
)
def _hasty(scope: Scope, made: str) -> Effects:
    return (replace(_made(scope, made), haste=True),)
