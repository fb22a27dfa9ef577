"""The most that each card could do toward a goal: the optimistic figures behind the reach cut.

Whatever is not recognised here makes its card wild, and no position with a wild card in reach is cut.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.engine.codes import Keyword, Status, Trait, Zone
from deckwright.engine.compiler.relevance import ends_game
from deckwright.engine.instructions import INSTRUCTIONS, Part
from deckwright.engine.opcodes import Act, Event, Expr, How, Op, Rank, Static, Who
from deckwright.engine.tables import ALWAYS, ANY, ZERO, ActionRow, FilterRow, OpRow, Tables
from deckwright.query.goals import MAX_GOAL_PARTS

NEVER = 10**6
MAX_GAINS = 6
DEBT = (Op.LATER, Op.PAY, Op.JUMP, Op.LOSE, Op.END)
_MAX_CHAIN = 3
# Writing these gives no mana and no card.
_NO_GAIN = Part.TOP | Part.LIBRARY | Part.LIFE | Part.THEM | Part.COUNTERS | Part.REMOVALS | Part.SIZE | Part.TAPPED
_NO_GAIN |= Part.ATTACHED | Part.LATER | Part.EVENTS | Part.OUTCOME


class Gain(NamedTuple):
    """One way to use a card for mana."""

    mana: int = 0  # made, less what it costs
    rocks: int = 0  # made by a permanent each time it is untapped
    lands: int = 0  # that it lets us put in
    tapped_lands: int = 0

    def plus(self, other: "Gain") -> "Gain":
        return Gain(*(a + b for a, b in zip(self, other, strict=True)))


def _best_of_each(gains: list[Gain]) -> Gain:
    return Gain(*map(max, zip(*gains, strict=True)))


def _best(gains: Iterable[Gain]) -> list[Gain]:
    distinct = set(gains)
    best = sorted(g for g in distinct if not any(o != g and all(map(int.__ge__, o, g)) for o in distinct))
    return best if len(best) <= MAX_GAINS else [_best_of_each(best)]


@dataclass(slots=True)
class CardBound:
    """A card's figures, with those of the cards that it can find."""

    wild: bool = False
    dig: int = 0  # how much deeper into the library it gets us
    takes: set[int] = field(default_factory=set)  # the kinds that it can get from there
    leaves_known: bool = False  # it may leave cards that have been seen in the library
    copies: int = 0  # of any one card, that its searches can take out
    strides: bool = False  # it takes exactly that many cards off the library, or none
    digging: Gain | None = None  # the best case of using it to dig, if that is all that it does
    late_digging: Gain | None = None  # the same once any spell has been cast
    untappers: int = 0  # of permanents that enter tapped
    untapper_cost: int = 0  # if that is all that it does
    land: int = 0  # mana from the best land
    ready_land: int = 0  # and from the best that can enter untapped
    find_cost: int = 0  # to get those lands, if it is a tutor and nothing more
    own_land: int = 0  # the same two figures without tutoring
    own_ready_land: int = 0
    tap: int = 0  # mana for tapping it
    to_cast: list[int] = field(default_factory=lambda: [NEVER] * MAX_GOAL_PARTS)  # mana to advance that goal counter
    finds: set[int] = field(default_factory=set)  # itself too
    in_hand: list[Gain] = field(default_factory=lambda: [Gain()])
    in_play: list[Gain] = field(default_factory=lambda: [Gain()])
    # For the turn after this one. Each pair is for paying a debt, and for any use.
    hoards: bool = False  # it could add mana to that turn in a way that these figures miss
    early: list[Gain] = field(default_factory=lambda: [Gain()])  # from using it now, when a land counts as one mana
    early_cost: int = 0
    surplus: tuple[int, int] = (0, 0)  # what a land adds beyond that
    kept: tuple[int, int] = (0, 0)  # the rest of its mana, once it is in play
    drops: int = 0  # extra lands in each turn


