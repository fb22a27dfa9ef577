"""Which actions can swap places, and what else a search may assume about each."""

from dataclasses import dataclass

from deckwright.engine.codes import Hint, Status, Trait, Uses, Versus, Zone
from deckwright.engine.opcodes import Act, Event, Expr, Help, Op, Origin, Who
from deckwright.engine.relevance import may_shrink
from deckwright.engine.tables import ANY, FREE, ActionRow, Tables
from deckwright.pilots.footprints import (
    CAST,
    LIBRARY,
    LIFE_GAIN,
    LOOKS,
    MANA,
    NOTICED,
    TAPPED,
    Footprint,
    Ground,
    cards_in,
    combat_footprint,
)
from deckwright.pilots.prospects import DEBT, least_cost

_SPOILS_COMBAT = (Op.MOVE, Op.DESTROY, Op.WOUND, Op.TAP, Op.UNTAP, Op.MANA, Op.ATTACH)
_GENTLE = (Versus.NOBODY, Versus.BLOCKER)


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
        or action != ActionRow(Act.CAST, action.card, action.kind, Zone.HAND, action.code, True, paid=Origin.HAND)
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


def _is_eager(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    if any(op.code == Op.MOVE for op in own.ops):
        return False
    if action.type == Act.LAND:
        return sum(other.zone == action.zone for other in tables.actions_of(action.card)) == 1
    ops = list(tables.code(action.code))
    return (
        [op.code for op in ops] == [Op.ANNOUNCE, Op.SEARCH, Op.ARRIVE]
        and action.price == FREE
        and not tables.yields_of(action.kind)
        and bool(tables.kinds[action.kind].traits & Trait.LAND)
    )


def _keeps(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    return (
        action
        == ActionRow(
            Act.ACTIVATE, action.card, action.kind, Zone.BATTLEFIELD, action.code, True, self_to=Zone.GRAVEYARD
        )
        and [(op.code, op.who) for op in own.ops] == [(Op.ANNOUNCE, 0), (Op.DAMAGE, Who.OPPONENT)]
        and tables.exprs[own.ops[1].amount].code == Expr.CONST
        and tables.exprs[tables.deck.goal].code == Expr.WON
    )


def _presses(tables: Tables, action: ActionRow) -> bool:
    row, ops = tables.kinds[action.kind], list(tables.code(action.code))
    burn = [(op.code in (Op.DAMAGE, Op.LOSE_LIFE), op.who) for op in ops[1:-1]] == [(True, Who.OPPONENT)]
    body = len(ops) == 3 and row.power > 0 and not (row.traits & Trait.LEGENDARY or tables.deck.versus not in _GENTLE)
    return (
        tables.exprs[tables.deck.goal].code == Expr.WON
        and (action.type, action.zone, action.life) == (Act.CAST, Zone.HAND, 0)
        and sum(other.zone == Zone.HAND for other in tables.actions_of(action.card)) == 1
        and (body or (burn and tables.exprs[ops[1].amount].code == Expr.CONST))
    )


def _is_futile(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    nothing = (
        Op.ANNOUNCE,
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


def _filters(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    made = [(tables.yields[op.arg], tables.exprs[op.amount]) for op in own.ops if op.code == Op.MANA]
    spent = least_cost(tables, action) + (action.tap and bool(tables.yields_of(action.kind)))
    return all(times.code == Expr.CONST and times.a * len(row.units) <= spent and not row.haste for row, times in made)


def _only_for_haste(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    price, made = tables.prices[action.price], tables.yields[own.ops[0].arg if own.ops[0].code == Op.MANA else 0]
    plain = [unit for simple in tables.yields_of(action.kind) for unit in simple.units]
    gives_back = tables.exprs[made.times][:2] == (Expr.CONST, price.generic + price.pips + 1)
    return (
        len(own.ops) == 1 and action.tap and made.haste and gives_back and list(made.units) == plain == [price.colors]
    )


def _grows(action: ActionRow, own: Footprint) -> bool:
    condition = Footprint(own.ground)
    condition.read(action.condition)
    rest = Footprint(own.ground).act(action._replace(condition=0)) if condition.reads & NOTICED else own
    return bool(rest.reads & NOTICED)


@dataclass(frozen=True, slots=True)
class Orders:
    # Row b lists the actions that may as well come before action b; the last row is for combat.
    before: list[list[int]]
    hints: list[int]
    helps: list[set[int]]  # for each action and combat, the kinds with an action that it could make possible or cheaper
    finds: list[int]  # for each action, the filter of its first search
    alike: list[int]  # for each action, the first that is the same plain spell or fetch land under another name
    prints: list[Footprint]


def _as_fetch_land(tables: Tables, play: ActionRow, hints: list[int]) -> object:
    """All that there is to a land that only finds another in this deck; or None."""
    row = tables.kinds[play.kind]
    fetches = [n for n in range(row.first_action, row.end_action) if tables.actions[n].type != Act.LAND]
    if len(fetches) != 1 or not hints[fetches[0]] & Hint.EAGER or row.events or tables.statics_of(play.kind):
        return None
    fetch = tables.actions[fetches[0]]
    search = tables.ops[fetch.code + 1]
    finds = tables.filters[search.filter]
    return (
        (play.zone, row.untapped, row.traits, row.land_types, *(filter.kinds[play.kind] for filter in tables.filters)),
        (fetch._replace(card=0, kind=0, code=0), search._replace(filter=0)),
        (finds.test, *(finds.kinds[card] & 1 for card in sorted(set(tables.library)))),
    )


def _alike(tables: Tables, hints: list[int]) -> list[int]:
    first: dict[object, int] = {}
    alike = []
    for number, action in enumerate(tables.actions):
        plain = hints[number] & Hint.PRESSES and not tables.kinds[action.kind].traits & Trait.PERMANENT
        plain = plain and len(tables.actions_of(action.card)) == 1 + any(op.code == Op.IMPULSE for op in tables.ops)
        effect = [(op.code == Op.DAMAGE, op.amount) for op in tables.code(action.code)]
        key: object = (action.price, action.condition, *effect, *(row.kinds[action.kind] for row in tables.filters))
        if action.type == Act.LAND and (fetch := _as_fetch_land(tables, action, hints)):
            plain, key = True, fetch
        alike.append(first.setdefault(key, number) if plain else number)
    return alike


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
    hints, land_reads = [], 0
    for action, own in zip(tables.actions, prints, strict=True):
        land_reads |= own.reads * (action.type == Act.LAND) & cards_in(Zone.BATTLEFIELD, range(len(tables.kinds)))
    # Paying before combat could tap an attacker.
    dorks = any(
        row.traits & Trait.CREATURE and (row.land_types or tables.yields_of(kind))
        for kind, row in enumerate(tables.kinds)
    )
    for number, (action, own) in enumerate(zip(tables.actions, prints, strict=True)):
        plain = not (action.self_to or action.plus or action.marks)
        only_mana = (
            action.type == Act.MANA
            and plain
            and all(op.code in (Op.MANA, Op.MODES, Op.MODE, Op.JUMP) for op in own.ops)
        )
        hints.append(
            Hint.ONLY_MANA * only_mana
            | Hint.FREE_TUTOR * _is_free_tutor(tables, action, own, [*prints, rest])
            | Hint.REVEALS * any(op.code in LOOKS for op in tables.code(action.code))
            | Hint.FOR_HASTE * (only_mana and _only_for_haste(tables, action, own))
            | Hint.KEEPS * _keeps(tables, action, own)
            | Hint.PRESSES * (not dorks and number in before[-1] and _presses(tables, action))
            | Hint.FUTILE * _is_futile(tables, action, own)
            | Hint.FILTERS * (only_mana and _filters(tables, action, own))
            | Hint.AIDS_LAND * (action.type == Act.CAST and bool(own.writes & land_reads))
            | Hint.IN_COMBAT
            * any(tables.filters[op.filter].required & Status.ATTACKING for op in tables.code(action.code))
            | Hint.GROWS * _grows(action, own)
            | Hint.EAGER * _is_eager(tables, action, own)
        )
    finds = [next((op.filter for op in tables.code(a.code) if op.code == Op.SEARCH), ANY) for a in tables.actions]
    helps = [
        {
            action.card
            for action, other in zip(tables.actions, prints, strict=True)
            if other.reads & own.writes & NOTICED
        }
        for own in (*prints, combat)
    ]
    return Orders(before, hints, helps, finds, _alike(tables, hints), prints)
