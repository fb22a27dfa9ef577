"""What an ability may not pick: the subject that "other" sets apart, and a card that was part of its own cost."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.card import Face
from deckwright.cards.reader.grammar import Abilities, Effects, need
from deckwright.cards.reader.phrases.conditions import both
from deckwright.cards.reader.phrases.nouns import narrowed
from deckwright.cards.reader.phrases.pronouns import IT, OWN_SCOPE, rebinds
from deckwright.cards.terms import (
    CARD_TYPES,
    AtLeast,
    Condition,
    Cost,
    Count,
    Event,
    Filter,
    Is,
    Named,
    Ref,
    Spend,
    Stat,
    Target,
    Zone,
)
from deckwright.cards.tree import rewrite, walk

_NOT_IT = (Is("it", negated=True),)


def _kinds(group: Filter) -> set[str]:
    words = (part.word for part in walk(group) if isinstance(part, Is) and not part.negated)
    return {word for word in words if word in CARD_TYPES or word[0].isupper()}


def other_than_subject(face: Face, trigger: a.Triggered, text: str, *, gone: bool) -> a.Triggered:
    """In "whenever a Mountain enters, if you control five other Mountains", the others are not the one that entered.

    The tree's own "other" leaves out the card with the ability. That is meant only if the text has just named it, or
    if it is of the kind counted and the subject is not.
    """
    if trigger.subject is Ref.SELF or re.search(r"other than ~|~ (and|deals)[^.,]* (an)?other", text):
        return trigger
    word = (Is("self", negated=True),) if gone else (Is("other"),)
    subject = _kinds(trigger.subject) if isinstance(trigger.subject, Filter) else {"creature"}
    meant = {
        part
        for part in walk((trigger.condition, trigger.effects), stop=OWN_SCOPE)
        if isinstance(part, Filter) and word in part.clauses
        if (kinds := _kinds(part)) & subject or not kinds or not kinds & (face.types | face.subtypes)
    }
    if not meant:
        return trigger
    # The subject is IT only until something else is chosen.
    uses = [index for index, effect in enumerate(trigger.effects) if not meant.isdisjoint(walk(effect))]
    need(not trigger.batch and not (uses and rebinds(trigger.effects[: uses[-1]])))
    need(meant.isdisjoint(walk(trigger.condition)) or not any(isinstance(p, Target) for p in walk(trigger.effects)))

    def apart(node: object) -> object:
        if isinstance(node, Filter) and node in meant:
            return Filter(tuple(_NOT_IT if clause == word else clause for clause in node.clauses))
        return node

    return replace(trigger, condition=rewrite(trigger.condition, apart), effects=rewrite(trigger.effects, apart))


def paid_with_copies(ability: a.Activated) -> a.Activated:
    """ "Exile two other cards from your graveyard" may take copies of the card, as long as one is left."""
    pick, not_itself = ability.cost.pick, (Is("self", negated=True),)
    if ability.zone is not Zone.GRAVEYARD or ability.cost.self_to or not pick or not_itself not in pick.filter.clauses:
        return ability
    need(pick.how is Spend.EXILE_FROM_GRAVEYARD and pick.total is None)
    wide = Filter(tuple(clause for clause in pick.filter.clauses if clause != not_itself))
    there = Count(Filter(((wide, Is("self")),)) if wide.clauses else wide, Zone.GRAVEYARD)
    cost = replace(ability.cost, pick=replace(pick, filter=wide))
    return replace(ability, cost=cost, condition=both(ability.condition, AtLeast(there, pick.count + 1)))


def _buries(cost: Cost) -> bool:
    return cost.pick is not None and cost.pick.how in (Spend.SACRIFICE, Spend.DISCARD)


def _not_the_payment(effects: Effects) -> tuple[Effects, Condition | None]:
    """The effects, and the need for a target, which is no longer asked for once it stands under an `If`."""
    for index, put in enumerate(effects):
        if isinstance(put, fx.Put) and put.source is Zone.GRAVEYARD and (Is("self"),) not in put.filter.clauses:
            # Copies of a card are alike, so the payment is ruled out only if it is the only one there.
            other = replace(put, filter=narrowed(put.filter, "-it"))
            choice = a.If(AtLeast(Count(IT, Zone.GRAVEYARD), 2), (put,), (other,))
            there = AtLeast(Count(put.filter, Zone.GRAVEYARD), 1 if put.optional else put.count)
            return (*effects[:index], choice, *effects[index + 1 :]), there if put.targeted else None
        if rebinds(put):
            break
    return effects, None


def _another_copy(face: Face, ability: a.Activated | a.Triggered) -> a.Ability:
    """A card that has just gone to the graveyard may not pick itself there, but may pick a second copy."""
    itself = ((Is("self", negated=True),), (Named(face.name, negated=True),))
    effects = ability.effects
    offer = effects[0] if isinstance(effects[0], a.May) else None
    put, *rest = offer.effects if offer else effects
    if not isinstance(put, fx.Put) or put.source is not Zone.GRAVEYARD or put.count != 1:
        return ability
    wide = Filter(tuple(clause for clause in put.filter.clauses if clause not in itself))
    if wide == put.filter or (isinstance(ability, a.Triggered) and (rest or len(effects) > 1)):
        return ability
    twice = AtLeast(Count(Filter.of("self"), Zone.GRAVEYARD), 2)
    steps: Effects = (a.If(twice, (replace(put, filter=wide),), (put,)), *rest)
    ability = replace(ability, effects=(a.May(steps), *effects[1:]) if offer else steps)
    if isinstance(ability, a.Activated) and put.targeted:
        return replace(ability, condition=both(ability.condition, AtLeast(Count(wide, Zone.GRAVEYARD))))
    return ability


def targets_before_costs(face: Face, abilities: Abilities, text: str, whole_face: Abilities) -> Abilities:
    """Targets are chosen before costs are paid, so a card that is sacrificed or discarded cannot be what comes back."""
    # The need for a target becomes a condition, and that is tested before X is chosen.
    if not re.search(r"target [^.]*cards? [^.]*graveyard", text) or Stat.X in walk(abilities):
        return abilities
    prices = (b.cost for b in whole_face if isinstance(b, st.AdditionalCost | st.OptionalCost | a.AlternativeCost))
    spell_buries = any(map(_buries, prices))
    found: list[a.Ability] = []
    for ability in abilities:
        if isinstance(ability, a.Activated) and _buries(ability.cost):
            effects, there = _not_the_payment(ability.effects)
            condition = both(ability.condition, there) if there else ability.condition
            found.append(replace(ability, effects=effects, condition=condition))
        elif (isinstance(ability, a.Activated) and ability.cost.self_to is Zone.GRAVEYARD) or (
            isinstance(ability, a.Triggered) and (ability.event, ability.subject) == (Event.DIES, Ref.SELF)
        ):
            found.append(_another_copy(face, ability))
        elif isinstance(ability, a.Spell) and spell_buries:
            effects, there = _not_the_payment(ability.effects)
            found += [a.Spell(effects), *([st.CastOnly(there)] if there else [])]
        else:
            found.append(ability)
    return tuple(found)
