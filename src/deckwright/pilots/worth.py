"""What each card is worth to the quick pilot, estimated from its instructions. The unit is a point of damage."""

from collections import Counter
from dataclasses import dataclass, field

from deckwright.engine.codes import Color, Keyword, Trait, Zone
from deckwright.engine.opcodes import Act, Event, Expr, Op, Rank, Static, Who
from deckwright.engine.relevance import wants_damage
from deckwright.engine.tables import ANY, ZERO, ActionRow, Tables
from deckwright.pilots.prospects import least_cost
from deckwright.query.goals import MAX_GOAL_PARTS

_COLORS = (Color.W, Color.U, Color.B, Color.R, Color.G, Color.C)
_UNKNOWN_AMOUNT = 2
# How often a trigger fires in a turn.
_RATES = {Event.CAST: 1.0, Event.ENTERS: 0.8, Event.DIES: 0.2, Event.LEAVES: 0.2, Event.SACRIFICED: 0.2}


@dataclass(slots=True)
class Sum:
    """What some instructions give."""

    damage: float = 0  # at once
    power: float = 0  # on each later turn
    cards: float = 0
    ramp: float = 0  # mana on each later turn
    ritual: float = 0  # mana once

    def add(self, other: "Sum", share: float = 1) -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + share * getattr(other, name))

    @property
    def size(self) -> float:
        return self.damage + 2 * self.power + 1.5 * (self.cards + self.ramp) + self.ritual


@dataclass(slots=True)
class Worth:
    # For playing the card:
    damage: float = 0
    power: float = 0
    cards: float = 0
    other: float = 0
    cost: int = 0
    pips: list[int] = field(default_factory=lambda: [0] * len(_COLORS))
    land: float = 0  # the share of a land drop that it is
    # For having it on the battlefield, besides its own power:
    stored: float = 0  # damage that it can deal when asked
    each_turn: float = 0
    standing: float = 0
    mana: float = 0
    colors: int = 0
    debt: int = 0  # mana that it has us pay in the next upkeep
    # How near to each wanted card it brings us, from 0 to 1:
    lead_in_hand: list[float] = field(default_factory=lambda: [0.0] * MAX_GOAL_PARTS)
    lead_in_play: list[float] = field(default_factory=lambda: [0.0] * MAX_GOAL_PARTS)


@dataclass(slots=True)
class Want:
    """A part of the goal that asks for certain cards."""

    have: int  # the amount that counts them
    count: int


@dataclass(slots=True)
class Aims:
    damage: bool
    mana: int  # beyond this, more mana is worth little
    pips: list[int]
    wants: list[Want]
    cards: list[Worth]
    copies: list[int]


def _number(tables: Tables, amount: int) -> int:
    row = tables.exprs[amount]
    return row.a if row.code == Expr.CONST else _UNKNOWN_AMOUNT


def _all_lands(tables: Tables, filter: int) -> bool:
    kinds = tables.matching(filter)
    return bool(kinds) and all(tables.kinds[kind].traits & Trait.LAND for kind in kinds)


def _sum(tables: Tables, code: int) -> Sum:
    total, share, until = Sum(), 1.0, 0
    for at, op in enumerate(tables.code(code), code):
        if op.code in (Op.UNLESS, Op.PAY, Op.MODES) and at >= until:
            share, until = 0.5, op.jump
        n = _number(tables, op.amount) * (share if at < until else 1)
        if op.code in (Op.DAMAGE, Op.LOSE_LIFE):
            total.damage += n * (op.who == Who.OPPONENT)
        elif op.code == Op.PUMP:
            total.damage += 0.9 * max(0, n) * (2 if op.who == Who.EACH else 1)
        elif op.code == Op.COUNTERS:
            total.power += n * op.arg
        elif op.code == Op.CREATE:
            token = tables.kinds[op.arg]
            total.power += n * token.power
            total.ritual += n * bool(tables.yields_of(op.arg))
        elif op.code in (Op.DRAW, Op.IMPULSE):
            total.cards += n
        elif op.code == Op.MANA:
            total.ritual += n * len(tables.yields[op.arg].units)
        elif op.code == Op.EXTRA_LAND:
            total.ramp += 0.4 * n
        elif op.code in (Op.LOOK, Op.SEARCH, Op.PUT):
            n = min(op.arg, n) if op.code == Op.LOOK else n
            from_hand = op.code == Op.PUT and op.who == Zone.HAND
            if op.zone == Zone.BATTLEFIELD and _all_lands(tables, op.filter):
                total.ramp += n * (0.4 if from_hand else 1)
            elif op.zone in (Zone.HAND, Zone.BATTLEFIELD):
                total.cards += n
            elif from_hand:
                total.cards -= n
        elif op.code == Op.WIN:
            total.damage += 5
    return total


