"""For which amounts more is never worse in one deck, so that a search may let a loop make them endless."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from deckwright.engine.codes import Max, Name, Theirs, Uses, Zone
from deckwright.engine.compiler.relevance import may_shrink
from deckwright.engine.instructions import INSTRUCTIONS
from deckwright.engine.opcodes import Event, Expr, Measure, Op, Static, Who
from deckwright.engine.tables import ExprRow, OpRow, Tables
from deckwright.pilots.clairvoyant.attackers import most_damage, needs_attackers

NEVER = Max.NUMBER + 1
_MOST_TOKENS = 24

_SUMMARIES = (Expr.TOTAL, Expr.GREATEST, Expr.VARIETY)
_HARMS = (Op.DAMAGE, Op.LOSE_LIFE, Op.POISON, Op.MILL)
# An endless number of tokens or copies outgrows the engine, which ends the proof.
_GAINS = (Op.MANA, Op.CREATE, Op.COPY, Op.COPY_SPELL)
# These change each permanent or none, which the search notices.
_SWEEPS = (Op.PUMP, Op.TAP, Op.UNTAP, Op.MOVE, Op.DESTROY, Op.DOOM)

Reader = Callable[[ExprRow], bool]


def _is_welcome(op: OpRow) -> bool:
    return op.code in _GAINS or (op.code in _HARMS and op.who == Who.OPPONENT)


def _uses(tables: Tables) -> Iterator[tuple[int, str]]:
    """Each amount or condition that a rule works out, and what for."""
    yield tables.deck.goal, "need"
    yield from ((action.condition, "need") for action in tables.actions)
    for op in tables.ops:
        yield op.amount, "welcome" if _is_welcome(op) else "other"
        if op.code in (Op.PUMP, Op.NUMBER):
            yield op.arg, "other"
    for static in tables.statics:
        yield static.condition, "other"
        yield from ((e, "size" if static.type == Static.BOOST else "other") for e in (static.amount, static.toughness))
    others = (
        *(expr for action in tables.actions for expr in (action.discount, action.answers)),
        *(expr for made in tables.yields for expr in (made.condition, made.times)),
        *(expr for kind in tables.kinds for expr in (kind.untapped, kind.plus, kind.marks)),
        *(trigger.condition for trigger in tables.triggers),
        *(filter.test for filter in tables.filters),
    )
    yield from ((expr, "other") for expr in others)


def _rises(tables: Tables, row: ExprRow, reads: Reader) -> bool:
    """Whether it grows without end as the amount does."""
    if row.code == Expr.SCALED:
        return row.b > 0 and row.c >= 0 and _rises(tables, tables.exprs[row.a], reads)
    return reads(row)


def _demands(tables: Tables, expr: int) -> Iterator[ExprRow]:
    """The parts of a condition that can only help to meet it by being true."""
    row = tables.exprs[expr]
    if row.code in (Expr.AND, Expr.OR):
        yield from (*_demands(tables, row.a), *_demands(tables, row.b))
    elif row.code == Expr.AT_LEAST:
        yield row


class _Deck:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.uses = [(expr, purpose, list(tables.reads(expr))) for expr, purpose in set(_uses(tables))]

    def threshold(self, reads: Reader, welcome: tuple[str, ...] = ("welcome",), *, falls: bool = True) -> int:
        """From where on no test tells two amounts apart, and all else only gains by more.

        An amount that `falls` can get below that again, so no rule may reward there being little of it.
        """
        least, exprs = 1, self.tables.exprs
        for expr, purpose, rows in self.uses:
            allowed = _demands(self.tables, expr) if purpose == "need" else ()
            tests = [
                row.b
                for row in (allowed if falls else rows)
                if row.code in (Expr.AT_LEAST, Expr.AT_MOST) and _rises(self.tables, exprs[row.a], reads)
            ]
            gains = purpose in welcome and _rises(self.tables, exprs[expr], reads)
            if sum(map(reads, rows)) > len(tests) + gains or (gains and self.is_passed_on()):
                return NEVER
            least = max([least, *(test + 1 for test in tests)])
        return least

    def is_passed_on(self) -> bool:
        """Whether an endless amount of damage could come to be an amount of something that we do not want."""
        return any(op.code in (Op.COPY_COUNTERS, Op.SWITCH) for op in self.tables.ops) or any(
            purpose != "welcome" and any(row.code == Expr.THAT_MUCH for row in rows) for _, purpose, rows in self.uses
        )

    def sizes(self) -> list[int]:
        """By kind. A creature that can be killed by damage or by shrinking may be better small."""
        tables = self.tables
        is_hurt = any(
            op.code == Op.WOUND
            or (op.code == Op.MARKS and op.arg == 0)
            or (op.code == Op.PUMP and may_shrink(tables, op.arg))
            or (op.code == Op.COUNTERS and (op.arg < 0 or may_shrink(tables, op.amount)))
            for op in tables.ops
        ) or any(static.type == Static.BOOST and may_shrink(tables, static.toughness) for static in tables.statics)
        is_spent = any(action.plus < 0 for action in tables.actions)
        reads = _measures(Measure.POWER, Measure.TOUGHNESS, Measure.PLUS, Measure.COUNTERS, Measure.MARKS)
        least = NEVER if self.is_passed_on() else self.threshold(reads, falls=is_hurt or is_spent)
        return [
            NEVER if (is_hurt or is_spent) and self.may_be_better_dead(kind) else least
            for kind in range(len(tables.kinds))
        ]

    def may_be_better_dead(self, kind: int) -> bool:
        tables, deck = self.tables, self.tables.deck
        return bool(
            self.has_use_for_deaths
            or tables.kinds[tables.kinds[kind].card].commander
            or any(
                static.type != Static.BOOST or may_shrink(tables, static.toughness)
                for static in tables.statics_of(kind)
            )
            or any(
                not (INSTRUCTIONS[op.code].harmless or _is_welcome(op))
                for trigger in tables.triggers_of(kind)
                for op in tables.code(trigger.code)
            )
            or deck.granted_events
        )

    @cached_property
    def has_use_for_deaths(self) -> bool:
        deck = self.tables.deck
        return bool(
            deck.uses & Uses.GRAVEYARD
            or any(deck.events >> event & 1 for event in (Event.DIES, Event.LEAVES, Event.BURIED))
            or self.threshold(lambda row: row.code in (Expr.COUNT, *_SUMMARIES) and row.b == Zone.BATTLEFIELD) == NEVER
        )

    def marks(self) -> int:
        """The rules themselves read some counters, such as loyalty and stun."""
        if self.is_passed_on() or any(Name.MINUS < kind.mark <= max(Name) for kind in self.tables.kinds):
            return NEVER
        return self.threshold(_measures(Measure.MARKS, Measure.COUNTERS))

    def swells(self) -> list[bool]:
        """By kind: whether a bonus that it can get goes by some amount."""
        tables = self.tables
        varying = {
            (kind, static.who)
            for kind in range(len(tables.kinds))
            for static in tables.statics_of(kind)
            if static.type == Static.BOOST
            and any(tables.exprs[e].code != Expr.CONST for e in (static.amount, static.toughness))
        }
        anything = any(who != Who.SELF or tables.sources[kind].unseen for kind, who in varying)
        return [anything or (kind, Who.SELF) in varying for kind in range(Max.KINDS)]

    def tokens(self, kind: int, tested_size: int) -> int:
        """More than any cost or test asks for, of a token that does nothing for being one more."""
        tables, row = self.tables, self.tables.kinds[kind]

        def counts(expr: ExprRow) -> bool:
            if expr.code in (Expr.COUNT, *_SUMMARIES):
                return expr.b == Zone.BATTLEFIELD and bool(tables.filters[expr.a].kinds[kind])
            return expr.code == Expr.DEVOTION and bool(tables.filters[expr.a].kinds[kind])

        swept = (op for op in tables.ops if op.who == Who.EACH and tables.filters[op.filter].kinds[kind])
        if (
            tables.statics_of(kind)
            or tables.deck.events >> Event.UNTAPPED & 1
            or any(t.who != Who.SELF or t.event >= Event.OPENING_HAND for t in tables.triggers_of(kind))
            or any(static.type == Static.GRANT and tables.kinds[static.bits].events for static in tables.statics)
            or any(op.code not in _SWEEPS and op.code >= Op.WOUND for op in swept)
            or (tables.deck.uses & Uses.MANA_GOAL and row.end_yield > row.first_yield)
        ):
            return NEVER
        costs = (*(price.generic + price.pips for price in tables.prices), *(action.picks for action in tables.actions))
        least = min(self.threshold(counts, ()), max(tested_size, self.threshold(counts, ("size",))))
        least = max(4, least, *costs)
        return least if least <= _MOST_TOKENS else NEVER


def _measures(*measures: Measure) -> Reader:
    return lambda row: (
        (row.code == Expr.MEASURE and row.b in measures) or (row.code in _SUMMARIES and row.c in measures)
    )


def _is(code: Expr, number: int = 0) -> Reader:
    return lambda row: row.code == code and row.a == number


def _harm_helps(tables: Tables) -> bool:
    goal = tables.exprs[tables.deck.goal]
    is_damage = goal.code == Expr.AT_LEAST and tables.exprs[goal.a].code == Expr.DAMAGE and goal.b <= tables.deck.life
    is_read = any(row.code == Expr.OPPONENT and row.a in (Theirs.LIFE, Theirs.HURT) for row in tables.exprs)
    return (goal.code == Expr.WON or is_damage) and tables.deck.opponents == 1 and not is_read


def _by_kind(values: list[int]) -> list[int]:
    return values + [NEVER] * (Max.KINDS - len(values))


def thresholds(tables: Tables) -> dict[str, Any]:
    """The fields of `Thresholds` in abundance.pxd."""
    deck, header = _Deck(tables), tables.deck
    sizes = deck.sizes()
    # Tokens may swell a creature that does not attack, past all that tests its size.
    tested = max(*sizes, deck.threshold(_measures(Measure.POWER, Measure.TOUGHNESS), (), falls=False))
    copies = any(op.code == Op.COPY for op in tables.ops)
    tokens = [deck.tokens(kind, tested) if copies or not row.card else NEVER for kind, row in enumerate(tables.kinds)]
    return {
        "life": deck.threshold(_is(Expr.LIFE), ()),
        "marks": deck.marks(),
        "sizes": _by_kind(sizes),
        "tallies": [
            deck.threshold(_is(Expr.TALLY, i), falls=False) if header.tallies >> i & 1 else NEVER
            for i in range(Max.TALLIES)
        ],
        "counters": [deck.threshold(_is(Expr.PLAYER, i)) for i in range(Max.COUNTERS)],
        "tokens": _by_kind(tokens),
        "swells": deck.swells(),
        "harm_helps": _harm_helps(tables),
        "needs_attackers": needs_attackers(tables),
        "most_damage": _by_kind(most_damage(tables)),
    }
