"""What a sketch of a game may merge, skip or take for granted in one deck. See sketch.pxd."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import reduce
from operator import or_

from deckwright.engine.codes import Keyword, Tally, Trait, Uses, Versus, Zone
from deckwright.engine.opcodes import Act, Event, Expr, How, Law, Op, Rank, Static, Who
from deckwright.engine.tables import ALWAYS, ANY, ZERO, ActionRow, ExprRow, OpRow, Tables, TriggerRow

MAX_CARDS = 64  # a set of cards is one word
_STEERING = (Op.END, Op.ANNOUNCE, Op.JUMP, Op.UNLESS, Op.MODE, Op.MODES, Op.MAY, Op.PAY, Op.FIZZLE, Op.RECALL)
_POINTING = (Op.TARGET, Op.CHOOSE, Op.HOLD, Op.SELECT)
_NO_GAIN = (*_STEERING, *_POINTING, Op.ARRANGE, Op.SHUFFLE, Op.LOSE, Op.TAP, Op.WOUND, Op.DESTROY)
# These report a gain themselves, if they come to one.
_SELF_REPORTING = (Op.PUT_AWAY, Op.MOVE, Op.PUT, Op.GAIN_LIFE, Op.PUMP, Op.BECOME, Op.ATTACH)
_NO_LOSS = (
    *(*_STEERING, *_POINTING, Op.DAMAGE, Op.LOSE_LIFE, Op.GAIN_LIFE, Op.POISON, Op.DRAW, Op.MILL, Op.IMPULSE),
    *(Op.MANA, Op.CREATE, Op.ARRIVE, Op.EMBLEM, Op.EXTRA_LAND, Op.FIRE, Op.LOOK, Op.ARRANGE, Op.SEARCH, Op.SHUFFLE),
    *(Op.REVEAL, Op.PUMP, Op.COUNTERS, Op.UNTAP, Op.TAP, Op.WOUND, Op.LOSE, Op.WIN, Op.COPY, Op.PUT, Op.PLAYER),
)
_REMEMBERING = (*_POINTING, Op.RECALL, Op.MODES, Op.LOOK, Op.SEARCH, Op.PUT, Op.MILL, Op.IMPULSE, Op.REVEAL)
_HOSTILE = (Op.DAMAGE, Op.LOSE_LIFE, Op.POISON, Op.DRAW, Op.MILL)
_POTENT = (Op.ENTER, Op.CREATE, Op.COPY, Op.MANA, Op.UNTAP, Op.PUMP, Op.COUNTERS, Op.EXTRA_LAND, Op.EMBLEM)
_CAUSES = {
    Op.DAMAGE: (Event.DEALS_DAMAGE, Event.THEIR_LIFE_LOSS, Event.GAIN_LIFE),
    Op.LOSE_LIFE: (Event.THEIR_LIFE_LOSS,),
    Op.GAIN_LIFE: (Event.GAIN_LIFE,),
    Op.DRAW: (Event.DRAW, Event.THEIR_DRAW),
    Op.COUNTERS: (Event.COUNTERS,),
    Op.LOOK: (Event.MILLED, Event.BURIED),
    Op.MILL: (Event.MILLED, Event.BURIED),
    **dict.fromkeys((Op.PUMP, Op.ARRANGE), ()),
}
_DEPARTURES = (Event.DIES, Event.LEAVES, Event.RETURNED, Event.BURIED)
_UNSEEN_EVENTS = (Event.LOSE_LIFE, Event.TAPPED)
_TIMED = (Op.DOOM, Op.FLICKER, Op.EMBLEM, Op.IMPULSE, Op.PUMP, Op.BECOME, Op.BECOME_COPY)
_UNSEEN_TRAITS = Trait.SNOW | Trait.TAPS | Trait.SINGLE | Trait.MAY_STAY_HOME | Trait.SEARCHES | Trait.PROLIFERATES


class Mark(IntFlag):
    GAINS = auto()  # an instruction that makes a move worth trying
    HARMLESS = auto()  # a branch, or a whole ability, that is never worse for being run
    AT_ONCE = auto()  # a trigger that is never better for resolving later
    COST = auto()  # an instruction that is sure to take what it asks for
    AIMED = auto()  # or that removes a target
    RESTORES = auto()  # or that is sure to put its cards on top of the library


class Nature(IntFlag):
    FRAIL = auto()  # a kind that could die with no instruction to say so
    WILD = auto()  # a kind that a sketch cannot follow
    BURNS = auto()  # a kind that could lead to a win outside combat, other than by finding cards
    WATCHED = auto()  # a kind whose going could trigger something
    HOLLOW = auto()  # a frail kind that one +1/+1 counter keeps alive
    WITNESS = auto()  # a kind that matters to what dies along with it


class Use(IntFlag):
    IDLE = auto()  # an action that only changes the colour of mana
    LATE = auto()  # or that could be better on their turn


@dataclass(frozen=True, slots=True)
class Leeway:
    alike: list[int]  # for each kind, the one that stands for it
    passes: list[set[int]]  # for each filter, the kinds that stand for one that can pass
    cards: list[set[int]]  # the same, away from the battlefield
    kinds: list[int]  # marks
    ops: list[int]  # marks of one instruction
    codes: list[int]  # marks of the ability that starts there
    actions: list[int]
    madness: list[int]
    spells: list[int]  # the cards that are not permanents
    potent: list[int]  # those that a sweep must not play twice
    tallies: int  # those that are followed; the others could be anything
    events: int
    windows: int
    early: bool  # something watches the start of the turn; if not, a sketch is never the worse for drawing first
    exile: bool  # cards can come back from there
    mourns: bool  # something watches permanents go


def _tallies(tables: Tables) -> int:
    rows = enumerate(tables.counted, Tally.ATTACKERS + 1)
    return tables.deck.tallies & ~sum(1 << tally for tally, row in rows if row.event in (*_DEPARTURES, *_UNSEEN_EVENTS))


def _events(tables: Tables) -> int:
    counted = (row.event for row in tables.counted if row.event not in (*_DEPARTURES, *_UNSEEN_EVENTS))
    return sum({1 << event for event in (*counted, *(row.event for row in tables.triggers))})


def _listens(tables: Tables, events: Sequence[int]) -> bool:
    return any(row.event in events for row in tables.triggers) or any(
        row.event in events and row.event not in _DEPARTURES for row in tables.counted
    )


def _is_fixed(tables: Tables, amount: int) -> bool:
    return tables.exprs[amount].code == Expr.CONST and tables.exprs[amount].a >= 0


def _is_harmless(tables: Tables, op: OpRow) -> bool:
    price = tables.prices[op.arg if op.code == Op.PAY else 0]
    return (
        op.code in _NO_LOSS
        and not (op.code == Op.PUT and op.who == Zone.HAND)
        and not (op.code == Op.PLAYER and not _is_fixed(tables, op.amount))
        and not (op.code == Op.MODE and op.arg)
        and price.generic + price.pips == 0
    )


def _is_gain(op: OpRow) -> bool:
    hurts_us = op.code in (Op.DAMAGE, Op.LOSE_LIFE) and op.who != Who.OPPONENT
    return not (hurts_us or op.code in _NO_GAIN or op.code in _SELF_REPORTING)


def _always_runs(tables: Tables, at: int) -> bool:
    """Whether the branch that an instruction guards can be run even when the game would skip it."""
    body, after = tables.ops[at + 1 : tables.ops[at].jump], tables.ops[tables.ops[at].jump]
    remembers = any(op.code in _REMEMBERING or op.how & How.REMEMBER for op in body)
    return all(_is_harmless(tables, op) and op.jump <= tables.ops[at].jump for op in (tables.ops[at], *body)) and (
        after.code == Op.END or not remembers
    )


def _is_timeless(tables: Tables, op: OpRow) -> bool:
    buries = op.code in (Op.LOOK, Op.MILL) and tables.deck.uses & Uses.GRAVEYARD
    grows = op.code in (Op.PUMP, Op.COUNTERS)
    return (
        op.code in _CAUSES
        and _is_fixed(tables, op.amount)
        and not (buries or op.zone == Zone.BATTLEFIELD or _listens(tables, _CAUSES[Op(op.code)]))
        and not (tables.deck.mores and op.code != Op.PUMP)
        and not (grows and op.who != Who.SELF)
        and not (op.code == Op.PUMP and not _is_fixed(tables, op.arg))
        and not (op.code == Op.COUNTERS and op.arg < 0)
        # Its source could be given infect or lifelink first.
        and not (
            op.code == Op.DAMAGE and _grants(tables, Keyword.INFECT | Keyword.LIFELINK * bool(tables.deck.tallies))
        )
    )


def _grants(tables: Tables, keywords: int) -> bool:
    pumped = (op.how for op in tables.ops if op.code == Op.PUMP)
    boosted = (static.bits for static in tables.statics if static.type == Static.BOOST)
    return any(given & keywords for given in (*pumped, *boosted, *(kind.keywords for kind in tables.kinds)))


def _has_the_cards(tables: Tables, at: int) -> bool:
    """Whether the hand surely holds what an instruction takes from it, as the one before drew or counted that."""
    op, before = tables.ops[at], tables.ops[at - 1]
    test = tables.exprs[before.amount]
    if not _is_fixed(tables, op.amount) or any(other.jump == at for other in tables.ops):
        return False
    if (before.code, before.who, op.filter) == (Op.DRAW, Who.YOU, ANY):
        return test.code == Expr.CONST and test.a >= tables.exprs[op.amount].a
    return (
        (before.code, test.code) == (Op.PAY, Expr.AT_LEAST)
        and tables.exprs[test.a] == ExprRow(Expr.COUNT, op.filter, Zone.HAND)
        and test.b >= tables.exprs[op.amount].a
    )


def _mark_code(tables: Tables) -> tuple[list[int], list[int]]:
    ops = [Mark.GAINS * _is_gain(op) for op in tables.ops]
    codes = [0] * len(ops)
    for at, op in enumerate(tables.ops):
        if op.code in (Op.UNLESS, Op.MAY, Op.PAY):
            ops[at] |= Mark.HARMLESS * _always_runs(tables, at)
    for action in tables.actions:
        names = [op.code for op in tables.code(action.code)]
        paying = names.index(Op.ANNOUNCE) if Op.ANNOUNCE in names else 0
        if action.type == Act.MANA and action.picks:
            paying = 2
        for at in range(action.code, action.code + paying):
            ops[at] |= Mark.COST
    for at, op in enumerate(tables.ops):
        if op.code == Op.MOVE and op.zone in (Zone.GRAVEYARD, Zone.EXILE) and op.who == Who.IT:
            before = tables.ops[at - 1]
            aimed = before.code == Op.RECALL or (before.code == Op.CHOOSE and before.how & How.TARGETED)
            ops[at] |= Mark.AIMED * bool(aimed and tables.ops[at + 1].code != Op.PUT)
        elif (op.code, op.who) == (Op.PUT, Zone.HAND) and _has_the_cards(tables, at):
            ops[at] |= Mark.COST | Mark.RESTORES * (op.zone == Zone.TOP and not op.how & How.OPTIONAL)
    later = (at + 1 for at, op in enumerate(tables.ops) if op.code == Op.LATER)
    for start in {*(row.code for row in tables.actions), *(row.code for row in tables.triggers), *later}:
        whole = [op for op in tables.code(start) if op.code != Op.PUT_AWAY or op.zone != Zone.GRAVEYARD]
        if all(_is_harmless(tables, op) for op in whole):
            codes[start] = Mark.HARMLESS | Mark.AT_ONCE * all(_is_timeless(tables, op) for op in whole)
            for at, op in enumerate(tables.code(start), start):
                ops[at] |= Mark.HARMLESS * (op.code == Op.CHOOSE)
    return ops, codes


def _taps_for_one(tables: Tables, kind: int) -> bool:
    made = tables.yields_of(kind)
    plain = all(len(y.units) == 1 and y.times == ALWAYS and y.tap and not (y.sacrifice or y.haste) for y in made)
    return plain and bool(made or tables.kinds[kind].land_types)


def _is_idle(tables: Tables, action: ActionRow) -> bool:
    ops = list(tables.code(action.code))
    if (action.type, action.zone) != (Act.MANA, Zone.BATTLEFIELD) or action.self_to or action.plus or action.marks:
        return False
    price, made = tables.prices[action.price], [op for op in ops if op.code == Op.MANA]
    spent = price.pips + price.generic + _taps_for_one(tables, action.kind) * action.tap
    return (
        action.discount == ZERO
        and (len(made) == 1 or [op.code for op in ops[:1]] == [Op.MODES])
        and all(op in made or op.code in _STEERING or (op.code, op.who) == (Op.GAIN_LIFE, Who.OPPONENT) for op in ops)
        and not any(op.how & How.MANY for op in ops if op.code == Op.MODES)
        and (len(made) == 1 or [op.code for op in ops[1 + ops[0].arg :]] == [Op.MANA, Op.JUMP] * ops[0].arg)
        and all(_is_fixed(tables, op.amount) and not tables.yields[op.arg].haste for op in made)
        and all(tables.exprs[op.amount].a * len(tables.yields[op.arg].units) <= spent for op in made)
        and not (action.tap and not _taps_for_one(tables, action.kind))
    )


def _likeness(tables: Tables, kind: int, filters: Sequence[Hashable]) -> Hashable:
    """Equal for lands that differ only in their colours and land types."""
    row = tables.kinds[kind]
    if not row.traits & Trait.LAND:
        return kind

    def code(start: int) -> Hashable:
        ops = tables.code(start)
        return tuple((op._replace(filter=0, jump=op.jump and op.jump - start), filters[op.filter]) for op in ops)

    def cost(action: ActionRow) -> Hashable:
        price = tables.prices[action.price]
        rest = action._replace(card=0, kind=action.kind * (action.kind != kind), code=0, price=0, life=0)
        return rest, price.generic, price.pips, price.xs

    return (
        (row.traits & ~_UNSEEN_TRAITS, row.types, row.power, row.toughness, row.keywords, row.plus, row.marks),
        (row.value, row.variants, row.copy_zone, row.copy_change, row.home, row.enchants, row.windows),
        row.name * bool(row.traits & Trait.LEGENDARY),
        row.untapped != ZERO or row.untap_life > 0,
        _taps_for_one(tables, kind) or (row.land_types, *tables.yields_of(kind)),
        tuple((cost(a), code(a.code)) for a in tables.actions_of(kind) if not _is_idle(tables, a)),
        tuple((t._replace(code=0), code(t.code)) for t in tables.triggers_of(kind)),
        tuple(tables.statics_of(kind)),
    )


def _first_alike(keys: Iterable[Hashable]) -> list[int]:
    first: dict[Hashable, int] = {}
    return [first.setdefault(key, number) for number, key in enumerate(keys)]


def _changes(tables: Tables) -> list[Sequence[int]]:
    """The tables that say what each kind can be turned into."""
    numbers = {op.arg for op in tables.ops if op.code in (Op.BECOME, Op.COPY)}
    return [tables.filters[number].kinds for number in numbers | {row.copy_change for row in tables.kinds} if number]


def _merge_lands(tables: Tables) -> tuple[list[int], list[set[int]], list[set[int]]]:
    kinds = range(len(tables.kinds))
    changes = [*_changes(tables), [row.card for row in tables.kinds], [row.other for row in tables.kinds]]
    devotions = [tables.filters[row.a].kinds for row in tables.exprs if row.code == Expr.DEVOTION]
    given = reduce(or_, (static.bits for static in tables.statics if static.type == Static.LAND_TYPES), 0)
    grants = sum(1 << types for types in range(32) if not types & ~given)
    passes = [{kind for kind in kinds if row.kinds[kind] & grants} for row in tables.filters]
    cards = [{kind for kind in range(tables.deck.n_cards) if row.kinds[kind] & 1} for row in tables.filters]
    # The second round merges fetch lands, whose filters the first has made the same.
    for _ in range(2):
        filters = [(frozenset(passes[n]), frozenset(cards[n]), *row[1:]) for n, row in enumerate(tables.filters)]
        alike = _first_alike((_likeness(tables, k, filters), *(row[k] for row in devotions)) for k in kinds)
        while (finer := _first_alike((alike[k], *(alike[to[k]] for to in changes)) for k in kinds)) != alike:
            alike = finer
        passes = [{alike[kind] for kind in found} for found in passes]
        cards = [{alike[kind] for kind in found} for found in cards]
    return alike, passes, cards


def _may_be_negative(tables: Tables, amount: int) -> bool:
    return any(
        (row.code == Expr.CONST and row.a < 0)
        or (row.code == Expr.SCALED and min(row.b, row.c) < 0)
        or row.code in (Expr.MEASURE, Expr.TOTAL, Expr.LIFE)
        for row in tables.reads(amount)
    )


def _is_frail(tables: Tables, kind: int, counters: int = 0) -> bool:
    row = tables.kinds[kind]
    shrunk = any(
        static.type in (Static.BOOST, Static.ENTRY)
        and _may_be_negative(tables, static.toughness if static.type == Static.BOOST else static.amount)
        and (static.who != Who.SELF or static in tables.statics_of(kind))
        for static in tables.statics
    )
    weak = row.toughness + counters <= 0 or shrunk or _may_be_negative(tables, row.plus)
    return bool(row.traits & (Trait.AURA | Trait.PLANESWALKER) or (row.traits & Trait.CREATURE and weak))


def _is_wild(tables: Tables, kind: int) -> bool:
    """A sketch follows neither our life nor what is tapped for mana."""
    row = tables.kinds[kind]
    anything_pays = tables.deck.uses & Uses.GRANTED_MANA or any(action.helped for action in tables.actions)
    pays = anything_pays or row.traits & Trait.LAND or tables.yields_of(kind) or tables.sources[kind].unseen
    missed = (
        trigger
        for trigger in tables.triggers_of(kind)
        if trigger.event == Event.LOSE_LIFE or (trigger.event == Event.TAPPED and (pays or trigger.who != Who.SELF))
    )
    return (
        bool(row.traits & Trait.BESTOWED)
        or any((op.code, op.who) != (Op.DAMAGE, Who.YOU) for trigger in missed for op in tables.code(trigger.code))
        or any(
            static.type == Static.SHOW_TOP
            or (static.type == Static.LAW and static.bits in (Law.KEEP_MANA, Law.TOUGHNESS_DAMAGE, Law.NO_LEGEND_RULE))
            or (static.type == Static.GRANT and static.bits != kind and _is_wild(tables, static.bits))
            for static in tables.statics_of(kind)
        )
    )


def _is_watched(tables: Tables, kind: int) -> bool:
    def departures(triggers: Iterable[TriggerRow]) -> list[TriggerRow]:
        return [trigger for trigger in triggers if trigger.event in _DEPARTURES]

    card, land = tables.kinds[kind].card, tables.kinds[kind].traits & Trait.LAND
    return (
        bool(departures(tables.triggers_of(kind) + tables.triggers_of(card)))
        or any(tables.deck.granted_events >> event & 1 for event in _DEPARTURES)
        or any(
            # A land stands for others too.
            any(tables.kinds[k].traits & Trait.LAND if land else k in (kind, card) for k in tables.matching(t.filter))
            for t in departures(tables.triggers)
            if t.who != Who.SELF or t.zone == Zone.GRAVEYARD
        )
    )


def _is_witness(tables: Tables, kind: int) -> bool:
    return (
        bool(tables.statics_of(kind))
        or any(tables.deck.granted_events >> event & 1 for event in _DEPARTURES)
        or any(trigger.event in _DEPARTURES and trigger.who != Who.SELF for trigger in tables.triggers_of(kind))
    )


def _mark_kinds(tables: Tables) -> list[int]:
    kinds = range(len(tables.kinds))
    marks = [Nature.FRAIL * _is_frail(tables, kind) | Nature.WILD * _is_wild(tables, kind) for kind in kinds]
    leads: list[set[int]] = []
    changes = _changes(tables)
    for kind, row in enumerate(tables.kinds):
        codes = (*(a.code for a in tables.actions_of(kind)), *(t.code for t in tables.triggers_of(kind)))
        ops = [op for code in codes for op in tables.code(code)]
        marks[kind] |= Nature.BURNS * any(
            op.code in (Op.WIN, Op.EXTRA_TURN, Op.EXTRA_COMBAT) or (op.who == Who.OPPONENT and op.code in _HOSTILE)
            for op in ops
        )
        marks[kind] |= Nature.BURNS * any(op.code == Op.PROLIFERATE for op in ops)
        marks[kind] |= Nature.HOLLOW * (not _is_frail(tables, kind, 1)) | Nature.WITNESS * _is_witness(tables, kind)
        laws = (static.bits for static in tables.statics_of(kind) if static.type == Static.LAW)
        marks[kind] |= Nature.BURNS * (Law.WIN_ON_EMPTY in laws)
        found = {row.other, row.home, row.card, *(action.kind for action in tables.actions_of(kind))}
        found |= {op.arg for op in ops if op.code in (Op.CREATE, Op.EMBLEM)}
        found |= {static.bits for static in tables.statics_of(kind) if static.type in (Static.GRANT, Static.SHIFT)}
        found |= set(tables.matching(row.variants) if row.variants and not row.copy_zone else ())
        leads.append(found | {table[kind] for table in changes})
    burning = {kind for kind in kinds if marks[kind] & Nature.BURNS}
    while more := {kind for kind in kinds if kind not in burning and leads[kind] & burning}:
        burning |= more
    return [
        own | Nature.BURNS * (kind in burning) | Nature.WATCHED * _is_watched(tables, kind)
        for kind, own in enumerate(marks)
    ]


def _is_potent(tables: Tables, kind: int) -> bool:
    """Any card but a land, or one that costs mana and only moves cards about."""
    actions = [action for action in tables.actions_of(kind) if action.type != Act.LAND]
    if tables.kinds[kind].traits & Trait.LAND:
        actions = [action for action in actions if action.zone != Zone.BATTLEFIELD]
    return any(action.least == 0 for action in actions) or any(
        op.code in _POTENT or op.zone == Zone.BATTLEFIELD or (op.who == Who.OPPONENT and op.code in _HOSTILE)
        for action in actions
        for op in tables.code(action.code)
    )


def _mark_actions(tables: Tables) -> list[int]:
    turns_differ = bool(_tallies(tables)) or any(row.code == Expr.YOUR_TURN for row in tables.exprs)
    marks = []
    for action in tables.actions:
        ops = list(tables.code(action.code))
        if Op.ENTER in (op.code for op in ops):
            ops += (op for trigger in tables.triggers_of(action.kind) for op in tables.code(trigger.code))
        late = turns_differ or any(op.code in _TIMED or (op.code in (Op.PUT, Op.PUT_AWAY) and op.arg) for op in ops)
        marks.append(Use.IDLE * _is_idle(tables, action) | Use.LATE * late)
    return marks


def _is_sketchable(tables: Tables) -> bool:
    deck, goal = tables.deck, tables.exprs[tables.deck.goal]
    return (
        (goal.code == Expr.WON or (goal.code == Expr.AT_LEAST and tables.exprs[goal.a].code == Expr.DAMAGE))
        and deck.n_cards <= MAX_CARDS
        and deck.opponents == 1
        and not tables.commanders
        and deck.versus in (Versus.NOBODY, Versus.BLOCKER)
        and not any(row.event in _UNSEEN_EVENTS and row.zone != Zone.BATTLEFIELD for row in tables.triggers)
    )


def analyse_leeway(tables: Tables) -> Leeway | None:
    """None if games of this set-up cannot be sketched."""
    if not _is_sketchable(tables):
        return None
    mourns = _listens(tables, _DEPARTURES)
    alike, passes, cards = _merge_lands(tables)
    ops, codes = _mark_code(tables)
    early = _listens(tables, (Event.DRAW, Event.DRAW_STEP, Event.MAIN))
    for trigger in tables.triggers:
        if trigger.rank in (Rank.PARTING, Rank.UNTAP):
            codes[trigger.code] &= ~Mark.AT_ONCE
    return Leeway(
        alike=alike,
        passes=passes,
        cards=cards,
        kinds=_mark_kinds(tables),
        ops=ops,
        codes=codes,
        actions=_mark_actions(tables),
        madness=[kind for kind in range(tables.deck.n_cards) if tables.kinds[kind].traits & Trait.MADNESS],
        spells=[kind for kind in range(1, tables.deck.n_cards) if not tables.kinds[kind].traits & Trait.PERMANENT],
        potent=[kind for kind in range(1, tables.deck.n_cards) if _is_potent(tables, kind)],
        tallies=_tallies(tables),
        events=_events(tables),
        windows=tables.deck.windows | tables.deck.open_windows,
        early=early,
        exile=any(op.code == Op.PUT and op.who == Zone.EXILE for op in tables.ops),
        mourns=mourns,
    )
