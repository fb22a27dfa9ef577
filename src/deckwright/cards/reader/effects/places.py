"""Wording that all the verbs for cards share: how many go, and where to."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Scope, need, some
from deckwright.cards.reader.phrases.nouns import NUMBER
from deckwright.cards.reader.phrases.pronouns import after, is_linked
from deckwright.cards.terms import ALL, Amount, Is, Ref, Zone

OWNERS = r"(?:your|its owner's|their owners?'s?|~'s owner's)"
PLACE = (
    rf"((?:in)?to {OWNERS} (?:hands?|graveyards?)"
    rf"|(?:on)?to the battlefield(?: tapped| and attacking| transformed| under {OWNERS} control| attached to ~)*"
    r"(?: with [^.]+? counters? on (?:it|them|each of them))?"
    rf"|(?:back )?on (?:top|the bottom)(?: of {OWNERS} library)?)(?: in (?:any|a random) order)?"
)
THEM = r"(?:it|them|that card|those cards|the card|the revealed cards?)"
HOW_MANY = rf"(up to (?:that many|\w+)|any number of|all|each|one or two|that many|{NUMBER})"


def zone_of(place: str) -> Any:
    """Typed loosely, since each node takes its own few zones; callers refuse the others."""
    return Zone(some(re.search(r"hand|graveyard|battlefield|top|bottom|exile|linked|library", place))[0])


def exile_zone(scope: Scope) -> str:
    return "linked" if is_linked(scope) else "exile"


def count_of(scope: Scope, text: str) -> tuple[Amount, bool]:
    """The count, and whether fewer will do."""
    if text in ("all", "each", "any number of"):
        return ALL, text == "any number of"
    return AMOUNT.read(scope, re.sub(r"up to |one or ", "", text) or "one"), text.startswith(("up to", "one or"))


def arrive(scope: Scope, move: fx.Put | fx.Search, place: str) -> Effects:
    """The move, with all that `place` says of how the cards arrive."""
    move = replace(move, to=zone_of(place), tapped="tapped" in place)
    if isinstance(move, fx.Put):
        move = replace(move, attacking="attacking" in place, transformed="transformed" in place)
    else:
        need("attacking" not in place and "transformed" not in place)
    entering: Effects = ()
    if counters := re.search(r"with (.+ counters?) on", place):
        entering = ACTION.read(after(scope, (move,)), f"put {counters[1].replace('additional ', '')} on them")
    if "attached" in place:
        need((Is("Equipment"),) in move.filter.clauses)  # an Aura would choose a host of its own first
        entering += (fx.Attach(Ref.SELF, Ref.IT),)
    return (move, a.AsEnters(entering)) if entering else (move,)


def each_of(how_many: str, what: str) -> list[tuple[str, str]]:
    """ "A creature card and/or a land card" asks for one of each."""
    first, *others = re.split(r",? and(?:/or)? (?=an? |up to \w+ )|(?<=card), (?=an? )(?=.* and)", what)
    if not others:
        need("and/or" not in what or how_many not in ("a", "an"))
        return [(how_many, what)]
    how_many = "up to one" if "and/or" in what and how_many in ("a", "an") else how_many
    pairs = [some(re.fullmatch(r"(an?|up to \w+) (.+)", other)).groups() for other in others]
    return [(how_many, first), *((how_many if len(n) < 3 else n, rest) for n, rest in pairs)]
