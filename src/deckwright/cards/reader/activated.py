"""Activated abilities: a cost, a colon, effects, and limits on when."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.conditions import both, negate
from deckwright.cards.reader.costs import read_cost
from deckwright.cards.reader.grammar import ABILITY, CONDITION, Abilities, Scope, need
from deckwright.cards.reader.idle import missing_target
from deckwright.cards.reader.sentences import read_effects
from deckwright.cards.terms import CARD_TYPES, AtLeast, Counters, Filter, Is, Named, Ref, Stat, Zone
from deckwright.cards.tree import rewrite


USED = Counters("used")  # marks a permanent whose once-only ability is spent


def _limit(scope: Scope, ability: a.Activated, text: str) -> a.Activated:
    if text == "as a sorcery":
        return replace(ability, sorcery=True)
    if text == "once each turn":
        return replace(ability, once=True)
    if text == "during your turn":
        return replace(ability, condition=both(ability.condition, AtLeast(Stat.YOUR_TURN)))
    need(text.startswith("if "))
    return replace(ability, condition=both(ability.condition, CONDITION.read(scope, text[3:])))


def _plain_mana(ability: a.Activated) -> Abilities:
    """ "Add this, or that instead if" is two abilities, so that each starts with its mana."""
    match ability.effects:
        case (a.If(test, (fx.AddMana(),) as then, (fx.AddMana(),) as otherwise),) if not ability.once:
            branches = ((negate(test), otherwise), (test, then))
            return tuple(replace(ability, effects=e, condition=both(ability.condition, c)) for c, e in branches)
    return (ability,)


@ABILITY.rule(r"(?s)([^:.]+): (.+?)(?:\. activate only ([^.]+))?")
def _activated(scope: Scope, price: str, text: str, limits: str) -> Abilities:
    if missing_target(scope, text):
        return (fx.Idle("an ability with no target"),)
    cost = read_cost(scope, price)
    ability = a.Activated(cost, ())
    if re.search(r"discard ~|~ from your hand", price):
        ability = replace(ability, zone=Zone.HAND)
    elif "~ from your graveyard" in price:
        ability = replace(ability, zone=Zone.GRAVEYARD)
    elif text.startswith("return ~ from your graveyard") and not cost.self_to and "graveyard" not in price:
        ability = replace(ability, zone=Zone.GRAVEYARD)
        text = text.replace("~", "a card named ~", 1)
    elif text == "put ~ from your hand onto the battlefield":
        ability = replace(ability, zone=Zone.HAND)
        text = text.replace("~", "a card named ~", 1)
    need(ability.zone is not Zone.BATTLEFIELD or scope.face.is_permanent)
    has_x = cost.mana is not None and "X" in cost.mana.symbols
    inner = Scope(scope.source, it=Ref.SELF, gone=cost.self_to is not None, x=Stat.X if has_x else None)
    for limit in filter(None, re.split(r",? and only |, only ", limits)):
        ability = _limit(inner, ability, limit)
    effects = read_effects(inner, text)
    if cost.self_to is Zone.GRAVEYARD and "target" in text:
        effects = rewrite(effects, lambda node: _not_itself(scope, node))
    return _plain_mana(replace(ability, effects=effects))


def _not_itself(scope: Scope, node: object) -> object:
    """Targets are chosen before the card goes to the graveyard as a cost, so it cannot bring itself back."""
    if not isinstance(node, fx.Put) or node.source is not Zone.GRAVEYARD:
        return node
    needed = [{t.word for t in clause if isinstance(t, Is) and not t.negated} for clause in node.filter.clauses]
    if any(words and words <= set(CARD_TYPES) and not words & scope.face.types for words in needed):
        return node
    return replace(node, filter=Filter((*node.filter.clauses, (Named(scope.face.name, negated=True),))))
