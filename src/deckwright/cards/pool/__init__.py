"""The built-in pool: popular cards as facts and notation, with no rules text, so that lists run offline."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from deckwright.cards.card import Card, Face
from deckwright.cards.mana import Mana

FILE = Path(__file__).with_name("cards.txt")
# A line holds, between tabs, the full name, the layout and then these for each face. The layout is left empty when
# it is "normal", and a face's name when it is the full name.
_FACE_COLUMNS = ("name", "type line", "mana cost", "colours", "power", "toughness", "loyalty", "abilities")
HEADER = "# Deckwright card pool, format 1. Written by tools/build_pool.py; do not edit."


def names() -> Iterable[str]:
    """Full names: "Front // Back" for a card of several faces."""
    return _lines().keys()


@cache
def get(full_name: str, *, abilities: bool = True) -> Card | None:
    line = _lines().get(full_name)
    return None if line is None else from_line(line, abilities=abilities)


@cache
def _lines() -> dict[str, str]:
    header, *lines = FILE.read_text(encoding="utf-8").rstrip("\n").split("\n")
    if header != HEADER:
        raise RuntimeError(f"{FILE} is not in the format that this version reads")
    return {line.partition("\t")[0]: line for line in lines}


def from_line(line: str, *, abilities: bool = True) -> Card:
    name, layout, *cells = line.split("\t")
    width = len(_FACE_COLUMNS)
    faces = tuple(_face(name, cells[start : start + width], abilities) for start in range(0, len(cells), width))
    return Card(name, faces, layout or "normal")


def _face(full_name: str, cells: list[str], abilities: bool) -> Face:
    name, type_line, cost, colors, power, toughness, loyalty, notation = cells
    mana = Mana.parse(cost) if cost else None
    numbers = (power or None, toughness or None, loyalty or None)
    face = Face(name or full_name, type_line, mana, colors, *numbers)
    if not abilities:
        return face
    from deckwright.cards.notation import parse_abilities  # the ability tree is slow to load

    return replace(face, abilities=parse_abilities(notation))


def to_line(card: Card) -> str:
    from deckwright.cards.notation import print_abilities

    cells = [card.name, "" if card.layout == "normal" else card.layout]
    for face in card.faces:
        cells += ["" if face.name == card.name else face.name, face.type_line, str(face.mana_cost or ""), face.colors]
        cells += [face.power or "", face.toughness or "", face.loyalty or "", print_abilities(face.abilities)]
    return "\t".join(cells)
