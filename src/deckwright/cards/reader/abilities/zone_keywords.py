"""Keywords that are used from the hand or the graveyard."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.mana import Mana
from deckwright.cards.reader.abilities.keywords import ITSELF, PRICE, color_words
from deckwright.cards.reader.grammar import (
    KEYWORD,
    Abilities,
    Scope,
    need,
)
from deckwright.cards.reader.phrases.costs import MANA, read_cost, read_plain_cost
from deckwright.cards.reader.phrases.nouns import cards
from deckwright.cards.terms import AtLeast, Cost, Event, Filter, Keyword, Pick, Ref, Stat, Zone


def _from_zone(scope: Scope, price: str, zone: Zone, *effects: a.Effect) -> Abilities:
    """From the graveyard, the card is exiled as the cost; from the hand, discarded."""
    if zone is Zone.HAND:
        return (a.Activated(read_cost(scope, f"{price}, discard ~"), effects, Zone.HAND, cycling=True),)
    return (a.Activated(read_cost(scope, f"{price}, exile ~"), effects, Zone.GRAVEYARD, sorcery=True),)


def _mummy(scope: Scope, price: str, color: str, size: int | None) -> Abilities:
    others = tuple(word for word in color_words(scope.face.colors) if word != color)
    change = a.Change((color, "Zombie"), others, size, size)
    return _from_zone(scope, price, Zone.GRAVEYARD, a.CreateCopy(Ref.SELF, change=change))


KEYWORD.add(rf"cycling{PRICE}", lambda s, price: _from_zone(s, price, Zone.HAND, fx.Draw()))
KEYWORD.add(
    rf"([\w ]+?)cycling ({MANA})",
    lambda s, kind, mana: _from_zone(s, mana, Zone.HAND, fx.Search(cards(s, f"{kind} card"))),
)
KEYWORD.add(rf"embalm{PRICE}", lambda s, price: _mummy(s, price, "white", None))
KEYWORD.add(rf"eternalize{PRICE}", lambda s, price: _mummy(s, price, "black", 4))


@KEYWORD.rule(rf"encore{PRICE}")
def _encore(scope: Scope, price: str) -> Abilities:
    copies = a.CreateCopy(
        Ref.SELF, Stat.OPPONENTS, a.Change(abilities=(st.Has(Keyword.HASTE), st.Has(Keyword.MUST_ATTACK)))
    )
    return _from_zone(scope, price, Zone.GRAVEYARD, copies, fx.LeaveAtEnd(Ref.IT, Zone.GRAVEYARD))


@KEYWORD.rule(rf"scavenge{PRICE}")
def _scavenge(scope: Scope, price: str) -> Abilities:
    power = scope.face.power or ""
    counters = fx.AddCounters(int(power) if power.isdecimal() else t.Power(), t.Target(Filter.of("creature")))
    need("*" not in power)  # only a permanent's is worked out
    return _from_zone(scope, price, Zone.GRAVEYARD, counters)


@KEYWORD.rule(rf"unearth{PRICE}")
def _unearth(scope: Scope, price: str) -> Abilities:
    fleeting = a.Change(abilities=(st.Has(Keyword.HASTE), st.GoesInstead(ITSELF, leaving=True)))
    effects = (
        fx.Put(ITSELF, Zone.GRAVEYARD, Zone.BATTLEFIELD),
        a.AsEnters((a.Become(Ref.IT, fleeting, forever=True),)),
        fx.LeaveAtEnd(Ref.IT, Zone.EXILE),
    )
    return (a.Activated(read_plain_cost(scope, price), effects, Zone.GRAVEYARD, sorcery=True),)


@KEYWORD.rule(rf"ninjutsu ({MANA})")
def _ninjutsu(scope: Scope, mana: str) -> Abilities:
    cost = Cost(Mana.parse(mana), pick=Pick(t.Spend.RETURN_TO_HAND, Filter.of("unblocked", "creature")))
    return (a.Activated(cost, (fx.Put(ITSELF, Zone.HAND, Zone.BATTLEFIELD, tapped=True, attacking=True),), Zone.HAND),)


def _same_value(scope: Scope, *words: str) -> Filter:
    value = scope.face.mana_cost.value if scope.face.mana_cost else 0
    return Filter((*Filter.of(*words).clauses, (t.Compare(t.Measure.MV, "=", value),)))


@KEYWORD.rule(rf"transmute ({MANA})")
def _transmute(scope: Scope, mana: str) -> Abilities:
    cost = Cost(Mana.parse(mana), self_to=Zone.GRAVEYARD)
    return (a.Activated(cost, (fx.Search(_same_value(scope)),), Zone.HAND, sorcery=True),)


@KEYWORD.rule(rf"transfigure ({MANA})")
def _transfigure(scope: Scope, mana: str) -> Abilities:
    cost = Cost(Mana.parse(mana), self_to=Zone.GRAVEYARD)
    return (a.Activated(cost, (fx.Search(_same_value(scope, "creature"), Zone.BATTLEFIELD),), sorcery=True),)


@KEYWORD.rule(r"dredge (\d+)")
def _dredge(scope: Scope, count: str) -> Abilities:
    effects = (fx.Mill(int(count)), fx.Put(ITSELF, Zone.GRAVEYARD, Zone.HAND))
    return (a.InsteadOfDraw(effects, AtLeast(Stat.LIBRARY_SIZE, int(count)), Zone.GRAVEYARD, optional=True),)


@KEYWORD.rule(rf"recover{PRICE}")
def _recover(scope: Scope, price: str) -> Abilities:
    back, lost = (fx.Put(ITSELF, Zone.GRAVEYARD, zone) for zone in (Zone.HAND, Zone.EXILE))
    offer = a.MayPay(read_plain_cost(scope, price), (back,), (lost,))
    return (a.Triggered(Event.DIES, (offer,), Filter.of("creature", "-self"), zone=Zone.GRAVEYARD),)