def least_cost(tables: Tables, action: ActionRow) -> int:
    price = tables.prices[action.price]
    return price.pips + price.generic * (action.discount == ZERO) if not action.helped else 0


def shuffles(tables: Tables) -> bool:
    """Whether anything but a search shuffles our library."""
    return any(action.self_to == Zone.LIBRARY for action in tables.actions) or any(
        op.code == Op.SHUFFLE or op.zone == Zone.LIBRARY or (op.code in (Op.LOOK, Op.PUT) and op.who == Zone.LIBRARY)
        for op in tables.ops
    )


def least_goal(tables: Tables) -> int:
    """If the goal is only to cast spells at sorcery speed, the mana for the cheapest; else 0."""
    casts = [a for a in tables.actions if a.type == Act.CAST and tables.kinds[a.kind].goal_casts]
    plain = (Expr.AND, Expr.OR, Expr.AT_LEAST, Expr.GOAL_CASTS)
    if any(row.code not in plain for row in tables.reads(tables.deck.goal)) or any(a.instant for a in casts):
        return 0
    return min((least_cost(tables, action) for action in casts), default=0)


class _Appraisal:
    def __init__(
        self, tables: Tables, kind: int, path: tuple[int, ...], memo: dict[tuple[int, ...], CardBound]
    ) -> None:
        self.tables, self.path, self.memo = tables, (*path, kind), memo
        self.result = CardBound(finds={kind})
        self.looks: list[OpRow] = []
        self.found: list[CardBound] = []
        self.hasty = any(op.code == Op.PUMP and op.how & Keyword.HASTE for op in tables.ops) or any(
            [
                *(s.bits & Keyword.HASTE for s in tables.statics if s.type == Static.BOOST),
                *(y.haste for y in tables.yields),
            ]
        )
        faces = [face for face, row in enumerate(tables.kinds) if row.card == kind or face == kind]
        standing = {face: self._standing(face) for face in faces}
        self.result.in_play, self.result.tap = standing[kind], self._tap(kind)
        result, uses, late_uses = self.result, [], []
        result.own_land, result.own_ready_land = result.land, result.ready_land
        cast_dig = 0
        for action in tables.actions_of(kind):
            self._doubt(action.zone > Zone.GRAVEYARD and action.zone not in (Zone.EXILE, Zone.COMMAND, Zone.SUSPENDED))
            self._doubt(action.untap)
            self._doubt(action.zone == Zone.BATTLEFIELD and action.type == Act.CAST)
            if action.zone != Zone.BATTLEFIELD:
                dig, gains = result.dig, self._use(action, standing.get(action.kind, [Gain()]))
                uses += gains
                late_uses += [] if _needs_first_spell(tables, action) else gains
                if (action.type, action.zone) == (Act.CAST, Zone.HAND):  # only one of these can be taken
                    cast_dig, result.dig = max(cast_dig, result.dig - dig), dig
        result.dig += cast_dig
        result.in_hand = _best([Gain(), *uses])
        self._price(kind, uses, late_uses or uses)
        result.strides = len(self.looks) == 1 and not self.found and _strides(tables, self.looks[0], result.dig)
        self._look_ahead(kind, faces)
        # These multiply along a chain of tutors, and must fit the engine's numbers when added up.
        if max(result.copies, *result.surplus) > NEVER:
            result.wild, result.copies, result.surplus = True, NEVER, (NEVER, NEVER)

    def _look_ahead(self, kind: int, faces: list[int]) -> None:
        tables, result = self.tables, self.result
        actions = [action for face in faces for action in tables.actions_of(face)]
        uses = [action for action in actions if not (action.type == Act.MANA and action.tap)]
        codes = [*(action.code for action in uses), *(t.code for face in faces for t in tables.triggers_of(face))]
        ops = [op for code in codes for op in tables.code(code)]
        quick = [op for action in uses if action.instant for op in tables.code(action.code)]
        passes_on = any(found.in_hand != [Gain()] or found.early != [Gain()] for found in self.found)
        only_finds = len(self.looks) == 1 and (self.tables.kinds[kind].traits & Trait.LAND or not result.tap)
        only_finds = only_finds and not any(s.type == Static.EXTRA_LANDS for s in tables.statics_of(kind))
        result.hoards = (
            len(faces) > 1
            or result.in_play != [Gain()]
            or any(found.hoards for found in self.found)
            or any(op.code == Op.MANA for op in ops)
            or any(op.code == Op.ENTER or op.zone == Zone.BATTLEFIELD for op in quick)
            or (passes_on and not (only_finds and _only_searches(tables, kind, debts=True)))
        )
        result.drops = sum(self._number(s.amount) for s in tables.statics_of(kind) if s.type == Static.EXTRA_LANDS)
        is_land, taps = tables.kinds[kind].traits & Trait.LAND, (self._tap(kind, for_debts=True), result.tap)
        own = [max(0, tap - 1 - _returns_land(tables, kind)) if is_land else 0 for tap in taps]
        found = [result.dig * max((other.surplus[use] for other in self.found), default=0) for use in (0, 1)]
        result.surplus, result.kept = (own[0] + found[0], own[1] + found[1]), (taps[0] - own[0], taps[1] - own[1])
        if passes_on:
            debt, result.early_cost = Gain(-_debt(tables, kind)), result.find_cost
            result.early = _best(way.plus(debt) for other in self.found for way in (*other.in_hand, *other.early))
        else:
            result.early_cost = min((least_cost(tables, action) for action in actions), default=0)
            lands = max(way.lands + way.tapped_lands for way in result.in_hand)
            result.early = [Gain(lands + result.tap * (not is_land), lands=result.drops)]

    def _price(self, kind: int, uses: list[Gain], late_uses: list[Gain]) -> None:
        """A card with a single job has its cost counted against that job."""
        tables, result = self.tables, self.result
        actions, searches = tables.actions_of(kind), len(result.finds) > 1
        if result.takes and uses and not (searches or result.untappers or result.land or min(result.to_cast) < NEVER):
            result.digging, result.late_digging = _best_of_each(uses), _best_of_each(late_uses)
        if result.untappers == 1 and result.in_hand == [Gain()] and not (result.dig or tables.kinds[kind].goal_casts):
            result.untapper_cost = min((least_cost(tables, action) for action in actions), default=0)
        tutors = [a for a in actions for op in tables.code(a.code) if op.code == Op.SEARCH]
        if len(tutors) == 1 and tutors[0].zone == Zone.HAND and _only_searches(tables, kind):
            result.find_cost = least_cost(tables, tutors[0]) * (not tables.kinds[kind].goal_casts)
        else:
            result.own_land, result.own_ready_land = result.land, result.ready_land

    def _doubt(self, reason: object) -> None:
        self.result.wild |= bool(reason)

    def _number(self, amount: int) -> int:
        row = self.tables.exprs[amount]
        self._doubt(row.code != Expr.CONST)
        return max(0, row.a)

    def _tap(self, kind: int, for_debts: bool = False) -> int:
        tables = self.tables
        made = [len(made.units) * self._number(made.times) for made in tables.yields_of(kind)]
        for action in tables.actions_of(kind):
            if for_debts and all(_is_restricted(tables, op) for op in tables.code(action.code)):
                continue
            if action.type == Act.MANA and action.zone == Zone.BATTLEFIELD and action.tap:
                gains = self._run(action.code, 0)
                made.append(max(gain.mana for gain in gains) - least_cost(tables, action))
                self._doubt(any(any(gain[1:]) for gain in gains))
        return max([*made, bool(tables.kinds[kind].traits & Trait.LAND)])

    def _helps(self, code: int) -> bool:
        """Whether some instructions could give mana or cards."""
        dig, finds = self.result.dig, len(self.result.finds)
        return self._run(code, 0) != [Gain()] or self.result.dig > dig or len(self.result.finds) > finds

    def _standing(self, kind: int) -> list[Gain]:
        """What a permanent can do besides being tapped for mana."""
        tables, result, row = self.tables, self.result, self.tables.kinds[kind]
        if ends_game(tables, kind):
            return [Gain()]
        if row.traits & Trait.LAND:
            mana = self._tap(kind)
            result.land = max(result.land, mana)
            result.ready_land = max(result.ready_land, mana * (row.untapped != ZERO or row.untap_life > 0))
        self._doubt(any(s.type == Static.DISCOUNT or s.type >= Static.GRANT for s in tables.statics_of(kind)))
        self._doubt(row.copy_zone or row.entry or row.instead or row.traits & (Trait.MADNESS | Trait.RAISES))
        self._doubt(any(made.code and self._helps(made.code) for made in tables.yields_of(kind)))
        for trigger in tables.triggers_of(kind):
            if trigger.rank == Rank.UNTAP and trigger.event == Event.ENTERS:
                result.untappers += 1
                self._doubt(bool(row.traits & Trait.LAND) or not tables.filters[trigger.filter].required)
            elif trigger.event != Event.ENTERS or trigger.who != Who.SELF or row.traits & Trait.LAND:
                self._doubt(self._helps(trigger.code))
        gains = [Gain()]
        for action in tables.actions_of(kind):
            if action.zone != Zone.BATTLEFIELD or (action.type == Act.MANA and action.tap):
                continue
            if row.traits & Trait.LAND or not (action.self_to in (Zone.GRAVEYARD, Zone.EXILE) or action.tap):
                self._doubt(self._helps(action.code))
                continue
            dig, cost = result.dig, least_cost(tables, action)
            gains += [gain.plus(Gain(-cost)) for gain in self._run(action.code, cost)]
            # It could dig again each turn, or be untapped on entering.
            self._doubt(not action.self_to and (result.dig > dig or not row.traits & Trait.CREATURE or self.hasty))
        return _best(gains)

    def _use(self, action: ActionRow, standing: list[Gain]) -> list[Gain]:
        tables, row = self.tables, self.tables.kinds[action.kind]
        cost = least_cost(tables, action)
        self._doubt(action.type == Act.CAST and (row.other or row.variants))
        if action.type == Act.CAST:
            self._may_cast([cost if row.goal_casts >> slot & 1 else NEVER for slot in range(MAX_GOAL_PARTS)])
            if ends_game(tables, action.kind):
                return []
        if action.zone == Zone.GRAVEYARD or action.self_to == Zone.HAND:
            self._doubt(self._helps(action.code) or bool(row.traits & Trait.PERMANENT))
            return []
        if action.type > Act.SUSPEND and not action.self_to:
            self._doubt(self._helps(action.code))
        gains = [gain.plus(Gain(-cost)) for gain in self._run(action.code, cost)]
        if action.type > Act.CAST or not row.traits & Trait.PERMANENT:
            return gains
        for trigger in tables.triggers_of(action.kind):
            if trigger.event == Event.ENTERS and trigger.who == Who.SELF and trigger.rank != Rank.UNTAP:
                gains = self._both(gains, self._run(trigger.code, cost))
        drops = sum(self._number(s.amount) for s in tables.statics_of(action.kind) if s.type == Static.EXTRA_LANDS)
        sick = row.traits & Trait.CREATURE and not (self.hasty or row.keywords & Keyword.HASTE)
        rocks = (
            0
            if row.traits & Trait.LAND or (sick and all(y.tap for y in tables.yields_of(action.kind)))
            else self._tap(action.kind)
        )
        if sick and all(other.tap for other in tables.actions_of(action.kind) if other.zone == Zone.BATTLEFIELD):
            standing = [Gain()]
        return self._both([gain.plus(Gain(0, rocks, drops)) for gain in gains], standing)

    def _both(self, first: list[Gain], second: list[Gain]) -> list[Gain]:
        return _best(a.plus(b) for a in first for b in second)

    def _may_cast(self, costs: list[int]) -> None:
        self.result.to_cast = [min(pair) for pair in zip(self.result.to_cast, costs, strict=True)]

    def _only_lands(self, filter: int) -> bool:
        return all(self.tables.kinds[kind].traits & Trait.LAND for kind in self.tables.matching(filter))

    def _run(self, code: int, cost: int) -> list[Gain]:
        """The gains of some instructions, as if every branch were taken."""
        result, gains, chosen = self.result, [Gain()], None
        for op in self.tables.code(code):
            if op.code in (Op.TARGET, Op.CHOOSE):
                chosen = op.filter
            elif op.code == Op.MANA:
                gains = self._both(gains, [Gain(len(self.tables.yields[op.arg].units) * self._number(op.amount))])
            elif op.code == Op.EXTRA_LAND:
                gains = self._both(gains, [Gain(lands=self._number(op.amount))])
            elif op.code == Op.CREATE:
                made = self.tables.kinds[op.arg]
                rows = (self.tables.actions_of, self.tables.yields_of, self.tables.statics_of)
                self._doubt(made.events or made.traits & Trait.LAND or any(row(op.arg) for row in rows))
            elif op.code == Op.PUT_AWAY:
                result.wild |= op.zone not in (Zone.GRAVEYARD, Zone.EXILE)
            elif op.code in (Op.MOVE, Op.DOOM) and op.zone not in (Zone.GRAVEYARD, Zone.EXILE):
                self._doubt(op.arg & Status.RECAST)
                lands = op.zone == Zone.HAND and op.who == Who.IT and chosen is not None and self._only_lands(chosen)
                self._doubt(not lands)
            elif op.code in (Op.DRAW, Op.IMPULSE, Op.MILL, Op.LOOK, Op.SEARCH, Op.PUT):
                gains = self._both(gains, self._cards(op, cost))
            elif op.code not in (Op.ENTER, Op.ARRIVE):
                result.wild |= bool(INSTRUCTIONS[op.code].writes & ~_NO_GAIN)
        return gains

    def _cards(self, op: OpRow, cost: int) -> list[Gain]:
        result, count = self.result, self._number(op.amount)
        result.leaves_known |= op.code == Op.LOOK or Zone.TOP <= op.zone <= Zone.LIBRARY
        if op.code == Op.PUT:
            self._doubt(op.arg or (op.who != Zone.HAND and op.zone != Zone.EXILE))
        else:
            result.dig += count
            self.looks.append(op)
        if op.code == Op.LOOK and op.who == Zone.BOTTOM:
            result.takes.update([0, *self.tables.matching(op.filter)])
        elif op.code not in (Op.PUT, Op.SEARCH):
            result.takes.update(self.tables.matching(ANY))
        gains = [Gain()]
        if op.code == Op.SEARCH:
            found = self._search(op.filter, cost)
            result.copies += count * max([1, *(other.copies for other in self.found)])
            self._doubt(count > 1 and (found != [Gain()] or op.zone != Zone.BATTLEFIELD))
            gains = found
        if op.zone == Zone.BATTLEFIELD:
            self._doubt(not self._only_lands(op.filter))
            count = op.arg if op.code == Op.LOOK else count
            gains = self._both(gains, [Gain(tapped_lands=count) if op.how & How.TAPPED else Gain(lands=count)])
        return gains

    def _search(self, filter: int, cost: int) -> list[Gain]:
        result, gains, dig, untappers = self.result, [Gain()], 0, 0
        kinds = [kind for kind in self.tables.matching(filter) if kind in self.tables.library]
        if len(self.path) > _MAX_CHAIN or len(kinds) > 30:
            result.wild = True
            return gains
        for kind in kinds:
            if kind in self.path:
                # Finding another of itself gets nowhere new, unless each one does something on the way.
                self._doubt(not _only_searches(self.tables, kind))
                continue
            found = _appraise(self.tables, kind, self.path, self.memo)
            self._doubt(found.wild)
            self.found.append(found)
            result.finds |= found.finds
            result.takes |= found.takes
            result.leaves_known |= found.leaves_known
            result.land, result.ready_land = max(result.land, found.land), max(result.ready_land, found.ready_land)
            dig, untappers = max(dig, found.dig), max(untappers, found.untappers)
            self._may_cast([min(NEVER, cost + mana) for mana in found.to_cast])
            gains += found.in_hand
        result.dig, result.untappers = result.dig + dig, result.untappers + untappers
        return _best(gains)


