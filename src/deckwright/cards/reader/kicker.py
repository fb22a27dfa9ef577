"""Kicker as an alternative cost whose `then` holds all that kicking adds."""

from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.conditions import KICKED
from deckwright.cards.reader.grammar import Abilities, Effects
from deckwright.cards.terms import Event, Player, Ref, Target
from deckwright.cards.tree import walk


def is_kicker(ability: a.Ability) -> bool:
    return isinstance(ability, a.AlternativeCost) and ability.name == "kicker"


def separate(ability: a.Ability) -> tuple[Abilities, Effects | None]:
    """The ability as it is unkicked, and what kicking adds; `None` if that cannot be run afterwards."""
    if KICKED not in walk(ability):
        return (ability,), ()
    if isinstance(ability, a.Triggered) and ability == a.Triggered(Event.ENTERS, ability.effects, condition=KICKED):
        return (), ability.effects
    if not isinstance(ability, a.Spell):
        return (), None
    plain: Effects = ()
    for effect in ability.effects:
        plain += effect.otherwise if isinstance(effect, a.If) and effect.condition == KICKED else (effect,)
    *before, last = ability.effects
    if KICKED in walk(plain):
        return (), None
    spell = (replace(ability, effects=plain),)
    if KICKED in walk(tuple(before)) or not isinstance(last, a.If):
        return spell, None
    return spell, _difference(last.then, last.otherwise)


def _difference(kicked: Effects, plain: Effects) -> Effects | None:
    match kicked, plain:
        case _, ():
            return kicked
        case (fx.Damage(int(more), to),), (fx.Damage(int(less)),) if more > less and isinstance(to, Player | Target):
            return (fx.Damage(more - less, Ref.IT if isinstance(to, Target) else to),)
        case (a.Create(token, int(more)) as made,), (a.Create(same, int(less)),) if more > less and token == same:
            return (replace(made, count=more - less),)
    return None
