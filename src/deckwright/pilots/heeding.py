"""What each card takes notice of, so that a plan knows which differences between positions it can ignore."""

from dataclasses import dataclass

from deckwright.engine.codes import Heed, Hint, Max, Tally, Trait, Zone
from deckwright.engine.opcodes import Act, Event, Op, Static, Who
from deckwright.engine.tables import Tables
from deckwright.pilots.footprints import LIBRARY, LIFE, TAPPED, Footprint, Ground, cards_in, tally_bit
from deckwright.pilots.orders import Orders

NEVER = 999  # mana
_AFTER_MAIN = {
    *(Event.COMBAT, Event.ATTACK, Event.ATTACKS, Event.TAPPED, Event.HITS, Event.DEALS_DAMAGE, Event.THEIR_LIFE_LOSS),
    *(Event.SECOND_MAIN, Event.END_STEP, Event.EACH_END_STEP, Event.THEIR_UPKEEP, Event.THEIR_DRAW),
}
_NOT_ABOUT_LANDS = (Static.BOOST, Static.DISCOUNT, Static.MORE, Static.LAW)
_NOT_ABOUT_COMBAT = (Static.BOOST, Static.DISCOUNT, Static.EXTRA_LANDS, Static.ENTRY, Static.LAND_TYPES)


@dataclass(frozen=True, slots=True)
class Heeding:
    """Of one kind. Kind 0 stands for the goal."""

    heeds: int
    least: int  # the mana that its cheapest action takes
    late_in_hand: int  # the same, of those that may be better after combat
    late_in_play: int
    buried: int  # the mana with which it can do anything from the graveyard
    fetches: bool  # it is a land that is only a way to another


class _Reader:
    def __init__(self, tables: Tables, orders: Orders) -> None:
        self.tables, self.orders, self.ground = tables, orders, Ground(tables)
        lands = [kind for kind, row in enumerate(tables.kinds) if row.traits & Trait.LAND]
        self.marks = {
            Heed.LANDS: cards_in(Zone.BATTLEFIELD, lands) | cards_in(Zone.HAND, lands) | tally_bit(Tally.LANDS_ENTERED),
            Heed.GRAVEYARD: cards_in(Zone.GRAVEYARD, range(Max.KINDS)),
            Heed.LIBRARY: LIBRARY,
            Heed.LIFE: LIFE,
        }

    def has_abilities(self, kind: int) -> bool:
        """Other than for mana."""
        actions = (action for action in self.tables.actions_of(kind) if action.type != Act.MANA)
        return bool(self.tables.kinds[kind].events or self.tables.statics_of(kind) or any(actions))

    def noticed(self, mark: Footprint, own: int = 0) -> Heed:
        # What a tutor finds, a second land or a token with abilities may notice anything.
        if any(
            op.code in (Op.SEARCH, Op.EXTRA_LAND) or (op.code == Op.CREATE and self.has_abilities(op.arg))
            for op in mark.ops
        ):
            return Heed.LANDS | Heed.GRAVEYARD | Heed.LIBRARY | Heed.LIFE
        reads = (mark.reads | mark.welcomes) & ~own
        return Heed(sum(heed for heed, bits in self.marks.items() if reads & bits))

    def lasting(self, kind: int) -> Heed:
        """What its triggers, static abilities and mana notice."""
        tables, mark = self.tables, Footprint(self.ground)
        heeds = Heed.COMBAT * bool(tables.kinds[kind].traits & Trait.EMBLEM)
        for made in tables.yields_of(kind):
            mark.read(made.condition, made.times)
        for static in tables.statics_of(kind):
            filter = tables.filters[static.filter]
            mark.read(static.condition, static.amount, static.toughness, filter.test)
            heeds |= Heed.LANDS * (static.type not in _NOT_ABOUT_LANDS)
            heeds |= Heed.COMBAT * bool(static.type not in _NOT_ABOUT_COMBAT or filter.required | filter.forbidden)
        heeds |= Heed.COMBAT * bool(mark.reads & (TAPPED | tally_bit(Tally.ATTACKERS, Tally.OPPONENT_LIFE_LOST)))
        for trigger in tables.triggers_of(kind):
            heeds |= Heed.COMBAT * (trigger.event in _AFTER_MAIN)
            # A land's own arrival is over by the time that positions are compared.
            if not (
                tables.kinds[kind].traits & Trait.LAND and (trigger.event, trigger.who) == (Event.ENTERS, Who.SELF)
            ):
                heeds |= Heed.EVENTS
                mark.read(trigger.condition)
                mark.run(trigger.code, kind)
        return heeds | self.noticed(mark)

    def read(self, kind: int) -> Heeding:
        tables, row = self.tables, self.tables.kinds[kind]
        heeds, least, late = self.lasting(kind), NEVER, {True: NEVER, False: NEVER}
        for number in range(row.first_action, row.end_action):
            action, hints = tables.actions[number], self.orders.hints[number]
            if action.type == Act.LAND or hints & Hint.EAGER:
                continue
            least = min(least, action.least)
            heeds |= self.noticed(self.orders.prints[number], cards_in(Zone.BATTLEFIELD, [kind]))
            heeds |= Heed.LIFE * bool(action.life)
            heeds |= Heed.LANDS * bool(row.traits & Trait.LAND and action.zone != Zone.BATTLEFIELD)
            if action.kind != kind:
                heeds |= self.lasting(action.kind)
            if number not in self.orders.before[-1] and not hints & Hint.FOR_HASTE:
                in_play = action.zone == Zone.BATTLEFIELD
                late[in_play] = min(late[in_play], action.least)
        costs = [action.least for action in tables.actions_of(kind) if action.zone == Zone.GRAVEYARD]
        costs += (0 for trigger in tables.triggers_of(kind) if trigger.zone == Zone.GRAVEYARD)
        fetches = any(
            self.orders.hints[number] & Hint.EAGER and tables.actions[number].type != Act.LAND
            for number in range(row.first_action, row.end_action)
        )
        return Heeding(heeds, least, late[False], late[True], min(costs, default=NEVER), fetches)


def analyse_heeding(tables: Tables, orders: Orders) -> list[Heeding]:
    reader = _Reader(tables, orders)
    goal = Footprint(reader.ground)
    goal.read(tables.deck.goal)
    return [
        Heeding(reader.noticed(goal), NEVER, NEVER, NEVER, NEVER, False),
        *map(reader.read, range(1, len(tables.kinds))),
    ]
