"""A last check that the tree would run an ability as it reads; one that fails counts as unread."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.card import Face
from deckwright.cards.limits import check_ability
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, subject
from deckwright.cards.terms import Chosen, Event, Is, Ref, Target, Zone
from deckwright.cards.tree import walk

# What can happen to an instant or sorcery itself.
_CARD_EVENTS = (Event.CAST, Event.DISCARDED, Event.CYCLED, Event.MILLED, Event.BURIED, Event.OPENING_HAND)
_COUNTS_TWICE = (fx.Damage, fx.Pump, fx.AddCounters, a.CreateCopy)


def is_sound(face: Face, ability: a.Ability) -> bool:
    try:
        check_ability(ability)
    except ValueError:
        return False
    if isinstance(ability, a.Triggered) and not face.is_permanent:
        about_itself = ability.event in _CARD_EVENTS and ability.subject is Ref.SELF
        if not about_itself and ability.zone is not Zone.GRAVEYARD:
            return False
    return _runs_as_read(ability) and all(
        _runs_as_read(own)
        for part in walk(ability)
        if isinstance(part, (*OWN_SCOPE, a.Grants))
        for own in part.abilities
    )


def _runs_as_read(ability: a.Ability) -> bool:
    parts = list(walk(getattr(ability, "effects", ()), stop=OWN_SCOPE))
    acts = [part for part in parts if isinstance(part, a.Effect)]
    if _has_left(ability) and any(subject(act) is Ref.SELF and not isinstance(act, a.CreateCopy) for act in acts):
        return False
    if _has_left(ability) and Ref.HOST in parts:  # it no longer knows its host
        return False
    if isinstance(ability, a.Spell) and any(isinstance(act, fx.CopySpell) for act in acts):  # too late to copy it
        return False
    # After a first target, "another" means other than that one, and the tree knows only other than the card itself.
    targets = [part for part in parts if isinstance(part, Target)]
    if any(target != targets[0] and Is("other") in walk(target) for target in targets[1:]):
        return False
    return not any(map(_loses_it, acts))


def _loses_it(effect: a.Effect) -> bool:
    """Whether it counts something of IT, while choosing a new IT."""
    if not isinstance(effect, _COUNTS_TWICE) or not isinstance(subject(effect), Target | Chosen):
        return False
    measures = (t.Power, t.Toughness, t.ManaValue, t.Counters)
    return any(isinstance(part, measures) and part.of is Ref.IT for part in walk(effect, stop=OWN_SCOPE))


def _has_left(ability: a.Ability) -> bool:
    """Whether the card is off the battlefield for all the time that the ability resolves."""
    effects = getattr(ability, "effects", ())
    if any(isinstance(part, fx.Put) and part.to is Zone.BATTLEFIELD for part in walk(effects)):
        return False
    match ability:
        case a.Activated(cost, zone=zone):
            return cost.self_to is not None or zone is not Zone.BATTLEFIELD
        case a.Triggered(zone=Zone.GRAVEYARD):
            return True
        case a.Triggered(event, subject=Ref.SELF):
            return event in (Event.DIES, Event.LEAVES, Event.SACRIFICED, Event.CAST)
    return isinstance(ability, a.Spell)
