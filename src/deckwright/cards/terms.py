"""The nouns of the ability tree: which cards, how many, on what condition, at what cost.

The opponent controls no permanents, so every filter speaks of our own cards.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from deckwright.cards.mana import Mana

CARD_TYPES = ("artifact", "battle", "creature", "enchantment", "instant", "kindred", "land", "planeswalker", "sorcery")
SUPERTYPES = ("basic", "legendary", "snow")
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
BASIC_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
# True of a permanent at one moment, not of a card. "other" means: not the ability's own source.
STATUS_WORDS = ("tapped", "attacking", "other")
_WORDS = {*CARD_TYPES, *SUPERTYPES, *COLOR_WORDS, *STATUS_WORDS, "colorless", "multicolored", "permanent", "token"}


class Zone(StrEnum):
    HAND = auto()
    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    EXILE = auto()
    TOP = auto()  # of the library
    BOTTOM = auto()


class Player(StrEnum):
    YOU = auto()
    OPPONENT = auto()
    EACH_OPPONENT = auto()
    EACH_PLAYER = auto()


class Keyword(StrEnum):
    """The keywords that change a game against an opponent who does nothing."""

    HASTE = auto()
    VIGILANCE = auto()
    DOUBLE_STRIKE = auto()
    LIFELINK = auto()
    INFECT = auto()
    DEFENDER = auto()  # also "can't attack"
    INDESTRUCTIBLE = auto()
    FLASH = auto()


@dataclass(frozen=True, slots=True)
class Is:
    """A lower-case type, supertype, colour or status; or a capitalised subtype."""

    word: str
    negated: bool = False

    def __post_init__(self) -> None:
        if self.word not in _WORDS and not self.word[:1].isupper():
            raise ValueError(f"{self.word!r} is no type, colour or status; subtypes start with a capital")


@dataclass(frozen=True, slots=True)
class Named:
    name: str
    negated: bool = False


@dataclass(frozen=True, slots=True)
class ManaValue:
    relation: Literal["<=", "=", ">="]
    value: int


Trait = Is | Named | ManaValue


@dataclass(frozen=True, slots=True)
class Filter:
    """Cards that have one trait from every clause. With no clauses: any card."""

    clauses: tuple[tuple[Trait, ...], ...] = ()

    def __post_init__(self) -> None:
        for clause in self.clauses:
            if len(clause) != 1 and any(isinstance(t, Is) and t.word in STATUS_WORDS for t in clause):
                raise ValueError("tapped, attacking and other cannot be one of several alternatives")

    @classmethod
    def of(cls, *clauses: str) -> Filter:
        """A filter of plain words: `Filter.of("creature|land", "-token")`."""
        return cls(tuple(tuple(Is(w.removeprefix("-"), w[0] == "-") for w in c.split("|")) for c in clauses))


ANY_CARD = Filter()


class Ref(StrEnum):
    SELF = auto()
    IT = auto()  # the permanent last chosen, made or put in by this ability; before any, the trigger's subject
    HOST = auto()  # what this Aura or Equipment is attached to


@dataclass(frozen=True, slots=True)
class Target:
    """One of our permanents. Unless it is optional, the spell or ability cannot be used without one."""

    filter: Filter
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Chosen:
    """One of our permanents, not targeted: with none to choose, nothing happens."""

    filter: Filter
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Each:
    filter: Filter


Permanents = Ref | Target | Chosen | Each


class Stat(StrEnum):
    X = auto()  # as paid for this spell or ability
    THAT_MUCH = auto()  # cards moved by the last `Put` or `Discard`; before any, the trigger's damage or life
    LIFE = auto()
    OPPONENTS = auto()
    DOMAIN = auto()
    GRAVEYARD_TYPES = auto()
    LIBRARY_SIZE = auto()
    YOUR_TURN = auto()  # 1 or 0
    FIRST_SPELL = auto()  # 1 until we cast our first spell of the game
    # Counted from the start of this turn:
    SPELLS_CAST = auto()
    CARDS_DRAWN = auto()
    LANDS_ENTERED = auto()
    LIFE_GAINED = auto()
    OPPONENT_LIFE_LOST = auto()
    NONCOMBAT_DAMAGE = auto()  # dealt to opponents
    ATTACKERS = auto()


@dataclass(frozen=True, slots=True)
class Count:
    filter: Filter
    zone: Literal[Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD] = Zone.BATTLEFIELD


@dataclass(frozen=True, slots=True)
class Power:
    """The power of a permanent; 0 once it has left the battlefield."""

    of: Ref = Ref.SELF


@dataclass(frozen=True, slots=True)
class Counters:
    """Counters on this permanent; 0 once it has left the battlefield."""

    name: str = "+1/+1"


@dataclass(frozen=True, slots=True)
class Scaled:
    amount: Amount
    times: int = 1
    plus: int = 0


Amount = int | Stat | Count | Power | Counters | Scaled


@dataclass(frozen=True, slots=True)
class AtLeast:
    amount: Amount
    value: int = 1


@dataclass(frozen=True, slots=True)
class AtMost:
    amount: Amount
    value: int = 0


@dataclass(frozen=True, slots=True)
class AllOf:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    """With no conditions this never holds, as for "if an opponent controls a creature"."""

    conditions: tuple[Condition, ...]


Condition = AtLeast | AtMost | AllOf | AnyOf


class Spend(StrEnum):
    SACRIFICE = auto()
    DISCARD = auto()
    EXILE_FROM_HAND = auto()
    EXILE_FROM_GRAVEYARD = auto()
    RETURN_TO_HAND = auto()
    TAP = auto()


@dataclass(frozen=True, slots=True)
class Pick:
    """Cards of our choice, given up as part of a cost."""

    how: Spend
    filter: Filter = ANY_CARD
    count: int = 1


@dataclass(frozen=True, slots=True)
class Cost:
    mana: Mana | None = None
    tap: bool = False
    life: int = 0
    exert: bool = False
    # Where the card itself goes: the graveyard for "sacrifice this" and "discard this card".
    self_to: Literal[Zone.GRAVEYARD, Zone.EXILE, Zone.HAND] | None = None
    counters: int = 0  # put on this permanent; negative to remove
    counter: str = "+1/+1"  # "loyalty" makes it a loyalty ability, with that timing
    pick: Pick | None = None
