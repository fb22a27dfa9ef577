"""A last check that the tree would run an ability as it reads; one that fails counts as unread."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.card import Face
from deckwright.cards.limits import check_ability
from deckwright.cards.reader.conditions import KICKED
from deckwright.cards.terms import Counters, Event, Is, Power, Ref, Target, Zone
from deckwright.cards.tree import walk


def is_sound(face: Face, ability: a.Ability) -> bool:
    try:
        check_ability(ability)
    except ValueError:
        return False
    on_cast = isinstance(ability, a.Triggered) and ability.event is Event.CAST and ability.subject is Ref.SELF
    if isinstance(ability, a.Triggered) and not face.is_permanent and not on_cast:
        return False
    effects = getattr(ability, "effects", ())
    parts = list(walk(effects, stop=a.Token))
    if _has_left(ability):
        condition = walk(ability.condition) if isinstance(ability, a.Triggered) else ()
        if any(_needs_self(part) for part in (*parts, *condition)):
            return False
    leaving = [i for i, part in enumerate(parts) if isinstance(part, fx.Move) and part.what is Ref.SELF]
    if leaving and any(isinstance(part, Counters | Power) for part in parts[leaving[0] :]):
        return False
    # After a first target, "another" means other than that one, and the tree knows only other than the card itself.
    targets = [part for part in parts if isinstance(part, Target)]
    if any(target != targets[0] and Is("other") in walk(target) for target in targets[1:]):
        return False
    tokens = (part for part in parts if isinstance(part, a.Token))
    return all(
        is_sound(Face(t.name, t.type_line), own) and KICKED not in walk(own) for t in tokens for own in t.abilities
    )


def _has_left(ability: a.Ability) -> bool:
    """Whether the card is off the battlefield when the ability resolves."""
    match ability:
        case a.Activated(cost, zone=zone):
            return cost.self_to is not None or zone is not Zone.BATTLEFIELD
        case a.Triggered(event, subject=Ref.SELF):
            return event in (Event.DIES, Event.LEAVES, Event.SACRIFICED, Event.CAST)
    return isinstance(ability, a.Spell)


def _needs_self(part: object) -> bool:
    return part is Ref.SELF or (isinstance(part, Counters) and part != KICKED.amount)
