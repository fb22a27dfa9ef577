"""Our compact notation for abilities, such as `triggered(enters, search([basic land], to=battlefield, tapped))`.

It is driven by the fields and type hints of the ability tree, so a new node needs no code here.
"""

from deckwright.cards.notation.parser import parse_abilities
from deckwright.cards.notation.printer import print_abilities

__all__ = ["parse_abilities", "print_abilities"]
