"""The reader of rules text: a grammar that composes costs, triggers, conditions, filters, amounts and effects."""

from dataclasses import replace

from deckwright.cards.abilities import Ignored
from deckwright.cards.card import Card, Face

# Importing these adds their rules to the tables in `grammar`.
from deckwright.cards.reader import activated, library, mana, statics, tokens, triggers  # noqa: F401
from deckwright.cards.reader.faces import read_face
from deckwright.cards.reader.scripts import script
from deckwright.cards.reader.text import paragraphs

__all__ = ["read_card"]
_OTHER_FACES = {"adventure": "the adventure", "prepare": "the prepared spell", "flip": "the flipped half"}


def read_card(card: Card) -> Card:
    """The card with abilities on each face: from our script for it, or else from its text. Never raises."""
    playable = len(card.playable_faces)
    faces = [_read(face) for face in card.faces[:playable]]
    for face in card.faces[playable:]:
        printed = " ".join([f"{face.name}:", *paragraphs(face.text or "")]).removesuffix(":")
        faces.append(replace(face, abilities=(Ignored(_OTHER_FACES.get(card.layout, "the back face"), text=printed),)))
    return replace(card, faces=tuple(faces))


def _read(face: Face) -> Face:
    abilities = script(face.name) or read_face(face)
    if "battle" in face.types:
        abilities += (Ignored("attacking a battle"),)
    return replace(face, abilities=abilities)
