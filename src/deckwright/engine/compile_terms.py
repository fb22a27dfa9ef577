"""Filters, amounts, conditions, prices and goals as table rows."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import or_
from typing import assert_never

from deckwright.cards import terms
from deckwright.cards.mana import Mana
from deckwright.engine.codes import Color, Expr, Keyword, Max, Status, Tally, Uses, Who, Zone
from deckwright.engine.tables import ALWAYS, EVERY_GRANT, ZERO, ExprRow, FilterRow, PriceRow, Source, Tables, intern
from deckwright.errors import InputError
from deckwright.query import goals

_STATUS = {"tapped": Status.TAPPED, "attacking": Status.ATTACKING}
_MAX_NEEDS = 64


def color_mask(letters: Iterable[str]) -> int:
    return sum(Color[letter] for letter in set(letters))


def keyword_mask(keywords: Iterable[terms.Keyword]) -> int:
    return sum(Keyword[keyword.name] for keyword in set(keywords))


def bounded(number: int) -> int:
    return max(-Max.NUMBER, min(Max.NUMBER, number))


def _words(source: Source) -> set[str]:
    faces = source.card.faces if source.whole and source.card else (source.face,)
    words = {word for face in faces for word in face.types | face.subtypes}
    colors = {color for face in faces for color in face.colors}
    words |= {word for word, color in terms.COLOR_WORDS.items() if color in colors}
    extras = {
        "colorless": not colors and bool(source.face.type_line),
        "multicolored": len(colors) > 1,
        "permanent": source.face.is_permanent,
        "token": source.card is None and bool(source.face.type_line),
    }
    return words | {word for word, holds in extras.items() if holds}


def mana_value(source: Source) -> int:
    if source.whole and source.card:
        return source.card.mana_value
    return source.face.mana_cost.value if source.face.mana_cost else 0


class Terms:
    """Adds rows to tables whose `sources` are complete."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._words = [_words(source) for source in tables.sources]
        self._filters: dict[terms.Filter, int] = {}
        self._goal_casts = 0
        tables.exprs += [ExprRow(Expr.CONST, 1), ExprRow(Expr.CONST, 0)]
        tables.filters.append(FilterRow((EVERY_GRANT,) * len(tables.sources)))
        tables.prices.append(PriceRow())

    def expr(self, code: Expr, *args: int) -> int:
        return intern(self.tables.exprs, ExprRow(code, *args))

    def both(self, *conditions: int) -> int:
        needed = [condition for condition in conditions if condition != ALWAYS]
        if ZERO in needed:
            return ZERO
        return reduce(lambda a, b: self.expr(Expr.AND, a, b), needed) if needed else ALWAYS

    def either(self, *conditions: int) -> int:
        possible = [condition for condition in conditions if condition != ZERO]
        if ALWAYS in possible:
            return ALWAYS
        return reduce(lambda a, b: self.expr(Expr.OR, a, b), possible) if possible else ZERO

    def total(self, *amounts: int) -> int:
        return reduce(lambda a, b: self.expr(Expr.SUM, a, b), amounts) if amounts else ZERO

    def when(self, condition: int, amount: int) -> int:
        return amount if condition == ALWAYS else self.expr(Expr.WHEN, condition, amount)

    def is_constant(self, amount: int) -> bool:
        return self.tables.exprs[amount].code == Expr.CONST

    def filter(self, filter: terms.Filter) -> int:
        if filter not in self._filters:
            self._filters[filter] = intern(self.tables.filters, self._filter_row(filter))
        return self._filters[filter]

    def _filter_row(self, filter: terms.Filter) -> FilterRow:
        kinds = [EVERY_GRANT] * len(self._words)
        required = forbidden = 0
        other = False
        for clause in filter.clauses:
            first = clause[0] if clause else None
            if isinstance(first, terms.Is) and first.word == "other":
                other = not first.negated
            elif isinstance(first, terms.Is) and first.word in _STATUS:
                forbidden |= _STATUS[first.word] * first.negated
                required |= _STATUS[first.word] * (not first.negated)
            else:
                kinds[0] = 0  # nothing is known about the unknown card
                for kind in range(1, len(kinds)):
                    kinds[kind] &= reduce(or_, (self._grants(trait, kind) for trait in clause), 0)
        return FilterRow(tuple(kinds), required, forbidden, other)

    def _grants(self, trait: terms.Trait, kind: int) -> int:
        source, words = self.tables.sources[kind], self._words[kind]
        if isinstance(trait, terms.ManaValue):
            value = mana_value(source)
            holds = {"<=": value <= trait.value, "=": value == trait.value, ">=": value >= trait.value}
            return EVERY_GRANT * holds[trait.relation]
        if isinstance(trait, terms.Named):
            grants = EVERY_GRANT * (trait.name in (source.name, source.face.name))
        elif trait.word in words:
            grants = EVERY_GRANT
        elif trait.word in terms.BASIC_LAND_TYPES and "land" in words:
            color = Color[terms.BASIC_LAND_TYPES[trait.word]].value
            grants = sum(1 << granted for granted in range(32) if granted & color)
        else:
            grants = 0
        return grants ^ EVERY_GRANT if trait.negated else grants

    def count(self, filter: terms.Filter, zone: terms.Zone) -> int:
        if zone is terms.Zone.GRAVEYARD:
            self.tables.deck.uses |= Uses.GRAVEYARD
        return self.expr(Expr.COUNT, self.filter(filter), Zone[zone.name])

    def at_least(self, count: int, filter: terms.Filter, zone: terms.Zone) -> int:
        return self.expr(Expr.AT_LEAST, self.count(filter, zone), bounded(count))

    def amount(self, amount: terms.Amount, it: Who = Who.IT) -> int:
        match amount:
            case int():
                return self.expr(Expr.CONST, bounded(amount))
            case terms.Stat():
                return self._stat(amount)
            case terms.Count():
                return self.count(amount.filter, amount.zone)
            case terms.Power():
                return self.expr(Expr.POWER, it if amount.of is terms.Ref.IT else Who[amount.of.name])
            case terms.Counters(name="+1/+1"):
                return self.expr(Expr.PLUS_COUNTERS, 1)
            case terms.Counters(name="-1/-1"):
                return self.expr(Expr.PLUS_COUNTERS, -1)
            case terms.Counters():
                return self.expr(Expr.MARKS)
            case terms.Scaled():
                inner = self.amount(amount.amount, it)
                return self.expr(Expr.SCALED, inner, bounded(amount.times), bounded(amount.plus))
            case _:
                assert_never(amount)

    def _stat(self, stat: terms.Stat) -> int:
        deck = self.tables.deck
        if stat is terms.Stat.OPPONENTS:
            return self.amount(1)
        if stat.name in Tally.__members__:
            deck.tallies |= 1 << Tally[stat.name]
            return self.expr(Expr.TALLY, Tally[stat.name])
        deck.uses |= {
            terms.Stat.LIFE: Uses.LIFE,
            terms.Stat.GRAVEYARD_TYPES: Uses.GRAVEYARD,
            terms.Stat.FIRST_SPELL: Uses.FIRST_SPELL,
        }.get(stat, 0)
        return self.expr(Expr[stat.name])

    def condition(self, condition: terms.Condition | None, it: Who = Who.IT) -> int:
        match condition:
            case None:
                return ALWAYS
            case terms.AtLeast():
                return self.expr(Expr.AT_LEAST, self.amount(condition.amount, it), bounded(condition.value))
            case terms.AtMost():
                return self.expr(Expr.AT_MOST, self.amount(condition.amount, it), bounded(condition.value))
            case terms.AllOf():
                return self.both(*(self.condition(part, it) for part in condition.conditions))
            case terms.AnyOf():
                return self.either(*(self.condition(part, it) for part in condition.conditions))
            case _:
                assert_never(condition)

    def prices(self, *costs: Mana | None) -> list[tuple[int, int]]:
        """Each way to pay the costs together, as a price and an amount of life."""
        symbols = Counter(symbol for cost in costs if cost for symbol in cost.symbols)
        ways: list[tuple[int, int]] = []
        # Of equal Phyrexian or {2/W} symbols, it only matters how many are paid the other way.
        spans = [range(n + 1 if s.endswith("/P") or s.startswith("2/") else 1) for s, n in symbols.items()]
        for others in product(*spans):
            generic = xs = life = 0
            pips: Counter[int] = Counter()
            for (symbol, n), other in zip(symbols.items(), others, strict=True):
                if symbol.isdigit():
                    generic += int(symbol) * n
                elif symbol in "XYZ":
                    xs += n
                else:
                    pips[color_mask(set(symbol) - set("2/P"))] += n - other
                    life += 2 * other * symbol.endswith("/P")
                    generic += 2 * other * symbol.startswith("2/")
            ways.append((self._price(bounded(generic), +pips, xs), life))
            if len(ways) > Max.PRICES:
                raise InputError("a mana cost can be paid in too many ways", hint="Use fewer hybrid symbols.")
        return ways

    def _price(self, generic: int, pips: Counter[int], xs: int) -> int:
        unions = {0}
        for colors in pips:
            unions |= {union | colors for union in unions}
        needs = {union: sum(n for colors, n in pips.items() if colors | union == union) for union in sorted(unions)[1:]}
        if len(needs) > _MAX_NEEDS or pips.total() > 255:
            raise InputError("a mana cost has too many symbols", hint="A cost may have 255, of six sorts.")
        self.tables.deck.colors |= max(unions)
        row = PriceRow(generic, pips.total(), xs, max(unions), tuple(needs), tuple(needs.values()))
        return intern(self.tables.prices, row)

    def goal(self, goal: goals.Goal) -> int:
        match goal:
            case goals.Kill():
                return self.expr(Expr.WON)
            case goals.DealDamage():
                return self.expr(Expr.AT_LEAST, self.expr(Expr.DAMAGE), min(goal.amount, 2**30))
            case goals.HaveMana():
                self.tables.deck.uses |= Uses.MANA_GOAL
                return self.expr(Expr.AT_LEAST, self.expr(Expr.X), min(goal.amount, 2**30))
            case goals.Cast():
                return self._goal_cast(goal)
            case goals.Control() | goals.Hold():
                zone = Zone.BATTLEFIELD if isinstance(goal, goals.Control) else Zone.HAND
                count = self.expr(Expr.COUNT, self._named(goal.names), zone)
                return self.both(
                    self.expr(Expr.AT_LEAST, count, bounded(goal.least)) if goal.least else ALWAYS,
                    ALWAYS if goal.most is None else self.expr(Expr.AT_MOST, count, bounded(goal.most)),
                )
            case goals.Both():
                return self.both(*map(self.goal, goal.goals))
            case goals.Either():
                return self.either(*map(self.goal, goal.goals))
            case _:
                assert_never(goal)

    def _named(self, names: frozenset[str]) -> int:
        kinds = (EVERY_GRANT * bool(source.card and source.card.name in names) for source in self.tables.sources)
        return intern(self.tables.filters, FilterRow(tuple(kinds)))

    def _goal_cast(self, goal: goals.Cast) -> int:
        slot, filter = self._goal_casts, self._named(goal.names)
        if slot == goals.MAX_GOAL_PARTS:
            raise InputError(f"a goal may have {goals.MAX_GOAL_PARTS} parts")
        self._goal_casts += 1
        for kind in self.tables.matching(filter):
            self.tables.kinds[kind].goal_casts |= 1 << slot
        return self.expr(Expr.AT_LEAST, self.expr(Expr.GOAL_CASTS, slot, filter), bounded(goal.count))
