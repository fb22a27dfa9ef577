"""Keyword abilities, each expanded into the general parts of the tree."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.mana import Mana
from deckwright.cards.reader.costs import MANA, add_mana, read_plain_cost
from deckwright.cards.reader.grammar import ABILITY, EACH, KEYWORD, Abilities, Effects, Scope, need, some
from deckwright.cards.reader.nouns import noun, ours
from deckwright.cards.terms import (
    AtLeast,
    AtMost,
    Compare,
    Cost,
    Counters,
    Event,
    Filter,
    Keyword,
    Measure,
    Pick,
    Ref,
    Spend,
    Stat,
    Zone,
)

_COST = r"(?: (?=\{)|—)(.+)"  # mana follows a space, and any other cost a dash
_HASTE = fx.Pump(Ref.SELF, keywords=(Keyword.HASTE,))
# Keywords that are short for an ability which the grammar can read; {0} is the number or cost that follows.
_SHORTHAND = {
    r"prowess": "whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn",
    r"exalted": "whenever a creature attacks alone, it gets +1/+1 until end of turn",
    r"battle cry": "whenever ~ attacks, other attacking creatures get +1/+0 until end of turn",
    r"extort": "whenever you cast a spell, you may pay {{w/b}}. if you do, each opponent loses 1 life and "
    "you gain life equal to the life lost this way",
    r"living weapon": "when ~ enters, create a 0/0 black phyrexian germ creature token, then attach ~ to it",
    r"for mirrodin!": "when ~ enters, create a 2/2 red rebel creature token, then attach ~ to it",
    r"afterlife (\d+)": "when ~ dies, create {0} 1/1 white and black spirit creature tokens with flying",
    r"fabricate (\d+)": "when ~ enters, choose one —\n• put {0} +1/+1 counters on ~\n"
    "• create {0} 1/1 servo artifact creature tokens",
    rf"outlast ({MANA})": "{0}, {{t}}: put a +1/+1 counter on ~. activate only as a sorcery",
    rf"cycling{_COST}": "{0}, discard ~: draw a card",
    rf"([\w ]+?)cycling ({MANA})": "{1}, discard ~: search your library for a {0} card, put it into your hand, "
    "then shuffle",
    r"soulshift (\d+)": "when ~ dies, you may return target spirit card with mana value {0} or less from your "
    "graveyard to your hand",
    r"riot": "when ~ enters, choose one —\n• put a +1/+1 counter on ~\n• ~ gains haste until end of turn",
    r"unleash": "when ~ enters, you may put a +1/+1 counter on ~",
    rf"reinforce (\d+)—({MANA})": "{1}, discard ~: put {0} +1/+1 counters on target creature",
    rf"equip{_COST}": "{0}: attach ~ to target creature. activate only as a sorcery",
    rf"equip ([a-z ]+?)(?: creature)? ({MANA})": "{1}: attach ~ to target {0} creature. activate only as a sorcery",
}
for _pattern, _meaning in _SHORTHAND.items():
    KEYWORD.add(_pattern, lambda s, *parts, meaning=_meaning: ABILITY.read(s, meaning.format(*parts)))

KEYWORD.add(f"({'|'.join(Keyword).replace('_', ' ')})", lambda s, word: (st.Has(Keyword(word.replace(" ", "_"))),))
KEYWORD.add(rf"suspend (\d+)—({MANA})", lambda s, turns, mana: (st.Suspend(int(turns), Mana.parse(mana)),))
KEYWORD.add(r"affinity for (.+)", lambda s, what: (st.Discount(EACH.read(s, what)),))
KEYWORD.add(
    r"partner(?:—[\w &]+)?|friends forever|choose a background|doctor's companion",
    lambda s: (fx.Idle("a deck-building rule"),),
)


@KEYWORD.rule(r"devoid")
def _devoid(scope: Scope) -> Abilities:
    need(not scope.face.colors)
    return ()


@KEYWORD.rule(r"enchant (.+)")
def _enchant(scope: Scope, what: str) -> Abilities:
    if noun(scope, what).theirs:
        return (fx.Idle("enchants only the opponent's permanents"),)
    return (st.Enchant(ours(scope, what)),)


def _cast_for(scope: Scope, name: str, price: str, *then: a.Effect) -> a.AlternativeCost:
    return a.AlternativeCost(name, read_plain_cost(scope, price), then=then)


KEYWORD.add(rf"flashback{_COST}", lambda s, price: (replace(_cast_for(s, "flashback", price), zone=Zone.GRAVEYARD),))
KEYWORD.add(
    rf"dash{_COST}", lambda s, price: (_cast_for(s, "dash", price, _HASTE, fx.LeaveAtEnd(Ref.SELF, Zone.HAND)),)
)
KEYWORD.add(rf"evoke{_COST}", lambda s, price: (_cast_for(s, "evoke", price, fx.Move(Ref.SELF, Zone.GRAVEYARD)),))
KEYWORD.add(rf"warp{_COST}", lambda s, price: (_cast_for(s, "warp", price, fx.LeaveAtEnd(Ref.SELF, Zone.EXILE)),))
KEYWORD.add(
    rf"spectacle{_COST}",
    lambda s, price: (replace(_cast_for(s, "spectacle", price), condition=AtLeast(Stat.OPPONENT_LIFE_LOST)),),
)
KEYWORD.add(
    rf"surge{_COST}", lambda s, price: (replace(_cast_for(s, "surge", price), condition=AtLeast(Stat.SPELLS_CAST)),)
)
KEYWORD.add(
    r"jump-start",
    lambda s: (a.AlternativeCost("jump-start", Cost(s.face.mana_cost, pick=Pick(Spend.DISCARD)), zone=Zone.GRAVEYARD),),
)


@KEYWORD.rule(rf"escape—({MANA}), exile (\w+) other cards from your graveyard")
def _escape(scope: Scope, mana: str, count: str) -> Abilities:
    cost = read_plain_cost(scope, f"{mana}, exile {count} cards from your graveyard")
    escape = a.AlternativeCost("escape", cost, zone=Zone.GRAVEYARD)
    return (escape,) if scope.face.is_permanent else (escape, a.Ignored("escaping more than once"))


@KEYWORD.rule(r"renown (\d+)")
def _renown(scope: Scope, count: str) -> Abilities:
    effects = (fx.AddCounters(name="renown"), fx.AddCounters(int(count)))
    return (a.Triggered(Event.HITS, effects, condition=AtMost(Counters("renown"))),)


@KEYWORD.rule(rf"kicker{_COST}")
def _kicker(scope: Scope, price: str) -> Abilities:
    """The whole price of the kicked spell; `faces` adds what it buys."""
    extra = read_plain_cost(scope, price)
    return (a.AlternativeCost("kicker", replace(extra, mana=add_mana(some(scope.face.mana_cost), extra.mana))),)


@KEYWORD.rule(rf"transmute ({MANA})")
def _transmute(scope: Scope, mana: str) -> Abilities:
    same = Compare(Measure.MV, "=", scope.face.mana_cost.value if scope.face.mana_cost else 0)
    cost = Cost(Mana.parse(mana), self_to=Zone.GRAVEYARD)
    return (a.Activated(cost, (fx.Search(Filter(((same,),))),), Zone.HAND, sorcery=True),)


@KEYWORD.rule(rf"echo{_COST}")
def _echo(scope: Scope, price: str) -> Abilities:
    """A counter remembers that the first upkeep has passed."""
    debt = a.MayPay(read_plain_cost(scope, price), otherwise=(fx.Move(Ref.SELF, Zone.GRAVEYARD),))
    return (a.Triggered(Event.UPKEEP, (fx.AddCounters(name="echo"), debt), condition=AtMost(Counters("echo"))),)


@KEYWORD.rule(r"mobilize (\d)")
def _mobilize(scope: Scope, count: str) -> Abilities:
    warrior = a.Token("Warrior", "Creature — Warrior", 1, 1, "R")
    one: Effects = (a.Create(warrior, tapped=True, attacking=True), fx.LeaveAtEnd(Ref.IT, Zone.GRAVEYARD))
    return (a.Triggered(Event.ATTACKS, one * int(count)),)


def split_keywords(text: str) -> list[str]:
    """ "Flying, haste" is two abilities, but the cost after a dash may hold commas."""
    if re.search(r'[.:"~\n]', text) or not re.match(r"(?!when|at |as |if |during |enchant )", text):
        return [text]
    head, dash, cost = text.partition("—")
    *others, last = re.split(r"[,;] (?:and )?", head)
    return [*others, last + dash + cost]


@ABILITY.rule(r"(?s)(.+)")
def _keywords(scope: Scope, text: str) -> Abilities:
    return tuple(ability for word in split_keywords(text) for ability in KEYWORD.read(scope, word))
