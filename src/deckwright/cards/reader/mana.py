"""Adding mana, and the strings attached to it."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

from deckwright.cards.effects import AddMana, Idle
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EFFECT, Effects, Rules, Scope, need, some
from deckwright.cards.reader.nouns import cards, noun
from deckwright.cards.terms import Amount

ANY_COLOR = "WUBRG"
_SYMBOLS = r"(?:\{[wubrgc]\})+"
_MADE: Rules[AddMana] = Rules()


def _letters(text: str) -> str:
    return "".join(re.findall(r"\{(\w)\}", text)).upper()


def _several(unit: str, count: Amount, *, one_color: bool = False) -> AddMana:
    return AddMana((unit,), count, one_color=one_color and count != 1)


_MADE.add(rf"({_SYMBOLS})", lambda s, symbols: AddMana(tuple(_letters(symbols))))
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
# Only the printed half; `cautions.CAVEATS` reports the other.
_MADE.add(r"(\{[wubrg]\}) or one mana of the chosen color", lambda s, symbol: AddMana((_letters(symbol),)))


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


@ACTION.rule(
    r"(add [^.]+)\. spend this mana only to cast (?:an? )?([^.]+?)(?: (?:or|and) (?:to )?activate ([^.]+))?"
    r"(?:, and that spell can't be countered)?"
)
def _restricted(scope: Scope, made: str, spells: str, abilities: str) -> Effects:
    only = cards(scope, spells, "spell")
    if abilities:
        holders = some(re.fullmatch(r"(?:abilities|an ability) of (?:an? )?(.+?)(?: sources?)?", abilities))[1]
        need(noun(scope, holders).filter == only)
    return (replace(_made(scope, made), only=only, abilities=bool(abilities)),)


@ACTION.rule(
    r"(add [^.]+)\. if (?:that|any of that) mana is spent on a creature spell, it gains haste until end of turn"
)
def _hasty(scope: Scope, made: str) -> Effects:
    return (replace(_made(scope, made), haste=True),)
