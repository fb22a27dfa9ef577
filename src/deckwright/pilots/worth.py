"""What each card is worth to the quick pilot, estimated from its instructions. The unit is a point of damage."""

from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from statistics import fmean

from deckwright.engine.codes import Color, Keyword, Trait, Versus, Zone
from deckwright.engine.opcodes import Act, Event, Expr, How, Op, Rank, Static, Who
from deckwright.engine.relevance import wants_damage
from deckwright.engine.tables import ALWAYS, ANY, ZERO, ActionRow, Tables
from deckwright.pilots.estimates import Estimator, Gift, likely
from deckwright.pilots.prospects import least_cost
from deckwright.query.goals import MAX_GOAL_PARTS

_COLORS = (Color.W, Color.U, Color.B, Color.R, Color.G, Color.C)
# How often a trigger fires in a turn.
_RATES = {
    **dict.fromkeys((Event.CAST, Event.ATTACKS, Event.ATTACK, Event.HITS, Event.DRAW, Event.THEIR_DRAW), 1.0),
    **dict.fromkeys((Event.UPKEEP, Event.DRAW_STEP, Event.MAIN, Event.COMBAT, Event.END_STEP, Event.ENTERS), 0.8),
    **dict.fromkeys((Event.DIES, Event.LEAVES, Event.SACRIFICED, Event.DAMAGED), 0.15),
}
_ONCE_A_TURN = (Event.ATTACKS, Event.HITS, *range(Event.OPENING_HAND, Event.END_STEP + 1))
_FEEDBACK = (Event.COUNTERS, Event.GAIN_LIFE, Event.THEIR_LIFE_LOSS)
_SET_WEIGHT = 0.3
_FREE_DRAW = 0.25  # just under the least that the score gives for an unseen card
_STATICS = {Static.EXTRA_LANDS: 1.2, Static.GRANT: 1.5, Static.MORE: 2.0, Static.ENTRY: 1.2, Static.ALLOW: 1.0}


@dataclass(slots=True)
class Worth:
    # For playing the card:
    damage: float = 0
    power: float = 0
    cards: float = 0
    other: float = 0
    cost: int = 0
    cheap: int = 0  # its likely cost
    ritual: int = 0  # mana that it gives back
    face: int = 0  # the one that these figures are for
    pips: list[int] = field(default_factory=lambda: [0] * len(_COLORS))
    land: float = 0  # the share of a land drop that it is
    # For having it on the battlefield, besides its own power:
    stored: float = 0  # damage that it can deal when asked
    each_turn: float = 0
    on_attack: float = 0
    standing: float = 0
    loose: float = 0  # while it is attached to nothing
    mana: float = 0
    ready: int = 0  # mana that it gives only by a move of its own
    colors: int = 0
    debt: int = 0  # mana that it has us pay in the next upkeep
    buried: float = 0  # for having it in the graveyard
    piece: bool = False  # of a possible loop
    motor: bool = False
    wins: bool = False
    varies: bool = False  # its mana depends on the position
    storm: bool = False
    revivable: bool = False
    revives: bool = False
    # How near to each wanted card it brings us, from 0 to 1:
    lead_in_hand: list[float] = field(default_factory=lambda: [0.0] * MAX_GOAL_PARTS)
    lead_in_play: list[float] = field(default_factory=lambda: [0.0] * MAX_GOAL_PARTS)


@dataclass(slots=True)
class Want:
    """A part of the goal that asks for certain cards, or a piece of a set of lands."""

    have: int  # the amount that counts them
    count: int
    weight: float = 1


@dataclass(slots=True)
class Aims:
    damage: bool
    mana: int  # beyond this, more mana is worth little
    pips: list[int]
    wants: list[Want]
    cards: list[Worth]
    copies: list[int]
    mean: Worth


def _mana(tables: Tables, kind: int, worth: Worth) -> None:
    row = tables.kinds[kind]
    for made in tables.yields_of(kind):
        once = made.sacrifice or row.traits & Trait.STAYS_TAPPED
        mana = len(made.units) * likely(tables, made.times) * (0.4 if once else 1)
        # Mana on a condition is worth a little for what it may become.
        worth.mana = max(worth.mana, mana if made.condition == made.only == ANY else min(mana, 0.9 + 0.1 * mana))
        worth.colors |= reduce(or_, made.units)
        worth.varies |= not once and (made.condition != ALWAYS or tables.exprs[made.times].code != Expr.CONST)
    worth.colors |= row.land_types
    worth.mana = max(worth.mana, bool(row.land_types))


