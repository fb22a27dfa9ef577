"""What can matter in one deck, so that the engine stops only for choices that can."""

from collections.abc import Iterator

from deckwright.engine.codes import (
    Act,
    Event,
    Expr,
    Keyword,
    Op,
    Phase,
    Rank,
    Static,
    Status,
    Tally,
    Trait,
    Uses,
    Who,
    Zone,
)
from deckwright.engine.tables import ZERO, ActionRow, ExprRow, FilterRow, OpRow, Tables, intern

_COMBAT_EVENTS = (Event.ATTACKS, Event.HITS, Event.COMBAT, Event.ATTACK)
_COMBAT_TALLIES = 1 << Tally.ATTACKERS | 1 << Tally.OPPONENT_LIFE_LOST | 1 << Tally.LIFE_GAINED
# Instructions that give another result before the turn's draw than after it.
_BEFORE_DRAW = (Op.LOOK, Op.MILL, Op.IMPULSE, Op.DRAW, Op.SHUFFLE)
_HARMLESS = (Op.PUMP, Op.COUNTERS, Op.CREATE, Op.ARRIVE, Op.UNTAP, Op.GAIN_LIFE, Op.MANA, Op.UNLESS, Op.JUMP)


def subexprs(tables: Tables, expr: int) -> Iterator[ExprRow]:
    row = tables.exprs[expr]
    yield row
    if row.code in (Expr.SCALED, Expr.AT_LEAST, Expr.AT_MOST, Expr.AND, Expr.OR, Expr.SUM, Expr.WHEN):
        yield from subexprs(tables, row.a)
    if row.code in (Expr.AND, Expr.OR, Expr.SUM, Expr.WHEN):
        yield from subexprs(tables, row.b)


def wants_damage(tables: Tables) -> bool:
    return any(row.code in (Expr.WON, Expr.DAMAGE) for row in subexprs(tables, tables.deck.goal))


def may_shrink(tables: Tables, amount: int) -> bool:
    row = tables.exprs[amount]
    return row.code != Expr.CONST or row.a < 0


def _things_die(tables: Tables) -> bool:
    return (
        any(
            kind.traits & (Trait.AURA | Trait.PLANESWALKER)
            or (kind.traits & Trait.CREATURE and (kind.toughness <= 0 or kind.plus != ZERO))
            for kind in tables.kinds
        )
        or any(static.type == Static.BOOST and may_shrink(tables, static.toughness) for static in tables.statics)
        or any(action.plus for action in tables.actions)
        or any(
            op.code == Op.WOUND
            or (op.code == Op.COUNTERS and op.arg < 0)
            or (op.code == Op.PUMP and may_shrink(tables, op.arg))
            for op in tables.ops
        )
    )


def _harmless(op: OpRow) -> bool:
    return op.code in _HARMLESS or op.who == Who.OPPONENT


def _cards_gained(tables: Tables, op: OpRow) -> int:
    if op.code != Op.DRAW and op.zone != Zone.HAND:
        return 0
    amount = tables.exprs[op.amount]
    return op.arg if op.code == Op.LOOK else amount.a if amount.code == Expr.CONST else 2


def ends_game(tables: Tables, kind: int) -> bool:
    """Whether casting it is the whole goal."""
    goal = tables.exprs[tables.deck.goal]
    only_cast = goal.code == Expr.AT_LEAST and goal.b == 1 and tables.exprs[goal.a].code == Expr.GOAL_CASTS
    return only_cast and bool(tables.kinds[kind].goal_casts)


def _drop_unreachable(tables: Tables) -> None:
    """A card whose casting ends the game never triggers, unless something can put it onto the battlefield."""
    ways_in = [tables.filters[op.filter] for op in tables.ops if op.zone == Zone.BATTLEFIELD]
    tables.deck.events = 0
    for number, kind in enumerate(tables.kinds):
        if ends_game(tables, number) and not any(filter.kinds[number] for filter in ways_in):
            kind.events, kind.end_trigger = 0, kind.first_trigger
        tables.deck.events |= kind.events


def _windows(tables: Tables, action: ActionRow, ops: list[OpRow], attack_triggers: bool) -> int:
    """The phases in which an instant-speed action can do what it could not in a main phase."""
    reads = [
        row
        for expr in (action.condition, action.discount, *(op.amount for op in ops))
        for row in subexprs(tables, expr)
    ]
    filters = [op.filter for op in ops] + [row.a for row in reads if row.code == Expr.COUNT]
    windows = 0
    if any(op.code in _BEFORE_DRAW or op.zone == Zone.TOP for op in ops) or any(
        row.code == Expr.LIBRARY_SIZE or (row.code == Expr.COUNT and row.b == Zone.HAND) for row in reads
    ):
        windows |= 1 << Phase.UPKEEP
    if (
        any(tables.filters[filter].required & Status.ATTACKING for filter in filters)
        or ExprRow(Expr.TALLY, Tally.ATTACKERS) in reads
        or any(op.code == Op.UNTAP for op in ops)
        or (action.tap and tables.kinds[action.kind].keywords & Keyword.VIGILANCE)
        or (attack_triggers and any(op.code >= Op.WOUND for op in ops))
    ):
        windows |= 1 << Phase.ATTACK
    # In their end step there is no hand size to mind, a new turn is counted, and "at the next end step" is far off.
    grows_hand = sum(_cards_gained(tables, op) for op in ops) > (action.zone == Zone.HAND)
    lasts = any(op.code in (Op.DOOM, Op.IMPULSE) for op in ops)
    if grows_hand or lasts or action.once or ExprRow(Expr.YOUR_TURN) in reads:
        windows |= 1 << Phase.THEIR_END
    return windows


