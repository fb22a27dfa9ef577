"""A bound for a deck that can win only by attacking, and only with creatures that began the turn in play."""

from deckwright.engine.codes import Keyword, Max, Zone
from deckwright.engine.instructions import INSTRUCTIONS, Part
from deckwright.engine.opcodes import Expr, How, Op, Static, Who
from deckwright.engine.tables import OpRow, Tables


def _has_keyword(tables: Tables, keyword: Keyword) -> bool:
    masks = (
        *(kind.keywords for kind in tables.kinds),
        *(op.how for op in tables.ops if op.code == Op.PUMP),
        *(static.bits for static in tables.statics if static.type == Static.BOOST),
    )
    return any(mask & keyword for mask in masks)


def _writes(tables: Tables, parts: Part) -> bool:
    return any(INSTRUCTIONS[op.code].writes & parts for op in tables.ops)


def needs_attackers(tables: Tables) -> bool:
    return not (
        tables.exprs[tables.deck.goal].code != Expr.WON
        or tables.deck.laws
        or _has_keyword(tables, Keyword.HASTE)
        or any(made.haste for made in tables.yields)
        or any(action.zone == Zone.SUSPENDED for action in tables.actions)
        or _writes(tables, Part.THEM | Part.OUTCOME | Part.TURNS | Part.PHASES)
        or any(op.who == Who.OPPONENT and Op.DAMAGE <= op.code < Op.WOUND for op in tables.ops)
        or any(op.how & How.ATTACKING and op.code != Op.PUMP for op in tables.ops)
    )


def _bonus(tables: Tables, kind: int, *, own: bool) -> int:
    """The most power that one of its permanents gives to itself, or else to any other."""
    amounts = [
        tables.exprs[static.amount]
        for static in tables.statics_of(kind)
        if static.type == Static.BOOST and (static.who == Who.SELF and not tables.sources[kind].unseen) == own
    ]
    return sum(max(0, amount.a) if amount.code == Expr.CONST else Max.NUMBER for amount in amounts)


def _grows(op: OpRow) -> bool:
    """Taking a -1/-1 counter off leaves a creature no larger than it is printed."""
    return bool(INSTRUCTIONS[op.code].writes & Part.SIZE) and not (op.code == Op.COUNTERS and op.arg < 0)


def _own_growth(tables: Tables, kind: int) -> set[int]:
    """The places of its instructions that can make it larger, and nothing else."""
    starts = [action.code for action in tables.actions_of(kind)] + [t.code for t in tables.triggers_of(kind)]
    return {
        at
        for start in (() if tables.sources[kind].unseen else starts)
        for at, op in enumerate(tables.code(start), start)
        if _grows(op) and op.who == Who.SELF and op.code in (Op.PUMP, Op.COUNTERS)
    }


def most_damage(tables: Tables) -> list[int]:
    """By kind. Where that has no plain bound, it is more than any life total."""
    kinds, cards = range(len(tables.kinds)), [*tables.library, *tables.commanders, *tables.sideboard]
    growing = [_own_growth(tables, kind) for kind in kinds]
    if (
        {at for at, op in enumerate(tables.ops) if _grows(op)} - set().union(*growing)
        or _has_keyword(tables, Keyword.INFECT)
        or any(action.plus > 0 for action in tables.actions)
        or any(static.type == Static.MORE for static in tables.statics)
    ):
        return [Max.NUMBER for _ in kinds]
    copies = any(op.code in (Op.COPY, Op.BECOME_COPY) for op in tables.ops) or any(k.copy_zone for k in tables.kinds)
    givers = (Max.PERMANENTS if copies or not row.card else cards.count(row.card) for row in tables.kinds)
    shared = sum(count * _bonus(tables, kind, own=False) for kind, count in enumerate(givers))
    sizes = [tables.kinds[kind].power + _bonus(tables, kind, own=True) + shared for kind in kinds]
    sizes = [Max.NUMBER if grows else size for size, grows in zip(sizes, growing, strict=True)]
    if _writes(tables, Part.FORM) or any(
        static.type in (Static.SHIFT, Static.CHANGE, Static.BORROW) for static in tables.statics
    ):
        sizes = [max(sizes)] * len(sizes)
    strikes = 1 + _has_keyword(tables, Keyword.DOUBLE_STRIKE)
    return [min(Max.NUMBER, strikes * max(0, size)) for size in sizes]
