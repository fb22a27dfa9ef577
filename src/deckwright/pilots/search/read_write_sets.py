"""What each action reads and changes.

A footprint covers every trigger in the deck that the action could set off, and whatever is not understood here
reads and changes everything. So it errs toward "cannot".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from deckwright.engine.codes import Keyword, Max, Status, Tally, Trait, Uses, Zone
from deckwright.engine.compiler.relevance import may_shrink
from deckwright.engine.instructions import INSTRUCTIONS, REVEALING, Part
from deckwright.engine.opcodes import Act, Event, Expr, How, Measure, Op, Rank, Static, Who
from deckwright.engine.tables import ANY, EVERY_GRANT, FREE, ZERO, ActionRow, OpRow, StaticRow, Tables, TriggerRow

# One bit for each kind of card in each of three zones, then the rest.
_SHIFT = {Zone.HAND: 0, Zone.BATTLEFIELD: Max.KINDS, Zone.GRAVEYARD: 2 * Max.KINDS}
LIBRARY, MANA, LIFE, LIFE_GAIN, _SIZES, TAPPED, CAST, _EXILE, _THEIRS, _TALLIES = (
    1 << 3 * Max.KINDS + bit for bit in range(10)
)
_EVERYTHING = (_TALLIES << Max.TALLIES) - 1
_RESPONSES = MANA | (1 << 3 * Max.KINDS) - 1  # all that we could respond with
_READS: dict[int, int] = {
    Expr.LIFE: LIFE,
    Expr.LIBRARY_SIZE: LIBRARY,
    Expr.FIRST_SPELL: CAST,
    Expr.PLAYER: _SIZES,
    Expr.DEVOTION: (1 << Max.KINDS) - 1 << _SHIFT[Zone.BATTLEFIELD],
    Expr.GRAVEYARD_TYPES: (1 << Max.KINDS) - 1 << _SHIFT[Zone.GRAVEYARD],
    Expr.DOMAIN: _EVERYTHING,
    Expr.MANA_SPENT: MANA | TAPPED,
    Expr.COLORS_SPENT: MANA | TAPPED,
}
# With more than this to follow, an action would hardly commute with anything anyway.
_MOST_TRIGGERS, _MOST_KINDS = 10, 24
# What may be written without a case of its own here: by an instruction on permanents, and by any other.
_OF_PERMANENTS = Part.REMOVALS | Part.SIZE | Part.COUNTERS | Part.TAPPED | Part.UNTAPPED | Part.ATTACHED | Part.LATER
_UNREAD = Part.TOP | Part.THEM | Part.DROPS | Part.STACK | Part.LATER | Part.LOOP | Part.TURNS | Part.OUTCOME
_UNFOLLOWED_ZONES = (Zone.TOP, Zone.PERMITTED, Zone.PERMITTED_FREE, Zone.PERMITTED_BACK, Zone.LINKED, Zone.BANISHED)
_OPAQUE = Trait.PLIABLE | Trait.RAISES
_OF_LEAVING = (Event.DIES, Event.LEAVES, Event.RETURNED, Event.SACRIFICED, Event.EXILED, Event.TAPPED)


def cards_in(zone: int, kinds: Iterable[int]) -> int:
    if zone in _SHIFT:
        return sum({1 << kind for kind in kinds}) << _SHIFT[Zone(zone)]
    return LIBRARY if Zone.TOP <= zone <= Zone.ASIDE else _EXILE


def tally_bit(*tallies: Tally) -> int:
    return sum(_TALLIES << tally for tally in tallies)


class Ground:
    """What all footprints in one deck have in common."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.listeners: dict[int, list[tuple[int, TriggerRow]]] = {}
        self.statics: dict[int, list[tuple[int, StaticRow]]] = {}
        for kind in range(len(tables.kinds)):
            for trigger in tables.triggers_of(kind):
                self.listeners.setdefault(trigger.event, []).append((kind, trigger))
            for static in tables.statics_of(kind):
                self.statics.setdefault(static.type, []).append((kind, static))
        auras = (action for action in tables.actions if tables.kinds[action.kind].traits & Trait.AURA)
        self.hosts = {kind for aura in auras for kind in tables.matching(tables.kinds[aura.kind].enchants)}
        self.binds = any(op.code == Op.MOVE and op.how & How.UNTIL for op in tables.ops)
        self.shrinks = any(may_shrink(tables, static.toughness) for _, static in self.statics.get(Static.BOOST, ()))
        self.bodies_pay = bool(tables.deck.uses & Uses.GRANTED_MANA or any(a.helped for a in tables.actions))
        self.paying = False

    @cached_property
    def payment(self) -> "Footprint":
        mark = Footprint(self, reads=MANA, writes=TAPPED)
        self.paying = True
        for kind in range(len(self.tables.kinds)):
            for made in self.tables.yields_of(kind):
                mark.read(made.condition, made.times)
                mark.pay_life(made.life)
                mark.leave([kind] * made.sacrifice, Zone.GRAVEYARD)
                if made.code:
                    mark.run(made.code, kind)
        mark.fire(Event.TAPPED)
        self.paying = False
        if not any(op.code in (Op.MANA, Op.CREATE, Op.UNTAP) for op in mark.ops):
            mark.writes &= ~MANA
        return mark

    def conditions(self, *types: Static) -> int:
        """What those static abilities read."""
        mark = Footprint(self)
        for _, row in (pair for type in types for pair in self.statics.get(type, ())):
            mark.read(row.condition, row.amount, row.toughness, self.tables.filters[row.filter].test)
        return mark.reads

    @cached_property
    def always_read(self) -> int:
        rules = (Static.MORE, Static.LAW, Static.PROTECTION, Static.INSTEAD, Static.TOKENS)
        return self.conditions(Static.DISCOUNT, Static.ABILITY_DISCOUNT, Static.ENTRY, Static.EXTRA_MANA, *rules)

    @cached_property
    def responders(self) -> int:
        """What we could answer any spell or ability with."""
        kinds = [action.card for action in self.tables.actions if action.responds]
        dumps = [kind for kind, row in enumerate(self.tables.kinds) if row.traits & Trait.DUMPS_HAND]
        return MANA * bool(kinds) | cards_in(Zone.HAND, kinds) | cards_in(Zone.BATTLEFIELD, kinds + dumps)

    @cached_property
    def upsetting(self) -> int:
        """What can change what a permanent is."""
        # These act on whatever is done, in ways that are not followed.
        rerouted = any(kind.instead for kind in self.tables.kinds)
        if rerouted or any(sort in self.statics for sort in (Static.BORROW, Static.INSTEAD, Static.TOKENS)):
            return _EVERYTHING
        watching = Footprint(self)
        watching.read(*(trigger.condition for _, trigger in self.listeners.get(Event.STATE, ())))
        ordered = cards_in(Zone.GRAVEYARD, range(Max.KINDS)) * bool(self.tables.deck.uses & Uses.ORDER)
        return self.conditions(Static.SHIFT, Static.GRANT, Static.CHANGE) | watching.reads | ordered


