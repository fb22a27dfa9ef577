"""Searching our library."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.places import HOW_MANY, PLACE, THEM, arrive, count_of, each_of, exile_zone, zone_of
from deckwright.cards.reader.effects.records import set_to
from deckwright.cards.reader.grammar import ACTION, AMOUNT, CONDITION, EFFECT, PASSAGE, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import cards, number, scale
from deckwright.cards.reader.phrases.pronouns import REST_TO_BOTTOM, after, both, objects
from deckwright.cards.terms import (
    ANY_CARD,
    BASIC_LAND_TYPES,
    AtLeast,
    Compare,
    Counters,
    Filter,
    ManaValue,
    Measure,
    Player,
    Ref,
    Stat,
    Target,
    Zone,
)

_SOUGHT = rf"search your library for {HOW_MANY} ([^.]+?)"
_SEARCH = rf"{_SOUGHT}(?:(?:,? and|,|, then|\.) reveal (?:it|them|that card|those cards))?"
_SHUFFLE = r"(?:, then|,|\. then|\.|, and| and|\. if you search(?:ed)? your library this way,) shuffle"
_DIFFERENT = re.compile(r" (?:with|that (?:each )?have) different names")
_BUDGET = Counters("mark budget this turn", Player.YOU)


def _sought(scope: Scope, how_many: str, what: str) -> fx.Search:
    wanted = cards(scope, _DIFFERENT.sub("", what).replace("that each have", "with"))
    count, optional = count_of(scope, how_many)
    # Only a search for cards of some stated kind may fail to find them.
    forced = wanted == ANY_CARD and not optional and not _DIFFERENT.search(what)
    return fx.Search(wanted, count=count, different=bool(_DIFFERENT.search(what)), forced=forced)


def _within_a_total(scope: Scope, what: str, most: str, place: str) -> Effects:
    """One card at a time, for as long as we find one, and then all of them move together."""
    cheap = both(cards(scope, what), Filter(((Compare(Measure.MV, "<=", _BUDGET),),)))
    spend = a.If(AtLeast(Stat.THAT_MUCH), (fx.AddCounters(scale(ManaValue(Ref.IT), -1), Player.YOU, _BUDGET.name),))
    start = set_to(_BUDGET, int(most))
    gather = a.While((fx.Search(cheap, Zone.ASIDE), spend), AtLeast(Stat.THAT_MUCH))
    return start, gather, *arrive(scope, REST_TO_BOTTOM, place)


@ACTION.rule(rf"{_SEARCH}(?:,|,? and|\.|, then) put {THEM} {PLACE}(?:, ([^.]+?))??{_SHUFFLE}")
@ACTION.rule(rf"{_SEARCH}(?:,|,? and|\.) (exile) {THEM}(?: face down)?(?:, then ([^.]+?))??{_SHUFFLE}")
@ACTION.rule(rf"{_SEARCH}(?:, then|\. then|\.) shuffle and put {THEM} (on top)(?: of it| in any order)?()")
def _search(scope: Scope, how_many: str, what: str, place: str, then: str) -> Effects:
    need(zone_of(place) is not Zone.BOTTOM)
    place = exile_zone(scope) if place == "exile" else place
    effects: Effects = ()
    if what.endswith(" that share a land type"):
        kinds = (
            what.removesuffix(" that share a land type").replace("land", kind.lower()) for kind in BASIC_LAND_TYPES
        )
        return (a.ChooseOne(tuple(a.Mode(_search(scope, how_many, kind, place, then)) for kind in kinds)),)
    if limit := re.fullmatch(r"(.+) with total mana value (\d+) or less", what):
        need(how_many == "any number of" and not then)
        return _within_a_total(scope, limit[1], limit[2], place)
    if twin := re.fullmatch(r"(.+ with the same name as )(target .+)", what):
        [target] = objects(scope, twin[2])
        need(isinstance(target, Target))
        effects, what = (fx.Select(target),), twin[1] + "that permanent"
        scope = after(scope, effects)
    for index, (size, kind) in enumerate(each_of(how_many, what)):
        need(not index or zone_of(place) is not Zone.TOP)
        effects += arrive(scope, _sought(scope, size, kind), place)
    return effects + (EFFECT.read(after(scope, effects), then) if then else ())


@ACTION.rule(r"(search your library for [^.]+) into your hand or graveyard(, then shuffle)")
def _search_to_either(scope: Scope, text: str, rest: str) -> Effects:
    ways = (ACTION.read(scope, f"{text} into your {zone}{rest}") for zone in ("hand", "graveyard"))
    return (a.ChooseOne(tuple(map(a.Mode, ways))),)


@ACTION.rule(rf"{_SEARCH}(?:,|,? and|\.) put (one|two)(?: of them)? {PLACE} and the (?:other|rest) {PLACE}{_SHUFFLE}")
def _search_and_split(scope: Scope, how_many: str, what: str, count: str, first: str, second: str) -> Effects:
    whole = _sought(scope, how_many, what)
    need(not whole.different)
    rest = arrive(scope, replace(whole, count=scale(whole.count, plus=-number(count))), second)
    # The rest are only those beyond the first.
    return *arrive(scope, replace(whole, count=number(count)), first), a.If(
        AtLeast(Stat.THAT_MUCH, number(count)), rest
    )


@ACTION.rule(
    r"(search your library for [^.]+)\. if ([^.]+), instead (search your library for [^.]+)"
    r"\. ((?:reveal|put) [^.]+shuffle|then shuffle)"
)
def _search_instead(scope: Scope, usual: str, test: str, better: str, ending: str) -> Effects:
    ways = (ACTION.read(scope, f"{text}, {ending}") for text in (better, usual))
    return (a.If(CONDITION.read(scope, test), *ways),)


@ACTION.rule(
    rf"{_SEARCH}\. (?:an|target) opponent chooses (one|two)(?: of (?:them|those cards))?\. "
    rf"(?:put (?:that card|the chosen cards?) {PLACE}|shuffle the chosen cards into your (library)) and "
    rf"(?:put )?the (?:rest|other) {PLACE}(?:{_SHUFFLE})?"
)
def _they_choose(scope: Scope, how_many: str, what: str, count: str, chosen: str, shuffled: str, rest: str) -> Effects:
    theirs = fx.Put(ANY_CARD, Zone.ASIDE, Zone.ASIDE, number(count), by_them=True)
    found = replace(_sought(scope, how_many, what), to=Zone.ASIDE)
    return found, *arrive(scope, theirs, chosen + shuffled), *arrive(scope, REST_TO_BOTTOM, rest)


@ACTION.rule(
    r"search your library for an? ([^.]+?)(?:,? and reveal it\.|,? and|\.) ((?:if|you may|put|cast) .+?)"
    r"\. (?:then|if you search your library this way,) shuffle"
)
def _search_and_decide(scope: Scope, what: str, text: str) -> Effects:
    """The card is set aside while we see where it goes. Left there, it is shuffled back in."""
    need("top" not in text and ("otherwise" in text or "if you don't" in text or text.startswith("cast")))
    found = replace(_sought(scope, "a", what), to=Zone.ASIDE)
    steps = PASSAGE.read(after(scope, (fx.Reveal(),)), re.sub(r"^cast ", "you may cast ", text))
    return found, a.If(AtLeast(Stat.THAT_MUCH), (*steps, replace(REST_TO_BOTTOM, to=Zone.LIBRARY)))


@ACTION.rule(
    r"search your ((?:library|graveyard|hand)(?:(?:,|,? and(?:/or)?) (?:library|graveyard|hand))+) for (an?) ([^.]+?)"
    rf"(?:(?:,|\.) reveal {THEM})?,? (?:and |then )?put {THEM} {PLACE}{_SHUFFLE}"
)
def _search_anywhere(scope: Scope, zones: str, one: str, what: str, place: str) -> Effects:
    effects: Effects = ()
    for size, kind in each_of(one, what):
        search = _sought(scope, size, kind)
        ways: list[fx.Search | fx.Put] = [search]
        ways += (fx.Put(search.filter, zone_of(zone), Zone.HAND) for zone in ("graveyard", "hand") if zone in zones)
        effects += (a.ChooseOne(tuple(a.Mode(arrive(scope, way, place)) for way in ways)),)
    return effects if "and/or" in zones else (*effects, fx.Shuffle())


@ACTION.rule(r"search your library for a number of ([^.]+?) equal to ([^.,]+)(, .+)")
def _search_for_a_number(scope: Scope, what: str, count: str, rest: str) -> Effects:
    need(not re.search(r"\bx\b", what + rest))
    return ACTION.read(replace(scope, x=AMOUNT.read(scope, count)), f"search your library for x {what}{rest}")
