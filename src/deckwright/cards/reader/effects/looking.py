"""The top cards of our library. `Look` says the usual forms in one node; the others go through the cards set aside."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.places import HOW_MANY, PLACE, THEM, arrive, count_of, each_of, exile_zone, zone_of
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    CONDITION,
    EFFECT,
    PASSAGE,
    THEIRS,
    Effects,
    Rules,
    Scope,
    need,
)
from deckwright.cards.reader.phrases.nouns import cards, is_blank, number
from deckwright.cards.reader.phrases.pronouns import IT, REST_TO_BOTTOM, after, both, rebinds
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    CARD_TYPES,
    AllOf,
    Amount,
    AtLeast,
    AtMost,
    Count,
    Filter,
    Is,
    Least,
    Matches,
    Measure,
    Not,
    Player,
    Ref,
    Scaled,
    Stat,
    Sum,
    Total,
    When,
    Where,
    Zone,
)
from deckwright.cards.tree import rewrite, walk

SHOWN = (fx.Idle("revealed"),)
TOP = r"the top (?:(\w+|that many|x plus \w+) )?cards? of your library"
_UNUSED = (
    r"(?:all |the |each )(?:other )?(?:revealed |exiled )?(?:other )?cards?(?: revealed| exiled)?(?: this way)?"
    r" (?:not cast|that weren't cast|that weren't put onto the battlefield)(?: this way)?"
)
_REST = (
    r"(?:the (?:rest|other)(?: of (?:the|those) (?:revealed )?cards(?: revealed this way)?)?|the other cards"
    rf"|(?:all|each) other cards? (?:revealed|exiled) this way|{_UNUSED})"
)
AMONG = (
    r"(?:from among (?:them|(?:those|the) (?:revealed |milled |exiled )?cards|(?:the )?cards (?:mill|reveal|exil)ed"
    r" this way)|(?:revealed|milled|exiled) this way|of them|of those cards)"
)
_TAKE: Rules[fx.Look] = Rules()  # what is done with the cards looked at; `count` and `rest` are filled in afterwards


def _top(scope: Scope, count: str) -> Amount:
    return AMOUNT.read(scope, count or "one")


ACTION.add(
    rf"look at {TOP}(?:, then|\.) put them back in any order",
    lambda s, n: (fx.Look(_top(s, n), take=0, rest=Zone.TOP),),
)


@ACTION.rule(
    rf"(?:look at|reveal) {TOP}(?:\. |, then )(.+?)(?:\. (?:then )?|,? and |, then )"
    rf"(?:(?:put )?{_REST} {PLACE}|exile the rest)"
)
def _look(scope: Scope, count: str, taking: str, rest: str) -> Effects:
    need("hand" not in rest and "battlefield" not in rest)
    need(not re.search(r"random|attacking|counter|attached", taking))
    look = replace(_TAKE.read(scope, taking), count=_top(scope, count), rest=zone_of(rest) if rest else Zone.EXILE)
    return (replace(look, take=look.count) if look.take == ALL and isinstance(look.count, int) else look,)


@_TAKE.rule(rf"(you may )?put (up to )?(\w+)(?: of (?:them|those cards))? {PLACE}")
def _take_any(scope: Scope, may: str, up_to: str, count: str, place: str) -> fx.Look:
    need(zone_of(place) is not Zone.BATTLEFIELD)
    need(not may or up_to or count == "one")  # or else it is all of them or none
    return fx.Look(0, number(count), to=zone_of(place), optional=bool(may or up_to))


@_TAKE.rule(
    rf"(you may )?(?:reveal|put) (any number of|all|(?:up to )?\w+) ([^.]+?) (?:from among them|revealed this way)"
    rf"(?:,? (?:and|then) put {THEM})? {PLACE}"
)
def _take_matching(scope: Scope, may: str, how_many: str, what: str, place: str) -> fx.Look:
    need(len(each_of(how_many, what)) == 1)
    take = ALL if how_many in ("any number of", "all") else number(how_many.removeprefix("up to "))
    optional = bool(may) or " " in how_many
    return fx.Look(0, take, cards(scope, what), zone_of(place), optional=optional, tapped="tapped" in place)


def _only_while_resolving(scope: Scope) -> bool:
    """Whether what is exiled and not used goes elsewhere at once, so that it may as well stay aside."""
    return re.search(r"(?i)exile[^\n]*\bput (the rest|[\w ]*(not|weren't) cast)", scope.face.text or "") is not None


@ACTION.rule(rf"exile {TOP}(?: face down(?: and look at it)?)?")
def _exile_top(scope: Scope, count: str) -> Effects:
    reveal = fx.Reveal(_top(scope, count))
    if _only_while_resolving(scope):
        return (reveal,)
    return reveal, fx.Put(ANY_CARD, Zone.ASIDE, zone_of(exile_zone(scope)), ALL)


ACTION.add(rf"(?:(?:you may )?look at|reveal) {TOP}", lambda s, n: (fx.Reveal(_top(s, n)),))
ACTION.add(
    rf"put {TOP} (into your hand|into your graveyard|on the bottom of your library)",
    lambda s, n, place: (fx.Reveal(_top(s, n)), fx.Put(ANY_CARD, Zone.ASIDE, zone_of(place), ALL)),
)


@ACTION.rule(r"(look at|reveal|exile) (that many|twice x) cards from the top of your library()")
@ACTION.rule(r"(look at|reveal|exile) (?:a number of )?()cards from the top of your library equal to ([^.]+)")
def _counted_from_the_top(scope: Scope, verb: str, count: str, equal: str) -> Effects:
    return ACTION.read(replace(scope, x=_top(scope, count + equal)), f"{verb} the top x cards of your library")


@PASSAGE.rule(rf"you may (look at {TOP.replace('(?:(', '(?:(?:')})\. if you do, (.+)")
def _may_as_well_look(scope: Scope, look: str, rest: str) -> Effects:
    return PASSAGE.read(scope, f"{look}. {rest}")


@ACTION.rule(r"(?:you may )?reveal the top card of your library\. (if it's [^.]+)")
def _may_reveal(scope: Scope, text: str) -> Effects:
    need(re.search(r"(?i)you may reveal the top card", scope.face.text or ""))
    return (a.May((fx.Reveal(), *EFFECT.read(after(scope, (fx.Reveal(),)), text))),)


@ACTION.rule(r"reveal cards from the top of your library until you reveal (\w+|that many) (.+)")
def _reveal_until(scope: Scope, count: str, what: str) -> Effects:
    if re.fullmatch(r"card with (that|the chosen) name", what):
        need(isinstance(scope.last, fx.NameCard))
        return (fx.Reveal(1, IT),)
    return (fx.Reveal(_top(scope, count), cards(scope, what)),)


@ACTION.rule(r"exile cards from the top of your library until you exile an? (.+)")
def _exile_until(scope: Scope, what: str) -> Effects:
    wanted = cards(scope, what)
    if _only_while_resolving(scope) or "bottom of your library" in (scope.face.text or ""):
        return (fx.Reveal(1, wanted),)
    found = fx.Put(wanted, Zone.ASIDE, Zone.EXILE)
    others = Filter(((Where(Not(Matches(Ref.CANDIDATE, wanted))),),))
    if all(len(clause) == 1 and isinstance(clause[0], Is) for clause in wanted.clauses):
        others = Filter((tuple(replace(t, negated=not t.negated) for [t] in wanted.clauses if isinstance(t, Is)),))
    need(Ref.IT not in walk(wanted))  # which the first move changes
    return fx.Reveal(1, wanted), replace(found, filter=others, count=ALL), found, REST_TO_BOTTOM


@ACTION.rule(r"(?:you may )?reveal (?:it|that card|them|those cards|the card)")
def _show(scope: Scope) -> Effects:
    need(scope.gone)
    return SHOWN


@ACTION.rule(r"you may reveal (?:it|that card)(?:\. if you do,| and) (.+)")
def _show_for_a_reward(scope: Scope, text: str) -> Effects:
    need(scope.last == fx.Reveal() and ". " not in text)
    return EFFECT.read(scope, f"you may {text}") if text.startswith("put it") else (a.May(EFFECT.read(scope, text)),)


def among(scope: Scope, wanted: Filter) -> tuple[Filter, Any]:
    """Such cards "from among them", and where they are."""
    if scope.pile is Zone.ASIDE:
        return wanted, Zone.ASIDE
    need(scope.pile is not None and scope.pile is scope.zone)
    return both(IT, wanted), scope.pile


@ACTION.rule(
    rf"(put|return|reveal|exile|choose) {HOW_MANY} (random )?(?:([^.]+?) )??{AMONG}( face down| at random)?"
    rf"(?:(?:,? (?:and|then) put {THEM})? {PLACE})?"
)
def _take_from_among(scope: Scope, verb: str, how_many: str, blind: str, what: str, how: str, place: str) -> Effects:
    need(not what.startswith("other"))  # which is the rest
    need(bool(place) == (verb in ("put", "return")) or verb == "reveal")
    effects: Effects = ()
    for size, kind in each_of(how_many, what or "card"):
        wanted, zone = among(scope, cards(scope, kind))
        need(not effects or (zone is Zone.ASIDE and (place or verb == "exile")))  # the first is "them" by now
        count, optional = count_of(scope, size)
        need(place or verb == "exile" or count == 1)
        move = fx.Put(wanted, zone, zone, count, optional, random="random" in blind + how)
        effects += arrive(scope, move, place or exile_zone(scope)) if place or verb == "exile" else (move,)
    return effects


@ACTION.rule(rf"(?:put )?(one|two|another|up to one) {PLACE}")
def _take_another(scope: Scope, how_many: str, place: str) -> Effects:
    return _take_from_among(scope, "put", how_many.replace("another", "one"), "", "", "", place)


ACTION.add(r"(exile|choose) one( face down)?", lambda s, verb, how: _take_from_among(s, verb, "one", "", "", how, ""))


@ACTION.rule(rf"put (?:those|the) ([^.]+? cards?)(?: revealed this way)? {PLACE}")
def _take_those(scope: Scope, what: str, place: str) -> Effects:
    """The ones that were sought."""
    need(isinstance(scope.last, fx.Reveal) and scope.last.until)
    return _take_from_among(scope, "put", "all", "", what, "", place)


@ACTION.rule(rf"(?:put )?{_REST} {PLACE}")
@ACTION.rule(rf"(exile) {_REST}")
@ACTION.rule(rf"shuffle {_REST} into your (library)")
def _the_rest(scope: Scope, place: str) -> Effects:
    need(scope.pile is Zone.ASIDE)
    return arrive(scope, REST_TO_BOTTOM, place)


@ACTION.rule(rf"(you may [^.]+?),? and ((?:put )?{_REST} [^.]+)")
def _take_and_clear(scope: Scope, taking: str, rest: str) -> Effects:
    """The rest go away whether or not we take any."""
    first = EFFECT.read(scope, taking)
    return first + ACTION.read(after(scope, first), rest)


@ACTION.rule(rf"for each card type, you may put a card of that type {AMONG} (into your hand)")
def _one_of_each_type(scope: Scope, place: str) -> Effects:
    need(scope.pile is Zone.ASIDE)
    return tuple(fx.Put(Filter.of(kind), Zone.ASIDE, zone_of(place), optional=True) for kind in CARD_TYPES)


@ACTION.rule(
    r"you may ((?:put|cast) (?:it|that card|the exiled card)[^.]*?)(?: if ([^.]+))?\. "
    r"(?:if you don't(?: cast (?:it|that card)(?: this way)?)?|(otherwise)), ([^.]+)"
)
def _offer_or_else(scope: Scope, offer: str, test: str, otherwise: str, rest: str) -> Effects:
    """Either wording takes in both a card that fails the test and one that we pass up."""
    need(scope.last == fx.Reveal() and (test or not otherwise))
    taking = EFFECT.read(scope, f"you may {offer}")
    need(len(taking) == 1 and isinstance(taking[0], fx.Put | fx.Cast))
    if test:
        taking = (a.If(CONDITION.read(scope, re.sub(r"(the|that) spell's", "its", test)), taking),)
    return *taking, a.If(AtLeast(Count(ANY_CARD, Zone.ASIDE)), EFFECT.read(scope, rest))


@ACTION.rule(
    rf"(?:reveal|look at) {TOP}(?:\. (?:an|target) opponent separates those cards into two piles\. put one pile"
    r"|( and separate them into (?:two piles|a face-down pile and a face-up pile))"
    r"\. an opponent chooses one of (?:those|the) piles\. put that pile)"
    rf" (into your hand) and the other {PLACE}"
)
def _two_piles(scope: Scope, count: str, ours: str, kept: str, rest: str) -> Effects:
    """One pile waits on top of the library while the other is set aside."""
    size = _top(scope, count)
    need(isinstance(size, int) or Stat.X in (size, getattr(size, "amount", None)))

    def take(first: str, second: str) -> a.Mode:
        fewer = Scaled(Stat.THAT_MUCH, -1)
        others = Sum((Least((size, Stat.LIBRARY_SIZE)) if "bottom" in first else size, fewer))
        steps = (replace(REST_TO_BOTTOM, to=zone_of(first)), fx.Reveal(others))
        return a.Mode((*steps, replace(REST_TO_BOTTOM, to=zone_of(second))))

    split = fx.Put(ANY_CARD, Zone.ASIDE, Zone.TOP, ALL, optional=True, by_them=not ours)
    choice = (a.TheirChoice if ours else a.ChooseOne)((take(kept, rest), take(rest, kept)))
    return fx.Reveal(size), split, choice


@ACTION.rule(r"choose an? ([^.]*?) ?card name(?:\. |, then )(reveal cards from the top [^.]+)")
def _name_a_card(scope: Scope, what: str, text: str) -> Effects:
    named = (fx.NameCard(cards(scope, f"{what} card".strip())),)
    return named + EFFECT.read(after(scope, named), text)


@THEIRS.rule(rf"chooses? (an?|one|two) (?:([^.]+?) )??{AMONG}")
def _they_choose(scope: Scope, count: str, what: str) -> Effects:
    need(scope.player is Player.OPPONENT and number(count) == 1)
    wanted, zone = among(scope, cards(scope, what or "card"))
    return (fx.Put(wanted, zone, zone, by_them=True),)


@PASSAGE.rule(r"you may (reveal cards from the top of your library [^.]+\. (?:if you do, )?put [^.]+)")
def _may_reveal_until(scope: Scope, text: str) -> Effects:
    return (a.May(PASSAGE.read(scope, text.replace("if you do, ", ""))),)


@PASSAGE.rule(r"choose land or nonland(?:\.| and) ([^.]+) a card of the chosen kind(.*)")
def _land_or_not(scope: Scope, head: str, rest: str) -> Effects:
    ways = (PASSAGE.read(scope, f"{head} a {kind} card{rest}") for kind in ("land", "nonland"))
    return (a.ChooseOne(tuple(map(a.Mode, ways))),)


@ACTION.rule(r"exile cards from the top of your library until you exile cards with total mana value (\d+) or greater")
def _exile_enough(scope: Scope, least: str) -> Effects:
    short = AtMost(Total(Measure.MV, ANY_CARD, Zone.ASIDE), int(least) - 1)
    gather = a.While((fx.Reveal(),), AllOf((short, AtLeast(Stat.LIBRARY_SIZE))))
    return gather, replace(REST_TO_BOTTOM, to=Zone.EXILE)


@PASSAGE.rule(r"each player reveals the top card of their library\. (for each [^.]*revealed this way.+)")
def _parley(scope: Scope, text: str) -> Effects:
    """Each opponent shows a Blank."""

    def with_theirs(node: object) -> object:
        counted = isinstance(node, Count) and node.zone is Zone.ASIDE and is_blank(node.filter)
        return Sum((node, Stat.OPPONENTS)) if counted else node  # type: ignore[arg-type]

    return rewrite(PASSAGE.read(scope, f"reveal the top card of your library. {text}"), with_theirs)


@PASSAGE.rule(
    r"(exile|look at|reveal) the top (\w+) cards of your library\. if ([^.]+), \1 the top (\w+) cards"
    r"(?: of your library)? instead\. (.+)"
)
def _more_instead(scope: Scope, verb: str, usual: str, test: str, more: str, rest: str) -> Effects:
    need(not re.search(r"\bx\b", rest))
    count = When(CONDITION.read(scope, test), _top(scope, more), _top(scope, usual))
    return PASSAGE.read(replace(scope, x=count), f"{verb} the top x cards of your library. {rest}")


_BY_KIND = r"if (?:it(?:'s| was) an? |an? |you exiled an? )[^.]*?card(?: (?:is|was) \w+)?(?: this way)?, [^.]+"


@PASSAGE.rule(rf"({_BY_KIND}(?:\. {_BY_KIND}){{1,2}})")
def _by_kind(scope: Scope, text: str) -> Effects:
    """All the tests come before any outcome, since an outcome may take over IT."""
    branches = [branch for sentence in text.split(". ") for branch in EFFECT.read(scope, sentence)]
    tests = [branch for branch in branches if isinstance(branch, a.If) and not branch.otherwise]
    need(tests == branches and rebinds(tuple(test.then for test in tests[:-1])))
    need(not any(part in (Ref.IT, Is("it"), Stat.THAT_MUCH) for test in tests[1:] for part in walk(test.then)))

    def nested(rest: list[a.If], outcomes: Effects) -> Effects:
        if not rest:
            return outcomes
        return (a.If(rest[0].condition, nested(rest[1:], outcomes + rest[0].then), nested(rest[1:], outcomes)),)

    return nested(tests, ())