@dataclass
class Footprint:
    ground: Ground
    reads: int = 0
    writes: int = 0  # changes that could come in any order; one that could not is also a read
    welcomes: int = 0  # permanents whose presence can only improve it
    removes: int = 0  # permanents that it can take away
    ops: list[OpRow] = field(default_factory=list)
    _fired: set[int] = field(default_factory=set)  # the triggers and statics already counted

    @property
    def tables(self) -> Tables:
        return self.ground.tables

    def _give_up(self) -> None:
        if not self.is_wild:
            self.ops.append(OpRow(Op.EMBLEM))  # stands for all that was not looked into
        self.reads = self.writes = _EVERYTHING

    @property
    def is_wild(self) -> bool:
        return self.writes == _EVERYTHING

    def read(self, *exprs: int) -> None:
        for row in (row for expr in exprs if expr > ZERO for row in self.tables.reads(expr)):
            if row.code == Expr.COUNT:
                self._look_at(row.a, row.b)
            elif row.code == Expr.TALLY:
                self.reads |= _TALLIES << row.a
            elif row.code == Expr.MEASURE:
                self.reads |= (
                    _EVERYTHING if row.b in (Measure.POWER, Measure.TOUGHNESS) else _SIZES * (row.b != Measure.MV)
                )
            elif row.code == Expr.ALLOWED:
                self._heed(Static.ALLOW)
            elif row.code == Expr.MATCHES:
                self._test(row.b)
            elif row.code != Expr.SAME:
                self.reads |= _READS.get(row.code, _EVERYTHING * (row.code >= Expr.OPPONENT))

    def _test(self, filter: int) -> None:
        row = self.tables.filters[filter]
        self.reads |= TAPPED * bool((row.required | row.forbidden) & ~Status.TOKEN)
        self.read(row.test)
        if Static.LAND_TYPES in self.ground.statics and any(grants not in (0, EVERY_GRANT) for grants in row.kinds):
            self._heed(Static.LAND_TYPES)

    def _look_at(self, filter: int, zone: int) -> list[int]:
        kinds = self.tables.matching(filter)
        self.reads |= cards_in(zone, kinds) * (zone != Zone.ASIDE)
        self._test(filter)
        return kinds

    def _heed(self, static: Static) -> None:
        for kind, row in self.ground.statics.get(static, ()):
            self.reads |= cards_in(Zone.BATTLEFIELD, [kind])
            if id(row) not in self._fired:
                self._fired.add(id(row))
                self.read(row.condition, row.amount, row.toughness, self.tables.filters[row.filter].test)

    def fire(self, event: int, subjects: Iterable[int] | None = None) -> None:
        tables = self.tables
        if not tables.deck.events >> event & 1 or self.is_wild:
            return
        if len(self._fired) > _MOST_TRIGGERS:
            self._give_up()
            return
        among = None if subjects is None else set(subjects)
        for place, counted in enumerate(tables.counted, len(Tally)):
            self.writes |= (_TALLIES << place) * (counted.event == event)
        for kind, trigger in self.ground.listeners.get(event, ()):
            passes, unseen = tables.filters[trigger.filter].kinds, tables.sources[kind].unseen
            own = trigger.who == Who.SELF and not unseen
            if among is not None and not (kind in among if own else any(passes[k] for k in among)):
                continue
            if trigger.rank == Rank.UNTAP and event == Event.ENTERS and not trigger.once:
                # It only changes how its subject enters, which the subject's own footprint covers.
                self.reads |= cards_in(Zone.BATTLEFIELD, [kind])
                self.writes |= MANA * any(tables.kinds[k].traits & Trait.TAPS for k in among or ())
            elif id(trigger) not in self._fired:
                self._fired.add(id(trigger))
                owner = cards_in(trigger.zone, [kind]) * bool(trigger.zone)
                if trigger.rank == Rank.HELP and not trigger.once and event == Event.CAST and not unseen:
                    self.welcomes |= owner
                else:
                    self.reads |= _EVERYTHING if unseen else owner
                self.writes |= owner * bool(trigger.once or trigger.single)
                self.reads |= _RESPONSES * (trigger.rank == Rank.PARTING)
                self.read(trigger.condition, trigger.amount)
                self._test(trigger.filter)
                self.run(trigger.code, kind, [kind] if own else tables.matching(trigger.filter))

    def enter(self, kinds: Iterable[int]) -> None:
        tables = self.tables
        kinds = [kind for kind in kinds if tables.kinds[kind].traits & Trait.PERMANENT]
        if len(kinds) > _MOST_KINDS or self.is_wild:
            self._give_up()
            return
        kinds += [
            form
            for kind in kinds
            if tables.kinds[kind].variants
            for form in tables.matching(tables.kinds[kind].variants)
        ]
        self.writes |= cards_in(Zone.BATTLEFIELD, kinds)
        for kind in kinds:
            row = tables.kinds[kind]
            self.read(row.untapped, row.plus, row.marks)
            self.pay_life(row.untap_life)
            self.reads |= cards_in(Zone.BATTLEFIELD, [kind]) * bool(row.traits & Trait.LEGENDARY)
            self.writes |= (_TALLIES << Tally.LANDS_ENTERED) * bool(row.traits & Trait.LAND)
            if row.traits & Trait.LAND or row.end_yield > row.first_yield or row.end_static > row.first_static:
                self.writes |= MANA
            if row.traits & Trait.LEGENDARY or (row.traits & Trait.CREATURE and row.toughness <= 0):
                self.leave([kind], Zone.GRAVEYARD, only_a_double=row.toughness > 0 or not row.traits & Trait.CREATURE)
            if (
                row.copy_zone
                or row.entry
                or row.traits & _OPAQUE
                or any(static.type >= Static.GRANT for static in tables.statics_of(kind))
            ):
                self._give_up()
        # A new creature or artifact can pay for something.
        self.writes |= MANA * self.ground.bodies_pay
        if self.ground.shrinks:
            self._give_up()
        self.fire(Event.ENTERS, kinds)
        for event in (Event.COUNTERS, Event.ANY_COUNTERS, Event.ATTACHED):
            self.fire(event, kinds)

    def leave(self, kinds: list[int], zone: int, only_a_double: bool = False) -> None:
        if not kinds:
            return
        if len(kinds) > _MOST_KINDS or self.is_wild:
            self._give_up()
            return
        tables = self.tables
        cards = [tables.kinds[kind].card for kind in kinds]
        self.removes |= cards_in(Zone.BATTLEFIELD, kinds)
        self.writes |= cards_in(Zone.BATTLEFIELD, kinds)
        self._bury(cards, zone)
        for kind in kinds:
            self.writes |= MANA * bool(tables.kinds[kind].traits & Trait.LAND or tables.yields_of(kind))
            self.read(*(expr for made in tables.yields_of(kind) for expr in (made.condition, made.times)))
            if (tables.statics_of(kind) and not only_a_double) or kind in self.ground.hosts:
                self._give_up()
        for event in _OF_LEAVING:
            self.fire(event, kinds)
        if self.ground.binds:
            self._give_up()

    def _bury(self, cards: list[int], zone: int, source: int = 0) -> None:
        self.writes |= cards_in(zone, cards)
        if source == Zone.GRAVEYARD:
            self.fire(Event.UNBURIED, cards)
        if zone == Zone.GRAVEYARD:
            self.fire(Event.BURIED, cards)
            for event in (Event.DISCARDED, Event.CYCLED) if source == Zone.HAND else (Event.MILLED,) * bool(source):
                self.fire(event, cards)
            if source == Zone.HAND and any(self.tables.kinds[card].traits & Trait.MADNESS for card in cards):
                self._give_up()

    def pay_life(self, life: int) -> None:
        if life:
            self.reads |= LIFE_GAIN
            self.writes |= LIFE | tally_bit(Tally.LIFE_LOST)
            self.fire(Event.LOSE_LIFE)

    def pay_mana(self) -> None:
        if self.ground.paying:
            self._give_up()
            return
        payment = self.ground.payment
        self.reads, self.writes = self.reads | payment.reads, self.writes | payment.writes
        self.removes |= payment.removes
        self.ops += payment.ops

    def damage(self, *tallies: Tally) -> None:
        self.writes |= tally_bit(Tally.OPPONENT_LIFE_LOST, *tallies)
        # With several opponents, who is hit depends on who was hit before.
        self.reads |= (_TALLIES << Tally.OPPONENT_LIFE_LOST) * (self.tables.deck.opponents > 1)
        self.fire(Event.THEIR_LIFE_LOSS)
        self.fire(Event.DEALS_DAMAGE)

    def gain_life(self) -> None:
        self.writes |= LIFE | LIFE_GAIN | _TALLIES << Tally.LIFE_GAINED
        self.fire(Event.GAIN_LIFE)

    def run(self, code: int, kind: int, subjects: Iterable[int] = ()) -> None:
        it: list[int] | None = list(subjects)
        for op in self.tables.code(code):
            self.ops.append(op)
            if self.is_wild:
                continue
            self.read(op.amount)
            self.reads |= _RESPONSES * (op.code == Op.DEFER)
            instruction = INSTRUCTIONS[op.code]
            unfollowed = instruction.writes & (~_OF_PERMANENTS if instruction.on_permanents else Part.RULES)
            if unfollowed or (op.code == Op.PUT and op.arg and not op.how & How.TOTAL):
                self._give_up()
            elif op.code in (Op.TARGET, Op.CHOOSE):
                zone = op.who if op.code == Op.TARGET else Zone.BATTLEFIELD
                chosen = self._look_at(op.filter, zone)
                it = None if it is None else it + chosen
                for event in (Event.TARGETED, Event.TARGETED_BY_SPELL) * (op.code == Op.TARGET):
                    self.fire(event, chosen)
                    self.fire(Event.ABILITY_TARGETS)
            elif instruction.on_permanents:
                among = op.filter if op.who == Who.EACH else ANY
                own = op.who == Who.SELF and not self.tables.sources[kind].unseen
                known = [kind] if own else it if op.who in (Who.IT, Who.THAT, Who.TARGET) else None
                self._on_permanents(op, self._look_at(among, Zone.BATTLEFIELD) if known is None else known)
                it = None if op.code == Op.SELECT else it
            else:
                self._on_cards(op, kind)
                it = None if op.code == Op.ARRIVE and op.how else it

    def _on_permanents(self, op: OpRow, kinds: list[int]) -> None:
        shrinks = may_shrink(self.tables, op.arg if op.code == Op.PUMP else op.amount) or op.arg < 0
        reads, writes = INSTRUCTIONS[op.code].reads, INSTRUCTIONS[op.code].writes
        if writes & Part.REMOVALS or (writes & (Part.SIZE | Part.COUNTERS) and shrinks):
            self.reads |= _SIZES | cards_in(Zone.BATTLEFIELD, kinds)
            self.leave(kinds, op.zone or Zone.GRAVEYARD)
        if op.code == Op.PUMP:
            self.read(op.arg)
        if writes & (Part.TAPPED | Part.UNTAPPED | Part.ATTACHED) or (op.code == Op.PUMP and op.how & Keyword.HASTE):
            self.reads |= TAPPED | MANA
            self.writes |= TAPPED | MANA
            for event in (Event.TAPPED, Event.UNTAPPED, Event.ATTACHED):
                self.fire(event, kinds)
        self.reads |= _SIZES * bool(reads & Part.SIZE)
        self.writes |= _SIZES
        if op.code in (Op.COUNTERS, Op.MARKS, Op.WOUND):
            for event in (Event.COUNTERS, Event.ANY_COUNTERS, Event.DAMAGED, Event.WOULD_DAMAGE):
                self.fire(event, kinds)
        if op.code == Op.WOUND:
            self.gain_life()

    def _on_cards(self, op: OpRow, kind: int) -> None:
        tables = self.tables
        if op.code in (Op.ENTER, Op.CREATE):
            self.enter([kind if op.code == Op.ENTER else op.arg])
        elif op.code == Op.PUT_AWAY:
            self._bury([tables.kinds[kind].card], op.zone)
            self.reads |= self.writes & LIBRARY
        elif op.code == Op.ANNOUNCE and op.arg:
            self.writes |= CAST | tally_bit(Tally.SPELLS_CAST, Tally.EXPENDED)
            self.fire(Event.CAST, [kind])
        elif op.code in (Op.ANNOUNCE, Op.COPY_SPELL):
            self.fire(Event.ACTIVATED if op.code == Op.ANNOUNCE else Event.COPIED)
        elif op.code == Op.MOVE_THEIRS:
            self.writes |= _THEIRS
            self.reads |= _THEIRS * bool(tables.deck.uses & Uses.THEIRS)
            self.fire(Event.THEIR_DISCARD)
            self.fire(Event.THEIR_BURIED)
        elif op.code in (Op.MANA, Op.PLAYER):
            self.writes |= MANA if op.code == Op.MANA else _SIZES
        elif op.code == Op.PAY:
            self.pay_mana()
        elif op.code == Op.FIRE:
            self.fire(op.arg)
        elif op.code == Op.GAIN_LIFE:
            self.gain_life()
            self.fire(Event.THEIR_LIFE_GAIN)
        elif op.code in (Op.DAMAGE, Op.LOSE_LIFE):
            self.pay_life(op.who == Who.YOU)
            self.fire(Event.WOULD_DAMAGE)
            self.fire(Event.YOU_DAMAGED)
            self.damage(*[Tally.NONCOMBAT_DAMAGE] * (op.code == Op.DAMAGE))
            if tables.kinds[kind].keywords & Keyword.LIFELINK or op.how & How.HELD:
                self.gain_life()
        elif op.code in (Op.MILL, Op.DRAW) and op.who == Who.OPPONENT:
            self.writes |= _THEIRS
            self.fire(Event.THEIR_DRAW)
            self.fire(Event.THEIR_BURIED)
        elif op.code in (*REVEALING, Op.SEARCH, Op.SHUFFLE, Op.PUT):
            self._move_cards(op)
        elif op.code not in (Op.ANNOUNCE, Op.ARRIVE) and INSTRUCTIONS[op.code].writes & ~_UNREAD:
            self._give_up()

    def _move_cards(self, op: OpRow) -> None:
        tables, source = self.tables, op.who if op.code == Op.PUT else Zone.TOP
        kinds = self._look_at(op.filter, source) if op.code == Op.PUT else tables.matching(op.filter)
        self._test(op.filter)
        to = Zone.HAND if op.code == Op.DRAW else op.zone or Zone.TOP
        self.writes |= cards_in(source, kinds)
        if op.code == Op.LOOK:
            self._bury(tables.matching(ANY), op.who, source)
        if to == Zone.BATTLEFIELD:
            self.enter(kinds + [tables.kinds[kind].other for kind in kinds if op.how & How.TRANSFORMED])
        self._bury(kinds, to, source)
        self.reads |= self.writes & LIBRARY
        if op.code == Op.DRAW:
            self.writes |= _TALLIES << Tally.CARDS_DRAWN
            self.fire(Event.DRAW)
            self.fire(Event.DRAWN)

    def act(self, action: ActionRow) -> "Footprint":
        self.read(action.condition, action.discount)
        self.pay_life(action.life)
        taxed = action.type == Act.CAST and (self.tables.deck.uses & Uses.DISCOUNTS or self.tables.deck.laws)
        if action.price != FREE or action.zone == Zone.COMMAND or taxed:
            self.pay_mana()
        self.writes |= _SIZES * bool(action.energy or action.plus or action.marks)
        if action.zone == Zone.BATTLEFIELD:
            self.reads |= cards_in(action.zone, [action.card]) | MANA * action.tap
            self.writes |= TAPPED * action.tap
            self.fire(Event.TAPPED, [action.card] * action.tap)
            for event in (Event.COUNTERS, Event.ANY_COUNTERS) * (action.marks > 0):
                self.fire(event, [action.card])
            goes = action.self_to or action.plus < 0 or action.marks < 0
            self.leave([action.card] * bool(goes), action.self_to or Zone.GRAVEYARD)
        elif action.zone in (Zone.HAND, Zone.GRAVEYARD):
            self.writes |= cards_in(action.zone, [action.card])
            self._bury([action.card], action.self_to or Zone.HAND, action.zone)
        if action.zone in _UNFOLLOWED_ZONES or action.untap or action.permit or self.tables.sources[action.kind].unseen:
            self._give_up()
        if action.type == Act.LAND:
            self.fire(Event.PLAYED, [action.kind])
        self.run(action.code, action.kind)
        return self.finish()

    def finish(self) -> "Footprint":
        self.reads |= self.ground.always_read | self.ground.responders
        shows_top = Static.SHOW_TOP in self.ground.statics and self.writes & LIBRARY
        if self.writes & self.ground.upsetting or shows_top:
            self._give_up()
        return self


def combat_footprint(ground: Ground) -> Footprint:
    combat = Footprint(ground, writes=TAPPED)
    combat.damage(Tally.ATTACKERS)
    combat.gain_life()
    for event in (Event.COMBAT, Event.ATTACK, Event.ATTACKS, Event.HITS, Event.TAPPED, Event.SECOND_MAIN):
        combat.fire(event)
    return combat.finish()