def _needs_first_spell(tables: Tables, action: ActionRow) -> bool:
    condition = tables.exprs[action.condition]
    return condition.code == Expr.AT_LEAST and condition.b > 0 and tables.exprs[condition.a].code == Expr.FIRST_SPELL


def _strides(tables: Tables, op: OpRow, dig: int) -> bool:
    back = (Zone.TOP, Zone.LIBRARY)
    clears = (op.code, op.who) in ((Op.DRAW, Who.YOU), (Op.LOOK, Zone.BOTTOM), (Op.LOOK, Zone.GRAVEYARD))
    puts_back = any(other.zone in back for other in tables.ops) or any(a.self_to in back for a in tables.actions)
    return clears and tables.exprs[op.amount].a == dig and not puts_back


def _is_restricted(tables: Tables, op: OpRow) -> bool:
    return (
        op.code == Op.MANA
        and tables.yields[op.arg].only != ANY
        and 0 not in tables.matching(tables.yields[op.arg].only)
    )


def _returns_land(tables: Tables, kind: int) -> bool:
    """Whether a land is sure to send one back to the hand when it enters."""
    for trigger in tables.triggers_of(kind):
        ops = list(tables.code(trigger.code))
        sure = (trigger.event, trigger.who, trigger.condition, trigger.once) == (Event.ENTERS, Who.SELF, ALWAYS, 0)
        if sure and ops == [OpRow(Op.CHOOSE, filter=ops[0].filter), OpRow(Op.MOVE, who=Who.IT, zone=Zone.HAND)]:
            among = tables.filters[ops[0].filter]
            return among == FilterRow(among.kinds) and among.kinds[kind] & 1 == 1
    return False


