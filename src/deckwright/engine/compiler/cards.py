"""What a kind is and does on the battlefield, as table rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import TypeVar

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms
from deckwright.cards.tree import walk
from deckwright.engine.codes import Color, Keyword, Status, Trait, Uses, Zone
from deckwright.engine.compiler.effects import (
    Program,
    can_pick,
    has_energy,
    mana_yield,
    needs_color_choice,
    picked_from,
)
from deckwright.engine.compiler.kinds import HOLDERS
from deckwright.engine.compiler.terms import Terms, bounded, color_mask, keyword_mask
from deckwright.engine.opcodes import Act, Event, Law, More, Op, Rank, Static, Who
from deckwright.engine.tables import ALWAYS, ANY, ZERO, ActionRow, OpRow, StaticRow, TriggerRow, YieldRow
from deckwright.errors import InputError

A = TypeVar("A")
_TRAITS = ("land", "creature", "planeswalker", "legendary", "snow", "artifact")
_LOYALTY_BIT = 1
_FIRST_PAID_BIT = 4
_BOOKKEEPING = (
    "class",
    "door",
    "solved",
    "used",
    "echo",
    "renown",
    "monstrous",
    "face-up",
    "prepared",
    "size",
    "aura",
    "landfall",
    "alliance",
    "harness",
)
_UNWANTED_COUNTERS = ("lore", "time", "age", "stun", "depletion", *_BOOKKEEPING)
_CONDITIONAL = (st.Boost, st.Discount, a.Grants, a.ChangedWhile, st.More, st.Rule, st.MayPlay, st.CantPlay)
_TO_GRAVEYARD = ("dies", "leaves", "sacrificed", "discarded", "cycled", "milled", "buried")
_ABOUT_THE_CAST = (terms.Stat.X, terms.Stat.WAS_CAST, terms.Stat.FROM_HAND, terms.Stat.FROM_GRAVEYARD)


def _printed(number: str | None) -> int:
    """The fixed part of a printed power, toughness or loyalty."""
    digits = re.search(r"-?\d{1,5}", number or "")
    return bounded(int(digits[0])) if digits else 0


def _extend(table: list[A], rows: list[A]) -> tuple[int, int]:
    table += rows
    return len(table) - len(rows), len(table)


def _rank(ops: Sequence[OpRow], fixed: bool) -> Rank:
    if ops and all(op.code == Op.UNTAP and op.who in (Who.IT, Who.THAT) for op in ops):
        return Rank.UNTAP
    if any(op.code == Op.MOVE and op.zone == Zone.GRAVEYARD for op in ops) and ops[0].code != Op.PAY:
        return Rank.PARTING
    plain = (Op.DAMAGE, Op.LOSE_LIFE, Op.GAIN_LIFE, Op.EXTRA_LAND, Op.PLAYER, Op.POISON)
    grows = (Op.PUMP, Op.COUNTERS)
    if not fixed or not all(
        op.code in plain or (op.code in grows and op.who == Who.SELF and op.arg >= 0) for op in ops
    ):
        return Rank.CHOICE
    return Rank.HARM if any(op.who == Who.YOU and op.code != Op.GAIN_LIFE for op in ops) else Rank.HELP


def _simplified(trigger: a.Triggered) -> a.Triggered:
    """A test of the subject as part of its filter, where the searches can see it."""
    match trigger:
        case a.Triggered(subject=terms.Filter(clauses), when=terms.Matches(terms.Ref.THAT, filter)):
            return replace(trigger, subject=terms.Filter(clauses + filter.clauses), when=None)
    return trigger


class FaceCompiler:
    """Fills in one kind."""

    def __init__(self, t: Terms, kind: int) -> None:
        self.t, self.tables, self.kind = t, t.tables, kind
        self.row, self.source = t.tables.kinds[kind], t.tables.sources[kind]
        self.face = self.source.face
        self.parts = list(walk(self.face.abilities, stop=HOLDERS))
        repeated = {option.name for option in self.all(st.OptionalCost) if option.repeated}
        names = sorted({part.name for part in self.parts if isinstance(part, terms.Paid)} - repeated)
        self.paid = {name: _FIRST_PAID_BIT << n & 255 for n, name in enumerate(names)} | dict.fromkeys(repeated, 0)
        # Granted abilities share their bits with the permanent's own, so they take them from the other end.
        bits = [_LOYALTY_BIT << n for n in range(1, 8)]
        self._once_bits = iter(reversed(bits) if self.source.unseen else bits)
        self._automatic: list[a.Activated] = []

    def all(self, sort: type[A]) -> list[A]:
        return [ability for ability in self.face.abilities if isinstance(ability, sort)]

    def focus(self) -> None:
        """Makes this the face that amounts speak of."""
        self.t.paid, self.t.card = self.paid, self.row.card

    def program(self, whole: object = ()) -> Program:
        self.focus()
        return Program(self.t, whole, "snow" in self.face.types, self._once_bits)

    def _once_bit(self, once: bool) -> int:
        if once and (bit := next(self._once_bits, 0)):
            return bit
        if once:
            raise InputError(f"{self.face.name} has more than seven abilities that work once each turn")
        return 0

    def permanent(self) -> None:
        """Its facts, and all that it does without a move."""
        row, face, tables = self.row, self.face, self.tables
        self.focus()
        self._facts()
        self._entering()
        cautions = {ignored.caution for ignored in self.all(a.Ignored)}
        row.traits |= Trait.UNPLAYABLE * (a.Caution.UNPLAYABLE in cautions)
        row.keywords |= Keyword.DEFENDER * (a.Caution.NO_ATTACK in cautions)
        if a.Caution.ENTERS_TAPPED in cautions:
            row.untapped, row.untap_life = ZERO, 0

        triggers, yields = list(self._triggers()), list(self._yields())
        statics = [static for ability in face.abilities for static in self._statics(ability)]
        row.traits |= Trait.SINGLE * all(len(made.units) == 1 and made.times == ALWAYS for made in yields)
        if all(made == YieldRow(made.units[:1], tap=True) for made in yields):
            snow = Color.S * bool(row.land_types and row.traits & Trait.SNOW)
            row.plain_mana = reduce(or_, (made.units[0] for made in yields), row.land_types | snow)
        row.events = sum({1 << trigger.event for trigger in triggers})
        row.first_trigger, row.end_trigger = _extend(tables.triggers, triggers)
        row.first_static, row.end_static = _extend(tables.statics, statics)
        # Their table is the smallest, and most forms of a land make the same mana.
        if tuple(yields) not in self.t.yield_spans:
            self.t.yield_spans[tuple(yields)] = _extend(tables.yields, yields)
        row.first_yield, row.end_yield = self.t.yield_spans[tuple(yields)]

    def _facts(self) -> None:
        row, face, words = self.row, self.face, self.t.kinds.words[self.kind]
        marks = {part.name for part in self.parts if isinstance(part, st.EntersWith | fx.AddCounters)}
        marks |= {part.counter for part in self.parts if isinstance(part, terms.Cost)}
        traits = {
            Trait.AURA: "Aura" in face.subtypes,
            Trait.EQUIPMENT: "Equipment" in face.subtypes,
            Trait.STAYS_TAPPED: self.all(st.StaysTapped),
            Trait.PERMANENT: face.is_permanent,
            Trait.MADNESS: self.all(st.Madness),
            Trait.PROLIFERATES: marks.isdisjoint(_UNWANTED_COUNTERS),
            Trait.BOOKKEEPING: not marks.isdisjoint(_BOOKKEEPING),
            Trait.REMEMBERS: any(
                part in _ABOUT_THE_CAST or isinstance(part, terms.Paid)
                for ability in face.abilities
                if not isinstance(ability, st.EntersWith | a.Activated | a.Spell)
                for part in walk(ability)
            ),
        }
        row.traits |= sum(Trait[word.upper()] for word in _TRAITS if word in face.types)
        row.traits |= sum(trait for trait, holds in traits.items() if holds)
        row.types = sum(1 << bit for bit, word in enumerate(terms.CARD_TYPES) if word in words)
        row.colors = color_mask(letter for word, letter in terms.COLOR_WORDS.items() if word in words)
        row.power, row.toughness, row.value = _printed(face.power), _printed(face.toughness), self.source.value
        row.name = 1 + [source.name for source in self.tables.sources].index(self.source.name)
        row.xs = face.mana_cost.symbols.count("X") if face.mana_cost else 0
        row.keywords = keyword_mask(has.keyword for has in self.all(st.Has))
        if row.traits & Trait.LAND:
            row.land_types = color_mask(c for word, c in terms.BASIC_LAND_TYPES.items() if word in face.subtypes)

    def _entering(self) -> None:
        row, t = self.row, self.t
        tapped = self.all(st.EntersTapped)
        row.untapped = t.both(*(t.condition(rule.unless) if rule.unless else ZERO for rule in tapped))
        row.untap_life = bounded(tapped[0].life) if len(tapped) == 1 else 0
        plus, marks = [], [t.amount(_printed(self.face.loyalty))] * bool(row.traits & Trait.PLANESWALKER)
        for counters in self.all(st.EntersWith):
            if counters.name in ("+1/+1", "-1/-1"):
                plus.append(t.amount(counters.count if counters.name == "+1/+1" else terms.Scaled(counters.count, -1)))
            else:
                marks.append(t.amount(counters.count))
        row.plus, row.marks = t.total(*plus), t.total(*marks)
        for enchant in self.all(st.Enchant)[:1] * bool(row.traits & Trait.AURA):
            row.enchants = t.filter(enchant.filter) if enchant.zone is terms.Zone.BATTLEFIELD else ANY
        if self.kind in t.kinds.variants:
            row.variants = t.among(t.kinds.variants[self.kind])
        for copy in self.all(a.EntersAsCopy)[:1]:
            row.variants = t.filter(terms.Filter(copy.filter.clauses + terms.Filter.of("permanent").clauses))
            row.copy_zone, row.copy_tapped = Zone[copy.zone.name], copy.tapped
            row.copy_change = self.program().change(copy.change)
            self.tables.deck.uses |= Uses.GRAVEYARD * (row.copy_zone == Zone.GRAVEYARD)

    def _triggers(self) -> Iterator[TriggerRow]:
        t = self.t
        emblems = [made for made, kind in t.kinds.made.items() if kind == self.kind and isinstance(made, a.Emblem)]
        for trigger in map(_simplified, self.all(a.Triggered)):
            program, condition = self.program(trigger), t.condition(trigger.condition)
            targets = program.targets(trigger.effects)
            # A card on its way to the graveyard is there by the time that targets are chosen.
            too_early = trigger.event in _TO_GRAVEYARD and targets != ZERO
            at_once = t.both(t.condition(trigger.when), t.both(condition, ALWAYS if too_early else targets))
            condition = t.both(condition, targets)
            if at_once == ZERO or all(isinstance(effect, fx.Idle) for effect in trigger.effects):
                continue
            if condition == ALWAYS:
                program.effects(trigger.effects)
            else:
                with program.skippable(Op.UNLESS, condition):
                    program.effects(trigger.effects)
            code, event = program.end(), Event[trigger.event.name]
            ops = list(self.tables.code(code))
            rank = _rank(ops, all(t.is_constant(op.amount) for op in ops))
            who, filter = self._subject(trigger.subject)
            zone = 0 if who == Who.SELF and Event.CAST <= event <= Event.OPENING_HAND else Zone[trigger.zone.name]
            self.tables.deck.uses |= Uses.GRAVEYARD * (zone == Zone.GRAVEYARD)
            once, single = self._once_bit(trigger.once), any(emblem.single for emblem in emblems)
            yield TriggerRow(event, who, filter, at_once, code, once, rank, zone, trigger.batch, single)

    def _subject(self, what: terms.Filter | terms.Each | terms.Ref) -> tuple[Who, int]:
        if isinstance(what, terms.Ref):
            return Who[what.name], ANY
        return Who.EACH, self.t.filter(what.filter if isinstance(what, terms.Each) else what)

    def _statics(self, ability: a.Ability) -> Iterator[StaticRow]:
        t = self.t
        condition = t.condition(getattr(ability, "condition", None)) if type(ability) in _CONDITIONAL else ALWAYS
        if condition == ZERO:
            return
        match ability:
            case st.Boost():
                sizes = t.amount(ability.power), t.amount(ability.toughness)
                yield StaticRow(
                    Static.BOOST, *self._subject(ability.what), condition, *sizes, keyword_mask(ability.keywords)
                )
            case st.ExtraLands():
                yield StaticRow(Static.EXTRA_LANDS, amount=t.amount(ability.count))
            case st.LandTypes():
                yield StaticRow(Static.LAND_TYPES, bits=color_mask(set(ability.colors) & set("WUBRG")))
            case st.Discount(spells=terms.Filter() as spells):
                yield StaticRow(Static.DISCOUNT, Who.EACH, t.filter(spells), condition, t.amount(ability.amount))
            case a.Grants():
                yield StaticRow(Static.GRANT, *self._subject(ability.what), condition, bits=t.kinds.made[ability])
            case a.ChangedWhile():
                yield StaticRow(Static.SHIFT, condition=condition, bits=t.kinds.shifts[self.kind, ability])
            case st.OthersEnter():
                manner = ability.tapped | ability.untapped << 1
                yield StaticRow(
                    Static.ENTRY, *self._subject(ability.filter), ALWAYS, t.amount(ability.plus), bits=manner
                )
            case st.ExtraMana():
                yield StaticRow(Static.EXTRA_MANA, *self._subject(ability.what), bits=color_mask(ability.colors))
            case st.More():
                sizes = t.amount(ability.plus), t.amount(ability.times)
                filter = ANY if ability.what in ("draws", "life") else t.filter(ability.filter)
                yield StaticRow(Static.MORE, Who.EACH, filter, condition, *sizes, More[ability.what.upper()])
            case st.Rule():
                yield StaticRow(Static.LAW, condition=condition, amount=ALWAYS, bits=Law[ability.law.name])
            case st.MayPlay(filter) | st.CantPlay(filter) | st.Helped(spells=terms.Filter() as filter):
                number = t.kinds.permissions.index(ability)
                yield StaticRow(Static.ALLOW, Who.EACH, t.filter(filter), condition, ALWAYS, bits=number)
                if isinstance(ability, st.MayPlay) and ability.zone is terms.Zone.TOP:
                    yield StaticRow(Static.SHOW_TOP, amount=ALWAYS)

    def _yields(self) -> Iterator[YieldRow]:
        """The mana abilities simple enough for paying to use them unasked."""
        manner = (True, False) if self.row.land_types or self.source.unseen else None
        for ability in self.all(a.Activated):
            cost = ability.cost
            mana, *rest = ability.effects or (None,)
            sacrifice = cost.self_to is terms.Zone.GRAVEYARD
            pains = [
                effect.amount
                for effect in rest
                if isinstance(effect, fx.Damage | fx.LoseLife)
                and (effect.to if isinstance(effect, fx.Damage) else effect.who) is terms.Player.YOU
                and isinstance(effect.amount, int)
            ]
            if (
                isinstance(mana, fx.AddMana)
                and not needs_color_choice(mana)
                and len(pains) == sum(not isinstance(effect, fx.Idle) for effect in rest)
                and ability == a.Activated(cost, ability.effects, condition=ability.condition)
                and cost == terms.Cost(tap=cost.tap, life=cost.life, self_to=cost.self_to if sacrifice else None)
                and (cost.tap or sacrifice)
                and manner in (None, (cost.tap, sacrifice))
            ):
                manner = cost.tap, sacrifice
                self._automatic.append(ability)
                yield mana_yield(self.t, mana, "snow" in self.face.types)._replace(
                    condition=self.t.condition(ability.condition),
                    life=bounded(cost.life + sum(pains)),
                    tap=cost.tap,
                    sacrifice=sacrifice,
                )

    def add(self, action: ActionRow, manner: str, *costs: terms.Cost) -> None:
        """Adds the action once for each way to pay."""
        t = self.t
        energy = sum(cost.energy for cost in costs)
        conditions = [action.condition, has_energy(t, energy)]
        for pick in (cost.pick for cost in costs if cost.pick):
            filter, zone = picked_from(pick)
            conditions.append(can_pick(t, pick, self._own_share(action, pick)))
            if zone is terms.Zone.BATTLEFIELD and pick.count != terms.ALL:
                action = action._replace(pick=t.filter(filter), picks=1 if pick.total else bounded(pick.count))
        action = action._replace(condition=t.both(*conditions), energy=energy)
        for price, life in t.prices(*(cost.mana for cost in costs)) if action.condition != ZERO else ():
            if manner:
                self.tables.manners[len(self.tables.actions)] = manner
            row = self.tables.prices[price]
            fixed = action.discount == ZERO and not (action.type == Act.CAST and self._has_discounts)
            least = 0 if action.helped else row.pips + row.generic * fixed
            life = bounded(life + sum(cost.life for cost in costs))
            self.tables.actions.append(action._replace(price=price, life=life, least=least))

    @property
    def _has_discounts(self) -> bool:
        statics = (static for static in self.tables.statics if static.type == Static.DISCOUNT)
        return any(self.tables.filters[static.filter].kinds[self.kind] for static in statics)

    def _own_share(self, action: ActionRow, pick: terms.Pick) -> int:
        """The card being used is not there to be picked, unless it stays on the battlefield as it is."""
        filter, zone = picked_from(pick)
        passes = self.tables.filters[self.t.filter(filter)]
        where = Zone.GRAVEYARD if action.zone in (Zone.PERMITTED, Zone.PERMITTED_FREE) else action.zone
        busy = where != Zone.BATTLEFIELD or action.self_to or (action.tap and pick.how is terms.Spend.TAP)
        spared = where == Zone.BATTLEFIELD and (passes.other or passes.required & Status.TOKEN)
        if Zone[zone.name] != where or not busy or spared or not (self.source.unseen or passes.kinds[action.card] & 1):
            return 0
        sizes = {None: 1, terms.Measure.MV: self.tables.kinds[action.card].value, terms.Measure.POWER: self.row.power}
        return sizes.get(pick.total, 0)

    def activations(self, on_battlefield: bool, sacrifices_matter: bool) -> None:
        t = self.t
        for ability in self.all(a.Activated):
            cost = ability.cost
            if (ability.zone is terms.Zone.BATTLEFIELD) != on_battlefield:
                continue
            if ability in self._automatic and not (cost.self_to and sacrifices_matter):
                continue
            idle = all(isinstance(effect, fx.Idle) for effect in ability.effects)
            if idle and not (cost.self_to or cost.pick or cost.counters):
                continue
            program = self.program(ability)
            loyalty = cost.counter == "loyalty"
            is_mana = not loyalty and any(isinstance(effect, fx.AddMana) for effect in ability.effects[:1])
            if is_mana:
                program.pick(cost.pick)
                program.effects(ability.effects)
            else:
                program.announce(ability.effects, [cost.pick], spell=False)
            plus = {"+1/+1": 1, "-1/-1": -1}.get(cost.counter, 0) * cost.counters
            enough = terms.AtLeast(terms.Counters(cost.counter), -cost.counters) if cost.counters < 0 else None
            action = ActionRow(
                Act.MANA if is_mana else Act.ACTIVATE,
                self.kind if on_battlefield else self.row.card,
                self.kind,
                Zone[ability.zone.name],
                program.end(),
                instant=not (ability.sorcery or loyalty),
                condition=t.both(*map(t.condition, (ability.condition, enough)), program.targets(ability.effects)),
                discount=t.amount(ability.discount),
                tap=cost.tap and on_battlefield,
                exert=cost.exert and on_battlefield,
                self_to=Zone[cost.self_to.name] if cost.self_to else 0,
                plus=bounded(plus),
                marks=0 if plus else bounded(cost.counters),
                once=(_LOYALTY_BIT if loyalty else self._once_bit(ability.once)) * on_battlefield,
                cycling=ability.cycling,
            )
            self.tables.deck.uses |= Uses.GRAVEYARD * (action.zone == Zone.GRAVEYARD)
            self.row.traits |= Trait.TAPS * action.tap
            if fx.Discard(terms.ALL) in ability.effects and any(isinstance(e, fx.AddMana) for e in ability.effects):
                self.row.traits |= Trait.DUMPS_HAND
                self.tables.deck.uses |= Uses.DUMPS_HAND
            first = len(self.tables.actions)
            self.add(action, "", cost)
            self.tables.abilities |= dict.fromkeys(range(first, len(self.tables.actions)), ability)