def mark_relevance(tables: Tables) -> None:
    _drop_unreachable(tables)
    deck = tables.deck
    triggers = [trigger for kind in range(len(tables.kinds)) for trigger in tables.triggers_of(kind)]
    deck.uses |= Uses.DEATHS * _things_die(tables) | Uses.DAMAGE * wants_damage(tables)
    combat = [trigger for trigger in triggers if trigger.event in _COMBAT_EVENTS]
    attacking = any(filter.required & Status.ATTACKING for filter in tables.filters)
    gains = any(kind.keywords & Keyword.LIFELINK for kind in tables.kinds) or any(
        bits & Keyword.LIFELINK
        for bits in (
            *(s.bits for s in tables.statics if s.type == Static.BOOST),
            *(op.how for op in tables.ops if op.code == Op.PUMP),
        )
    )
    if wants_damage(tables) or combat or attacking or gains or deck.tallies & _COMBAT_TALLIES:
        deck.uses |= Uses.COMBAT

    risky = [
        t
        for t in combat
        if t.event != Event.COMBAT and t.rank != Rank.HELP and not all(map(_harmless, tables.code(t.code)))
    ]
    tapped_matters = any(
        (filter.required | filter.forbidden) & Status.TAPPED
        and any(tables.kinds[kind].traits & Trait.CREATURE for kind, grants in enumerate(filter.kinds) if grants)
        for filter in (tables.filters[op.filter] for op in tables.ops if op.code in (Op.CHOOSE, Op.TARGET))
    )
    attack_triggers = any(t.event != Event.HITS and t.rank == Rank.CHOICE for t in combat)
    for number, kind in enumerate(tables.kinds):
        own = tables.triggers_of(number)
        if kind.traits & Trait.CREATURE and (
            kind.traits & (Trait.TAPS | Trait.STAYS_TAPPED | Trait.LAND)
            or kind.end_yield > kind.first_yield
            or tapped_matters
            or any(t in own or t.who != Who.SELF or t.event == Event.ATTACK for t in risky)
        ):
            kind.traits |= Trait.MAY_STAY_HOME
        kind.traits |= Trait.TAPS * (tapped_matters and bool(kind.traits & Trait.CREATURE))

        found = [0] * len(tables.kinds)
        for action in tables.actions_of(number):
            if not action.instant or action.type == Act.MANA:
                continue
            ops = list(tables.code(action.code))
            if action.type == Act.CAST:
                ops += [op for t in triggers if t.event == Event.CAST or t in own for op in tables.code(t.code)]
            kind.windows |= _windows(tables, action, ops, attack_triggers)
            for op in ops:
                if op.code == Op.SEARCH:
                    kind.traits |= Trait.SEARCHES
                    found = [a | b for a, b in zip(found, tables.filters[op.filter].kinds, strict=True)]
                    deck.windows |= 1 << Phase.UPKEEP
        kind.searches = intern(tables.filters, FilterRow(tuple(found)))
        deck.windows |= kind.windows
    if attacking or deck.tallies >> Tally.ATTACKERS & 1 or deck.windows >> Phase.ATTACK & 1:
        deck.uses |= Uses.ATTACKERS


def life_payment(tables: Tables) -> int:
    """The most life that a choice can need; with more than this, no move is ever refused."""
    debts = (op.who for op in tables.ops if op.code == Op.PAY)
    return max([0, *(action.life for action in tables.actions), *(kind.untap_life for kind in tables.kinds), *debts])


def acts_late(tables: Tables) -> bool:
    """Whether anything after the last main phase, short of the opponent's draw, could reach the goal."""
    late = 1 << Event.END_STEP | 1 << Event.EACH_END_STEP | 1 << Event.DIES | 1 << Event.LEAVES | 1 << Event.SACRIFICED
    goal = list(subexprs(tables, tables.deck.goal))
    return (
        bool(tables.deck.events & late)
        or any(row.code == Expr.AT_MOST or (row.code == Expr.COUNT and row.b == Zone.HAND) for row in goal)
        or any(action.instant and action.once for action in tables.actions)
        or any(trigger.once for trigger in tables.triggers)
        or any(row.code in (Expr.YOUR_TURN, Expr.TALLY) for row in tables.exprs)
    )
