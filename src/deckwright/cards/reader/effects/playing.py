"""Playing cards from elsewhere than the hand, and copying or countering our own spells."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.library import among, choose_cards
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import cards
from deckwright.cards.reader.phrases.pronouns import CARD, Cards, both, linked_cards, named_cards
from deckwright.cards.terms import ALL, ANY_CARD, Event, Filter, Matches, Ref, Until, Zone

_NONLAND = Filter.of("-land")
_LAND = Filter.of("land")
_HOW_LONG = {
    "this turn": Until.THIS_TURN,
    "until end of turn": Until.THIS_TURN,
    "until your next turn": Until.THIS_TURN,
    "until your next end step": Until.THIS_TURN,
    "until the end of your next turn": Until.NEXT_TURN,
    "for as long as it remains exiled": Until.FOREVER,
    "for as long as they remain exiled": Until.FOREVER,
    "for as long as that card remains exiled": Until.FOREVER,
}
_SPAN = f"({'|'.join(_HOW_LONG)})"
_FREE = r"( without paying (?:its|their) mana costs?)?"
_THEN_EXILED = (
    r"(?:\. if (?:that spell|a spell cast this way)"
    r" would be put into (?:a|your) graveyard,"
    r" exile it instead)?"
)


@ACTION.rule(
    r"exile the top (?:(\w+) )?cards? of your library(?:\. |, and | and )"
    rf"(?:{_SPAN}, )?you may play (?:it|them|that card|those cards|the exiled cards?|cards exiled this way)"
    rf"(?: {_SPAN})?"
)
def _impulse(scope: Scope, count: str, before: str, after: str) -> Effects:
    until = _HOW_LONG.get(before + after)
    need(until in (Until.THIS_TURN, Until.NEXT_TURN))
    return (fx.Impulse(AMOUNT.read(scope, count or "one"), next_turn=until is Until.NEXT_TURN),)


def _permit(scope: Scope, found: Cards, verb: str, span: str, *, free: bool) -> Effects:
    """They may be played for that long or, with no span, at once."""
    zone: Any = found.zone
    need(zone in (Zone.EXILE, Zone.LINKED, Zone.GRAVEYARD, Zone.ASIDE, Zone.HAND))
    if not span:
        need(found.count == 1 or zone is Zone.LINKED)
        stays: Any = {Zone.LINKED: Zone.EXILE, Zone.ASIDE: Zone.BOTTOM}.get(zone, zone)
        # A land could be chosen, and would then pass for a spell that was cast.
        asked = "If you do" in (scope.face.text or "")
        cast = fx.Cast(both(found.filter, _NONLAND) if asked else found.filter, zone, stays, free)
        # A land has to wait for the land drop, which it uses.
        land = fx.Put(both(found.filter, _LAND), zone, Zone.EXILE, optional=True, play=Until.THIS_TURN)
        need(verb == "cast" or zone is Zone.LINKED)
        return (*found.first, cast) if verb == "cast" else (land, cast)
    until = _HOW_LONG[span]
    wanted = both(found.filter, _NONLAND) if verb == "cast" else found.filter
    need(zone is not Zone.HAND and zone is not Zone.ASIDE)
    move = fx.Put(wanted, zone, Zone.EXILE, found.count, play=until, free=free)
    if zone is not Zone.GRAVEYARD:
        return (*found.first, move)
    need(until is Until.THIS_TURN and (verb == "cast" or found.count == 1))
    spells = replace(move, to=Zone.GRAVEYARD)
    # The tree lets only spells be played from the graveyard, so a land goes by way of exile.
    return (
        *found.first,
        spells if verb == "cast" else a.If(Matches(Ref.IT, _LAND), (replace(move, optional=True),), (spells,)),
    )


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (?:look at and )?(play|cast) ({CARD})(?: from your graveyard| from exile)?(?: {_SPAN})?"
    rf"{_FREE}(?: {_SPAN})?{_THEN_EXILED}"
)
def _play_named(scope: Scope, before: str, verb: str, what: str, middle: str, free: str, after: str) -> Effects:
    span = before + middle + after
    need(not span or span in _HOW_LONG)
    return _permit(scope, named_cards(scope, what), verb, span, free=bool(free))


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (play|cast) (an?|one|up to one|any number of|up to two)? ?([^.]*?) ?"
    rf"(?:from among (?:them|those cards|the (?:revealed|exiled) cards|(?:the )?cards exiled this way)"
    r"|of (?:them|those cards))"
    rf"(?: {_SPAN})?{_FREE}"
)
def _play_from_among(scope: Scope, before: str, verb: str, how_many: str, what: str, after: str, free: str) -> Effects:
    wanted, zone = among(scope, cards(scope, what, "spell") if "spell" in what else cards(scope, what or "card"))
    count = {"up to two": 2, "any number of": ALL, "": ALL}.get(how_many, 1)
    need(not before + after or before + after in _HOW_LONG)
    return _permit(scope, Cards(wanted, zone, count), verb, before + after, free=bool(free))


@ACTION.rule(
    rf"you may cast (?:an?|up to one) ([^.]+?) from your (hand|graveyard)((?: with mana value [^.]+?)?)"
    rf"{_FREE}{_THEN_EXILED}"
)
def _cast_one(scope: Scope, what: str, zone: str, limit: str, free: str) -> Effects:
    wanted = cards(scope, what + limit, "spell" if "spell" in what else "card")
    return _permit(scope, Cards(wanted, Zone(zone)), "cast", "", free=bool(free))


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may cast (up to one )?(target )([^.]+?) from (your graveyard|a graveyard)(?: {_SPAN})?{_FREE}"
    + _THEN_EXILED
)
def _cast_target(
    scope: Scope, before: str, up_to: str, target: str, what: str, where: str, after: str, free: str
) -> Effects:
    chosen = choose_cards(scope, up_to.strip(), target, what, where)
    if not before + after:
        return (fx.Cast(chosen.filter, Zone.GRAVEYARD, Zone.GRAVEYARD, bool(free)),)
    need(_HOW_LONG.get(before + after) is Until.THIS_TURN)
    return (replace(chosen, play=Until.THIS_TURN, free=bool(free)),)


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (play|cast) (?:(an? )?([^.]+?) from among )?"
    rf"(?:the )?cards exiled with ~(?: {_SPAN})?{_FREE}"
)
def _play_linked(scope: Scope, before: str, verb: str, one: str, what: str, after: str, free: str) -> Effects:
    need(bool(one) != bool(before + after))
    wanted = cards(scope, what, "spell" if "spell" in what else "card") if what else ANY_CARD
    return _permit(scope, Cards(wanted, linked_cards(scope), 1 if one else ALL), verb, before + after, free=bool(free))


@ACTION.rule(
    r"(?:(each) |(target ))([^.]+) in your graveyard gains flashback until end of turn"
    r"\. (?:the|its) flashback cost is equal to (?:its|that card's) mana cost"
)
def _grant_flashback(scope: Scope, each: str, target: str, what: str) -> Effects:
    return (replace(choose_cards(scope, each, target, what, "your graveyard"), play=Until.THIS_TURN),)


ACTION.add(
    r"you may play a card you own from outside the game this turn",
    lambda s: (fx.Put(ANY_CARD, Zone.SIDEBOARD, Zone.EXILE, optional=True, play=Until.THIS_TURN),),
)
