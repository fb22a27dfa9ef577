"""What an ability may not pick: the subject that "other" sets apart, and the card itself as its own cost."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards.card import Face
from deckwright.cards.reader.grammar import need
from deckwright.cards.reader.phrases.comparisons import both
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE
from deckwright.cards.terms import (
    CARD_TYPES,
    AtLeast,
    Count,
    Filter,
    Is,
    Ref,
    Spend,
    Zone,
)
from deckwright.cards.tree import rewrite, walk

_NOT_THAT = (Is("that", negated=True),)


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
    need(not trigger.batch)

    def apart(node: object) -> object:
        if isinstance(node, Filter) and node in meant:
            return Filter(tuple(_NOT_THAT if clause == word else clause for clause in node.clauses))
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