def _in_play(tables: Tables, kind: int, worth: Worth) -> None:
    row = tables.kinds[kind]
    for made in tables.yields_of(kind):
        mana = (
            len(made.units)
            * _number(tables, made.times)
            * (0.4 if made.sacrifice or row.traits & Trait.STAYS_TAPPED else 1)
        )
        worth.mana = max(worth.mana, mana if made.condition == made.only == ANY else min(mana, 1))
        for unit in made.units:
            worth.colors |= unit
    worth.colors |= row.land_types
    worth.mana = max(worth.mana, bool(row.land_types))
    for trigger in tables.triggers_of(kind):
        if trigger.rank == Rank.UNTAP:
            worth.standing += 2.5
        elif trigger.event != Event.ENTERS or trigger.who != Who.SELF:
            each, rate = _sum(tables, trigger.code), _RATES.get(Event(trigger.event), 1.0)
            worth.each_turn += rate * (each.damage + each.power)
            worth.standing += rate * max(0, each.cards + each.ramp + 0.5 * each.ritual)
    for static in tables.statics_of(kind):
        worth.standing += 0.5 if static.type in (Static.BOOST, Static.LAND_TYPES) else 1.2
    best = 0.0
    for action in tables.actions_of(kind):
        if action.zone != Zone.BATTLEFIELD:
            continue
        gives, cost = _sum(tables, action.code), least_cost(tables, action)
        if action.type == Act.MANA:
            worth.mana = max(
                worth.mana, (gives.ritual - cost) * (0.4 if action.self_to or cost > 1 or action.pick else 1)
            )
            for op in tables.code(action.code):
                for unit in tables.yields[op.arg].units if op.code == Op.MANA else ():
                    worth.colors |= unit
        elif action.self_to:
            # Free damage keeps; anything else is better had than held.
            free = cost == 0 and action.condition == ANY
            worth.stored = max(worth.stored, gives.damage * (1.02 if free else 0.3))
            worth.mana = max(worth.mana, gives.ramp * (0.7 if free else 0.3))
            best = max(best, 0.4 * gives.cards)
        else:
            best = max(best, 0.5 * gives.size / max(1, cost))
    worth.standing += best
    if not row.traits & (Trait.LAND | Trait.TOKEN):
        worth.standing += 0.3


