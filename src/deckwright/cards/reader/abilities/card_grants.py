"""Keywords that a permanent gives to our spells, and to cards in our hand or graveyard."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.card import Face
from deckwright.cards.mana import Mana
from deckwright.cards.reader.abilities.casting import cascade
from deckwright.cards.reader.abilities.gates import gate
from deckwright.cards.reader.abilities.keywords import bounded, mentions, split_keywords
from deckwright.cards.reader.abilities.prices import nth_spell
from deckwright.cards.reader.grammar import (
    EACH,
    KEYWORD,
    STATIC,
    Abilities,
    Scope,
    Source,
    UnreadError,
    need,
)
from deckwright.cards.reader.phrases.nouns import cards, narrowed, scale
from deckwright.cards.terms import (
    Amount,
    Cost,
    Each,
    Event,
    Filter,
    Keyword,
    Ref,
)

_DEAREST = 16  # the highest printed mana value
_OWN_COST = r"(\. (?:the|its) [\w-]+ cost is equal to (?:its|that card's|the card's) mana cost(?: plus ([^.]+))?)?"


def _keyword(scope: Scope, text: str) -> Abilities:
    """As a card with no facts of its own would have it."""
    blank = Source(Face("", "Creature", Mana()), scope.source.quotes)
    return KEYWORD.read(Scope(blank, it=Ref.SELF), text)


def _ways(scope: Scope, keyword: str, own_cost: str, more: str) -> list[a.AlternativeCost]:
    """The keyword as ways to cast a card."""
    if own_cost and keyword == "emerge":
        picks = {n: t.Pick(t.Spend.SACRIFICE, bounded(t.Measure.MV, n, Filter.of("creature"))) for n in range(11)}
        return [a.AlternativeCost(keyword, Cost(pick=p), plus_mana_cost=True, discount=n) for n, p in picks.items()]
    if own_cost:
        keyword += f"—{{0}}, exile {more.removeprefix('exile ')}" if more else " {0}"
    match _keyword(scope, keyword):
        case (a.AlternativeCost(condition=None) as way,):
            return [replace(way, plus_mana_cost=bool(own_cost) or way.cost.mana == Mana(), discount=_off(scope, way))]
        case (st.OptionalCost(name, cost, repeated=False), a.Triggered(event)) if not own_cost:
            way = a.AlternativeCost(name, cost, plus_mana_cost=True)
            if event is Event.CAST:
                return [replace(way, when_cast=(fx.CopySpell(),))]
            need(name == "offspring")
            return [replace(way, then=(a.WhenYouDo((a.CreateCopy(Ref.SELF, change=a.Change(power=1, toughness=1)),)),))]
    raise UnreadError


_CHEAPER_WAY = r"(\w+) costs you pay cost \{(\d)\} less(?: for each ([^.]+))?"


def _off(scope: Scope, way: a.AlternativeCost) -> Amount:
    """What another paragraph takes off that way of casting."""
    found = mentions(scope.face, f"(?i){_CHEAPER_WAY}")
    if not found or found[1].lower() != way.name:
        return 0
    return scale(EACH.read(scope, found[3].lower()), int(found[2])) if found[3] else int(found[2])


@STATIC.rule(_CHEAPER_WAY)
def _cheaper_way(scope: Scope, name: str, size: str, each: str) -> Abilities:
    need(mentions(scope.face, rf" has {name}\."))
    return (a.Ignored("a discount for cards that have the keyword themselves"),)


@STATIC.rule(rf"([^.]*spells?[^.]*?) (?:ha(?:s|ve)|gains?) ([^.]+?)(?: as you cast (?:it|them))?{_OWN_COST}")
def _spells_have(scope: Scope, subject: str, keyword: str, own_cost: str, more: str) -> Abilities:
    need(" you cast" in subject and scope.face.is_permanent)
    if quote := re.fullmatch(r'"(\d+)"', keyword):
        words = split_keywords(scope.source.quotes[int(quote[1])])
        return sum((_spells_have(scope, subject, word, "", "") for word in words), ())
    spells, when = nth_spell(scope, subject, cast=1)
    if keyword == "cascade":
        return (a.Triggered(Event.CAST, cascade(t.Scaled(t.ManaValue(Ref.THAT), plus=-1)), spells, when=when),)
    if keyword in ("storm", "gravestorm", "demonstrate"):
        [trigger] = _keyword(scope, keyword)
        return (replace(trigger, subject=spells, when=when),) if isinstance(trigger, a.Triggered) else ()
    spells, test = nth_spell(scope, subject)
    found: Abilities
    match () if own_cost else _keyword(scope, keyword):
        case (st.Helped() | st.Discount() as ability,):
            found = (replace(ability, spells=spells),)
        case (st.Has(Keyword.FLASH),):
            found = (st.MayPlay(spells, flash=True),)
        case _:
            need(" from " not in subject.replace(" from your hand", ""))
            spells, test = nth_spell(scope, subject.replace(" from your hand", ""))
            found = tuple(a.SpellsHave(narrowed(spells, "-land"), way) for way in _ways(scope, keyword, own_cost, more))
    return gate(found, test) if test else found


STATIC.add(
    r"~ has (cascade|storm|convoke|delve|improvise|affinity for [^.]+?)", lambda s, keyword: KEYWORD.read(s, keyword)
)


@STATIC.rule(
    r"(?:each )?([^.]*cards?) in (?:your|each player's) (hand|graveyard)( that's [^.]+?| with [^.]+?)? ha(?:s|ve) "
    rf"([^.]+?)(, where x is its mana value)?{_OWN_COST}"
)
def _cards_have(scope: Scope, kind: str, zone: str, which: str, keyword: str, by_value: str, *price: str) -> Abilities:
    need(scope.face.is_permanent or not scope.face.name)
    group = cards(scope, kind + which)
    if not price[0]:
        match _keyword(scope, keyword.replace("{x}", f"{{{_DEAREST}}}") if by_value else keyword):
            case (a.Activated() as ability,) if ability.zone == zone:
                discount = t.Scaled(t.ManaValue(), -1, _DEAREST) if by_value else 0
                return (a.Grants(Each(group), (replace(ability, discount=discount),)),)
    ways = _ways(scope, keyword, *price)
    need(all(way.zone == zone for way in ways))
    return tuple(a.SpellsHave(narrowed(group, "-land"), way) for way in ways)