def _triggers(guess: Estimator, kind: int, worth: Worth) -> None:
    for trigger in guess.tables.triggers_of(kind):
        if trigger.rank == Rank.UNTAP:
            worth.standing += 2.5
        elif trigger.zone == Zone.GRAVEYARD:
            worth.buried += 1.5
        elif trigger.zone and (trigger.event != Event.ENTERS or trigger.who != Who.SELF):
            gift, rate = guess.gift(trigger.code), _RATES.get(Event(trigger.event), 0.4)
            rate *= 1 if trigger.condition == ALWAYS else 0.5
            worth.each_turn += rate * (gift.damage + gift.power)
            worth.standing += rate * max(0, gift.cards + gift.ramp + 0.5 * gift.ritual + 0.3 * gift.other)
            worth.standing += 2.0 * any(op.code == Op.ATTACH for op in guess.tables.code(trigger.code))
            worth.on_attack += (gift.damage + gift.power) * (trigger.event in (Event.ATTACKS, Event.HITS))


def _abilities(guess: Estimator, kind: int, worth: Worth) -> None:
    tables, best = guess.tables, 0.0
    for action in tables.actions_of(kind):
        gift, cost = guess.gift(action.code), least_cost(tables, action)
        ops = list(tables.code(action.code))
        if action.zone == Zone.GRAVEYARD and action.condition != ZERO and action.card not in tables.commanders:
            borrowed = any(row.code == Expr.ALLOWED for row in tables.reads(action.condition))
            worth.buried = max(worth.buried, 0.5 * (gift.size + 1) / (1 + 0.15 * cost * cost) * (not borrowed))
        if action.zone != Zone.BATTLEFIELD:
            continue
        if action.type == Act.MANA:
            share = 0.4 if action.self_to or cost > 1 or action.picks or not action.tap else 1
            worth.mana = max(worth.mana, (gift.ritual - cost) * share)
            worth.ready = max(worth.ready, int(gift.ritual - cost - len(tables.yields_of(kind)[:1])) * action.tap)
            worth.colors |= reduce(or_, (u for op in ops if op.code == Op.MANA for u in tables.yields[op.arg].units), 0)
        elif any(op.code == Op.ATTACH for op in ops):
            worth.loose = max(worth.loose, _bonus(tables, kind) * 2.0 / (1.5 + 0.5 * cost))
        elif action.self_to:
            # Free damage keeps; anything else is better had than held.
            free = cost == 0 and action.condition == ALWAYS
            worth.stored = max(worth.stored, gift.damage * (1.02 if free else 0.3))
            worth.mana = max(worth.mana, gift.ramp * (0.7 if free else 0.3))
            best = max(best, 0.4 * gift.cards + 0.4 * gift.other)
            for search in (op for op in ops if op.code == Op.SEARCH and op.zone == Zone.BATTLEFIELD and free):
                worth.ready = max(worth.ready, not search.how & How.TAPPED)
                worth.colors |= reduce(or_, (tables.kinds[k].land_types for k in tables.matching(search.filter)), 0)
        else:
            best = max(best, 0.5 * gift.size / max(1, cost / (1 + 0.1 * gift.size)))
    worth.standing += min(best, 12)


def _bonus(tables: Tables, kind: int) -> float:
    """The power that it gives to itself or others."""
    boosts = (static for static in tables.statics_of(kind) if static.type == Static.BOOST)
    return sum(likely(tables, s.amount) * (1 if s.condition == ALWAYS else 0.3) for s in boosts)


def _loop_parts(tables: Tables, kind: int, worth: Worth) -> None:
    """What endless loops are made of: an ability that is free and has no limit, and something that feeds it."""
    actions = [action for action in tables.actions_of(kind) if action.zone == Zone.BATTLEFIELD]
    triggers = [trigger for trigger in tables.triggers_of(kind) if not trigger.once]
    codes = [action.code for action in actions] + [t.code for t in triggers if t.event not in _ONCE_A_TURN]
    crews = (Op.TAP, Op.ATTACH)
    worth.motor = any(
        not (
            a.tap or a.once or a.self_to or least_cost(tables, a) or any(op.code in crews for op in tables.code(a.code))
        )
        for a in actions
    )
    worth.piece = (
        worth.motor
        or any(t.event in _FEEDBACK or (t.event == Event.DIES and t.who == Who.EACH) for t in triggers)
        or any(op.code in (Op.UNTAP, Op.COPY, Op.FLICKER) for code in codes for op in tables.code(code))
    )


def _is_free_draw(guess: Estimator, kind: int) -> bool:
    """Whether all that it does in play is to be given up for a card, at no cost."""
    tables = guess.tables
    actions = [action for action in tables.actions_of(kind) if action.zone == Zone.BATTLEFIELD]
    if len(actions) != 1 or tables.triggers_of(kind) or tables.statics_of(kind) or tables.yields_of(kind):
        return False
    action, gift = actions[0], guess.gift(actions[0].code)
    free = not (least_cost(tables, action) or action.picks or action.life) and action.condition == ALWAYS
    return bool(action.self_to) and free and gift == Gift(cards=1)