def _debt(tables: Tables, kind: int) -> int:
    """What the next upkeep asks for, if the card's one use is a search with a debt."""
    actions = tables.actions_of(kind)
    ops = list(tables.code(actions[0].code)) if len(actions) == 1 else []
    if [op.code for op in ops] != [Op.ANNOUNCE, Op.SEARCH, *DEBT, Op.PUT_AWAY]:
        return 0
    return tables.prices[ops[3].arg].generic + tables.prices[ops[3].arg].pips


def _only_searches(tables: Tables, kind: int, debts: bool = False) -> bool:
    if debts and _debt(tables, kind):
        return not tables.kinds[kind].events and tables.ops[tables.actions_of(kind)[0].code + 1].zone == Zone.HAND
    plain = (Op.ANNOUNCE, Op.SEARCH, Op.PUT_AWAY, Op.ENTER, Op.ARRIVE)
    ops = [op for action in tables.actions_of(kind) for op in tables.code(action.code)]
    return not tables.kinds[kind].events and all(op.code in plain and op.zone != Zone.BATTLEFIELD for op in ops)


def _appraise(tables: Tables, kind: int, path: tuple[int, ...], memo: dict[tuple[int, ...], CardBound]) -> CardBound:
    searches = any(op.code == Op.SEARCH for code in _codes(tables, kind) for op in tables.code(code))
    key = (*path, kind) if searches else (kind,)
    if key not in memo:
        memo[key] = CardBound(wild=True) if len(memo) > 1000 else _Appraisal(tables, kind, path, memo).result
    return memo[key]


def _codes(tables: Tables, kind: int) -> list[int]:
    return [action.code for action in tables.actions_of(kind)] + [trigger.code for trigger in tables.triggers_of(kind)]


def appraise(tables: Tables) -> list[CardBound]:
    memo: dict[tuple[int, ...], CardBound] = {}
    return [_appraise(tables, kind, (), memo) for kind in range(len(tables.kinds))]
