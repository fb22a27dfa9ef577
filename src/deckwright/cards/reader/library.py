"""Verbs that move cards which are not in play: drawing, looking, searching, discarding and returning."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import effects as fx
from deckwright.cards.reader.amounts import fixed
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Rules, Scope, need, some
from deckwright.cards.reader.nouns import NUMBER, cards, number
from deckwright.cards.terms import ANY_CARD, Amount, Count, Zone

WHOLE_HAND = Count(ANY_CARD, Zone.HAND)
_CARDS = rf"({NUMBER}|that many) (?:additional )?cards?"
_PLACE = (
    r"((?:in)?to (?:your|its owner's|their owner's) (?:hand|graveyard)"
    r"|(?:on)?to the battlefield(?: tapped)?(?: under your control)?(?: tapped)?"
    r"|(?:back )?on (?:top|the bottom)(?: of (?:your|its owner's) library)?)(?: in (?:any|a random) order)?"
)
_TOP = r"the top (?:(\w+) )?cards? of your library"
_THEM = r"(?:it|them|that card|those cards|the card|the revealed cards)"
_TAKE: Rules[fx.Look] = Rules()  # what is done with the cards looked at; `count` and `rest` are filled in afterwards
_ALL = 99


def _zone(place: str) -> Any:
    """Typed loosely, since each node takes its own few zones; callers refuse the others."""
    return Zone(some(re.search(r"hand|graveyard|battlefield|top|bottom", place))[0])


def _top(scope: Scope, count: str) -> Amount:
    return AMOUNT.read(scope, count or "one")


ACTION.add(rf"draw {_CARDS}", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(r"draw cards equal to (.+)", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(rf"discard {_CARDS}", lambda s, n: (fx.Discard(AMOUNT.read(s, n)),))
ACTION.add(r"discard up to (\w+) cards?", lambda s, n: (fx.Discard(AMOUNT.read(s, n), optional=True),))
ACTION.add(r"discard any number of cards", lambda s: (fx.Discard(WHOLE_HAND, optional=True),))
ACTION.add(r"discard (?:your hand|all the cards in your hand)", lambda s: (fx.Discard(WHOLE_HAND),))
ACTION.add(rf"mill {_CARDS}", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(r"mill cards equal to (.+)", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(r"scry (\d+)", lambda s, n: (fx.Scry(int(n)),))
ACTION.add(r"surveil (\d+)", lambda s, n: (fx.Surveil(int(n)),))
ACTION.add(r"shuffle", lambda s: (fx.Shuffle(),))
ACTION.add(
    rf"look at {_TOP}, then put them back in any order", lambda s, n: (fx.Look(_top(s, n), take=0, rest=Zone.TOP),)
)
ACTION.add(r"look at the top card of (?:your|target player's) library", lambda s: (fx.Look(1, take=0, rest=Zone.TOP),))


@ACTION.rule(
    rf"exile {_TOP}(?:\. |, and | and )(?:(until [\w ]+), )?you may play (?:{_THEM}|the exiled cards?)(?: ([\w ]+))?"
)
def _impulse(scope: Scope, count: str, before: str, after: str) -> Effects:
    until = before + after
    need(until in ("this turn", "until end of turn", "until the end of your next turn"))
    return (fx.Impulse(_top(scope, count), next_turn="next" in until),)


@ACTION.rule(
    rf"(?:look at|reveal) {_TOP}(?:\. |, then )(.+?)(?:\. (?:then )?|,? and |, then )"
    rf"(?:(?:put )?the (?:rest|other)(?: of the (?:revealed )?cards)? {_PLACE}|exile the rest)"
)
def _look(scope: Scope, count: str, taking: str, rest: str) -> Effects:
    need("hand" not in rest and "battlefield" not in rest and "random" not in taking)
    look = replace(_TAKE.read(scope, taking), count=_top(scope, count), rest=_zone(rest) if rest else Zone.EXILE)
    return (replace(look, take=fixed(look.count)) if look.take == _ALL else look,)


@ACTION.rule(
    r"mill (\w+) cards(?:\. |, then )(you may put .+) from among (?:the cards milled this way|the milled cards|them)"
    r" (into your hand)"
)
def _mill_and_take(scope: Scope, count: str, taking: str, place: str) -> Effects:
    look = _TAKE.read(scope, f"{taking} from among them {place}")
    need(look.take != _ALL)
    return (replace(look, count=number(count), rest=Zone.GRAVEYARD),)


@ACTION.rule(rf"look at {_TOP}\. if it's an? ([^.]+ card), you may (?:reveal it and )?put it {_PLACE}")
def _peek(scope: Scope, count: str, what: str, place: str) -> Effects:
    need(not count)
    return (fx.Look(1, 1, cards(scope, what), _zone(place), Zone.TOP, tapped="tapped" in place),)


@_TAKE.rule(rf"(you may )?put (up to )?(\w+)(?: of (?:them|those cards))? {_PLACE}")
def _take_any(scope: Scope, may: str, up_to: str, count: str, place: str) -> fx.Look:
    need(_zone(place) is not Zone.BATTLEFIELD)
    return fx.Look(0, number(count), to=_zone(place), optional=bool(may or up_to))


@_TAKE.rule(
    rf"(you may )?(?:reveal|put) (any number of|all|(?:up to )?\w+) (.+?) (?:from among them|revealed this way)"
    rf"(?:,? (?:and|then) put {_THEM})? {_PLACE}"
)
def _take_matching(scope: Scope, may: str, how_many: str, what: str, place: str) -> fx.Look:
    need("and/or" not in what or how_many not in ("a", "an"))  # that would be one of each
    take = _ALL if how_many in ("any number of", "all") else number(how_many.removeprefix("up to "))
    optional = bool(may) or " " in how_many
    return fx.Look(0, take, cards(scope, what), _zone(place), optional=optional, tapped="tapped" in place)


_SEARCH = r"search your library for (?:up to )?(\w+) ([^.]+?)(?:,? (?:and )?reveal (?:it|them|that card|those cards))?"


@ACTION.rule(rf"{_SEARCH}(?:,|,? and) put {_THEM} {_PLACE}(?:, then|\. then|\.|, and) shuffle")
@ACTION.rule(rf"{_SEARCH}(?:,|\.) then shuffle and put {_THEM} (on top)(?: of it)?")
def _search(scope: Scope, count: str, what: str, place: str) -> Effects:
    need(_zone(place) is not Zone.BOTTOM and ("and/or" not in what or count not in ("a", "an")))
    return (fx.Search(cards(scope, what), _zone(place), AMOUNT.read(scope, count), "tapped" in place),)


@ACTION.rule(
    rf"{_SEARCH}(?:,|,? and) put one onto the battlefield tapped and the other into your hand(?:, then|\. then) shuffle"
)
def _search_and_split(scope: Scope, count: str, what: str) -> Effects:
    need(count == "two")
    wanted = cards(scope, what)
    return fx.Search(wanted, Zone.BATTLEFIELD, tapped=True), fx.Search(wanted)


@ACTION.rule(
    rf"(?:put|return) (up to \w+ |any number of |all |{NUMBER} )?(target )?([^.]+?)"
    rf" from (your hand|(?:your|a) graveyard) {_PLACE}"
)
def _put(scope: Scope, how_many: str, target: str, what: str, source: str, place: str) -> Effects:
    need(how_many or target)
    wanted, zone, how_many = cards(scope, what), _zone(source), how_many.strip()
    need(source != "a graveyard" or not re.match(r"cards?$|non", what))  # the opponent's Blanks would do
    need(not target or how_many in ("", "up to one", "up to two", "up to three", "any number of"))
    count = Count(wanted, zone) if how_many in ("all", "any number of") else _top(scope, how_many.split(" ")[-1])
    optional = " " in how_many
    return (fx.Put(wanted, zone, _zone(place), count, optional, "tapped" in place, bool(target) and not optional),)


@ACTION.rule(r"exile (up to \w+ )?target ([^.]+?) from (your graveyard|a graveyard|a single graveyard|graveyards)")
def _exile_card(scope: Scope, up_to: str, what: str, where: str) -> Effects:
    wanted = cards(scope, what)
    if where != "your graveyard" and (up_to or wanted == ANY_CARD):
        return (fx.Idle("graveyard hate"),)
    count = number(up_to.split()[-1]) if up_to else 1
    return (fx.Put(wanted, Zone.GRAVEYARD, Zone.EXILE, count, optional=bool(up_to), targeted=not up_to),)


@ACTION.rule(r"exile (?:all cards from )?(?:all graveyards|each graveyard|your graveyard)")
def _exile_graveyards(scope: Scope) -> Effects:
    return (fx.Put(ANY_CARD, Zone.GRAVEYARD, Zone.EXILE, Count(ANY_CARD, Zone.GRAVEYARD)),)


@ACTION.rule(
    r"target (player|opponent) reveals their hand(?:\. | and )you choose an? ([^.]+) from it"
    r"( with mana value \d or less)?(?:\. that player discards that card|(?:\. | and )(exile) that card)"
)
def _targeted_discard(scope: Scope, who: str, what: str, limit: str, exile: str) -> Effects:
    if who == "opponent":
        return (fx.Idle("the opponent discards"),)
    # We may aim it at ourselves.
    return (fx.Put(cards(scope, what + limit), Zone.HAND, Zone.EXILE if exile else Zone.GRAVEYARD, optional=True),)


ACTION.add(r"draw that many cards plus one", lambda s: (fx.Draw(AMOUNT.read(s, "that many plus one")),))