def _in_play(guess: Estimator, kind: int) -> Worth:
    tables, worth = guess.tables, Worth()
    row = tables.kinds[kind]
    _mana(tables, kind, worth)
    _triggers(guess, kind, worth)
    _abilities(guess, kind, worth)
    for static in tables.statics_of(kind):
        if static.type == Static.DISCOUNT:
            worth.mana += max(-1, min(1.5, 1.2 * likely(tables, static.amount, 0.5)))
        else:
            worth.standing += _STATICS.get(Static(static.type), 0.5)
            worth.mana += static.type == Static.EXTRA_MANA
    if row.card and row.traits & Trait.PERMANENT:
        _loop_parts(tables, kind, worth)
    worth.standing += 0.3 * (not row.traits & (Trait.LAND | Trait.TOKEN))
    if _is_free_draw(guess, kind):
        worth.standing = _FREE_DRAW
    return worth


def _in_hand(guess: Estimator, kind: int, cards: list[Worth]) -> None:
    tables, worth, best = guess.tables, cards[kind], -1.0
    lent = [a for a in tables.actions_of(kind) if any(e.code == Expr.ALLOWED for e in tables.reads(a.condition))]
    own = [action for action in tables.actions_of(kind) if action.zone in (Zone.HAND, Zone.SUSPENDED)]
    own = [action for action in own if action not in lent] or own
    for action in own:
        row, face = tables.kinds[action.kind], cards[action.kind]
        if action.type == Act.LAND:
            slow = row.untapped == ZERO and not row.untap_life
            forms = tables.matching(row.variants) if row.variants else [action.kind]
            worth.land = 0.8 if slow else 1.0
            worth.colors |= reduce(or_, (cards[form].colors for form in forms), 0)
        if action.type == Act.CAST and action.kind == worth.face and action.zone == Zone.HAND:
            worth.cheap = min(worth.cheap, least_cost(tables, action)) if action.price != own[0].price else worth.cheap
        # The first way is the printed one.
        if action.type != Act.CAST or (action.kind == worth.face and best >= 0):
            continue
        gift, price = Gift(), tables.prices[action.price]
        cost = price.generic + price.pips + price.xs
        gift.add(guess.gift(action.code))
        for trigger in tables.triggers_of(action.kind):
            if trigger.who == Who.SELF and trigger.event in (Event.ENTERS, Event.CAST):
                gift.add(guess.gift(trigger.code), 0.8 if trigger.condition == ALWAYS else 0.3)
        attacks = row.traits & Trait.CREATURE and not row.keywords & Keyword.DEFENDER
        power = max(0, row.power + likely(tables, row.plus, 1)) * bool(attacks)
        gift.power += power + face.each_turn + _bonus(tables, action.kind) * (not row.traits & Trait.EQUIPMENT)
        gift.damage += face.stored + power * bool(row.keywords & Keyword.HASTE)
        # Against endless removal no creature sees a second turn.
        gift.power *= tables.deck.versus != Versus.REMOVAL
        ritual = max(0, gift.ritual - cost * (not row.traits & Trait.PERMANENT))
        other = gift.other + face.standing + face.loose + 1.2 * (gift.ramp + face.mana) + 0.8 * ritual
        if gift.size + other > best:
            best, worth.face = gift.size + other, action.kind
            worth.damage, worth.power, worth.cards, worth.other = gift.damage, gift.power, gift.cards, other
            # What can be made cheaper is taken to cost about half.
            cheaper = action.discount != ZERO or action.helped
            worth.cost, worth.cheap = cost, price.pips + (cost - price.pips) // 2 if cheaper else cost
            worth.storm, worth.wins = gift.storm, gift.wins
            worth.ritual = int(gift.ritual) * (not row.traits & Trait.PERMANENT)
            needs = dict(zip(price.need_colors, price.need_counts, strict=True))
            worth.pips = [needs.get(color, 0) for color in _COLORS]
        ops = list(tables.code(action.code))
        if any(op.code == Op.LATER for op in ops):
            face.debt = sum(sum(tables.prices[op.arg][:2]) for op in ops if op.code == Op.PAY)


def _worths(tables: Tables, values: list[float], costs: list[int]) -> list[Worth]:
    guess = Estimator(tables, values, costs)
    cards = [_in_play(guess, kind) for kind in range(len(tables.kinds))]
    for kind in range(tables.deck.n_cards):
        _in_hand(guess, kind, cards)
    return cards


