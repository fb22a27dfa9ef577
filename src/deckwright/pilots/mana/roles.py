"""What each kind is good for when a spell must be paid for, read off the tables. evaluation.pxd mirrors the rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from deckwright.engine.codes import Color, Trait, Zone
from deckwright.engine.instructions import REVEALING, Part, writing
from deckwright.engine.opcodes import Act, Event, Expr, How, Op, Static, Who
from deckwright.engine.tables import ALWAYS, ANY, ActionRow, OpRow, Tables, YieldRow

_FROM_THE_LIBRARY = REVEALING | writing(Part.LIBRARY)
_GIVE_COLORS = (Static.EXTRA_MANA, Static.LAND_TYPES)
_EVERY_COLOR = sum(Color)


@dataclass(slots=True)
class Role:
    """These only analysis the choice of moves. What a move really gives is always the engine's to say."""

    land: int = 0  # the kind that the card is played as
    colors: int = 0  # all that it could make for the spell, in any of its forms
    odd_colors: int = 0  # of mana that takes a move of its own, as a Signet's does
    odd_units: int = 0  # net of that move's cost
    finds: int = 0  # the filter of a search that costs no mana
    returns: int = 0  # lands that it takes away as it enters
    fleeting: int = 0  # for a land that will not stay, the turns that it can be counted on
    burst: int = 0  # the mana that it gains from the hand, once
    wants: int = 0  # the colours that it takes to use
    twin: int = 0  # equal for cards that differ only in their colours; 0 for one of no use
    finds_tapped: bool = False
    flexible: bool = False  # its colour is chosen late, so it is best played late
    ramp: bool = False  # it takes mana, and gives more later
    searches: bool = False  # for mana, while it is in play
    digs: bool = False  # it touches the library


@dataclass(slots=True)
class Use:
    """The same for an action."""

    only_mana: bool = False  # wasted unless its mana is spent
    early: bool = False  # may be worth doing before the land drop
    first: bool = False  # nothing is gained by waiting
    needs_x: bool = False  # or a repeated cost, without which it enters with no counters


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def uses_of(tables: Tables) -> list[Use]:
    uses = [Use() for _ in tables.actions]
    for kind in range(len(tables.kinds)):
        row = tables.kinds[kind]
        for number, action in enumerate(tables.actions_of(kind), row.first_action):
            ops, use = list(tables.code(action.code)), uses[number]
            codes = {op.code for op in ops}
            lasting = codes & {Op.ENTER, Op.SEARCH, Op.CREATE}
            use.only_mana = action.type == Act.MANA or bool(codes & {Op.MANA, Op.UNTAP} and not lasting)
            use.first = _is_free_search(tables, action) and not (row.land_types or tables.yields_of(kind))
            if action.type == Act.CAST:
                triggers, entering = tables.triggers_of(action.kind), tables.kinds[action.kind]
                counters = (*tables.reads(entering.plus), *tables.reads(entering.marks))
                use.needs_x = any(expr.code == Expr.X for expr in counters)
                ops += (op for trigger in triggers for op in tables.code(trigger.code))
                use.early = any(t.event == Event.ENTERS and t.who != Who.SELF for t in triggers)
                use.early |= any(static.type == Static.ENTRY for static in tables.statics_of(action.kind))
            # One that also puts a land into play costs too much to come before the land drop.
            use.early |= {op.zone for op in ops if op.code == Op.SEARCH} == {Zone.HAND}
    return uses


def _is_free_search(tables: Tables, action: ActionRow) -> bool:
    return (
        action.zone == Zone.BATTLEFIELD
        and bool(tables.kinds[action.kind].traits & Trait.LAND)
        and not (_cost(tables, action) or action.picks)
        and any(op.code == Op.SEARCH and op.zone == Zone.BATTLEFIELD for op in tables.code(action.code))
    )


def _cost(tables: Tables, action: ActionRow) -> int:
    return tables.prices[action.price].generic + tables.prices[action.price].pips


def _constant(tables: Tables, amount: int) -> int:
    """An amount that a position must settle is taken to be 1."""
    return tables.exprs[amount].a if tables.exprs[amount].code == Expr.CONST else 1


def spendable(tables: Tables, spell: int) -> frozenset[YieldRow]:
    """The restricted mana that can pay for that kind."""
    return frozenset(y for y in tables.yields if y.only != ANY and y.spells and tables.filters[y.only].kinds[spell] & 1)


