"""Playing cards, and casting copies of them, from elsewhere than the hand."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects import offers  # noqa: F401  (adds its rules)
from deckwright.cards.reader.effects.library import choose_cards
from deckwright.cards.reader.effects.looking import AMONG, among
from deckwright.cards.reader.effects.places import count_of
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EFFECT, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import cards
from deckwright.cards.reader.phrases.pronouns import CARD, Cards, after, both, linked_cards, named_cards
from deckwright.cards.statics import CantPlay, MayPlay
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    AllOf,
    AtLeast,
    AtMost,
    Counters,
    Event,
    Filter,
    Player,
    Stat,
    ThisTurn,
    Until,
    Zone,
)

_NONLAND = Filter.of("-land")
_LAND = Filter.of("land")
_DROPPED = Counters("mark land drop this turn", Player.YOU)
_TO_THE_END_STEP = "until your next end step"
_HOW_LONG = {
    "this turn": Until.THIS_TURN,
    "until end of turn": Until.THIS_TURN,
    "until your next turn": Until.UPKEEP,
    "until the beginning of your next upkeep": Until.UPKEEP,
    "until the end of your next turn": Until.NEXT_TURN,
    **{f"for as long as {it} exiled": Until.FOREVER for it in ("it remains", "they remain", "that card remains")},
}
_SPAN = f"({'|'.join(_HOW_LONG)}|{_TO_THE_END_STEP})"
_FREE = r"( without paying (?:its|their) mana costs?)?"
_THEN_EXILED = (
    r"(\. if (?:that spell|a spell cast this way) would be put into (?:a|your) graveyard(?: this turn)?,"
    r" exile it instead)?"
)


def _lasting(span: str, permission: fx.Put) -> Effects:
    if span != _TO_THE_END_STEP:
        need(span in _HOW_LONG)
        return (replace(permission, play=_HOW_LONG[span]),)
    ahead = AllOf((AtLeast(Stat.YOUR_TURN), AtMost(ThisTurn(Event.END_STEP))))
    # A permission lasts to the end of a turn, so nothing is played from exile in that end step.
    closed = (CantPlay(Filter.of("from_exile"), AtLeast(ThisTurn(Event.END_STEP))),)
    spans = (Until.THIS_TURN, Until.NEXT_TURN)
    return (a.If(ahead, *((replace(permission, play=s), a.Emblem(closed, s, unique=s is spans[0])) for s in spans)),)


@ACTION.rule(
    r"exile the top (?:(\w+) )?cards? of your library(?:\. |, and | and )"
    rf"(?:{_SPAN}, )?you may play (?:it|them|that card|those cards|the exiled cards?|cards exiled this way)"
    rf"(?: {_SPAN})?"
)
def _impulse(scope: Scope, count: str, before: str, later: str) -> Effects:
    until = _HOW_LONG.get(before + later)
    need(
        until in (Until.THIS_TURN, Until.NEXT_TURN) and not re.search(r"exiled[\w ]* this way, ", scope.face.text or "")
    )
    return (fx.Impulse(AMOUNT.read(scope, count or "one"), next_turn=until is Until.NEXT_TURN),)


def _at_once(scope: Scope, found: Cards, verb: str, *, free: bool, exiled: bool) -> Effects:
    zone: Any = found.zone
    stays: Any = {Zone.LINKED: Zone.EXILE, Zone.ASIDE: Zone.BOTTOM}.get(zone, zone)
    # A land could be chosen, and would then pass for a spell that was cast.
    asked = re.search(r"If you do|the rest|weren't cast|not cast", scope.face.text or "")
    wanted = both(found.filter, _NONLAND) if asked else found.filter
    need(not exiled or zone is Zone.GRAVEYARD)
    cast = fx.Cast(wanted, zone, stays, free, found.count, returns=zone is Zone.GRAVEYARD and not exiled)
    if verb == "cast":
        return *found.first, cast
    need(zone is Zone.LINKED)
    # The tree cannot use a land drop within an effect, so the land is put there as the only one of the turn.
    no_more = a.Emblem((CantPlay(_LAND),), Until.THIS_TURN, unique=True)
    put = fx.Put(both(found.filter, _LAND), zone, Zone.BATTLEFIELD, optional=True)
    land = (put, a.If(AtLeast(Stat.THAT_MUCH), (no_more, fx.AddCounters(1, Player.YOU, _DROPPED.name))))
    return a.If(AllOf((AtLeast(Stat.YOUR_TURN), AtMost(ThisTurn(Event.PLAYED)), AtMost(_DROPPED))), land), replace(
        cast, count=1
    )


def _permit(scope: Scope, found: Cards, verb: str, span: str, free: str, exiled: str = "") -> Effects:
    """They may be played for that long or, with no span, at once."""
    zone: Any = found.zone
    need(zone in (Zone.EXILE, Zone.LINKED, Zone.GRAVEYARD, Zone.ASIDE, Zone.HAND))
    if not span:
        return _at_once(scope, found, verb, free=bool(free), exiled=bool(exiled))
    wanted = both(found.filter, _NONLAND) if verb == "cast" else found.filter
    move = fx.Put(wanted, zone, Zone.EXILE, found.count, free=bool(free))
    if zone is not Zone.GRAVEYARD:
        need(zone in (Zone.EXILE, Zone.LINKED) and not exiled)
        return *found.first, *_lasting(span, move)
    need(_HOW_LONG.get(span) is Until.THIS_TURN)
    return *found.first, *_lasting(span, replace(move, to=Zone.GRAVEYARD, returns=not exiled))


def _kind(scope: Scope, what: str) -> Filter:
    return cards(scope, what, "spell") if "spell" in what else cards(scope, what or "card")


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (?:look at and )?(play|cast) ({CARD})(?: from your graveyard| from exile)?(?: {_SPAN})?"
    rf"{_FREE}(?: {_SPAN})?(?: if it's an? ([^.]*spell[^.]*))?{_THEN_EXILED}"
)
def _play_named(scope: Scope, *parts: str) -> Effects:
    before, verb, what, middle, free, later, kind, exiled = parts
    found = named_cards(scope, what)
    found = replace(found, filter=both(found.filter, _kind(scope, kind)))
    if "exiled" in what and "cards" not in what and found.zone is Zone.LINKED and not before + middle + later:
        found = replace(found, count=1)
    return _permit(scope, found, verb, before + middle + later, free, exiled)


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (play|cast) (an?|one|up to \w+|any number of)? ?([^.]*?) ?{AMONG}"
    rf"((?: with mana value [^.]+?)?)(?: {_SPAN})?{_FREE}"
)
def _play_from_among(scope: Scope, *parts: str) -> Effects:
    before, verb, how_many, what, limit, later, free = parts
    wanted, zone = among(scope, _kind(scope, what + limit))
    count = count_of(scope, how_many or "all")[0]
    need(count == ALL or not before + later)  # or else we would have to say at once which of them it is to be
    return _permit(scope, Cards(wanted, zone, count), verb, before + later, free)


@ACTION.rule(
    rf"(?:you may )?cast (an?|up to \w+|any number of) ((?:(?!target)[^.])+?) from your (hand|graveyard)"
    rf"((?: with (?:mana value|\w+ or lesser)[^.]+?)?){_FREE}{_THEN_EXILED}"
)
def _cast_some(scope: Scope, how_many: str, what: str, zone: str, limit: str, free: str, exiled: str) -> Effects:
    found = Cards(_kind(scope, what + limit), Zone(zone), count_of(scope, how_many)[0])
    return _permit(scope, found, "cast", "", free, exiled)


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may cast (up to one )?(target )([^.]+?) from (your graveyard|a graveyard)(?: {_SPAN})?{_FREE}"
    + _THEN_EXILED
)
def _cast_target(scope: Scope, *parts: str) -> Effects:
    before, up_to, target, what, where, later, free, exiled = parts
    chosen = choose_cards(scope, up_to.strip(), target, what, where)
    if not before + later:
        cast = fx.Cast(chosen.filter, Zone.GRAVEYARD, Zone.GRAVEYARD, bool(free), returns=not exiled, targeted=True)
        return (a.ChooseOne((a.Mode((cast,)), a.Mode(()))),) if up_to else (cast,)
    need(_HOW_LONG.get(before + later) is Until.THIS_TURN)
    return (replace(chosen, play=Until.THIS_TURN, free=bool(free), returns=not exiled),)


@ACTION.rule(
    rf"(?:{_SPAN}, )?you may (play|cast) (?:(an? )?([^.]+?) from among )?"
    rf"(?:the )?cards exiled with ~(?: {_SPAN})?{_FREE}"
)
def _play_linked(scope: Scope, before: str, verb: str, one: str, what: str, later: str, free: str) -> Effects:
    need(bool(one) != bool(before + later))
    return _permit(scope, Cards(_kind(scope, what), linked_cards(scope), 1 if one else ALL), verb, before + later, free)


@ACTION.rule(
    rf"(?:([^.]+?),? (?:and|then) )?(?:you may )?copy ({CARD}|(?:each|a) card exiled with ~)( three times| twice)?"
    rf"(?:\. (?:if you do, )?|, then )you may cast (?:the cop(?:y|ies)|any number of the copies){_FREE}"
)
def _cast_copies(scope: Scope, lead: str, what: str, times: str, free: str) -> Effects:
    need(not lead.startswith(("you may", "if ")))
    first = EFFECT.read(scope, lead) if lead else ()
    scope = after(scope, first)
    found = Cards(ANY_CARD, linked_cards(scope), ALL) if what.endswith("with ~") else named_cards(scope, what)
    zone: Any = found.zone
    need(zone in (Zone.EXILE, Zone.LINKED, Zone.GRAVEYARD))
    count = ALL if what.startswith("each") or what in ("them", "those cards") else 1
    cast = fx.Cast(both(found.filter, _NONLAND), zone, free=bool(free), count=count, copy=True)
    return *first, *found.first, *(cast,) * {"": 1, " twice": 2, " three times": 3}[times]


@ACTION.rule(
    r"(?:(each) |(target ))([^.]+) in your graveyard gains flashback until end of turn"
    r"\. (?:the|its) flashback cost is equal to (?:its|that card's) mana cost"
)
def _grant_flashback(scope: Scope, each: str, target: str, what: str) -> Effects:
    return (replace(choose_cards(scope, each, target, what, "your graveyard"), play=Until.THIS_TURN),)


@ACTION.rule(rf"{_SPAN}, its owner may (play|cast) it{_FREE}")
def _owner_may_play(scope: Scope, span: str, verb: str, free: str) -> Effects:
    """There may be no card: it could have been a token, or no target at all."""
    need(isinstance(scope.last, fx.Move))
    return (a.If(AtLeast(Stat.THAT_MUCH), _permit(scope, named_cards(scope, "that card"), verb, span, free)),)


ACTION.add(
    r"you may play a card you own from outside the game this turn",
    lambda s: (a.Emblem((MayPlay(ANY_CARD, Zone.SIDEBOARD, once=True),), Until.THIS_TURN),),
)