def _searches(tables: Tables, action: ActionRow) -> list[int]:
    codes = [action.code]
    if action.type == Act.CAST:
        codes += [t.code for t in tables.triggers_of(action.kind) if t.event == Event.ENTERS and t.who == Who.SELF]
    ops = (op for code in codes for op in tables.code(code))
    return [
        kind
        for op in ops
        if op.code == Op.SEARCH and op.zone not in (Zone.GRAVEYARD, Zone.EXILE)
        for kind in tables.matching(op.filter)
    ]


def _leads(tables: Tables, cards: list[Worth], slot: int, filter: int) -> None:
    for kind in tables.matching(filter):
        cards[kind].lead_in_hand[slot] = 1.0
    finds = [(action, _searches(tables, action)) for action in tables.actions]
    for _ in range(2):
        for action, found in finds:
            best = max((cards[kind].lead_in_hand[slot] for kind in found), default=0)
            lead = best * max(0.3, 0.85 - 0.04 * least_cost(tables, action))
            worth = cards[action.card]
            if action.zone == Zone.BATTLEFIELD:
                worth.lead_in_play[slot] = max(worth.lead_in_play[slot], lead)
                lead *= 0.9
            worth.lead_in_hand[slot] = max(worth.lead_in_hand[slot], lead)


def _set_pieces(tables: Tables) -> list[int]:
    """The counts behind mana that needs several different permanents together."""
    pieces: dict[int, None] = {}
    for made in tables.yields:
        rows = [*tables.reads(made.condition), *tables.reads(made.times)]
        tests = [row.a for row in rows if row.code == Expr.AT_LEAST and row.b == 1]
        counts = [test for test in tests if tables.exprs[test][::2] == (Expr.COUNT, Zone.BATTLEFIELD)]
        if len(counts) > 1 and any(row.code == Expr.AND for row in rows):
            pieces |= dict.fromkeys(counts)
    return list(pieces)


def _mean(deck: list[Worth]) -> Worth:
    mean = Worth(lead_in_hand=[fmean(leads) for leads in zip(*(card.lead_in_hand for card in deck), strict=True)])
    for name in ("damage", "power", "other", "land"):
        setattr(mean, name, fmean(getattr(card, name) for card in deck))
    mean.mana = fmean([max(0, card.cheap - card.ritual) for card in deck if not card.land] or [1])
    return mean


def aims(tables: Tables) -> Aims:
    cards = _worths(tables, [0.0] * len(tables.kinds), [0] * len(tables.kinds))
    if any(op.code in (Op.SEARCH, Op.PUT) for op in tables.ops[: tables.deck.discard_code]):
        # Now that the cards have values, so do those that find them.
        hurts = wants_damage(tables)
        values = [card.other + 1.5 * card.cards + hurts * (card.damage + 2.5 * card.power) for card in cards]
        cards = _worths(tables, values, [card.cheap for card in cards])
    for action in tables.actions:
        for op in tables.code(action.code):
            if (op.code, op.who, op.zone) == (Op.PUT, Zone.GRAVEYARD, Zone.BATTLEFIELD) and action.zone == Zone.HAND:
                cards[action.card].revives = True
                for kind in tables.matching(op.filter):
                    cards[kind].revivable = True
    costs = sorted(cards[kind].cheap for kind in tables.library if cards[kind].cost)
    mana = max([3, *costs[len(costs) * 9 // 10 :][:1], *(cards[kind].cost for kind in tables.commanders)])
    wants: list[Want] = []
    for row in tables.reads(tables.deck.goal):
        counted = tables.exprs[row.a] if row.code == Expr.AT_LEAST else None
        if counted and counted.code == Expr.X:
            mana = max(mana, row.b)
        elif counted and counted.code in (Expr.GOAL_CASTS, Expr.COUNT) and len(wants) < MAX_GOAL_PARTS:
            filter = counted.b if counted.code == Expr.GOAL_CASTS else counted.a
            _leads(tables, cards, len(wants), filter)
            wants.append(Want(row.a, row.b))
            mana = max(mana, min((cards[kind].cost for kind in tables.matching(filter)), default=0))
    for piece in _set_pieces(tables)[: MAX_GOAL_PARTS - len(wants)]:
        _leads(tables, cards, len(wants), tables.exprs[piece].a)
        wants.append(Want(piece, 1, _SET_WEIGHT))
    copies = Counter(tables.library)
    pips = [max(worth.pips[color] for worth in cards) for color in range(len(_COLORS))]
    return Aims(
        wants_damage(tables),
        mana,
        pips,
        wants,
        cards,
        [copies[kind] for kind in range(len(cards))],
        _mean([cards[kind] for kind in tables.library]),
    )
