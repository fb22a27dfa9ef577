"""Cards and changes to the catalogue, as terminal text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from deckwright.cards.card import Card, Face
from deckwright.cards.importer import ImportResult
from deckwright.cards.lookup import Source
from deckwright.cards.notation import print_abilities
from deckwright.cards.words import describe
from deckwright.views.text import visible

_SOURCES = {Source.FILE: "your card file", Source.CATALOGUE: "the catalogue", Source.BUILT_IN: "the built-in cards"}


def card_json(card: Card, source: Source) -> dict[str, Any]:
    return {
        "name": card.name,
        "layout": card.layout,
        "source": source.value,
        "support": card.support.value,
        "ignored": list(card.ignored),
        "faces": [
            {
                "name": face.name,
                "mana_cost": None if face.mana_cost is None else str(face.mana_cost),
                "type_line": face.type_line,
                "colors": list(face.colors),
                "power": face.power,
                "toughness": face.toughness,
                "loyalty": face.loyalty,
                "oracle_text": face.text,
                "understood": [describe(ability) for ability in face.abilities],
                "abilities": print_abilities(face.abilities),
            }
            for face in card.faces
        ],
    }


def card_text(card: Card, source: Source) -> str:
    faces = ("\n".join(_face_lines(face)) for face in card.faces)
    return visible("\n\n".join((*faces, f"Support: {card.support}. From {_SOURCES[source]}.")))


def _face_lines(face: Face) -> Iterator[str]:
    yield f"{face.name}  {face.mana_cost or ''}".rstrip()
    size = f"{face.power}/{face.toughness}" if face.power is not None else face.loyalty and f"loyalty {face.loyalty}"
    if facts := "  ".join(filter(None, (face.type_line, size))):
        yield facts
    parts = {
        "Text": (face.text or "").splitlines(),
        "Understood as": [describe(ability) for ability in face.abilities] or ["Nothing beyond its cost and type."],
        "Notation": [print_abilities((ability,)) for ability in face.abilities],
    }
    for title, lines in parts.items():
        if lines:
            yield f"{title}:"
            yield from (f"  {line}" for line in lines)


def import_json(result: ImportResult) -> dict[str, Any]:
    return asdict(result)


def import_text(result: ImportResult) -> str:
    lines = [f"Cards in the catalogue: {result.total:,} ({result.added:,} new, {result.changed:,} changed)."]
    if result.skipped:
        lines.append(f"Left out, as tokens, art cards and the like: {result.skipped:,}.")
    return visible("\n".join((*lines, *result.notes, f"Catalogue: {result.path}")))
