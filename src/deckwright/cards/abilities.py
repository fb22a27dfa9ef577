"""The verbs of the ability tree: effects, and the abilities that hold them.

A face may use "+1/+1" and "-1/-1" counters anywhere, and one other kind of counter, on itself.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from deckwright.cards.mana import Mana
from deckwright.cards.terms import (
    ANY_CARD,
    Amount,
    Condition,
    Cost,
    Each,
    Filter,
    Keyword,
    Permanents,
    Player,
    Ref,
    Zone,
)


@dataclass(frozen=True, slots=True)
class Damage:
    """Damage from this card. "Any target" is the opponent."""

    amount: Amount
    to: Player | Permanents = Player.OPPONENT


@dataclass(frozen=True, slots=True)
class LoseLife:
    amount: Amount
    who: Player = Player.OPPONENT


@dataclass(frozen=True, slots=True)
class GainLife:
    amount: Amount


@dataclass(frozen=True, slots=True)
class Draw:
    count: Amount = 1


@dataclass(frozen=True, slots=True)
class Discard:
    """Cards of our choice; `Count(ANY_CARD, Zone.HAND)` for the whole hand."""

    count: Amount = 1
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Mill:
    """For an opponent, whose cards are all Blanks, this also stands for exiling from their library."""

    count: Amount
    who: Player = Player.YOU


@dataclass(frozen=True, slots=True)
class Look:
    """Look at the top cards, take up to `take` that match (exactly, unless optional), and put the rest away.

    Cards that go back on top do so in an order of our choice.
    """

    count: Amount
    take: int = 1
    filter: Filter = ANY_CARD
    to: Zone = Zone.HAND
    rest: Literal[Zone.BOTTOM, Zone.TOP, Zone.GRAVEYARD, Zone.EXILE] = Zone.BOTTOM
    optional: bool = True
    tapped: bool = False


@dataclass(frozen=True, slots=True)
class Scry:
    count: int = 1


@dataclass(frozen=True, slots=True)
class Surveil:
    count: int = 1


@dataclass(frozen=True, slots=True)
class Search:
    """Search the library for up to `count` cards, then shuffle. Cards bound for the top go there afterwards."""

    filter: Filter = ANY_CARD
    to: Literal[Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.TOP] = Zone.HAND
    count: Amount = 1
    tapped: bool = False


@dataclass(frozen=True, slots=True)
class Shuffle:
    pass


@dataclass(frozen=True, slots=True)
class Put:
    """Move cards of our choice. If they are targets, the spell or ability cannot be used without one."""

    filter: Filter
    source: Literal[Zone.HAND, Zone.GRAVEYARD]
    to: Zone
    count: Amount = 1
    optional: bool = False
    tapped: bool = False
    targeted: bool = False


@dataclass(frozen=True, slots=True)
class Impulse:
    """Exile the top cards; they may be played this turn, or until the end of our next."""

    count: Amount = 1
    next_turn: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """Permanents leave the battlefield: to the graveyard, this is a sacrifice."""

    what: Permanents
    to: Literal[Zone.GRAVEYARD, Zone.HAND, Zone.EXILE, Zone.TOP, Zone.BOTTOM]


@dataclass(frozen=True, slots=True)
class Destroy:
    what: Permanents


@dataclass(frozen=True, slots=True)
class AddMana:
    """Each of `units` is one mana, of any colour that it lists: `("G", "U")` is two, `("GU",)` is one.

    With `one_color`, all of the mana must be of the same colour. `only` restricts it to such spells and, with
    `abilities`, to abilities of such cards. With `haste`, a creature spell that it pays for gains haste.
    """

    units: tuple[str, ...]
    times: Amount = 1
    one_color: bool = False
    only: Filter | None = None
    abilities: bool = False
    haste: bool = False

    def __post_init__(self) -> None:
        if not self.units or any(not unit or set(unit) - set("WUBRGC") for unit in self.units):
            raise ValueError("mana is written with the letters W, U, B, R, G and C")


@dataclass(frozen=True, slots=True)
class Token:
    name: str
    type_line: str
    power: int | None = None
    toughness: int | None = None
    colors: str = ""
    abilities: tuple[Ability, ...] = ()


@dataclass(frozen=True, slots=True)
class Create:
    token: Token
    count: Amount = 1
    tapped: bool = False
    attacking: bool = False


@dataclass(frozen=True, slots=True)
class AddCounters:
    count: Amount = 1
    on: Permanents = Ref.SELF
    name: str = "+1/+1"


@dataclass(frozen=True, slots=True)
class Pump:
    """Until end of turn."""

    what: Permanents
    power: Amount = 0
    toughness: Amount = 0
    keywords: tuple[Keyword, ...] = ()


@dataclass(frozen=True, slots=True)
class Tap:
    what: Permanents


@dataclass(frozen=True, slots=True)
class Untap:
    what: Permanents


@dataclass(frozen=True, slots=True)
class Attach:
    """Attach this permanent."""

    to: Permanents


@dataclass(frozen=True, slots=True)
class LeaveAtEnd:
    """The permanents go to that zone at the beginning of the next end step."""

    what: Permanents
    to: Literal[Zone.GRAVEYARD, Zone.HAND, Zone.EXILE]


@dataclass(frozen=True, slots=True)
class ExtraLand:
    """More land drops this turn."""

    count: int = 1


@dataclass(frozen=True, slots=True)
class Win:
    pass


@dataclass(frozen=True, slots=True)
class Lose:
    pass


@dataclass(frozen=True, slots=True)
class May:
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Condition
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class MayPay:
    """A cost of mana (without X, Phyrexian or `{2/W}` symbols), life or picked cards."""

    cost: Cost
    then: tuple[Effect, ...] = ()
    otherwise: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class ChooseOne:
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True)
class Mode:
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class NextUpkeep:
    """At the beginning of our next upkeep."""

    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class NoTarget:
    """Needs a target that an opponent who does nothing never offers.

    The spell, mode or activated ability cannot be used, and a trigger does nothing at all.
    """

    what: str


@dataclass(frozen=True, slots=True)
class Idle:
    """An effect or ability that can change nothing against an opponent who does nothing."""

    what: str


Effect = (
    Damage | LoseLife | GainLife | Draw | Discard | Mill | Look | Scry | Surveil | Search | Shuffle | Put | Impulse
    | Move | Destroy | AddMana | Create | AddCounters | Pump | Tap | Untap | Attach | LeaveAtEnd | ExtraLand
    | Win | Lose | May | If | MayPay | ChooseOne | NextUpkeep | NoTarget | Idle
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Spell:
    """What an instant or sorcery does. One without a `Spell` cannot be cast; several run in order."""

    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Activated:
    """One whose first effect is `AddMana` is a mana ability. Basic land types bring theirs unasked."""

    cost: Cost
    effects: tuple[Effect, ...]
    zone: Literal[Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD] = Zone.BATTLEFIELD
    condition: Condition | None = None
    sorcery: bool = False
    once: bool = False  # each turn


class Event(StrEnum):
    # These happen to a subject:
    ENTERS = auto()
    DIES = auto()  # goes from the battlefield to the graveyard, whatever its type
    LEAVES = auto()
    SACRIFICED = auto()
    ATTACKS = auto()
    HITS = auto()  # deals combat damage to a player
    CAST = auto()
    # These have none, and are ours:
    UPKEEP = auto()
    COMBAT = auto()  # its beginning
    ATTACK = auto()  # once, if anything attacks
    END_STEP = auto()
    EACH_END_STEP = auto()  # the opponent's too
    DRAW = auto()
    GAIN_LIFE = auto()


@dataclass(frozen=True, slots=True)
class Triggered:
    event: Event
    effects: tuple[Effect, ...]
    subject: Filter | Literal[Ref.SELF, Ref.HOST] = Ref.SELF
    condition: Condition | None = None  # checked when it triggers and when it resolves
    once: bool = False  # each turn


@dataclass(frozen=True, slots=True)
class Has:
    keyword: Keyword


@dataclass(frozen=True, slots=True)
class EntersTapped:
    """Unless the condition holds (the permanent is not there yet to be counted), or we pay the life."""

    unless: Condition | None = None
    life: int = 0


@dataclass(frozen=True, slots=True)
class EntersWith:
    """Counters; a planeswalker's printed loyalty needs none."""

    count: Amount
    name: str = "+1/+1"


