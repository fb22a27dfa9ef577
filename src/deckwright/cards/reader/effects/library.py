"""Verbs that move our cards between hand, library, graveyard and exile: drawing, discarding and returning."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects import blanks, looking, searching  # noqa: F401  (their rules come first)
from deckwright.cards.reader.effects.places import (
    HOW_MANY,
    OWNERS,
    PLACE,
    arrive,
    count_of,
    each_of,
    exile_zone,
    zone_of,
)
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EACH, EFFECT, THEIRS, Effects, Scope, need, some
from deckwright.cards.reader.phrases.nouns import NUMBER, cards, is_blank, number, scale
from deckwright.cards.reader.phrases.pronouns import CARD, IT, ITSELF, both, linked_cards, named_cards, objects
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    COLOR_WORDS,
    AtLeast,
    AtMost,
    Count,
    Filter,
    Player,
    Ref,
    Scaled,
    Shares,
    Stat,
    Where,
    Zone,
)

WHOLE_HAND = Count(ANY_CARD, Zone.HAND)
_CARDS = rf"({NUMBER}|that many|twice x|twice that many|half x) (?:additional |more )?cards?"
_DEPTHS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}

ACTION.add(rf"draw {_CARDS}", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(r"draw (?:a number of )?cards equal to (.+)", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(r"draw another card", lambda s: (fx.Draw(),))
ACTION.add(
    r"draw (that many|x) cards (plus|minus) one",
    lambda s, n, sign: (fx.Draw(scale(AMOUNT.read(s, n), plus=1 if sign == "plus" else -1)),),
)
ACTION.add(
    r"draw up to (\w+) cards?", lambda s, n: (a.ChooseOne(tuple(a.Mode((fx.Draw(k),)) for k in range(number(n) + 1))),)
)
ACTION.add(
    r"if you have fewer than (\w+) cards in hand, draw cards equal to the difference",
    lambda s, n: (a.If(AtMost(WHOLE_HAND, number(n) - 1), (fx.Draw(scale(WHOLE_HAND, -1, number(n))),)),),
)
ACTION.add(rf"discard {_CARDS}( at random)?", lambda s, n, blind: (fx.Discard(AMOUNT.read(s, n), random=bool(blind)),))
ACTION.add(r"discard (?:a number of )?cards equal to (?!its )(.+)", lambda s, n: (fx.Discard(AMOUNT.read(s, n)),))
ACTION.add(r"discard up to (\w+) cards?", lambda s, n: (fx.Discard(AMOUNT.read(s, n), optional=True),))
ACTION.add(r"discard any number of cards", lambda s: (fx.Discard(WHOLE_HAND, optional=True),))
ACTION.add(r"discard (?:your hand|all the cards in your hand)", lambda s: (fx.Discard(WHOLE_HAND),))
ACTION.add(rf"mill {_CARDS}", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(r"mill (?:a number of )?cards equal to (.+)", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(
    r"mill half your library, rounded (up|down)",
    lambda s, way: (fx.Mill(Scaled(Stat.LIBRARY_SIZE, plus=int(way == "up"), over=2)),),
)
ACTION.add(r"scry (\d+|x)", lambda s, n: (fx.Scry(AMOUNT.read(s, n)),))
ACTION.add(r"scry a number of cards equal to (.+)", lambda s, n: (fx.Scry(AMOUNT.read(s, n)),))
ACTION.add(r"surveil (\d+|x)", lambda s, n: (fx.Surveil(AMOUNT.read(s, n)),))
ACTION.add(r"shuffle", lambda s: (fx.Shuffle(),))
ACTION.add(
    r"(?:look at|reveal) (?:a card at random (?:in|from) )?your hand", lambda s: (fx.Idle("looks at our own hand"),)
)


@ACTION.rule(
    r"shuffle (?:(?:the|all) cards from )?your (hand|graveyard|hand and graveyard|graveyard and hand) into your library"
)
def _shuffle_in(scope: Scope, zones: str) -> Effects:
    return tuple(fx.Put(ANY_CARD, zone_of(zone), Zone.LIBRARY, ALL) for zone in zones.split(" and "))


@ACTION.rule(rf"put ([^.]+) into {OWNERS} library ({'|'.join(_DEPTHS)}) from the top")
def _bury(scope: Scope, what: str, depth: str) -> Effects:
    need(not scope.gone or "target" in what)
    return tuple(fx.Move(one, Zone.TOP, _DEPTHS[depth]) for one in objects(scope, what))


_FROM = r"(?:from|in) (your hand|(?:your|a|their|all|each) graveyards?|outside the game|your hand or graveyard)"


def _other(scope: Scope) -> Filter:
    """What sets "another" card in the graveyard apart."""
    if isinstance(scope.last, fx.Put):
        return Filter.of("-it")
    return Filter.of("-that" if scope.gone and scope.it is Ref.THAT else "other")


def choose_cards(scope: Scope, how_many: str, target: str, what: str, source: str) -> fx.Put:
    """The cards, as a move to where they already are."""
    need(how_many or target)
    wanted = cards(scope, re.sub(r"^(other|the) | you own$", "", what))
    need(source.startswith(("your", "outside", "exiled")) or not is_blank(wanted))
    if "other " in target or what.startswith("other "):
        need("graveyard" in source)
        wanted = both(wanted, _other(scope))
    zone: Any = (
        Zone.SIDEBOARD if "outside" in source else linked_cards(scope) if "exiled" in source else zone_of(source)
    )
    count, optional = count_of(scope, how_many)
    need(how_many != "one or two")
    return fx.Put(wanted, zone, zone, count, optional, targeted=bool(target))


_PICKED = rf"(?:{HOW_MANY} )?((?:another |other )?target )?([^.]+?)"


@ACTION.rule(rf"(?:put|return) {_PICKED}( at random)? {_FROM} {PLACE}")
@ACTION.rule(rf"(?:put|return) {_PICKED}() (exiled with ~) {PLACE}")
@ACTION.rule(rf"reveal {_PICKED}() from (outside the game)(?: and|,) put it (into your hand)")
@ACTION.rule(rf"shuffle {_PICKED}() {_FROM} into {OWNERS} (library)")
def _put(scope: Scope, how_many: str, target: str, what: str, blind: str, source: str, place: str) -> Effects:
    if what.startswith("another ") and not how_many:
        how_many, what = "one", what[2:]
    if " or " in source:
        ways = (_put(scope, how_many, target, what, blind, f"your {zone}", place) for zone in ("hand", "graveyard"))
        need(how_many in ("a", "an"))
        return (a.ChooseOne(tuple(map(a.Mode, ways))),)
    if how_many == "one or two":
        ways = (_put(scope, count, target, what, blind, source, place) for count in ("one", "two"))
        return (a.ChooseOne(tuple(map(a.Mode, ways))),)
    effects: Effects = ()
    kinds = re.sub(r"(?<=card),(?= up to )", " and", re.sub(r" and target ", " and a ", what))
    for size, kind in each_of(how_many, kinds):
        move = choose_cards(scope, size, target, kind.removeprefix("target "), source)
        effects += arrive(scope, replace(move, random=bool(blind)), place)
    return effects


ACTION.add(
    r"return (to (?:the battlefield|your hand)(?: tapped)?) ([^.]+ (?:from|in) your graveyard[^.]*)",
    lambda s, place, what: ACTION.read(s, f"return {what} {place}"),
)
ACTION.add(
    r"((?:put|return|exile|choose) [^.]*cards?) ((?:from|in) your graveyard) (with (?:(?! to | onto )[^.])+)(.*)",
    lambda s, head, source, more, rest: ACTION.read(s, f"{head} {more} {source}{rest}"),
)


@ACTION.rule(rf"for each color, (return up to one target) ([^.]*)card of that color (from your graveyard {PLACE})")
def _one_of_each_color(scope: Scope, verb: str, kind: str, rest: str, place: str) -> Effects:
    return sum((ACTION.read(scope, f"{verb} {color} {kind}card {rest}") for color in COLOR_WORDS), ())


@ACTION.rule(rf"(?:put|return) the top ([^.]+) of your graveyard {PLACE}")
@ACTION.rule(r"exile the top ([^.]+) of your graveyard()")
def _topmost(scope: Scope, what: str, place: str) -> Effects:
    move = fx.Put(cards(scope, what), Zone.GRAVEYARD, Zone.HAND, topmost=True)
    return arrive(scope, move, place or exile_zone(scope))


@ACTION.rule(rf"choose {_PICKED}( at random)? in (your graveyard|a graveyard)")
def _choose(scope: Scope, how_many: str, target: str, what: str, blind: str, source: str) -> Effects:
    return (replace(choose_cards(scope, how_many, target, what, source), random=bool(blind)),)


@ACTION.rule(rf"(?:put|return) ({CARD})(?: from (your graveyard|your hand|exile))? {PLACE}")
@ACTION.rule(rf"exile ({CARD})(?: from (your graveyard|your hand))?(?: face down)?()")
@ACTION.rule(rf"shuffle ({CARD})(?: from (your graveyard))? into {OWNERS} (library)")
def _put_named(scope: Scope, what: str, source: str, place: str) -> Effects:
    place = place or exile_zone(scope)
    if source and (what == "~" or (what == "it" and scope.it == "self")):
        return arrive(scope, fx.Put(ITSELF, zone_of(source), Zone.HAND), place)
    need(what != "~" or (scope.gone and "battlefield" in place) or (scope.gone and scope.it == "self"))
    found = named_cards(scope, what)
    need(found.zone not in (Zone.TOP, Zone.BOTTOM, Zone.LIBRARY) and (not source or zone_of(source) is found.zone))
    return found.first + arrive(scope, fx.Put(found.filter, found.zone, Zone.HAND, found.count), place)  # type: ignore[arg-type]


@ACTION.rule(r"discard (it|that card)")
def _discard_named(scope: Scope, what: str) -> Effects:
    need(scope.zone is Zone.HAND)
    return _put_named(scope, what, "", "graveyard")


@ACTION.rule(
    rf"exile {_PICKED}( at random)? from (your hand|your graveyard|a graveyard|a single graveyard|(?:all )?graveyards)"
    r"( at random)?(?: face down)?"
)
def _exile_cards(scope: Scope, how_many: str, target: str, what: str, blind: str, where: str, late: str) -> Effects:
    move = choose_cards(scope, how_many, target, what, where)
    return arrive(scope, replace(move, random=bool(blind + late)), exile_zone(scope))


@ACTION.rule(r"exile (?:all (?:the )?cards from )?your (graveyard|hand|library|hand and graveyard)(?: face down)?")
def _exile_everything(scope: Scope, zones: str) -> Effects:
    return tuple(fx.Put(ANY_CARD, zone_of(zone), zone_of(exile_zone(scope)), ALL) for zone in zones.split(" and "))


@ACTION.rule(r"exile (?:all (?:the )?cards from )?(?:all graveyards|each (?:player's )?graveyard)")
def _exile_all_graveyards(scope: Scope) -> Effects:
    need(not re.search(r"(each|number of|total) cards? exiled", scope.face.text or ""))  # only ours would be counted
    theirs = fx.MoveTheirs(ALL, Zone.GRAVEYARD, Zone.EXILE, Player.EACH_OPPONENT)
    return theirs, *_exile_everything(scope, "graveyard")


@ACTION.rule(rf"discard {HOW_MANY} ([^.]+ cards?|cards with [^.]+)")
def _discard_some(scope: Scope, how_many: str, what: str) -> Effects:
    need(not re.match(r"additional|more", what))
    return arrive(scope, choose_cards(scope, how_many, "", what, "your hand"), "graveyard")


@ACTION.rule(r"you may (exile target [^.]+ from (?:your|an opponent's) graveyard)")
def _may_exile(scope: Scope, text: str) -> Effects:
    """Without a branch, so that what follows can ask about the card."""
    need("this way" in (scope.face.text or ""))
    match effects := ACTION.read(scope, text):
        case (fx.Put(count=1) as move,):
            return replace(move, to=Zone.GRAVEYARD), fx.Put(IT, Zone.GRAVEYARD, move.to, optional=True)
    return effects


# Showing cards from the hand costs nothing, so it is only a choice among them.

ACTION.add(
    r"reveal any number of ([^.]+) in your hand\. (add [^.]+ for each) card revealed this way",
    lambda s, what, mana: EFFECT.read(s, f"{mana} {what} in your hand"),
)


@ACTION.rule(r"reveal any number of ([^.]+) in your hand")
def _show_some(scope: Scope, what: str) -> Effects:
    need(scope.x is None)
    return (fx.ChooseNumber(Count(cards(scope, what), Zone.HAND)),)


@EACH.rule(r"cards? revealed this way")
def _shown(scope: Scope) -> Stat:
    need(scope.much is Stat.X and "eveal any number of" in (scope.face.text or ""))
    return Stat.X


ACTION.add(
    r"(?:reveal|choose) (an?) ([^.]+) (?:in|from) (your hand)",
    lambda s, one, what, zone: (choose_cards(s, one, "", what, zone),),
)
ACTION.add(
    r"choose an? ([^.]*?) ?card name\. "
    r"that player reveals their hand and discards all cards with that name",
    lambda s, what: _discard_by_name(s, f"{what} card".strip()),
)


def _discard_by_name(scope: Scope, what: str) -> Effects:
    need(scope.player is Player.YOU)
    named = fx.Put(cards(scope, what), Zone.HAND, Zone.HAND, optional=True)
    twins = Filter(((Where(Shares("name", Ref.CANDIDATE, Ref.IT)),),))
    return named, a.If(AtLeast(Stat.THAT_MUCH), (fx.Put(twins, Zone.HAND, Zone.GRAVEYARD, ALL),))


@THEIRS.rule(r"chooses? (an?|two) ([^.]+) in your graveyard")
def _they_choose(scope: Scope, how_many: str, what: str) -> Effects:
    need(scope.player is Player.OPPONENT)
    return (replace(choose_cards(scope, how_many, "", what, "your graveyard"), by_them=True),)


@ACTION.rule(r"(.+ cards?) of an opponent's choice (from your graveyard [^.]+)")
def _of_their_choice(scope: Scope, head: str, rest: str) -> Effects:
    move, *more = ACTION.read(scope, f"{head} {rest}")
    return replace(some(move if isinstance(move, fx.Put) else None), by_them=True), *more


ACTION.add(
    r"(~)'s owner shuffles (?:it|~) into their library",
    lambda s, what: ACTION.read(s, f"shuffle {what} into its owner's library"),
)
