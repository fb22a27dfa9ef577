"""Why a game can never cast a card or have it in play, so that a hopeless goal is an error and not 0%."""

from deckwright.cards.abilities import AlternativeCost, Caution, Ignored, Spell
from deckwright.cards.card import Card, Face
from deckwright.cards.effects import NoTarget
from deckwright.cards.statics import Enchant, Suspend

_UNMODELLED = "is not modelled well enough to be played"


def why_never_cast(card: Card) -> str | None:
    """The rest of a sentence that starts with the card's name, or None if it may be cast."""
    reasons = [_why_not_cast(face) for face in card.playable_faces]
    return reasons[0] if all(reasons) else None


def why_never_in_play(card: Card) -> str | None:
    permanents = [face for face in card.playable_faces if face.is_permanent]
    if not permanents:
        return "is not a permanent"
    return _UNMODELLED if all(map(_is_left_out, permanents)) else None


def _why_not_cast(face: Face) -> str | None:
    if "land" in face.types:
        return "is a land, which is played and not cast"
    if face.mana_cost is None and not any(isinstance(a, AlternativeCost | Suspend) for a in face.abilities):
        return "has no mana cost, and no other way to cast it is modelled"
    spells = [ability for ability in face.abilities if isinstance(ability, Spell)]
    if _is_left_out(face) or not (face.is_permanent or spells):
        return _UNMODELLED
    if any(isinstance(effect, NoTarget) for spell in spells for effect in spell.effects):
        return "needs a target that an opponent who does nothing never offers"
    return None


def _is_left_out(face: Face) -> bool:
    if "Aura" in face.subtypes and not any(isinstance(ability, Enchant) for ability in face.abilities):
        return True
    return any(isinstance(a, Ignored) and a.caution is Caution.UNPLAYABLE for a in face.abilities)
