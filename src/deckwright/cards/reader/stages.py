"""Permanents that go through stages, kept as counters: a Saga's chapters and a Class's levels."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.conditions import exactly
from deckwright.cards.reader.costs import MANA, read_plain_cost
from deckwright.cards.reader.grammar import Abilities, Effects, Scope
from deckwright.cards.reader.sentences import untargeted
from deckwright.cards.reader.statics import gate
from deckwright.cards.terms import AtLeast, Counters, Event, Ref, Zone

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi")
_NUMERAL = "(?:" + "|".join(_NUMERALS) + ")"
CHAPTER = re.compile(rf"(?s)({_NUMERAL}(?:, {_NUMERAL})*) — (?:[\w' !]+ — )?(.+)")
LEVEL = re.compile(rf"({MANA}): level ([23])")
ON_LEVEL = re.compile(r"when ~ becomes level [23], (.+)")


def chapter_numbers(numerals: str) -> list[int]:
    return [_NUMERALS.index(numeral) + 1 for numeral in numerals.split(", ")]


def saga(chapters: dict[int, Effects]) -> Abilities:
    """The tree has no event for the main phase, so later chapters come in the upkeep, and the card says so."""
    last = max(chapters)
    steps = chapters | {last: (*chapters[last], fx.Move(Ref.SELF, Zone.GRAVEYARD))}
    later = [a.If(exactly(Counters("lore"), n), untargeted(steps[n])) for n in sorted(steps) if n > 1 and steps[n]]
    first = [a.Triggered(Event.ENTERS, steps[1])] if steps.get(1) else []
    upkeep = a.Triggered(Event.UPKEEP, (fx.AddCounters(name="lore"), *later))
    return st.EntersWith(1, "lore"), *first, upkeep, a.Ignored("the timing of chapters, which come before the draw")


def level_up(scope: Scope, price: str, level: int, then: Effects) -> a.Activated:
    """A Class starts at level 1 with no counters."""
    effects = (fx.AddCounters(name="level"), *untargeted(then))
    cost = read_plain_cost(scope, price)
    return a.Activated(cost, effects, condition=exactly(Counters("level"), level - 2), sorcery=True)


def at_level(abilities: Abilities, level: int) -> Abilities:
    held = AtLeast(Counters("level"), level - 1)
    return sum(((ability,) if isinstance(ability, a.Ignored) else gate((ability,), held) for ability in abilities), ())
