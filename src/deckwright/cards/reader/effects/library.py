"""Verbs that move cards which are not in play: drawing, looking, searching, discarding and returning."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EFFECT, Effects, Rules, Scope, need, some
from deckwright.cards.reader.phrases.amounts import scale
from deckwright.cards.reader.phrases.nouns import NUMBER, cards, number
from deckwright.cards.reader.phrases.pronouns import (
    CARD,
    IT,
    ITSELF,
    REST_TO_BOTTOM,
    after,
    both,
    is_linked,
    linked_cards,
    named_cards,
)
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    BASIC_LAND_TYPES,
    CARD_TYPES,
    Amount,
    Count,
    Filter,
    Player,
    Zone,
)

WHOLE_HAND = Count(ANY_CARD, Zone.HAND)
_CARDS = rf"({NUMBER}|that many|twice x|twice that many|half x) (?:additional |more )?cards?"
_OWNERS = r"(?:your|its owner's|their owners?'s?|~'s owner's)"
_PLACE = (
    rf"((?:in)?to {_OWNERS} (?:hands?|graveyards?)"
    rf"|(?:on)?to the battlefield(?: tapped| and attacking| transformed| under {_OWNERS} control)*"
    r"(?: with [^.]+? counters? on (?:it|them|each of them))?"
    rf"|(?:back )?on (?:top|the bottom)(?: of {_OWNERS} library)?)(?: in (?:any|a random) order)?"
)
_TOP = r"the top (?:(\w+|that many) )?cards? of your library"
_THEM = r"(?:it|them|that card|those cards|the card|the revealed cards?)"
_HOW_MANY = rf"(up to (?:that many|\w+)|any number of|all|each|one or two|that many|{NUMBER})"
_REST = r"(?:the (?:rest|other)(?: of the (?:revealed )?cards)?|all other cards revealed this way|the other cards)"
_TAKE: Rules[fx.Look] = Rules()  # what is done with the cards looked at; `count` and `rest` are filled in afterwards
SHOWN = (fx.Idle("revealed"),)


def _zone(place: str) -> Any:
    """Typed loosely, since each node takes its own few zones; callers refuse the others."""
    return Zone(some(re.search(r"hand|graveyard|battlefield|top|bottom|exile|linked|library", place))[0])


def exile_zone(scope: Scope) -> str:
    return "linked" if is_linked(scope) else "exile"


def _top(scope: Scope, count: str) -> Amount:
    return AMOUNT.read(scope, count or "one")


def _how_many(scope: Scope, text: str) -> tuple[Amount, bool]:
    """The count, and whether fewer will do."""
    if text in ("all", "each", "any number of"):
        return ALL, text == "any number of"
    return _top(scope, re.sub(r"up to |one or ", "", text)), text.startswith(("up to", "one or"))


def _arrive(scope: Scope, move: fx.Put | fx.Search, place: str) -> Effects:
    """The move, with all that `place` says of how the cards arrive."""
    move = replace(move, to=_zone(place), tapped="tapped" in place)
    if isinstance(move, fx.Put):
        move = replace(move, attacking="attacking" in place, transformed="transformed" in place)
    else:
        need("attacking" not in place and "transformed" not in place)
    counters = re.search(r"with (.+ counters?) on", place)
    return (move, *(ACTION.read(after(scope, (move,)), f"put {counters[1]} on them") if counters else ()))


ACTION.add(rf"draw {_CARDS}", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(r"draw cards equal to (.+)", lambda s, n: (fx.Draw(AMOUNT.read(s, n)),))
ACTION.add(r"draw another card", lambda s: (fx.Draw(),))
ACTION.add(r"draw (that many|x) cards plus one", lambda s, n: (fx.Draw(scale(AMOUNT.read(s, n), plus=1)),))
ACTION.add(rf"discard {_CARDS}( at random)?", lambda s, n, blind: (fx.Discard(AMOUNT.read(s, n), random=bool(blind)),))
ACTION.add(r"discard up to (\w+) cards?", lambda s, n: (fx.Discard(AMOUNT.read(s, n), optional=True),))
ACTION.add(r"discard any number of cards", lambda s: (fx.Discard(WHOLE_HAND, optional=True),))
ACTION.add(r"discard (?:your hand|all the cards in your hand)", lambda s: (fx.Discard(WHOLE_HAND),))
ACTION.add(rf"mill {_CARDS}", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(r"mill cards equal to (.+)", lambda s, n: (fx.Mill(AMOUNT.read(s, n)),))
ACTION.add(r"scry (\d+|x)", lambda s, n: (fx.Scry(AMOUNT.read(s, n)),))
ACTION.add(r"surveil (\d+|x)", lambda s, n: (fx.Surveil(AMOUNT.read(s, n)),))
ACTION.add(r"shuffle", lambda s: (fx.Shuffle(),))
ACTION.add(
    rf"look at {_TOP}(?:, then|\.) put them back in any order",
    lambda s, n: (fx.Look(_top(s, n), take=0, rest=Zone.TOP),),
)
ACTION.add(r"look at the top card of target player's library", lambda s: (fx.Look(1, take=0, rest=Zone.TOP),))


@ACTION.rule(
    r"shuffle (?:the cards from )?your (hand|graveyard|hand and graveyard|graveyard and hand) into your library"
)
def _shuffle_in(scope: Scope, zones: str) -> Effects:
    return tuple(fx.Put(ANY_CARD, _zone(zone), Zone.LIBRARY, ALL) for zone in zones.split(" and "))


# Looking at the top cards. `Look` says the usual forms in one node; the others go through the cards set aside.


@ACTION.rule(
    rf"(?:look at|reveal) {_TOP}(?:\. |, then )(.+?)(?:\. (?:then )?|,? and |, then )"
    rf"(?:(?:put )?{_REST} {_PLACE}|exile the rest)"
)
def _look(scope: Scope, count: str, taking: str, rest: str) -> Effects:
    need("hand" not in rest and "battlefield" not in rest and not re.search(r"random|attacking|counter", taking))
    look = replace(_TAKE.read(scope, taking), count=_top(scope, count), rest=_zone(rest) if rest else Zone.EXILE)
    return (replace(look, take=look.count) if look.take == ALL and isinstance(look.count, int) else look,)


@ACTION.rule(
    r"mill (\w+) cards(?:\. |, then )(you may put .+) from among (?:the cards milled this way|the milled cards|them)"
    r" (into your hand)"
)
def _mill_and_take(scope: Scope, count: str, taking: str, place: str) -> Effects:
    look = _TAKE.read(scope, f"{taking} from among them {place}")
    need(look.take != ALL)
    return (replace(look, count=number(count), rest=Zone.GRAVEYARD),)


@_TAKE.rule(rf"(you may )?put (up to )?(\w+)(?: of (?:them|those cards))? {_PLACE}")
def _take_any(scope: Scope, may: str, up_to: str, count: str, place: str) -> fx.Look:
    need(_zone(place) is not Zone.BATTLEFIELD)
    return fx.Look(0, number(count), to=_zone(place), optional=bool(may or up_to))


@_TAKE.rule(
    rf"(you may )?(?:reveal|put) (any number of|all|(?:up to )?\w+) ([^.]+?) (?:from among them|revealed this way)"
    rf"(?:,? (?:and|then) put {_THEM})? {_PLACE}"
)
def _take_matching(scope: Scope, may: str, how_many: str, what: str, place: str) -> fx.Look:
    need(len(_each_of(how_many, what)) == 1)
    take = ALL if how_many in ("any number of", "all") else number(how_many.removeprefix("up to "))
    optional = bool(may) or " " in how_many
    return fx.Look(0, take, cards(scope, what), _zone(place), optional=optional, tapped="tapped" in place)


ACTION.add(rf"(?:look at|reveal) {_TOP}", lambda s, n: (fx.Reveal(_top(s, n)),))
ACTION.add(
    r"(?:look at|reveal) (that many|twice x) cards from the top of your library", lambda s, n: (fx.Reveal(_top(s, n)),)
)
ACTION.add(
    rf"exile {_TOP}(?: face down(?: and look at it)?)?",
    lambda s, n: (fx.Reveal(_top(s, n)), fx.Put(ANY_CARD, Zone.ASIDE, _zone(exile_zone(s)), ALL)),
)
ACTION.add(
    rf"put {_TOP} (into your hand|into your graveyard|on the bottom of your library)",
    lambda s, n, place: (fx.Reveal(_top(s, n)), fx.Put(ANY_CARD, Zone.ASIDE, _zone(place), ALL)),
)
ACTION.add(
    r"reveal cards from the top of your library until you reveal (\w+|that many) (.+)",
    lambda s, n, what: (fx.Reveal(_top(s, n), cards(s, what)),),
)


@ACTION.rule(r"exile cards from the top of your library until you exile an? (.+)")
def _exile_until(scope: Scope, what: str) -> Effects:
    wanted = cards(scope, what)
    if "bottom of your library" in (scope.face.text or ""):
        return (fx.Reveal(1, wanted),)  # they are in exile only while this resolves
    found = fx.Put(wanted, Zone.ASIDE, Zone.EXILE)
    return fx.Reveal(1, wanted), replace(found, filter=_without(wanted), count=ALL), found, REST_TO_BOTTOM


def _without(wanted: Filter) -> Filter:
    """All other cards."""
    traits = [clause[0] for clause in wanted.clauses if len(clause) == 1]
    need(traits and len(traits) == len(wanted.clauses) and all(hasattr(trait, "negated") for trait in traits))
    return Filter((tuple(replace(trait, negated=not trait.negated) for trait in traits),))  # type: ignore[union-attr,arg-type]


@ACTION.rule(r"(?:you may )?reveal (?:it|that card|them|those cards|the card)")
def _show(scope: Scope) -> Effects:
    need(scope.gone)
    return SHOWN


def _each_of(how_many: str, what: str) -> list[tuple[str, str]]:
    """ "A creature card and/or a land card" asks for one of each."""
    first, *others = re.split(r",? and(?:/or)? (?=an? |up to \w+ )|(?<=card), (?=an? )(?=.* and)", what)
    if not others:
        need("and/or" not in what or how_many not in ("a", "an"))
        return [(how_many, what)]
    how_many = "up to one" if "and/or" in what and how_many in ("a", "an") else how_many
    pairs = [some(re.fullmatch(r"(an?|up to \w+) (.+)", other)).groups() for other in others]
    return [(how_many, first), *((how_many if len(n) < 3 else n, rest) for n, rest in pairs)]


_AMONG = (
    r"(?:from among (?:them|those cards|the (?:revealed|milled|exiled) cards|the cards (?:milled|revealed) this way)"
    r"|(?:revealed|milled) this way|of them|of those cards)"
)


def among(scope: Scope, wanted: Filter) -> tuple[Filter, Any]:
    """Such cards "from among them", and where they are."""
    if scope.pile is Zone.ASIDE:
        return wanted, Zone.ASIDE
    need(scope.pile is not None and scope.pile is scope.zone)
    return both(IT, wanted), scope.pile


@ACTION.rule(
    rf"(put|return|reveal|exile|choose) {_HOW_MANY} (?:([^.]+?) )??{_AMONG}( face down| at random)?"
    rf"(?:(?:,? (?:and|then) put {_THEM})? {_PLACE})?"
)
def _take_from_among(scope: Scope, verb: str, how_many: str, what: str, how: str, place: str) -> Effects:
    need(bool(place) == (verb in ("put", "return")) or verb == "reveal")
    effects: Effects = ()
    for size, kind in _each_of(how_many, what or "card"):
        wanted, zone = among(scope, cards(scope, kind))
        need(zone is Zone.ASIDE or not effects)  # "them" is gone once the first is taken
        count, optional = _how_many(scope, size)
        move = fx.Put(wanted, zone, zone, count, optional, random="random" in how)
        effects += (
            _arrive(scope, move, place or (exile_zone(scope) if verb == "exile" else ""))
            if place or verb == "exile"
            else (move,)
        )
    return effects


@ACTION.rule(rf"(?:put )?(one|two|another|up to one) {_PLACE}")
def _take_another(scope: Scope, how_many: str, place: str) -> Effects:
    return _take_from_among(scope, "put", how_many.replace("another", "one"), "", "", place)


@ACTION.rule(rf"(?:put )?{_REST} {_PLACE}")
@ACTION.rule(rf"(exile) {_REST}")
@ACTION.rule(rf"shuffle {_REST} into your (library)")
def _the_rest(scope: Scope, place: str) -> Effects:
    need(scope.pile is Zone.ASIDE)
    return _arrive(scope, REST_TO_BOTTOM, place)


@ACTION.rule(rf"(you may [^.]+?),? and ((?:put )?{_REST} [^.]+)")
def _take_and_clear(scope: Scope, taking: str, rest: str) -> Effects:
    """The rest go away whether or not we take any."""
    first = EFFECT.read(scope, taking)
    return first + ACTION.read(after(scope, first), rest)


@ACTION.rule(rf"for each card type, you may put a card of that type {_AMONG} (into your hand)")
def _one_of_each_type(scope: Scope, place: str) -> Effects:
    need(scope.pile is Zone.ASIDE)
    return tuple(fx.Put(Filter.of(kind), Zone.ASIDE, _zone(place), optional=True) for kind in CARD_TYPES)


# Searching.

_SEARCH = rf"search your library for {_HOW_MANY} ([^.]+?)(?:,? (?:and )?reveal (?:it|them|that card|those cards))?"
_SHUFFLE = r"(?:, then|,|\. then|\.|, and| and|\. if you search your library this way,) shuffle"


@ACTION.rule(rf"{_SEARCH}(?:,|,? and|\.) put {_THEM} {_PLACE}(?:, ([^.]+?))??{_SHUFFLE}")
@ACTION.rule(rf"{_SEARCH}(?:,|,? and) (exile) {_THEM}(?: face down)?(){_SHUFFLE}")
@ACTION.rule(rf"{_SEARCH}(?:,|\.) then shuffle and put {_THEM} (on top)(?: of it| in any order)?()")
def _search(scope: Scope, how_many: str, what: str, place: str, then: str) -> Effects:
    need(_zone(place) is not Zone.BOTTOM)
    place = exile_zone(scope) if place == "exile" else place
    if what.endswith(" that share a land type"):
        kinds = (
            f"{what.removesuffix(' that share a land type')}".replace("land", kind.lower()) for kind in BASIC_LAND_TYPES
        )
        return (a.ChooseOne(tuple(a.Mode(_search(scope, how_many, kind, place, then)) for kind in kinds)),)
    effects: Effects = ()
    for size, kind in _each_of(how_many, what):
        need(not effects or _zone(place) is not Zone.TOP)
        effects += _arrive(scope, fx.Search(cards(scope, kind), count=_how_many(scope, size)[0]), place)
    return effects + (EFFECT.read(after(scope, effects), then) if then else ())


@ACTION.rule(r"(search your library for [^.]+) into your hand or graveyard(, then shuffle)")
def _search_to_either(scope: Scope, text: str, rest: str) -> Effects:
    ways = (ACTION.read(scope, f"{text} into your {zone}{rest}") for zone in ("hand", "graveyard"))
    return (a.ChooseOne(tuple(map(a.Mode, ways))),)


@ACTION.rule(
    rf"{_SEARCH}(?:,|,? and|\.) put one {_PLACE} and the (?:other|rest) {_PLACE}{_SHUFFLE}",
)
def _search_and_split(scope: Scope, how_many: str, what: str, first: str, second: str) -> Effects:
    search = fx.Search(cards(scope, what))
    rest = replace(search, count=scale(_how_many(scope, how_many)[0], plus=-1))
    return _arrive(scope, search, first) + _arrive(scope, rest, second)


@ACTION.rule(
    r"search your (?:library and/or graveyard|graveyard and/or library) for an? ([^.]+?)(?:, reveal it)?,? (?:and )?"
    rf"put it {_PLACE}\. if you search(?:ed)? your library this way, shuffle"
)
def _search_either(scope: Scope, what: str, place: str) -> Effects:
    wanted = cards(scope, what)
    ways = (fx.Search(wanted), fx.Put(wanted, Zone.GRAVEYARD, Zone.HAND))
    return (a.ChooseOne(tuple(a.Mode(_arrive(scope, way, place)) for way in ways)),)


# Cards in a hand, a graveyard or exile.

_FROM = r"(?:from|in) (your hand|(?:your|a|their|all|each) graveyards?|outside the game|your hand or graveyard)"


def choose_cards(scope: Scope, how_many: str, target: str, what: str, source: str) -> fx.Put:
    """The cards, as a move to where they already are."""
    need(how_many or target)
    if "other " in target or what.startswith("other "):
        need("graveyard" in source)
        wanted = both(cards(scope, what.removeprefix("other ")), Filter.of("-self"))
    else:
        wanted = cards(scope, what.removesuffix(" you own"))
    zone = Zone.SIDEBOARD if "outside" in source else linked_cards(scope) if "exiled" in source else _zone(source)
    # The opponent's Blanks would do, or would be counted.
    need(source.startswith(("your", "outside", "exiled")) or not re.match(r"cards?$|non\w+ cards?$", what))
    count, optional = _how_many(scope, how_many)
    need(not target or optional or count == 1 or how_many == "x" or count == 2)
    targeted = bool(target) and (not optional or how_many == "one or two")
    return fx.Put(wanted, zone, zone, count, optional, targeted=targeted)  # type: ignore[arg-type]


_PICKED = rf"(?:{_HOW_MANY} )?((?:another |other )?target )?([^.]+?)"


@ACTION.rule(rf"(?:put|return) {_PICKED}( at random)? {_FROM} {_PLACE}")
@ACTION.rule(rf"(?:put|return) {_PICKED}() (exiled with ~) {_PLACE}")
@ACTION.rule(rf"reveal {_PICKED}() from (outside the game)(?: and|,) put it (into your hand)")
@ACTION.rule(rf"shuffle {_PICKED}() {_FROM} into your (library)")
def _put(scope: Scope, how_many: str, target: str, what: str, blind: str, source: str, place: str) -> Effects:
    if what.startswith("another ") and not how_many:
        how_many, what = "one", what[2:]
    if " or " in source:
        ways = (_put(scope, how_many, target, what, blind, f"your {zone}", place) for zone in ("hand", "graveyard"))
        need(how_many in ("a", "an"))
        return (a.ChooseOne(tuple(map(a.Mode, ways))),)
    effects: Effects = ()
    for size, kind in _each_of(how_many, re.sub(r" and target ", " and a ", what)):
        move = choose_cards(scope, size, target, kind.removeprefix("target "), source)
        effects += _arrive(scope, replace(move, random=bool(blind)), place)
    return effects


ACTION.add(
    r"return (to (?:the battlefield|your hand)(?: tapped)?) ([^.]+ from your graveyard)",
    lambda s, place, what: ACTION.read(s, f"return {what} {place}"),
)


ACTION.add(
    r"put (?:up to one )?target card from a graveyard on the bottom of its owner's library",
    lambda s: (fx.Put(ANY_CARD, Zone.GRAVEYARD, Zone.BOTTOM, optional=True),),  # or else one of their Blanks
)


@ACTION.rule(r"(?:put|return|exile) target ([^.]+? card)[^.]* from an opponent's graveyard.*")
def _from_their_graveyard(scope: Scope, what: str) -> Effects:
    need(not what.startswith("non") and cards(scope, what) != ANY_CARD)
    return (fx.NoTarget("a card of the opponent's that is no Blank"),)


ACTION.add(
    rf"choose {_PICKED} in (your graveyard|a graveyard)",
    lambda s, how_many, target, what, source: (choose_cards(s, how_many, target, what, source),),
)


@ACTION.rule(rf"(?:put|return) ({CARD})(?: from (your graveyard|your hand|exile))? {_PLACE}")
@ACTION.rule(rf"exile ({CARD})(?: from (your graveyard|your hand))?(?: face down)?()")
@ACTION.rule(rf"shuffle ({CARD})() into {_OWNERS} (library)")
def _put_named(scope: Scope, what: str, source: str, place: str) -> Effects:
    place = place or exile_zone(scope)
    if source and (what == "~" or (what == "it" and scope.it == "self")):
        return _arrive(scope, fx.Put(ITSELF, _zone(source), Zone.HAND), place)
    need(what != "~" or (scope.gone and "battlefield" in place) or (scope.gone and scope.it == "self"))
    found = named_cards(scope, what)
    need(found.zone not in (Zone.TOP, Zone.BOTTOM, Zone.LIBRARY) and (not source or _zone(source) is found.zone))
    return found.first + _arrive(scope, fx.Put(found.filter, found.zone, Zone.HAND, found.count), place)  # type: ignore[arg-type]


@ACTION.rule(
    rf"exile {_PICKED}( at random)? from (your hand|your graveyard|a graveyard|a single graveyard|graveyards"
    r"|(?:an opponent's|target player's|target opponent's|defending player's) graveyard)(?: face down)?"
)
def _exile_cards(scope: Scope, how_many: str, target: str, what: str, blind: str, where: str) -> Effects:
    what = what.removeprefix("the ")
    if not where.startswith("your"):
        wanted, optional = cards(scope, what), _how_many(scope, how_many)[1]
        asks_after = re.search(r"this way|exiled with|If (it|that card) was|If you do", scope.face.text or "")
        if ("'s" in where and (optional or not target)) or ((optional or wanted == ANY_CARD) and not asks_after):
            return (fx.Idle("graveyard hate"),)
        need("'s" not in where)
        # With one of their Blanks to aim at, a card of ours need not go.
        how_many = "up to one" if wanted == ANY_CARD and not how_many else how_many
        where = "your graveyard"
    move = choose_cards(scope, how_many, target, what, where)
    return _arrive(scope, replace(move, random=bool(blind)), exile_zone(scope))


@ACTION.rule(r"exile (?:all (?:the )?cards from )?(all graveyards|each graveyard|your graveyard|your hand)")
def _exile_everything(scope: Scope, zone: str) -> Effects:
    ours = fx.Put(ANY_CARD, _zone(zone), _zone(exile_zone(scope)), ALL)
    return (ours,) if zone.startswith("your") else (ours, fx.Idle("graveyard hate"))


@ACTION.rule(rf"discard {_HOW_MANY} ([^.]+ cards?)")
def _discard_some(scope: Scope, how_many: str, what: str) -> Effects:
    need(not re.match(r"additional|more", what))
    return _arrive(scope, choose_cards(scope, how_many, "", what, "your hand"), "graveyard")


@ACTION.rule(
    r"exile the top (?:(\w+) )?cards? of (that player|target opponent|each opponent|target player)'s library"
    r"(?: face down)?(?:\. (?:until [\w ]+, )?you may (?:cast|play|look at and play) (?:that card|it|those cards|them)"
    r"(?:(?!then|\bif\b)[^.])*)?"
)
def _exile_their_library(scope: Scope, count: str, whose: str) -> Effects:
    who = some(scope.player) if whose == "that player" else Player.EACH_OPPONENT if "each" in whose else Player.OPPONENT
    need(who is not Player.YOU)
    return (fx.Mill(_top(scope, count), who), fx.Idle("the opponent's cards are Blanks"))


@ACTION.rule(
    r"target (player|opponent) reveals their hand(?:\. | and )you choose an? ([^.]+) from it"
    r"( with mana value \d or less)?(?:\. that player discards that card|(?:\. | and )(exile) that card)"
)
def _targeted_discard(scope: Scope, who: str, what: str, limit: str, exile: str) -> Effects:
    if who == "opponent":
        return (fx.Idle("the opponent discards"),)
    # We may aim it at ourselves.
    return (fx.Put(cards(scope, what + limit), Zone.HAND, Zone.EXILE if exile else Zone.GRAVEYARD, optional=True),)