@dataclass(frozen=True, slots=True)
class StaysTapped:
    """Does not untap during our untap step."""


@dataclass(frozen=True, slots=True)
class Boost:
    """A lasting bonus. A printed `*` counts as 0, so this also defines such a power. It may not use `Power`."""

    what: Literal[Ref.SELF, Ref.HOST] | Each
    power: Amount = 0
    toughness: Amount = 0
    keywords: tuple[Keyword, ...] = ()
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class ExtraLands:
    """More land drops on each of our turns."""

    count: int = 1


@dataclass(frozen=True, slots=True)
class LandTypes:
    """Our lands have these basic land types too, written as their colours."""

    colors: str = "WUBRG"


@dataclass(frozen=True, slots=True)
class Discount:
    """Generic mana off this spell or, given `spells`, off those while this is in play. Negative for a tax."""

    amount: Amount
    spells: Filter | None = None
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class AdditionalCost:
    """Mana, life or picked cards. Several are alternatives: one of them is paid."""

    cost: Cost


@dataclass(frozen=True, slots=True)
class AlternativeCost:
    """Another way to cast the card; `name` is what players call it.

    From the graveyard, an instant or sorcery is exiled afterwards. `then` runs as it resolves: after a spell's
    own effects, or once the permanent is in play.
    """

    name: str
    cost: Cost
    condition: Condition | None = None
    zone: Literal[Zone.HAND, Zone.GRAVEYARD] = Zone.HAND
    then: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Suspend:
    turns: int
    mana: Mana


@dataclass(frozen=True, slots=True)
class Enchant:
    """An Aura without one cannot be cast."""

    filter: Filter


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


Ability = (
    Spell | Activated | Triggered | Has | EntersTapped | EntersWith | StaysTapped | Boost | ExtraLands | LandTypes
    | Discount | AdditionalCost | AlternativeCost | Suspend | Enchant | Idle | Ignored
)  # fmt: skip