def _in_hand(tables: Tables, kind: int, cards: list[Worth]) -> None:
    worth, best = cards[kind], -1.0
    for action in tables.actions_of(kind):
        row, face = tables.kinds[action.kind], cards[action.kind]
        if action.type == Act.LAND:
            slow = row.untapped == ZERO and not row.untap_life
            worth.land, worth.colors = 0.8 if slow else 1.0, worth.colors | face.colors
        if action.type != Act.CAST or action.zone != Zone.HAND:
            continue
        gives, price = _sum(tables, action.code), tables.prices[action.price]
        cost = price.generic + price.pips + price.xs
        for trigger in tables.triggers_of(action.kind):
            if trigger.who == Who.SELF and trigger.event in (Event.ENTERS, Event.CAST):
                gives.add(_sum(tables, trigger.code))
        power = max(0, row.power + _number(tables, row.plus)) * (not row.keywords & Keyword.DEFENDER)
        gives.power += (
            power
            + face.each_turn
            + sum(_number(tables, s.amount) for s in tables.statics_of(action.kind) if s.type == Static.BOOST)
        )
        gives.damage += face.stored + power * bool(row.keywords & Keyword.HASTE)
        other = (
            face.standing
            + 1.2 * (gives.ramp + face.mana)
            + 0.8 * max(0, gives.ritual - cost * (not row.traits & Trait.PERMANENT))
        )
        # The first way is the printed one; a later one counts only if it does more.
        if gives.size + other > best:
            best = gives.size + other
            worth.damage, worth.power, worth.cards, worth.other, worth.cost = (
                gives.damage,
                gives.power,
                gives.cards,
                other,
                cost,
            )
            needs = dict(zip(price.need_colors, price.need_counts, strict=True))
            worth.pips = [needs.get(color, 0) for color in _COLORS]
        ops = list(tables.code(action.code))
        if any(op.code == Op.LATER for op in ops):
            face.debt = sum(sum(tables.prices[op.arg][:2]) for op in ops if op.code == Op.PAY)


def _searches(tables: Tables, action: ActionRow) -> list[int]:
    codes = [action.code]
    if action.type == Act.CAST:
        codes += [t.code for t in tables.triggers_of(action.kind) if t.event == Event.ENTERS and t.who == Who.SELF]
    ops = (op for code in codes for op in tables.code(code))
    return [
        kind
        for op in ops
        if op.code == Op.SEARCH and op.zone not in (Zone.GRAVEYARD, Zone.EXILE)
        for kind in tables.matching(op.filter)
    ]


def _leads(tables: Tables, cards: list[Worth], slot: int, filter: int) -> None:
    for kind in tables.matching(filter):
        cards[kind].lead_in_hand[slot] = 1.0
    finds = [(action, _searches(tables, action)) for action in tables.actions]
    for _ in range(2):
        for action, found in finds:
            best = max((cards[kind].lead_in_hand[slot] for kind in found), default=0)
            lead = best * max(0.3, 0.85 - 0.04 * least_cost(tables, action))
            worth = cards[action.card]
            if action.zone == Zone.BATTLEFIELD:
                worth.lead_in_play[slot] = max(worth.lead_in_play[slot], lead)
                lead *= 0.9
            worth.lead_in_hand[slot] = max(worth.lead_in_hand[slot], lead)


def aims(tables: Tables) -> Aims:
    cards = [Worth() for _ in tables.kinds]
    for kind, worth in enumerate(cards):
        _in_play(tables, kind, worth)
    for kind in range(len(cards)):
        _in_hand(tables, kind, cards)
    costs = sorted(cards[kind].cost for kind in tables.library if cards[kind].cost)
    mana = max([3, *costs[len(costs) * 9 // 10 :][:1], *(cards[kind].cost for kind in tables.commanders)])
    wants: list[Want] = []
    for row in tables.reads(tables.deck.goal):
        counted = tables.exprs[row.a] if row.code == Expr.AT_LEAST else None
        if counted and counted.code == Expr.X:
            mana = max(mana, row.b)
        elif counted and counted.code in (Expr.GOAL_CASTS, Expr.COUNT) and len(wants) < MAX_GOAL_PARTS:
            filter = counted.b if counted.code == Expr.GOAL_CASTS else counted.a
            _leads(tables, cards, len(wants), filter)
            wants.append(Want(row.a, row.b))
            mana = max(mana, min((cards[kind].cost for kind in tables.matching(filter)), default=0))
    copies = Counter(tables.library)
    pips = [max(worth.pips[color] for worth in cards) for color in range(len(_COLORS))]
    return Aims(wants_damage(tables), mana, pips, wants, cards, [copies[kind] for kind in range(len(cards))])
