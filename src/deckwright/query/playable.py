"""Why a game can never cast a card or have it in play, so that a hopeless goal is an error and not 0%."""

from collections.abc import Collection, Iterator

from deckwright.cards.abilities import AlternativeCost, Caution, CreateCopy, EntersAsCopy, Ignored, Spell, SpellsHave
from deckwright.cards.card import Card, Face
from deckwright.cards.effects import BecomeCopy, Cast, CopySpell, Put
from deckwright.cards.inert import missing_target
from deckwright.cards.statics import Bestow, Enchant, Foretell, Madness, MayPlay, Miracle, Plot, Suspend
from deckwright.cards.tree import walk

_UNMODELLED = "is not modelled well enough to be played"
_OTHER_COSTS = AlternativeCost | Bestow | Foretell | Madness | Miracle | Plot | Suspend


def why_never_cast(card: Card, deck: Collection[Card]) -> str | None:
    """The rest of a sentence that starts with the card's name, or None if it may be cast."""
    reasons = [_why_not_cast(face, deck) for face in card.playable_faces]
    return reasons[0] if all(reasons) else None


def why_never_in_play(card: Card) -> str | None:
    permanents = [face for face in card.playable_faces if face.is_permanent]
    if not permanents:
        return "is not a permanent"
    return _UNMODELLED if all(map(_is_left_out, permanents)) else None


def makes_copies(deck: Collection[Card]) -> bool:
    """Whether we might control more of a card than the deck holds."""
    return any(isinstance(part, CreateCopy | EntersAsCopy | BecomeCopy | CopySpell) for part in _parts(deck))


def _why_not_cast(face: Face, deck: Collection[Card]) -> str | None:
    if "land" in face.types:
        return "is a land, which is played and not cast"
    has_a_cost = face.mana_cost is not None or any(isinstance(a, _OTHER_COSTS) for a in face.abilities)
    if not has_a_cost and not (face.type_line and _casts_for_free(deck)):
        return "has no mana cost, and no other way to cast it is modelled"
    if _is_left_out(face) or not (face.is_permanent or any(isinstance(a, Spell) for a in face.abilities)):
        return _UNMODELLED
    if missing_target(face):
        return "needs a target that an opponent who does nothing never offers"
    return None


def _casts_for_free(deck: Collection[Card]) -> bool:
    """Cascade and the like. Filters are not looked at: a doubtful goal is played, and may come out at 0%."""
    return any(isinstance(p, SpellsHave) or (isinstance(p, Cast | Put | MayPlay) and p.free) for p in _parts(deck))


def _parts(deck: Collection[Card]) -> Iterator[object]:
    return walk(tuple(face.abilities for card in deck for face in card.faces))


def _is_left_out(face: Face) -> bool:
    if "Aura" in face.subtypes and not any(isinstance(ability, Enchant) for ability in face.abilities):
        return True
    return any(isinstance(a, Ignored) and a.caution is Caution.UNPLAYABLE for a in face.abilities)
