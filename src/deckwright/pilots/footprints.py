"""What each action reads and changes, and from that, which actions can swap places.

A footprint covers every trigger in the deck that the action could set off, so it errs toward "cannot".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from deckwright.engine.codes import (
    Act,
    Event,
    Expr,
    Hint,
    Keyword,
    Max,
    Op,
    Rank,
    Static,
    Tally,
    Trait,
    Uses,
    Who,
    Zone,
)
from deckwright.engine.relevance import may_shrink, subexprs
from deckwright.engine.tables import ANY, FREE, ActionRow, OpRow, Tables

# One bit for each kind of card in each of three zones, then the rest.
_SHIFT = {Zone.HAND: 0, Zone.BATTLEFIELD: Max.KINDS, Zone.GRAVEYARD: 2 * Max.KINDS}
_LIBRARY, _MANA, _LIFE, _LIFE_GAIN, _SIZES, _TAPPED, _CAST, _TALLIES = (1 << 3 * Max.KINDS + bit for bit in range(8))
_EVERYTHING = (1 << 3 * Max.KINDS + 32) - 1
_NOTICED = (_EVERYTHING - _TALLIES + 1) | (1 << Max.KINDS) - 1 << _SHIFT[Zone.GRAVEYARD]
_LOOKS = (Op.DRAW, Op.LOOK, Op.IMPULSE, Op.MILL)
_SPOILS_COMBAT = (Op.MOVE, Op.DESTROY, Op.WOUND, Op.TAP, Op.UNTAP, Op.MANA, Op.ATTACH)


def _cards(zone: int, kinds: Iterable[int]) -> int:
    return sum({1 << _SHIFT[Zone(zone)] + kind for kind in kinds}) if zone in _SHIFT else _LIBRARY


@dataclass
class Footprint:
    tables: Tables
    reads: int = 0
    writes: int = 0  # changes that could come in any order; one that could not is also a read
    welcomes: int = 0  # permanents whose presence can only improve it
    removes: int = 0  # permanents that it can take away
    ops: list[OpRow] = field(default_factory=list)
    _fired: set[int] = field(default_factory=set)  # the triggers and statics already counted

    def read(self, *exprs: int) -> None:
        for row in (row for expr in exprs for row in subexprs(self.tables, expr)):
            if row.code == Expr.COUNT:
                self._look_at(row.a, row.b)
            elif row.code == Expr.TALLY:
                self.reads |= _TALLIES << row.a
            elif row.code in (Expr.POWER, Expr.DOMAIN, Expr.GRAVEYARD_TYPES):
                self.reads |= _EVERYTHING
            else:
                others: dict[int, int] = {
                    Expr.LIFE: _LIFE,
                    Expr.LIBRARY_SIZE: _LIBRARY,
                    Expr.FIRST_SPELL: _CAST,
                    Expr.PLUS_COUNTERS: _SIZES,
                    Expr.MARKS: _SIZES,
                }
                self.reads |= others.get(row.code, 0)

    def _look_at(self, filter: int, zone: int) -> list[int]:
        row, kinds = self.tables.filters[filter], self.tables.matching(filter)
        self.reads |= _cards(zone, kinds) | _TAPPED * bool(row.required | row.forbidden)
        if any(grants not in (0, 2**32 - 1) for grants in row.kinds):
            self._heed(Static.LAND_TYPES)
        return kinds

    def _heed(self, static: Static) -> None:
        tables = self.tables
        for kind in range(len(tables.kinds)):
            for row in tables.statics_of(kind):
                if row.type == static:
                    self.reads |= _cards(Zone.BATTLEFIELD, [kind])
                    if id(row) not in self._fired:
                        self._fired.add(id(row))
                        self.read(row.condition, row.amount, row.toughness)

    def fire(self, event: Event, subjects: Iterable[int] | None = None) -> None:
        tables = self.tables
        if not tables.deck.events >> event & 1:
            return
        among = None if subjects is None else set(subjects)
        for kind, row in enumerate(tables.kinds):
            for trigger in tables.triggers_of(kind) if row.events >> event & 1 else ():
                passes = tables.filters[trigger.filter].kinds
                fits = among is None or (kind in among if trigger.who == Who.SELF else any(passes[k] for k in among))
                if trigger.event != event or not fits:
                    continue
                if trigger.rank == Rank.UNTAP and event == Event.ENTERS and not trigger.once:
                    # It only changes how its subject enters, which the subject's own footprint covers.
                    self.reads |= _cards(Zone.BATTLEFIELD, [kind])
                    self.writes |= _MANA * any(tables.kinds[k].traits & Trait.TAPS for k in among or ())
                elif id(trigger) not in self._fired:
                    self._fired.add(id(trigger))
                    subject = [kind] if trigger.who == Who.SELF else tables.matching(trigger.filter)
                    owner = _cards(Zone.BATTLEFIELD, [kind])
                    if trigger.rank == Rank.HELP and not trigger.once and event == Event.CAST:
                        self.welcomes |= owner
                    else:
                        self.reads |= owner
                    self.writes |= owner * bool(trigger.once)
                    self.run(trigger.code, kind, subject)

    def enter(self, kinds: Iterable[int]) -> None:
        tables = self.tables
        kinds = [kind for kind in kinds if tables.kinds[kind].traits & Trait.PERMANENT]
        self.writes |= _cards(Zone.BATTLEFIELD, kinds)
        for kind in kinds:
            row = tables.kinds[kind]
            self.read(row.untapped, row.plus, row.marks)
            self._pay_life(row.untap_life)
            self.reads |= _cards(Zone.BATTLEFIELD, [kind]) * bool(row.traits & Trait.LEGENDARY)
            self.writes |= (_TALLIES << Tally.LANDS_ENTERED) * bool(row.traits & Trait.LAND)
            if row.traits & Trait.LAND or tables.yields_of(kind) or tables.statics_of(kind):
                self.writes |= _MANA
            if row.traits & Trait.LEGENDARY:
                self._leave([kind], Zone.GRAVEYARD)
        if tables.deck.uses & Uses.DEATHS and any(may_shrink(tables, s.toughness) for s in tables.statics):
            self.reads = self.writes = _EVERYTHING
        self._leave(
            [k for k in kinds if tables.kinds[k].traits & Trait.CREATURE and tables.kinds[k].toughness <= 0],
            Zone.GRAVEYARD,
        )
        self.fire(Event.ENTERS, kinds)

    def _leave(self, kinds: list[int], zone: int) -> None:
        if not kinds:
            return
        tables = self.tables
        self.removes |= _cards(Zone.BATTLEFIELD, kinds)
        self.writes |= _cards(Zone.BATTLEFIELD, kinds) | _cards(zone, (tables.kinds[kind].card for kind in kinds))
        if any(tables.kinds[kind].traits & Trait.LAND or tables.yields_of(kind) for kind in kinds):
            self.writes |= _MANA
        if any(tables.statics_of(kind) for kind in kinds):
            self.reads = self.writes = _EVERYTHING
        for event in (Event.DIES, Event.LEAVES, Event.SACRIFICED):
            self.fire(event, kinds)

    def _pay_life(self, life: int) -> None:
        self.reads |= _LIFE_GAIN * bool(life)
        self.writes |= _LIFE * bool(life)

    def pay_mana(self) -> None:
        self.reads |= _MANA
        self.writes |= _TAPPED
        for kind in range(len(self.tables.kinds)):
            for made in self.tables.yields_of(kind):
                self.read(made.condition, made.times)
                self._pay_life(made.life)
                if made.sacrifice:
                    mana = self.writes & _MANA
                    self._leave([kind], Zone.GRAVEYARD)
                    self.writes = (
                        self.writes & ~_MANA
                        | mana
                        | _MANA * any(op.code in (Op.MANA, Op.CREATE, Op.UNTAP) for op in self.ops)
                    )

    def damage(self, *tallies: Tally) -> None:
        self.writes |= sum(_TALLIES << tally for tally in (Tally.OPPONENT_LIFE_LOST, *tallies))

    def gain_life(self) -> None:
        self.writes |= _LIFE | _LIFE_GAIN | _TALLIES << Tally.LIFE_GAINED
        self.fire(Event.GAIN_LIFE)

    def run(self, code: int, kind: int, subjects: Iterable[int] = ()) -> None:
        it = list(subjects)
        for op in self.tables.code(code):
            self.ops.append(op)
            self.read(op.amount)
            if op.code in (Op.TARGET, Op.CHOOSE):
                it += self._look_at(op.filter, Zone.BATTLEFIELD)
            elif op.code >= Op.WOUND:
                among = op.filter if op.who == Who.EACH else ANY
                known = [kind] if op.who == Who.SELF else it if op.who == Who.IT else None
                self._on_permanents(op, self._look_at(among, Zone.BATTLEFIELD) if known is None else known)
            else:
                self._on_cards(op, kind)

    def _on_permanents(self, op: OpRow, kinds: list[int]) -> None:
        if (
            op.code in (Op.MOVE, Op.DESTROY, Op.WOUND)
            or (op.code == Op.PUMP and may_shrink(self.tables, op.arg))
            or op.arg < 0
        ):
            self.reads |= _SIZES | _cards(Zone.BATTLEFIELD, kinds)
            self._leave(kinds, op.zone or Zone.GRAVEYARD)
        if op.code == Op.PUMP:
            self.read(op.arg)
        if op.code in (Op.TAP, Op.UNTAP) or op.how & Keyword.HASTE:
            self.reads |= _TAPPED | _MANA
            self.writes |= _TAPPED | _MANA
        elif op.code in (Op.ATTACH, Op.DOOM):
            self.reads |= _SIZES
        self.writes |= _SIZES

    def _on_cards(self, op: OpRow, kind: int) -> None:
        tables = self.tables
        if op.code == Op.ENTER:
            self.enter([kind])
        elif op.code == Op.CREATE:
            self.enter([op.arg])
        elif op.code == Op.PUT_AWAY and op.zone == Zone.GRAVEYARD:
            self.writes |= _cards(Zone.GRAVEYARD, [tables.kinds[kind].card])
        elif op.code == Op.ANNOUNCE and op.arg:
            self.writes |= _CAST | _TALLIES << Tally.SPELLS_CAST
            self.fire(Event.CAST, [kind])
        elif op.code == Op.MANA:
            self.writes |= _MANA
        elif op.code == Op.PAY:
            self.pay_mana()
        elif op.code == Op.GAIN_LIFE:
            self.gain_life()
        elif op.code in (Op.DAMAGE, Op.LOSE_LIFE):
            self._pay_life(op.who == Who.YOU)
            self.damage(*[Tally.NONCOMBAT_DAMAGE] * (op.code == Op.DAMAGE))
            if tables.kinds[kind].keywords & Keyword.LIFELINK:
                self.gain_life()
        elif op.code in (*_LOOKS, Op.SEARCH, Op.SHUFFLE, Op.PUT):
            self._move_cards(op)

    def _move_cards(self, op: OpRow) -> None:
        if op.code == Op.MILL and op.who == Who.OPPONENT:
            return
        kinds = self._look_at(op.filter, op.who) if op.code == Op.PUT else self.tables.matching(op.filter)
        to = {Op.DRAW: Zone.HAND, Op.MILL: Zone.GRAVEYARD}.get(Op(op.code), op.zone)
        self.writes |= _cards(op.who, kinds) if op.code == Op.PUT else _LIBRARY
        if op.code == Op.LOOK:
            self.writes |= _cards(op.who, range(len(self.tables.kinds)))
        if to == Zone.BATTLEFIELD:
            self.enter(kinds)
        else:
            self.writes |= _cards(to, kinds)
        self.reads |= self.writes & _LIBRARY
        if op.code == Op.DRAW:
            self.writes |= _TALLIES << Tally.CARDS_DRAWN
            self.fire(Event.DRAW)

    def act(self, action: ActionRow) -> "Footprint":
        self.read(action.condition, action.discount)
        self._pay_life(action.life)
        if action.price != FREE or action.zone == Zone.COMMAND or self.tables.deck.uses & Uses.DISCOUNTS:
            self.pay_mana()
        if action.zone == Zone.BATTLEFIELD:
            self.reads |= _cards(action.zone, [action.kind]) | _MANA * action.tap
            self.writes |= _TAPPED * action.tap | _SIZES * bool(action.plus or action.marks)
            self._leave(
                [action.kind] * bool(action.self_to or action.plus < 0 or action.marks < 0),
                action.self_to or Zone.GRAVEYARD,
            )
        elif action.zone in _SHIFT:
            self.writes |= _cards(action.zone, [action.card])
            self.writes |= _cards(action.self_to, [action.card]) if action.self_to in _SHIFT else 0
        self.run(action.code, action.kind)
        return self


def _combat(tables: Tables) -> Footprint:
    combat = Footprint(tables, writes=_TAPPED)
    combat.damage(Tally.ATTACKERS)
    combat.gain_life()
    for event in (Event.COMBAT, Event.ATTACK, Event.ATTACKS, Event.HITS):
        combat.fire(event)
    return combat


def _goes_first(first: Footprint, second: Footprint) -> bool:
    """Whether `first` then `second` is at least as good as the reverse. Making mana early does no harm."""
    return not (
        (first.reads | first.welcomes) & second.writes
        or first.writes & second.reads & ~_MANA
        or first.removes & second.welcomes
    )


def _goes_before_combat(tables: Tables, action: ActionRow, first: Footprint, combat: Footprint) -> bool:
    # Mana made in combat is noticed during the search, and a better board only makes combat better.
    creature = action.zone == Zone.BATTLEFIELD and tables.kinds[action.kind].traits & Trait.CREATURE
    return not (
        (first.reads | first.welcomes) & combat.writes & ~(_MANA | _LIFE_GAIN)
        or first.writes & combat.reads & ~_cards(Zone.BATTLEFIELD, [action.kind])
        or (creature and (action.tap or action.self_to or action.plus < 0))
        or any(op.code in _SPOILS_COMBAT or (op.code == Op.PUMP and may_shrink(tables, op.amount)) for op in first.ops)
        or any(may_shrink(tables, static.amount) for static in tables.statics_of(action.kind))
    )


def _is_free_tutor(tables: Tables, action: ActionRow, own: Footprint, others: list[Footprint]) -> bool:
    """An instant that costs nothing and only finds a card, perhaps for a debt, unnoticed by all else in the deck."""
    code = [op.code for op in tables.code(action.code)]
    debt = [Op.LATER, Op.PAY, Op.JUMP, Op.LOSE, Op.END]
    if (
        code not in ([Op.ANNOUNCE, Op.SEARCH, Op.PUT_AWAY], [Op.ANNOUNCE, Op.SEARCH, *debt, Op.PUT_AWAY])
        or len(own.ops) != len(code)
        or action != ActionRow(Act.CAST, action.card, action.kind, Zone.HAND, action.code, True)
        or tables.kinds[action.kind].goal_casts
        or tables.deck.uses & Uses.DISCOUNTS
    ):
        return False
    search = own.ops[1]
    goal = Footprint(tables)
    goal.read(tables.deck.goal)
    # Others may search the library too: the search itself checks that no card near the top is taken.
    noticed = own.writes & ~(_LIBRARY | _CAST | _TAPPED)
    single = tables.exprs[search.amount][:2] == (Expr.CONST, 1)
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
    body = len(ops) == 3 and row.power > 0 and not (row.traits & Trait.LEGENDARY or tables.deck.uses & Uses.REMOVAL)
    return (
        tables.exprs[tables.deck.goal].code == Expr.WON
        and (action.type, action.zone, action.life) == (Act.CAST, Zone.HAND, 0)
        and sum(other.zone == Zone.HAND for other in tables.actions_of(action.card)) == 1
        and (body or (burn and tables.exprs[ops[1].amount].code == Expr.CONST))
    )


def _only_for_haste(tables: Tables, action: ActionRow, own: Footprint) -> bool:
    price, made = tables.prices[action.price], tables.yields[own.ops[0].arg if own.ops[0].code == Op.MANA else 0]
    plain = [unit for simple in tables.yields_of(action.kind) for unit in simple.units]
    gives_back = tables.exprs[made.times][:2] == (Expr.CONST, price.generic + price.pips + 1)
    return (
        len(own.ops) == 1 and action.tap and made.haste and gives_back and list(made.units) == plain == [price.colors]
    )


@dataclass(frozen=True, slots=True)
class Orders:
    # Row b lists the actions that may as well come before action b; the last row is for combat.
    before: list[list[int]]
    hints: list[int]
    helps: list[set[int]]  # for each action and combat, the kinds with an action that it could make possible or cheaper
    finds: list[int]  # for each action, the filter of its first search


def analyse_orders(tables: Tables) -> Orders:
    prints = [Footprint(tables).act(action) for action in tables.actions]
    combat = _combat(tables)
    before = [
        [a for a, first in enumerate(prints) if a != b and _goes_first(first, second)]
        for b, second in enumerate(prints)
    ]
    before.append(
        [a for a, action in enumerate(tables.actions) if _goes_before_combat(tables, action, prints[a], combat)]
    )
    rest = Footprint(tables)
    for event in Event:
        rest.fire(event)
    hints = []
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
            | Hint.REVEALS * any(op.code in _LOOKS for op in tables.code(action.code))
            | Hint.FOR_HASTE * (only_mana and _only_for_haste(tables, action, own))
            | Hint.KEEPS * _keeps(tables, action, own)
            | Hint.PRESSES * (not dorks and number in before[-1] and _presses(tables, action))
            | Hint.EAGER * _is_eager(tables, action, own)
        )
    finds = [next((op.filter for op in tables.code(a.code) if op.code == Op.SEARCH), ANY) for a in tables.actions]
    helps = [
        {
            action.card
            for action, other in zip(tables.actions, prints, strict=True)
            if other.reads & own.writes & _NOTICED
        }
        for own in (*prints, combat)
    ]
    return Orders(before, hints, helps, finds)