class Casting:
    """The roles for all spells that the same restricted mana can pay for."""

    def __init__(self, tables: Tables, allowed: frozenset[YieldRow]) -> None:
        self._tables, self._allowed = tables, allowed
        self._twins: dict[object, int] = {}
        self.roles = [Role() for _ in tables.kinds]
        for kind in range(1, len(tables.kinds)):
            self._in_play(kind, self.roles[kind])
        for card in range(1, tables.deck.n_cards):
            self._in_hand(card, self.roles[card])
        # By card: the colours that it can give, itself or through a land that it finds in this deck.
        self.reach = [self._reach(card) for card in range(tables.deck.n_cards)]

    def _reach(self, card: int) -> int:
        role, tables = self.roles[card], self._tables
        searches = {op.filter for op in self._ops(card) if op.code == Op.SEARCH}
        if role.land:
            searches = {self.roles[role.land].finds} - {ANY}
        found = (other for filter in searches for other in tables.library if tables.filters[filter].kinds[other] & 1)
        return role.colors | union(self.roles[other].colors for other in found)

    def scarcity(self) -> list[int]:
        """For each set of colours, how hard it is to draw a land of one: from 1 to 63."""
        lands = [self.reach[card] for card in self._tables.library if self.roles[card].land]
        sources = (sum(bool(land & colors) for land in lands) for colors in range(_EVERY_COLOR + 1))
        return [max(1, min(63, 8 * len(lands) // max(1, count))) for count in sources]

    def _may_spend(self, made: YieldRow) -> bool:
        return made.only == ANY or made in self._allowed

    def _ops(self, kind: int) -> Iterator[OpRow]:
        tables = self._tables
        for action in tables.actions_of(kind):
            yield from tables.code(action.code)
        for trigger in tables.triggers_of(kind):
            yield from tables.code(trigger.code)

    def _made(self, ops: Iterable[OpRow]) -> tuple[int, int]:
        """How much mana these instructions give, taking them as alternatives, and its colours."""
        most = colors = 0
        for op in ops:
            if op.code == Op.MANA and self._may_spend(made := self._tables.yields[op.arg]):
                most, colors = (
                    max(most, len(made.units) * _constant(self._tables, op.amount)),
                    colors | union(made.units),
                )
            elif op.code == Op.UNTAP:
                most = max(most, 1)
        return most, colors

    def _in_play(self, kind: int, role: Role) -> None:
        tables, row = self._tables, self._tables.kinds[kind]
        own = [made for made in tables.yields_of(kind) if self._may_spend(made)]
        snow = Color.S * bool(row.land_types and row.traits & Trait.SNOW)
        role.colors = row.land_types | int(snow) | union(unit for made in own for unit in made.units)
        role.colors |= union(static.bits for static in tables.statics_of(kind) if static.type in _GIVE_COLORS)
        for action in tables.actions_of(kind):
            if action.zone != Zone.BATTLEFIELD:
                continue
            ops = list(tables.code(action.code))
            units, colors = self._made(ops)
            if _is_free_search(tables, action):
                self._finds(role, ops)
            elif (units := units - _cost(tables, action)) > 0 and not action.picks:
                role.odd_units, role.odd_colors = max(role.odd_units, units), role.odd_colors | colors
            role.searches |= bool(_cost(tables, action)) and any(op.code == Op.SEARCH for op in ops)
        role.colors |= role.odd_colors
        for trigger in tables.triggers_of(kind) if row.traits & Trait.LAND else ():
            ops = list(tables.code(trigger.code))
            if trigger.event != Event.ENTERS or trigger.who != Who.SELF:
                if any(op.code == Op.MOVE and op.who == Who.SELF for op in ops):
                    role.fleeting = 2 if trigger.event == Event.MAIN else 1  # a Saga's chapters take their time
            elif any(op.code == Op.SEARCH for op in ops):
                self._finds(role, ops)
            elif any(op.code == Op.MOVE and op.who != Who.SELF for op in ops):
                role.returns = sum(_constant(tables, op.amount) for op in ops if op.code == Op.CHOOSE)

    @staticmethod
    def _finds(role: Role, ops: Iterable[OpRow]) -> None:
        for op in ops:
            if op.code == Op.SEARCH and op.zone == Zone.BATTLEFIELD:
                role.finds, role.finds_tapped = op.filter, bool(op.how & How.TAPPED)

    def _in_hand(self, card: int, role: Role) -> None:
        tables, row = self._tables, self._tables.kinds[card]
        plays = [action for action in tables.actions_of(card) if action.zone in (Zone.HAND, Zone.COMMAND)]
        lands = [action.kind for action in plays if action.type == Act.LAND]
        forms = {card, *(action.kind for action in plays)}
        chosen = {
            variant
            for form in forms
            if tables.kinds[form].variants and not tables.kinds[form].copy_zone
            for variant in tables.matching(tables.kinds[form].variants)
        }
        role.colors = union(self.roles[form].colors for form in (*(lands or forms), *chosen))
        role.digs = any(op.code in _FROM_THE_LIBRARY for form in forms for op in self._ops(form))
        role.digs |= any(static.type == Static.SHOW_TOP for static in tables.statics_of(card))
        if lands:
            role.land, role.flexible = lands[0], bool(chosen or len(set(lands)) > 1 or self.roles[lands[0]].finds)
        for action in plays:
            ops = list(tables.code(action.code))
            units, colors = self._made(ops)
            if action.type != Act.LAND:
                role.wants |= tables.prices[action.price].colors
                role.colors |= colors * (not lands)
                role.burst = max(role.burst, (units - _cost(tables, action)) * bool(colors))
                role.ramp |= not colors
        if plays:
            is_plain = lands == [card] and row.plain_mana and not (role.flexible or role.returns or role.fleeting)
            is_plain = is_plain and len(plays) == len(tables.actions_of(card)) and not tables.statics_of(card)
            manner = (ALWAYS if row.untap_life else row.untapped, row.traits & Trait.CREATURE) if is_plain else card
            role.twin = self._twins.setdefault(manner, len(self._twins) + 1)
