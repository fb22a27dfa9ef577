"""Auras on an opponent. Their triggers are about that opponent alone, so "enchanted player" reads as "an opponent"."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.abilities.keywords import mentions
from deckwright.cards.reader.grammar import ABILITY, STATIC, Abilities, Scope, need
from deckwright.cards.terms import Event

_CURSED = r"enchanted (?:player|opponent)"
_EVENTS = [
    (re.compile(old), new)
    for old, new in (
        (
            rf"{_CURSED} is attacked|(?:you attack|a player attacks) {_CURSED}.*",
            "one or more creatures you control attack",
        ),
        (rf"the beginning of {_CURSED}'s", "the beginning of each opponent's"),
        (_CURSED, "an opponent"),
    )
]
_ABOUT_THEM = (Event.ATTACKS, Event.HITS, Event.EACH_END_STEP)


@ABILITY.rule(rf"(when|whenever|at) ([^,]*{_CURSED}[^,]*), (.+)")
def _cursed_trigger(scope: Scope, word: str, event: str, text: str) -> Abilities:
    need(mentions(scope.face, r"^Enchant (player|opponent)"))
    for old, new in _EVENTS:
        event = old.sub(new, event)
    text = re.sub(r"\. each opponent attacking that player [^.]+$", "", text)  # none ever attacks
    found = ABILITY.read(scope, f"{word} {event}, {re.sub(_CURSED, 'that player', text)}")
    need(all(b.event in _ABOUT_THEM or b.event.startswith("their_") for b in found if isinstance(b, a.Triggered)))
    return found


@ABILITY.rule(rf"([^.]*){_CURSED} (controls|can't cast)( [^.]+)")
def _cursed_permanents(scope: Scope, before: str, verb: str, after: str) -> Abilities:
    found = STATIC.read(
        scope, before + ("your opponents control" if verb == "controls" else "each opponent can't cast") + after
    )
    need(all(isinstance(ability, fx.Idle) for ability in found))
    return found
