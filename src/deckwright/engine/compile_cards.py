"""The abilities of one face as table rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TypeVar

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms
from deckwright.engine.codes import Act, Event, How, Keyword, Op, Rank, Static, Trait, Uses, Who, Zone
from deckwright.engine.compile_effects import Program, mana_yield, needs_color_choice, picked_from
from deckwright.engine.compile_terms import Terms, bounded, color_mask, keyword_mask
from deckwright.engine.tables import ALWAYS, ANY, ZERO, ActionRow, OpRow, StaticRow, TriggerRow, YieldRow
from deckwright.errors import InputError

A = TypeVar("A")
_TRAITS = ("land", "creature", "planeswalker", "legendary", "snow")
_LOYALTY_BIT = 1


def _printed(number: str | None) -> int:
    """The fixed part of a printed power, toughness or loyalty."""
    digits = re.search(r"-?\d{1,5}", number or "")
    return bounded(int(digits[0])) if digits else 0


def _extend(table: list[A], rows: list[A]) -> tuple[int, int]:
    table += rows
    return len(table) - len(rows), len(table)


def _rank(ops: Sequence[OpRow], fixed: bool) -> Rank:
    if ops and all(op.code == Op.UNTAP and op.who == Who.IT for op in ops):
        return Rank.UNTAP
    plain = (Op.DAMAGE, Op.LOSE_LIFE, Op.GAIN_LIFE, Op.EXTRA_LAND)
    if not fixed or not all(op.code in plain or (op.code == Op.PUMP and op.who == Who.SELF) for op in ops):
        return Rank.CHOICE
    return Rank.HARM if any(op.who == Who.YOU for op in ops) else Rank.HELP


class FaceCompiler:
    """Fills in one kind."""

    def __init__(self, t: Terms, tokens: Mapping[a.Token, int], kind: int) -> None:
        self.t, self.tables, self.tokens, self.kind = t, t.tables, tokens, kind
        self.row, self.face = t.tables.kinds[kind], t.tables.sources[kind].face
        self._once = _LOYALTY_BIT
        self._automatic: list[a.Activated] = []

    def _all(self, sort: type[A]) -> list[A]:
        return [ability for ability in self.face.abilities if isinstance(ability, sort)]

    def _program(self) -> Program:
        return Program(self.t, self.tokens, "snow" in self.face.types)

    def _once_bit(self, once: bool) -> int:
        self._once <<= once
        if self._once > 128:
            raise InputError(f"{self.face.name} has more than seven abilities that work once each turn")
        return self._once * once

    def permanent(self) -> None:
        """Its facts, and all that it does without a move."""
        row, face, tables = self.row, self.face, self.tables
        row.traits |= sum(Trait[word.upper()] for word in _TRAITS if word in face.types)
        row.traits |= Trait.AURA * ("Aura" in face.subtypes) | Trait.STAYS_TAPPED * bool(self._all(st.StaysTapped))
        row.traits |= Trait.PERMANENT * face.is_permanent
        row.types = sum(1 << bit for bit, word in enumerate(terms.CARD_TYPES) if word in face.types)
        row.power, row.toughness = _printed(face.power), _printed(face.toughness)
        row.keywords = keyword_mask(has.keyword for has in self._all(st.Has))
        if row.traits & Trait.LAND:
            row.land_types = color_mask(c for word, c in terms.BASIC_LAND_TYPES.items() if word in face.subtypes)
        self._entering()
        cautions = {ignored.caution for ignored in self._all(a.Ignored)}
        row.traits |= Trait.UNPLAYABLE * (a.Caution.UNPLAYABLE in cautions)
        row.keywords |= Keyword.DEFENDER * (a.Caution.NO_ATTACK in cautions)
        if a.Caution.ENTERS_TAPPED in cautions:
            row.untapped, row.untap_life = ZERO, 0

        triggers, statics, yields = list(self._triggers()), list(self._statics()), list(self._yields())
        row.traits |= Trait.SINGLE * all(len(made.units) == 1 and made.times == ALWAYS for made in yields)
        row.events = sum({1 << trigger.event for trigger in triggers})
        row.first_trigger, row.end_trigger = _extend(tables.triggers, triggers)
        row.first_static, row.end_static = _extend(tables.statics, statics)
        row.first_yield, row.end_yield = _extend(tables.yields, yields)

    def _entering(self) -> None:
        row, t = self.row, self.t
        tapped = self._all(st.EntersTapped)
        row.untapped = t.both(*(t.condition(rule.unless) if rule.unless else ZERO for rule in tapped))
        row.untap_life = bounded(tapped[0].life) if len(tapped) == 1 else 0
        row.marks = t.amount(_printed(self.face.loyalty) if row.traits & Trait.PLANESWALKER else 0)
        for counters in self._all(st.EntersWith):
            if counters.name in ("+1/+1", "-1/-1"):
                row.plus = t.amount(counters.count if counters.name == "+1/+1" else terms.Scaled(counters.count, -1))
            else:
                row.marks = t.amount(counters.count)

    def _triggers(self) -> Iterator[TriggerRow]:
        t = self.t
        for trigger in self._all(a.Triggered):
            program, condition = self._program(), t.condition(trigger.condition)
            condition = t.both(condition, program.targets(trigger.effects))
            if condition == ZERO or all(isinstance(effect, fx.Idle) for effect in trigger.effects):
                continue
            if condition == ALWAYS:
                program.effects(trigger.effects)
            else:
                with program.skippable(Op.UNLESS, condition):
                    program.effects(trigger.effects)
            code = program.end()
            ops = list(self.tables.code(code))
            fixed = all(t.is_constant(op.amount) for op in ops)
            if isinstance(trigger.subject, terms.Filter):
                who, filter = Who.EACH, t.filter(trigger.subject)
            else:
                who, filter = Who[trigger.subject.name], ANY
            once = self._once_bit(trigger.once)
            yield TriggerRow(Event[trigger.event.name], who, filter, condition, code, once, _rank(ops, fixed))

    def _statics(self) -> Iterator[StaticRow]:
        t, deck = self.t, self.tables.deck
        for ability in self.face.abilities:
            match ability:
                case st.Boost(what=what):
                    deck.uses |= Uses.BOOSTS
                    who, among = (
                        (Who.EACH, t.filter(what.filter)) if isinstance(what, terms.Each) else (Who[what.name], ANY)
                    )
                    sizes = t.amount(ability.power), t.amount(ability.toughness)
                    condition = t.condition(ability.condition)
                    yield StaticRow(Static.BOOST, who, among, condition, *sizes, keyword_mask(ability.keywords))
                case st.ExtraLands():
                    deck.uses |= Uses.EXTRA_LANDS
                    yield StaticRow(Static.EXTRA_LANDS, amount=t.amount(ability.count))
                case st.LandTypes():
                    yield StaticRow(Static.LAND_TYPES, bits=color_mask(set(ability.colors) & set("WUBRG")))
                case st.Discount(spells=terms.Filter() as spells):
                    deck.uses |= Uses.DISCOUNTS
                    condition = t.condition(ability.condition)
                    yield StaticRow(Static.DISCOUNT, Who.EACH, t.filter(spells), condition, t.amount(ability.amount))

    def _yields(self) -> Iterator[YieldRow]:
        """The mana abilities simple enough for paying to use them unasked."""
        manner = (True, False) if self.row.land_types else None
        for ability in self._all(a.Activated):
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

    def _add(self, action: ActionRow, origin: a.Ability | None) -> None:
        if action.condition != ZERO:
            if origin:
                self.tables.origins[len(self.tables.actions)] = origin
            self.tables.actions.append(action)

    def _with_costs(self, action: ActionRow, origin: a.Ability | None, *costs: terms.Cost) -> None:
        """Adds the action once for each way to pay."""
        t = self.t
        for pick in (cost.pick for cost in costs if cost.pick):
            filter, zone = picked_from(pick)
            passes = self.tables.filters[t.filter(filter)]
            # The card being used is not there to be picked, unless it stays on the battlefield as it is.
            busy = action.zone != Zone.BATTLEFIELD or action.self_to or (action.tap and pick.how is terms.Spend.TAP)
            itself = Zone[zone.name] == action.zone and busy and not passes.other and passes.kinds[action.card] & 1
            count = pick.count + bool(itself)
            action = action._replace(condition=t.both(action.condition, t.at_least(count, filter, zone)))
            if zone is terms.Zone.BATTLEFIELD:
                action = action._replace(pick=t.filter(filter), picks=bounded(count))
        for price, life in t.prices(*(cost.mana for cost in costs)):
            self._add(action._replace(price=price, life=bounded(life + sum(cost.life for cost in costs))), origin)

    def activations(self, on_battlefield: bool, sacrifices_matter: bool) -> None:
        for ability in self._all(a.Activated):
            cost = ability.cost
            if (ability.zone is terms.Zone.BATTLEFIELD) != on_battlefield:
                continue
            if ability in self._automatic and not (cost.self_to and sacrifices_matter):
                continue
            if all(isinstance(effect, fx.Idle) for effect in ability.effects) and not (
                cost.self_to or cost.pick or cost.counters
            ):
                continue
            program = self._program()
            is_mana = any(isinstance(effect, fx.AddMana) for effect in ability.effects[:1])
            loyalty = cost.counter == "loyalty"
            if is_mana and not loyalty:
                program.pick(cost.pick)
                program.effects(ability.effects)
            else:
                program.announce(ability.effects, cost.pick, spell=False)
            plus = {"+1/+1": 1, "-1/-1": -1}.get(cost.counter, 0) * cost.counters
            enough = terms.AtLeast(terms.Counters(cost.counter), -cost.counters) if cost.counters < 0 else None
            conditions = map(self.t.condition, (ability.condition, enough))
            action = ActionRow(
                Act.MANA if is_mana and not loyalty else Act.ACTIVATE,
                self.kind if on_battlefield else self.row.card,
                self.kind,
                Zone[ability.zone.name],
                program.end(),
                instant=not (ability.sorcery or loyalty),
                condition=self.t.both(*conditions, program.targets(ability.effects)),
                tap=cost.tap and on_battlefield,
                exert=cost.exert and on_battlefield,
                self_to=Zone[cost.self_to.name] if cost.self_to else 0,
                plus=bounded(plus),
                marks=0 if plus else bounded(cost.counters),
                once=(_LOYALTY_BIT if loyalty else self._once_bit(ability.once)) * on_battlefield,
            )
            self.tables.deck.uses |= Uses.GRAVEYARD * (action.zone == Zone.GRAVEYARD)
            self.row.traits |= Trait.TAPS * action.tap
            self._with_costs(action, ability, cost)

    def plays(self, zones: Sequence[Zone]) -> None:
        """The ways to play or cast this face from those zones, and from any that its abilities allow."""
        if self.row.traits & Trait.UNPLAYABLE:
            return
        if self.row.traits & Trait.LAND:
            program = self._program()
            program.emit(Op.ENTER)
            program.arrive()
            code = program.end()
            for zone in zones:
                self._add(ActionRow(Act.LAND, self.row.card, self.kind, zone, code, instant=False), None)
            return
        if not (
            self._all(st.Enchant) if self.row.traits & Trait.AURA else self.face.is_permanent or self._all(a.Spell)
        ):
            return
        if self.face.mana_cost is not None:
            self._casts(zones, terms.Cost(self.face.mana_cost), None)
        for way in self._all(a.AlternativeCost):
            self.tables.deck.uses |= Uses.GRAVEYARD * (way.zone is terms.Zone.GRAVEYARD)
            self._casts(zones if way.zone is terms.Zone.HAND else [Zone.GRAVEYARD], way.cost, way)
        for suspend in self._all(st.Suspend)[:1]:
            self._casts([Zone.SUSPENDED], terms.Cost(), None)
            program = self._program()
            program.emit(Op.SUSPEND, arg=max(1, min(suspend.turns, 200)))
            action = ActionRow(Act.SUSPEND, self.row.card, self.kind, Zone.HAND, program.end(), self._instant)
            self._with_costs(action, suspend, terms.Cost(suspend.mana))

    @property
    def _instant(self) -> bool:
        return "instant" in self.face.types or bool(self.row.keywords & Keyword.FLASH)

    def _casts(self, zones: Sequence[Zone], cost: terms.Cost, way: a.AlternativeCost | None) -> None:
        t = self.t
        effects = [effect for spell in self._all(a.Spell) for effect in spell.effects]
        own = [discount for discount in self._all(st.Discount) if discount.spells is None]
        discount = t.total(*(t.when(t.condition(d.condition), t.amount(d.amount)) for d in own))
        extras = [extra.cost for extra in self._all(st.AdditionalCost)] or [terms.Cost()]
        for zone, extra in product(zones, extras):
            program = self._program()
            targets = program.targets(effects)
            if cost.pick and extra.pick and picked_from(cost.pick)[1] is picked_from(extra.pick)[1]:
                continue  # the two could compete for the same cards, which a condition cannot tell
            if self.row.traits & Trait.AURA:
                host = self._all(st.Enchant)[0].filter
                targets = t.at_least(1, host, terms.Zone.BATTLEFIELD)
                program.emit(Op.TARGET, filter=t.filter(host))
            program.pick(cost.pick)
            program.announce(effects, extra.pick, spell=True)
            if self.face.is_permanent:
                program.emit(Op.ENTER, how=How.ATTACHED * bool(self.row.traits & Trait.AURA))
                program.arrive()
            program.effects(way.then if way else ())
            if not self.face.is_permanent:
                program.emit(Op.PUT_AWAY, zone=Zone.EXILE if zone == Zone.GRAVEYARD else Zone.GRAVEYARD)
            condition = t.both(targets, t.condition(way.condition if way else None))
            action = ActionRow(Act.CAST, self.row.card, self.kind, zone, program.end(), self._instant, condition)
            self._with_costs(action._replace(discount=discount), way, cost, extra)
