"""A clause that is not modelled. It stands apart from the ability tree, which is slow to load."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Caution(StrEnum):
    """What we give up so that an unread cost or drawback cannot make a card better than printed."""

    NONE = auto()
    ENTERS_TAPPED = auto()
    NO_ATTACK = auto()
    UNPLAYABLE = auto()  # never cast, played or put onto the battlefield


@dataclass(frozen=True, slots=True)
class Ignored:
    """A clause that is not modelled: its kind ("an attack trigger") and, where we have it, its printed text."""

    kind: str
    caution: Caution = Caution.NONE
    text: str = ""
