"""Cards that are modelled in full, and yet can do nothing against an opponent who has nothing."""

from collections.abc import Iterable

from deckwright.cards import abilities as a
from deckwright.cards import statics as st
from deckwright.cards.card import Card, Face, Support
from deckwright.cards.effects import Idle, NoTarget, Select
from deckwright.cards.terms import BASIC_LAND_TYPES
from deckwright.cards.tree import walk

# These say how a card is played or what it is, and matter only if it then does something.
_MANNERS = (
    st.Has | st.EntersTapped | st.ChooseAsEnters | st.CastOnly | st.OptionalCost | st.Enchant | st.Suspend
    | st.Plot | st.Foretell | st.Madness
)  # fmt: skip


def why_inert(card: Card) -> str | None:
    """Words that follow the card's name, or None if it can do something or is not fully modelled."""
    if card.support is not Support.FULL or not any(face.abilities for face in card.faces):
        return None
    if not all(map(_is_inert, card.faces)):
        return None
    if target := missing_target(card.front):
        return f"is never cast, since it needs {target}"
    parts = dict.fromkeys(part.what for part in walk(card.front.abilities) if isinstance(part, Idle))
    lead = "makes no mana" if "land" in card.front.types else "has no effect"
    return f"{lead} (all it has: {'; '.join(parts)})" if parts else lead


def missing_target(face: Face) -> str | None:
    """What this spell must target and never can, whichever way it is cast."""
    return _missing(effect for spell in face.abilities if isinstance(spell, a.Spell) for effect in spell.effects)


def does_nothing(ability: a.Ability) -> bool:
    """Whether it is idle, or has effects and all of them are."""
    if not isinstance(ability, a.Spell | a.Activated | a.Triggered):
        return isinstance(ability, Idle)
    return bool(_missing(ability.effects)) or _all_idle(ability.effects)


def _missing(effects: Iterable[a.Effect]) -> str | None:
    for effect in effects:
        if isinstance(effect, NoTarget):
            return effect.what
        if isinstance(effect, a.ChooseOne) and all(modes := [_missing(mode.effects) for mode in effect.modes]):
            return modes[0]
    return None


def _all_idle(effects: tuple[a.Effect, ...]) -> bool:
    def is_idle(effect: a.Effect) -> bool:
        if isinstance(effect, a.ChooseOne):
            return all(_missing(mode.effects) or _all_idle(mode.effects) for mode in effect.modes)
        if isinstance(effect, a.If):
            return _all_idle(effect.then + effect.otherwise)
        return _all_idle(effect.effects) if isinstance(effect, a.May) else isinstance(effect, Idle | NoTarget | Select)

    return all(map(is_idle, effects))


def _is_inert(face: Face) -> bool:
    if "creature" in face.types or face.subtypes & BASIC_LAND_TYPES.keys():
        return False
    if missing_target(face):  # only what works without casting it is left, such as cycling
        return all(_is_useless(ability) for ability in face.abilities if _works_uncast(ability))
    return all(map(_is_useless, face.abilities))


def _works_uncast(ability: a.Ability) -> bool:
    return isinstance(ability, a.Activated) or (isinstance(ability, a.Triggered) and ability.event.value != "cast")


def _is_useless(ability: a.Ability) -> bool:
    match ability:
        case a.Activated(cost=cost) if cost.pick and not _missing(ability.effects):
            return False  # a way to sacrifice or discard is of use for its own sake
        case a.AlternativeCost(cost=cost, then=then):
            return not cost.pick and _all_idle(then)
        case st.Discount(spells=spells) | st.Helped(spells=spells):
            return spells is None
    return isinstance(ability, _MANNERS) or does_nothing(ability)
