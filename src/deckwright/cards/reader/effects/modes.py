"""Modes: "choose one —" and its kin, in spells and abilities alike."""

import re
from collections.abc import Callable

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import AMOUNT, CONDITION, Effects, Scope, need, some
from deckwright.cards.reader.phrases.nouns import number
from deckwright.cards.terms import Amount, Ref, When
from deckwright.cards.tree import walk

_HEAD = re.compile(
    r"choose (one or both|one or more|any number|up to \w+|\w+)( that hasn't been chosen this turn| at random)?"
    r"(?: —|\. (you may choose the same mode more than once)\.?"
    r"|\. if (.+?)(?: as you cast ~)?, (you may )?choose (both|two|any number|one or more) instead\.?)"
)
_NO_MODE = a.Mode((fx.Idle("no mode"),))


def read_modes(scope: Scope, text: str, read: Callable[[Scope, str], Effects]) -> Effects:
    head, *options = text.split("\n• ")
    how_many, how, repeats, test, may, more = some(_HEAD.fullmatch(head)).groups("")
    found = [read(scope, option.removesuffix(".")) for option in options]
    once = "chosen" in how
    modes = tuple(a.Mode(effects, once) for effects in found if not isinstance(effects[0], fx.NoTarget))
    if how_many.startswith("up to") or how_many == "any number":
        most = len(modes) if how_many == "any number" else AMOUNT.read(scope, how_many.removeprefix("up to "))
        return (a.May(_choice(modes, most, optional=True)),) if modes else _NO_MODE.effects
    if not modes:
        return found[0]
    if "random" in how:
        need(how_many == "one" and len(modes) == len(found))
        return (a.Chance(modes),)
    if test:
        need(how_many == "one")
        if len(modes) < len(found) and not may and more in ("both", "two"):
            need(len(modes) > 1 or "teamwork" in test or "kicked" in test)  # we need not pay for it
        most = 2 if more in ("both", "two") else len(modes)
        return _choice(modes, When(CONDITION.read(scope, test), most, 1), optional=bool(may) or most != 2)
    if how_many.startswith("one or"):
        return _choice(modes, len(modes), optional=True)
    if repeats:
        need(Ref.FIRST not in walk(modes))
        return (
            _choice(modes, 1) * number(how_many) if how_many != "x" else (a.Repeat(some(scope.x), _choice(modes, 1)),)
        )
    count = number(how_many)
    if count > len(modes):
        return (fx.NoTarget("targets for enough of its modes"),)
    if count == len(modes) and not once and Ref.FIRST not in walk(modes):
        return sum((mode.effects for mode in modes), ())
    return _choice(modes, count)


def _choice(modes: tuple[a.Mode, ...], count: Amount, *, optional: bool = False) -> Effects:
    if len(modes) == 1 and not modes[0].once:
        return modes[0].effects
    return (a.ChooseOne(modes, count, optional and count != 1),)
