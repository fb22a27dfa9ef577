"""How permanents enter: tapped, with counters, with a choice, as a copy, or from the opening hand."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.reader.abilities.keywords import ITSELF
from deckwright.cards.reader.effects.sentences import read_effects
from deckwright.cards.reader.effects.shapes import CHANGE
from deckwright.cards.reader.grammar import ABILITY, AMOUNT, CONDITION, EACH, STATIC, Abilities, Scope, some
from deckwright.cards.reader.phrases.amounts import COUNTER, scale
from deckwright.cards.reader.phrases.conditions import negate
from deckwright.cards.reader.phrases.nouns import cards, noun, number, ours, subtypes, without_other
from deckwright.cards.terms import AtLeast, Event, Filter, Keyword, Ref, Zone
from deckwright.cards.tree import rewrite

_COLOR = "|".join(t.COLOR_WORDS)
_KEYWORD = "|".join(Keyword).replace("_", " ")
_HOW_MANY = r"(?:an additional |(\w+|twice x|x plus \w+) (?:additional )?)"


def _tapped_unless(condition: t.Condition) -> Abilities:
    # The permanent is not in play yet, so all that are counted are "other".
    return (st.EntersTapped(rewrite(condition, lambda n: without_other(n) if isinstance(n, Filter) else n)),)


STATIC.add(r"~ enters tapped", lambda s: (st.EntersTapped(),))
STATIC.add(r"~ enters tapped unless (.+)", lambda s, test: _tapped_unless(CONDITION.read(s, test)))
STATIC.add(r"~ enters tapped if (.+)", lambda s, test: _tapped_unless(negate(CONDITION.read(s, test))))
STATIC.add(r"if (.+), (?:~|it) enters tapped", lambda s, test: _tapped_unless(negate(CONDITION.read(s, test))))
STATIC.add(
    r"as ~ enters, you may pay (\d+) life\. if you don't, (?:it|~) enters tapped",
    lambda s, life: (st.EntersTapped(life=int(life)),),
)
STATIC.add(
    r"(as ~ enters, choose [^.]+)\. then (you may pay .+)",
    lambda s, choice, rest: STATIC.read(s, choice) + STATIC.read(s, f"as ~ enters, {rest}"),
)
STATIC.add(
    r"~ enters tapped\. as it (enters, .+)", lambda s, rest: (st.EntersTapped(), *STATIC.read(s, f"as ~ {rest}"))
)


@STATIC.rule(
    r"as ~ enters, you may reveal an? (.+) from your hand\. "
    r"(?:if you don't, (?:it|~) enters tapped|~ enters tapped unless you revealed an? \1 this way or (.+))"
)
def _reveal_land(scope: Scope, what: str, otherwise: str) -> Abilities:
    held = AtLeast(t.Count(cards(scope, what), Zone.HAND))
    return _tapped_unless(t.AnyOf((held, CONDITION.read(scope, otherwise))) if otherwise else held)


# Counters.


def _amount(scope: Scope, count: str, each: str) -> t.Amount:
    count = count or "one"
    return scale(EACH.read(scope, each), number(count)) if each else AMOUNT.read(scope, count)


@STATIC.rule(rf"~ enters (tapped )?with {_HOW_MANY}{COUNTER} on (?:it|~)(?: for each ([^.]+))?")
def _enters_with(scope: Scope, tapped: str, count: str, name: str, each: str) -> Abilities:
    return (*([st.EntersTapped()] if tapped else []), st.EntersWith(_amount(scope, count, each), name))


@STATIC.rule(rf"~ enters with a number of {COUNTER} on (?:it|~) equal to ([^.]+)")
def _enters_with_some(scope: Scope, name: str, count: str) -> Abilities:
    return (st.EntersWith(AMOUNT.read(scope, count), name),)


@STATIC.rule(rf"~ enters with an? ({_KEYWORD}) counter on (?:it|~)")
def _enters_with_keyword(scope: Scope, name: str) -> Abilities:
    keywords = (Keyword(name.replace(" ", "_")),)
    return st.EntersWith(1, name), st.Boost(Ref.SELF, keywords=keywords, condition=AtLeast(t.Counters(name)))


STATIC.add(
    r"(~ enters with [^.]+?) and ((?:an?|two) \S+ counters? on it[^.]*)",
    lambda s, first, second: (
        STATIC.read(s, first if " on it" in first else f"{first} on it") + STATIC.read(s, f"~ enters with {second}")
    ),
)
STATIC.add(
    r"(if ~ was kicked[^.,]*), (?:it|~) (enters with [^.]+ on it) and with ([^.]+)",
    lambda s, test, first, has: STATIC.read(s, f"{test}, ~ {first}") + STATIC.read(s, f"{test}, ~ has {has}"),
)
STATIC.add(
    rf"~ escapes with (\w+) {COUNTER} on it",
    lambda s, count, name: (st.EntersWith(scale(t.Paid("escape"), number(count)), name),),
)


@STATIC.rule(r"([^.]+?) enter (tapped|untapped)")
def _others_enter(scope: Scope, subject: str, how: str) -> Abilities:
    return (st.OthersEnter(without_other(ours(scope, subject)), untapped=how == "untapped", tapped=how == "tapped"),)


@STATIC.rule(
    rf"(?:each ([^.]+?) enters|([^.~]+?) enter) with {_HOW_MANY}\+1/\+1 counters? on (?:it|them)(?: for each (.+))?"
)
def _others_enter_with(scope: Scope, one: str, many: str, count: str, each: str) -> Abilities:
    plus = _amount(replace(scope, it=None), count, each)
    return (st.OthersEnter(without_other(ours(scope, one or many)), plus=plus),)


STATIC.add(
    r"(each [^.]+ enters with) a number of additional (\+1/\+1 counters on it) equal to ([^.]+)",
    lambda s, head, what, n: STATIC.read(
        replace(s, x=AMOUNT.read(replace(s, it=None), n)), f"{head} x additional {what}"
    ),
)

# Choices.

STATIC.add(r"as ~ enters, choose a creature type", lambda s: (st.ChooseAsEnters("creature_type"),))
STATIC.add(r"as ~ enters, choose a basic land type", lambda s: (st.ChooseAsEnters("land_type"),))
STATIC.add(
    rf"as ~ enters, choose a color(?: other than ({_COLOR}))?",
    lambda s, but: (st.ChooseAsEnters("color", t.COLOR_WORDS.get(but, "")),),
)
STATIC.add(
    r"~ is the chosen (?:creature )?(?:type|color)(?: in addition to its other \w+)?",
    lambda s: (st.IsAlso(("chosen",)),),
)
STATIC.add(r"~ is every nonbasic land type", lambda s: (st.IsAlso(("every nonbasic land type",)),))
STATIC.add(r"~ is every creature type", lambda s: (st.IsAlso(("every creature type",)),))
STATIC.add(r"~ is all colors", lambda s: (st.IsAlso(tuple(t.COLOR_WORDS)),))
STATIC.add(
    r"~ is also an? ([\w, ]+)",
    lambda s, kinds: (st.IsAlso(tuple(some(subtypes().get(kind)) for kind in re.split(r",? and |, ", kinds))),),
)


@ABILITY.rule(r"(?s)as ~ enters, choose \w+ or \w+\.\n• (.+)\n• (.+)")
def _siege(scope: Scope, *options: str) -> Abilities:
    changes = (a.Change(abilities=ABILITY.read(scope, option.removesuffix("."))) for option in options)
    modes = tuple(a.Mode((a.Become(Ref.SELF, change, forever=True),)) for change in changes)
    return (a.AsEnters((a.ChooseOne(modes),)),)


CHANGE.add(r"(enters with [^.]+)", lambda s, text: a.Change(abilities=STATIC.read(s, f"~ {text}")))


@STATIC.rule(r"you may have ~ enter (tapped )?as a copy of (?:any|an?|(?=another)) ?([^.]+?)(?:, except ([^.]+))?")
def _enters_as_copy(scope: Scope, tapped: str, what: str, exceptions: str) -> Abilities:
    buried = re.fullmatch(r"(.+) in (?:a|your) graveyard", what)
    if not buried and noun(scope, what).theirs:
        return (fx.Idle("copies only the opponent's permanents"),)
    group = cards(scope, buried[1]) if buried else without_other(ours(scope, what))
    change = CHANGE.read(replace(scope, it=None), exceptions) if exceptions else None
    return (a.EntersAsCopy(group, Zone.GRAVEYARD if buried else Zone.BATTLEFIELD, change, bool(tapped)),)


# Before the game.


@ABILITY.rule(
    r"if ~ is in your opening hand(?: and ([^.,]+))?, you may begin the game with (?:it|~) on the battlefield"
    rf"(?: with an? {COUNTER} on it)?(?:\. if you do, ([^.]+))?"
)
def _begins_in_play(scope: Scope, test: str, counter: str, price: str) -> Abilities:
    effects: tuple[a.Effect, ...] = (fx.Put(ITSELF, Zone.HAND, Zone.BATTLEFIELD),)
    effects += (fx.AddCounters(name=counter),) if counter else ()
    effects += read_effects(Scope(scope.source), price) if price else ()
    return (a.Triggered(Event.OPENING_HAND, (a.May(effects),), when=CONDITION.read(scope, test) if test else None),)


@ABILITY.rule(
    r"you may reveal ~ from your opening hand\. if you do, at the beginning of "
    r"(?:your first|the first) (upkeep|main phase)(?: of the game)?, (.+)"
)
def _revealed_at_the_start(scope: Scope, step: str, text: str) -> Abilities:
    effects = read_effects(Scope(scope.source), text)
    later = a.NextUpkeep(effects) if step == "upkeep" else a.Emblem((a.Triggered(Event.MAIN, effects),), single=True)
    return (a.Triggered(Event.OPENING_HAND, (a.May((later,)),)),)
