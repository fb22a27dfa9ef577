"""What some instructions are likely to give, in an ordinary game. The unit is a point of damage."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.engine.codes import Keyword, Trait, Zone
from deckwright.engine.opcodes import Expr, How, Op, Who
from deckwright.engine.tables import ANY, OpRow, Tables

_UNKNOWN_AMOUNT = 2
_LARGEST_AMOUNT = 20
_LIKELY_COPIES = 12
_FLAT = {Op.EXTRA_COMBAT: 4.0, Op.EXTRA_TURN: 6.0, Op.WIN: 40.0}


@dataclass(slots=True)
class Gift:
    damage: float = 0  # at once
    power: float = 0  # on each later turn
    cards: float = 0
    ramp: float = 0  # mana on each later turn
    ritual: float = 0  # mana once
    other: float = 0
    storm: bool = False
    wins: bool = False

    def add(self, other: "Gift", share: float = 1) -> None:
        self.storm, self.wins = self.storm or other.storm, self.wins or other.wins
        for name in self.__slots__[:-2]:
            setattr(self, name, getattr(self, name) + share * getattr(other, name))

    @property
    def size(self) -> float:
        return self.damage + 2 * self.power + 1.5 * (self.cards + self.ramp) + self.ritual + self.other


def likely(tables: Tables, amount: int, unknown: float = _UNKNOWN_AMOUNT) -> float:
    row = tables.exprs[amount]
    if row.code == Expr.SCALED:
        return likely(tables, row.a, unknown) * row.b + row.c
    return row.a if row.code == Expr.CONST else unknown


class Estimator:
    """`values` says what each kind is worth in play, for the instructions that find or revive one."""

    def __init__(self, tables: Tables, values: Sequence[float], costs: Sequence[int]) -> None:
        self.tables, self.values, self.costs = tables, values, costs
        self._gifts: dict[int, Gift] = {}
        self._copies = [tables.library.count(kind) for kind in range(len(tables.kinds))]

    def gift(self, code: int) -> Gift:
        if code not in self._gifts:
            self._gifts[code] = self._sum(code)
        return self._gifts[code]

    def _sum(self, code: int) -> Gift:
        tables, total = self.tables, Gift()
        share, until, unknown = 1.0, 0, float(_UNKNOWN_AMOUNT)
        for at, op in enumerate(tables.code(code), code):
            if op.code in (Op.UNLESS, Op.PAY, Op.MODES) and at >= until:
                share, until = 1 / max(2, op.arg * (op.code == Op.MODES)), op.jump
            if op.code == Op.REVEAL and op.how & How.UNTIL:
                hits = sum(self._copies[kind] for kind in tables.matching(op.filter))
                unknown = len(tables.library) / (hits + 1)
            amount = min(_LARGEST_AMOUNT, likely(tables, op.amount, unknown))
            total.add(self._one(op, amount), share if at < until else 1)
        return total

    def _one(self, op: OpRow, n: float) -> Gift:
        tables = self.tables
        if op.who == Who.OPPONENT and op.code in (Op.DAMAGE, Op.LOSE_LIFE, Op.POISON, Op.MILL):
            rate = {Op.POISON: tables.deck.life / 10, Op.MILL: 0.3}.get(Op(op.code), 1)
            return Gift(damage=n * rate * (tables.deck.opponents if op.how & How.MANY else 1))
        match op.code:
            case Op.PUMP:
                size = max(0, n) + bool(op.how & Keyword.HASTE) + 2 * bool(op.how & Keyword.DOUBLE_STRIKE)
                return Gift(damage=0.9 * size * (2 if op.who == Who.EACH else 1))
            case Op.COUNTERS:
                return Gift(power=0.8 * max(0, n * op.arg))
            case Op.CREATE:
                token = tables.kinds[op.arg]
                size = max(token.power, 1.5 * (token.end_static > token.first_static)) * bool(
                    token.traits & Trait.CREATURE
                )
                return Gift(power=n * size, ritual=n * bool(tables.yields_of(op.arg)))
            case Op.COPY:
                return Gift(power=1.5 * n)
            case Op.DRAW | Op.IMPULSE if op.who != Who.OPPONENT:
                return Gift(cards=min(n, 4) * (1 if op.code == Op.DRAW else 0.6))
            case Op.MANA:
                return Gift(ritual=n * len(tables.yields[op.arg].units))
            case Op.EXTRA_LAND:
                return Gift(ramp=0.4 * n)
            case Op.COPY_SPELL:
                storm = any(row.code == Expr.TALLY for row in tables.reads(op.amount))
                return Gift(other=_LIKELY_COPIES * storm, storm=storm)
            case Op.LOOK | Op.SEARCH | Op.PUT:
                return self._cards(op, min(op.arg, n) if op.code == Op.LOOK else min(n, 3))
        return Gift(other=_FLAT.get(Op(op.code), 0), wins=op.code == Op.WIN)

    def _cards(self, op: OpRow, n: float) -> Gift:
        tables = self.tables
        source = op.who if op.code == Op.PUT else Zone.LIBRARY
        kinds = [kind for kind in tables.matching(op.filter) if kind in tables.sideboard or self._copies[kind]]
        if source == Zone.SIDEBOARD:
            kinds = [kind for kind in kinds if kind in tables.sideboard]
        if op.zone not in (Zone.HAND, Zone.BATTLEFIELD, Zone.TOP) and not (op.code == Op.PUT and op.arg):
            return Gift(cards=-0.5 * n * (source == Zone.HAND))
        if not kinds or (op.zone == Zone.TOP and op.code != Op.SEARCH):
            return Gift()
        if op.zone == Zone.BATTLEFIELD and all(tables.kinds[kind].traits & Trait.LAND for kind in kinds):
            return Gift(ramp=n * (1 if source == Zone.LIBRARY else 0.4))
        if op.code == Op.LOOK or source == Zone.ASIDE:
            return Gift(cards=min(n, 2) * (1 if op.filter == ANY else 0.7))
        # A search finds the best, if nothing limits it; the graveyard and the hand seldom hold the best.
        to_pay = op.zone != Zone.BATTLEFIELD
        best = max(self.values[kind] / (1 + 0.5 * to_pay * max(0, self.costs[kind] - 3)) for kind in kinds)
        best *= 0.8 if tables.filters[op.filter].test else 1
        return Gift(other=best * (0.5 if source in (Zone.LIBRARY, Zone.SIDEBOARD) else 0.3))
