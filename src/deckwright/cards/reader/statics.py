"""Abilities that simply hold: how a permanent enters, lasting bonuses, and what a spell costs."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.mana import Mana
from deckwright.cards.reader.actions import PREDICATE, bonus
from deckwright.cards.reader.amounts import COUNTER, scale
from deckwright.cards.reader.conditions import both, negate
from deckwright.cards.reader.costs import read_alternatives, read_plain_cost
from deckwright.cards.reader.grammar import (
    ABILITY,
    AMOUNT,
    CONDITION,
    EACH,
    STATIC,
    Abilities,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.nouns import cards, number, permanents, without_other
from deckwright.cards.terms import (
    BASIC_LAND_TYPES,
    Amount,
    AtLeast,
    Condition,
    Cost,
    Count,
    Each,
    Event,
    Filter,
    Ref,
    Scaled,
    Stat,
    Zone,
)
from deckwright.cards.tree import rewrite


def gate(abilities: Abilities, condition: Condition) -> Abilities:
    """The abilities, holding only while the condition does."""
    gated: list[a.Ability] = []
    for ability in abilities:
        if isinstance(ability, st.Has):
            ability = st.Boost(Ref.SELF, keywords=(ability.keyword,))
        if isinstance(ability, st.Boost | st.Discount | a.AlternativeCost | a.Activated | a.Triggered):
            ability = replace(ability, condition=both(ability.condition, condition))
        else:
            need(isinstance(ability, fx.Idle))
        gated.append(ability)
    return tuple(gated)


def _tapped_unless(condition: Condition) -> Abilities:
    # The permanent is not in play yet, so all that are counted are "other".
    return (st.EntersTapped(rewrite(condition, lambda n: without_other(n) if isinstance(n, Filter) else n)),)


STATIC.add(r"~ enters tapped", lambda s: (st.EntersTapped(),))
STATIC.add(r"~ enters tapped unless (.+)", lambda s, test: _tapped_unless(CONDITION.read(s, test)))
STATIC.add(r"~ enters tapped if (.+)", lambda s, test: _tapped_unless(negate(CONDITION.read(s, test))))
STATIC.add(r"if (.+), ~ enters tapped", lambda s, test: _tapped_unless(negate(CONDITION.read(s, test))))
STATIC.add(
    r"as ~ enters, you may pay (\d+) life\. if you don't, (?:it|~) enters tapped",
    lambda s, life: (st.EntersTapped(life=int(life)),),
)
STATIC.add(
    r"as ~ enters, you may reveal an? (.+) from your hand\. if you don't, (?:it|~) enters tapped",
    lambda s, what: (st.EntersTapped(AtLeast(Count(cards(s, what), Zone.HAND))),),
)
STATIC.add(r"~ doesn't untap during your untap step", lambda s: (st.StaysTapped(),))
STATIC.add(r"you may play (\w+) additional lands? on each of your turns", lambda s, n: (st.ExtraLands(number(n)),))
STATIC.add(r"each player may play an additional land on each of their turns", lambda s: (st.ExtraLands(),))
STATIC.add(r"lands you control are every basic land type in addition to their other types", lambda s: (st.LandTypes(),))
STATIC.add(
    r"each land is an? (\w+) in addition to its other land types",
    lambda s, kind: (st.LandTypes(some(BASIC_LAND_TYPES.get(kind.title()))),),
)


@STATIC.rule(rf"~ enters (tapped )?with (\w+) {COUNTER} on (?:it|~)(?: for each (.+))?")
def _enters_with(scope: Scope, tapped: str, count: str, name: str, each: str) -> Abilities:
    amount = scale(EACH.read(scope, each), number(count)) if each else AMOUNT.read(scope, count)
    return (*([st.EntersTapped()] if tapped else []), st.EntersWith(amount, name))


@STATIC.rule(rf"~ enters with a number of {COUNTER} on it equal to (.+)")
def _enters_with_some(scope: Scope, name: str, count: str) -> Abilities:
    return _enters_with(replace(scope, x=AMOUNT.read(scope, count)), "", "x", name, "")


@STATIC.rule(r"~'s (power and toughness are each|power is|toughness is) equal to (.+?)( and its toughness is .+)?")
def _defined_size(scope: Scope, which: str, value: str, rest: str) -> Abilities:
    amount = AMOUNT.read(scope, value)
    if isinstance(amount, Scaled) and scope.face.power == scope.face.toughness == f"{amount.plus}+*":
        star = scale(amount.amount, amount.times)
        return (st.Boost(Ref.SELF, star, star),)
    power, toughness = (amount if half in which else 0 for half in ("power", "toughness"))
    if rest:
        # The "1" of a printed "1+*" is already counted.
        need(rest.endswith("equal to that number plus 1") and scope.face.toughness in ("1+*", "*+1"))
        toughness = amount
    need(power == 0 or scope.face.power == "*")
    need(toughness == 0 or rest or scope.face.toughness == "*")
    return (st.Boost(Ref.SELF, power, toughness),)


@STATIC.rule(r"(~|[^.]*spells?(?: you cast)?[^.]*?) costs? \{(\d+|x)\} (less|more) to cast(?: for each ([^.]+))?")
def _discount(scope: Scope, subject: str, size: str, direction: str, each: str) -> Abilities:
    amount: Amount = scale(EACH.read(scope, each), number(size)) if each else AMOUNT.read(scope, size)
    need(amount is not Stat.X)
    spells = None if subject == "~" else cards(scope, subject.replace(" you cast", "").removeprefix("each "), "spell")
    return (st.Discount(scale(amount, 1 if direction == "less" else -1), spells),)


@STATIC.rule(r"as an additional cost to cast ~, ([^.]+)")
def _additional_cost(scope: Scope, price: str) -> Abilities:
    return tuple(map(st.AdditionalCost, read_alternatives(scope, price)))


STATIC.add(
    r"you may ([^.]+) rather than pay ~'s mana cost",
    lambda s, price: (a.AlternativeCost("alternative cost", read_plain_cost(s, price)),),
)
STATIC.add(
    r"you may (?:cast (?:~|it) without paying its mana cost|reveal your hand rather than pay ~'s mana cost)",
    lambda s: (a.AlternativeCost("free", Cost(Mana(("0",)))),),
)


@STATIC.rule(r"([^.]+), where x is ([^.]+)")
def _where(scope: Scope, text: str, value: str) -> Abilities:
    own = scope if text.startswith("~ ") else replace(scope, it=None)
    return STATIC.read(replace(scope, x=AMOUNT.read(own, value)), text)


@STATIC.rule(rf"([^.]+?) {PREDICATE}")
def _boost(scope: Scope, subject: str, predicate: str) -> Abilities:
    need(scope.face.is_permanent)
    found: Abilities = ()
    for what in permanents(scope, subject):
        inner = scope if what is Ref.SELF else replace(scope, it=None, that=Ref.IT)
        power, toughness, keywords = bonus(inner, predicate)
        if not (what is Ref.SELF or what is Ref.HOST or isinstance(what, Each)):
            raise UnreadError
        if power != 0 or toughness != 0 or keywords:
            found += (st.Boost(what, power, toughness, keywords),)
    if not found:
        bonus(scope, predicate)
    return found or (fx.Idle("evasion or defence"),)


@STATIC.rule(r"(?:as long as|if) ([^.,]+), ([^.]+)")
def _while(scope: Scope, condition: str, text: str) -> Abilities:
    return gate(STATIC.read(scope, text), CONDITION.read(scope, condition))


@STATIC.rule(r"([^.]+?) (as long as|if|unless) ([^.]+)")
def _trailing_while(scope: Scope, text: str, word: str, condition: str) -> Abilities:
    test = CONDITION.read(scope if text.startswith("~ ") else replace(scope, it=None), condition)
    return gate(STATIC.read(scope, text), negate(test) if word == "unless" else test)


STATIC.add(r"during your turn, ([^.]+)", lambda s, text: gate(STATIC.read(s, text), AtLeast(Stat.YOUR_TURN)))
STATIC.add(r"([^.]+) during your turn", lambda s, text: gate(STATIC.read(s, text), AtLeast(Stat.YOUR_TURN)))
ABILITY.add(r"(.+)", STATIC.read)


@ABILITY.rule(r"([^.:]+)\. (.+)")
def _several(scope: Scope, first: str, rest: str) -> Abilities:
    need(not re.match(r"(it|if|as long as|otherwise)\b", rest))
    return STATIC.read(scope, first) + ABILITY.read(scope, rest)
