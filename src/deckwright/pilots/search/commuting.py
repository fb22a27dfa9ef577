"""Which actions can swap places, and what else a search may assume about each."""

from dataclasses import dataclass
from typing import Any

from deckwright.engine.codes import Hint, Status, Trait, Uses, Versus, Zone
from deckwright.engine.compiler.relevance import may_shrink
from deckwright.engine.instructions import Part, writing
from deckwright.engine.opcodes import Act, Event, Expr, Help, Op, Origin
from deckwright.engine.tables import ActionRow, Tables
from deckwright.pilots.search.card_bounds import DEBT
from deckwright.pilots.search.read_write_sets import (
    CAST,
    LIBRARY,
    LIFE_GAIN,
    MANA,
    TAPPED,
    Footprint,
    Ground,
    cards_in,
    combat_footprint,
)

_FROM_HAND: dict[str, Any] = {"paid": Origin.HAND, "status": Status.FROM_HAND}
_SPOILS_COMBAT = writing(Part.REMOVALS | Part.TAPPED | Part.UNTAPPED | Part.ATTACHED | Part.MANA)


def _goes_first(first: Footprint, second: Footprint) -> bool:
    """Whether `first` then `second` is at least as good as the reverse. Making mana early does no harm."""
    return not (
        (first.reads | first.welcomes) & second.writes
        or first.writes & second.reads & ~MANA
        or first.removes & second.welcomes
    )


def _goes_before_combat(tables: Tables, action: ActionRow, first: Footprint, combat: Footprint) -> bool:
    # Mana made in combat is noticed during the search, and a better board only makes combat better.
    creature = action.zone == Zone.BATTLEFIELD and tables.kinds[action.kind].traits & Trait.CREATURE
    return not (
        (first.reads | first.welcomes) & combat.writes & ~(MANA | LIFE_GAIN)
        or first.writes & combat.reads & ~cards_in(Zone.BATTLEFIELD, [action.kind])
        or action.helped & ~Help.DELVE
        or (creature and (action.tap or action.self_to or action.plus < 0))
        or any(op.code in _SPOILS_COMBAT or (op.code == Op.PUMP and may_shrink(tables, op.amount)) for op in first.ops)
        or any(may_shrink(tables, static.amount) for static in tables.statics_of(action.kind))
    )


def _is_free_tutor(tables: Tables, action: ActionRow, own: Footprint, others: list[Footprint]) -> bool:
    """An instant that costs nothing and only finds a card, perhaps for a debt, unnoticed by all else in the deck."""
    code = [op.code for op in tables.code(action.code)]
    if (
        code not in ([Op.ANNOUNCE, Op.SEARCH, Op.PUT_AWAY], [Op.ANNOUNCE, Op.SEARCH, *DEBT, Op.PUT_AWAY])
        or len(own.ops) != len(code)
        or action != ActionRow(Act.CAST, action.card, action.kind, Zone.HAND, action.code, True, **_FROM_HAND)
        or tables.kinds[action.kind].goal_casts
        or tables.deck.uses & Uses.DISCOUNTS
        or tables.deck.laws
        or tables.deck.versus == Versus.DISCARD
    ):
        return False
    search = own.ops[1]
    goal = Footprint(own.ground)
    goal.read(tables.deck.goal)
    # Others may search the library too: the search itself checks that no card near the top is taken.
    noticed = own.writes & ~(LIBRARY | CAST | TAPPED)
    single = tables.exprs[search.amount][:2] == (Expr.CONST, 1) and not tables.filters[search.filter].test
    return single and search.zone == Zone.HAND and not any(other.reads & noticed for other in (*others, goal))


def _is_futile(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    nothing = (
        Op.ANNOUNCE,
        Op.AIM,
        Op.COSTS,
        Op.PUT_AWAY,
        Op.TARGET,
        Op.CHOOSE,
        Op.FIZZLE,
        Op.RECALL,
        Op.MODES,
        Op.MODE,
        Op.JUMP,
        Op.UNLESS,
    )
    return (
        not (tables.kinds[action.kind].goal_casts or action.plus or action.marks)
        and action.type != Act.SUSPEND
        and action.self_to != Zone.HAND
        and tables.exprs[tables.deck.goal].code == Expr.WON
        and all(
            op.code in (*nothing, Op.DESTROY, Op.WOUND, Op.TAP)
            or (
                op.code in (Op.MOVE, Op.PUT)
                and op.zone in (Zone.GRAVEYARD, Zone.EXILE)
                and not op.arg
                and op.who != Zone.LIBRARY
            )
            for op in own.ops
        )
    )


@dataclass(frozen=True, slots=True)
class Orders:
    # Row b lists the actions that may as well come before action b; the last row is for combat.
    before: list[list[int]]
    hints: list[int]


def analyse_orders(tables: Tables) -> Orders:
    ground = Ground(tables)
    prints = [Footprint(ground).act(action) for action in tables.actions]
    combat = combat_footprint(ground)
    before = [
        [a for a, first in enumerate(prints) if a != b and _goes_first(first, second)]
        for b, second in enumerate(prints)
    ]
    before.append(
        [a for a, action in enumerate(tables.actions) if _goes_before_combat(tables, action, prints[a], combat)]
    )
    rest = Footprint(ground)
    for event in Event:
        rest.fire(event)
    hints = []
    for action, own in zip(tables.actions, prints, strict=True):
        only_mana = (
            action.type == Act.MANA
            and not (action.self_to or action.plus or action.marks)
            and all(op.code in (Op.MANA, Op.MODES, Op.MODE, Op.JUMP) for op in own.ops)
        )
        free_tutor, futile = _is_free_tutor(tables, action, own, [*prints, rest]), _is_futile(tables, action, own)
        hints.append(Hint.ONLY_MANA * only_mana | Hint.FREE_TUTOR * free_tutor | Hint.FUTILE * futile)
    return Orders(before, hints)
