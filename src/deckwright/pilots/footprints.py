"""What each action reads and changes.

A footprint covers every trigger in the deck that the action could set off, so it errs toward "cannot".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from deckwright.engine.codes import (
    Event,
    Expr,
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
LIBRARY, MANA, _LIFE, LIFE_GAIN, _SIZES, TAPPED, CAST, _TALLIES = (1 << 3 * Max.KINDS + bit for bit in range(8))
_EVERYTHING = (1 << 3 * Max.KINDS + 32) - 1
# What can make another action possible or cheaper: the turn's tallies, and the graveyard.
NOTICED = (_EVERYTHING - _TALLIES + 1) | (1 << Max.KINDS) - 1 << _SHIFT[Zone.GRAVEYARD]
LOOKS = (Op.DRAW, Op.LOOK, Op.IMPULSE, Op.MILL)


def cards_in(zone: int, kinds: Iterable[int]) -> int:
    return sum({1 << _SHIFT[Zone(zone)] + kind for kind in kinds}) if zone in _SHIFT else LIBRARY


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
                    Expr.LIBRARY_SIZE: LIBRARY,
                    Expr.FIRST_SPELL: CAST,
                    Expr.PLUS_COUNTERS: _SIZES,
                    Expr.MARKS: _SIZES,
                }
                self.reads |= others.get(row.code, 0)

    def _look_at(self, filter: int, zone: int) -> list[int]:
        row, kinds = self.tables.filters[filter], self.tables.matching(filter)
        self.reads |= cards_in(zone, kinds) | TAPPED * bool(row.required | row.forbidden)
        if any(grants not in (0, 2**32 - 1) for grants in row.kinds):
            self._heed(Static.LAND_TYPES)
        return kinds

    def _heed(self, static: Static) -> None:
        tables = self.tables
        for kind in range(len(tables.kinds)):
            for row in tables.statics_of(kind):
                if row.type == static:
                    self.reads |= cards_in(Zone.BATTLEFIELD, [kind])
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
                    self.reads |= cards_in(Zone.BATTLEFIELD, [kind])
                    self.writes |= MANA * any(tables.kinds[k].traits & Trait.TAPS for k in among or ())
                elif id(trigger) not in self._fired:
                    self._fired.add(id(trigger))
                    subject = [kind] if trigger.who == Who.SELF else tables.matching(trigger.filter)
                    owner = cards_in(Zone.BATTLEFIELD, [kind])
                    if trigger.rank == Rank.HELP and not trigger.once and event == Event.CAST:
                        self.welcomes |= owner
                    else:
                        self.reads |= owner
                    self.writes |= owner * bool(trigger.once)
                    self.run(trigger.code, kind, subject)

    def enter(self, kinds: Iterable[int]) -> None:
        tables = self.tables
        kinds = [kind for kind in kinds if tables.kinds[kind].traits & Trait.PERMANENT]
        self.writes |= cards_in(Zone.BATTLEFIELD, kinds)
        for kind in kinds:
            row = tables.kinds[kind]
            self.read(row.untapped, row.plus, row.marks)
            self._pay_life(row.untap_life)
            self.reads |= cards_in(Zone.BATTLEFIELD, [kind]) * bool(row.traits & Trait.LEGENDARY)
            self.writes |= (_TALLIES << Tally.LANDS_ENTERED) * bool(row.traits & Trait.LAND)
            if row.traits & Trait.LAND or tables.yields_of(kind) or tables.statics_of(kind):
                self.writes |= MANA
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
        self.removes |= cards_in(Zone.BATTLEFIELD, kinds)
        self.writes |= cards_in(Zone.BATTLEFIELD, kinds) | cards_in(zone, (tables.kinds[kind].card for kind in kinds))
        if any(tables.kinds[kind].traits & Trait.LAND or tables.yields_of(kind) for kind in kinds):
            self.writes |= MANA
        if any(tables.statics_of(kind) for kind in kinds):
            self.reads = self.writes = _EVERYTHING
        for event in (Event.DIES, Event.LEAVES, Event.SACRIFICED):
            self.fire(event, kinds)

    def _pay_life(self, life: int) -> None:
        self.reads |= LIFE_GAIN * bool(life)
        self.writes |= _LIFE * bool(life)

    def pay_mana(self) -> None:
        self.reads |= MANA
        self.writes |= TAPPED
        for kind in range(len(self.tables.kinds)):
            for made in self.tables.yields_of(kind):
                self.read(made.condition, made.times)
                self._pay_life(made.life)
                if made.sacrifice:
                    mana = self.writes & MANA
                    self._leave([kind], Zone.GRAVEYARD)
                    self.writes = (
                        self.writes & ~MANA
                        | mana
                        | MANA * any(op.code in (Op.MANA, Op.CREATE, Op.UNTAP) for op in self.ops)
                    )

    def damage(self, *tallies: Tally) -> None:
        self.writes |= sum(_TALLIES << tally for tally in (Tally.OPPONENT_LIFE_LOST, *tallies))

    def gain_life(self) -> None:
        self.writes |= _LIFE | LIFE_GAIN | _TALLIES << Tally.LIFE_GAINED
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
            self.reads |= _SIZES | cards_in(Zone.BATTLEFIELD, kinds)
            self._leave(kinds, op.zone or Zone.GRAVEYARD)
        if op.code == Op.PUMP:
            self.read(op.arg)
        if op.code in (Op.TAP, Op.UNTAP) or op.how & Keyword.HASTE:
            self.reads |= TAPPED | MANA
            self.writes |= TAPPED | MANA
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
            self.writes |= cards_in(Zone.GRAVEYARD, [tables.kinds[kind].card])
        elif op.code == Op.ANNOUNCE and op.arg:
            self.writes |= CAST | _TALLIES << Tally.SPELLS_CAST
            self.fire(Event.CAST, [kind])
        elif op.code == Op.MANA:
            self.writes |= MANA
        elif op.code == Op.PAY:
            self.pay_mana()
        elif op.code == Op.GAIN_LIFE:
            self.gain_life()
        elif op.code in (Op.DAMAGE, Op.LOSE_LIFE):
            self._pay_life(op.who == Who.YOU)
            self.damage(*[Tally.NONCOMBAT_DAMAGE] * (op.code == Op.DAMAGE))
            if tables.kinds[kind].keywords & Keyword.LIFELINK:
                self.gain_life()
        elif op.code in (*LOOKS, Op.SEARCH, Op.SHUFFLE, Op.PUT):
            self._move_cards(op)

    def _move_cards(self, op: OpRow) -> None:
        if op.code == Op.MILL and op.who == Who.OPPONENT:
            return
        kinds = self._look_at(op.filter, op.who) if op.code == Op.PUT else self.tables.matching(op.filter)
        to = {Op.DRAW: Zone.HAND, Op.MILL: Zone.GRAVEYARD}.get(Op(op.code), op.zone)
        self.writes |= cards_in(op.who, kinds) if op.code == Op.PUT else LIBRARY
        if op.code == Op.LOOK:
            self.writes |= cards_in(op.who, range(len(self.tables.kinds)))
        if to == Zone.BATTLEFIELD:
            self.enter(kinds)
        else:
            self.writes |= cards_in(to, kinds)
        self.reads |= self.writes & LIBRARY
        if op.code == Op.DRAW:
            self.writes |= _TALLIES << Tally.CARDS_DRAWN
            self.fire(Event.DRAW)

    def act(self, action: ActionRow) -> "Footprint":
        self.read(action.condition, action.discount)
        self._pay_life(action.life)
        if action.price != FREE or action.zone == Zone.COMMAND or self.tables.deck.uses & Uses.DISCOUNTS:
            self.pay_mana()
        if action.zone == Zone.BATTLEFIELD:
            self.reads |= cards_in(action.zone, [action.kind]) | MANA * action.tap
            self.writes |= TAPPED * action.tap | _SIZES * bool(action.plus or action.marks)
            self._leave(
                [action.kind] * bool(action.self_to or action.plus < 0 or action.marks < 0),
                action.self_to or Zone.GRAVEYARD,
            )
        elif action.zone in _SHIFT:
            self.writes |= cards_in(action.zone, [action.card])
            self.writes |= cards_in(action.self_to, [action.card]) if action.self_to in _SHIFT else 0
        self.run(action.code, action.kind)
        return self


def combat_footprint(tables: Tables) -> Footprint:
    combat = Footprint(tables, writes=TAPPED)
    combat.damage(Tally.ATTACKERS)
    combat.gain_life()
    for event in (Event.COMBAT, Event.ATTACK, Event.ATTACKS, Event.HITS):
        combat.fire(event)
    return combat
