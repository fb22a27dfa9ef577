"""A commander's colour identity, and the mana that depends on it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from deckwright.cards.card import Card
from deckwright.cards.effects import AddMana, Idle
from deckwright.cards.mana import COLORS, Mana
from deckwright.cards.statics import ExtraMana
from deckwright.cards.terms import Stat
from deckwright.cards.tree import rewrite, walk


def color_identity(cards: Iterable[Card]) -> str:
    """In WUBRG order. For a card with no text, the symbols in its abilities stand for those that are printed."""
    letters = ""
    for face in (face for card in cards for face in card.faces):
        letters += face.colors + str(face.mana_cost or "")
        if face.text is not None:
            letters += "".join(re.findall(r"\{[^}]*\}", re.sub(r"\([^)]*\)", "", face.text)))
            continue
        for node in walk(face.abilities):
            if isinstance(node, Mana):
                letters += str(node)
            elif isinstance(node, AddMana):
                letters += "".join(unit for unit in node.units if len(unit) < len(COLORS))
    return "".join(color for color in COLORS if color in letters)


def with_identity(card: Card, identity: str) -> Card:
    """The card as it plays under commanders of those colours. With none, such mana is not made at all."""

    def settle(node: Any) -> Any:
        match node:
            case AddMana(units) if "I" in "".join(units):
                named = tuple(unit.replace("I", identity) for unit in units)
                return replace(node, units=named) if all(named) else Idle("mana of no commander's colours")
            case ExtraMana(colors=colors) if "I" in colors:
                return replace(node, colors=colors.replace("I", identity)) if identity else Idle("no commander")
        return len(identity) if node is Stat.IDENTITY else node

    if all(settle(node) is node for face in card.faces for node in walk(face.abilities)):
        return card
    return replace(card, faces=tuple(replace(face, abilities=rewrite(face.abilities, settle)) for face in card.faces))
