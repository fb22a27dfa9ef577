"""Effects as instructions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms
from deckwright.cards.tree import walk
from deckwright.engine.codes import Exiled, Status, Uses, Zone
from deckwright.engine.compiler.kinds import HOLDERS
from deckwright.engine.compiler.terms import Terms, bounded, color_mask, keyword_mask
from deckwright.engine.opcodes import Event, Expr, How, Measure, Op, Who
from deckwright.engine.tables import ALWAYS, ANY, ZERO, FilterRow, OpRow, YieldRow, intern
from deckwright.errors import InputError

_MAX_UNITS = 8
_PICKED_CARDS = {
    terms.Spend.DISCARD: (terms.Zone.HAND, Zone.GRAVEYARD),
    terms.Spend.EXILE_FROM_HAND: (terms.Zone.HAND, Zone.EXILE),
    terms.Spend.EXILE_FROM_GRAVEYARD: (terms.Zone.GRAVEYARD, Zone.EXILE),
}
_PICKED_TO = {terms.Spend.SACRIFICE: Zone.GRAVEYARD, terms.Spend.RETURN_TO_HAND: Zone.HAND}
_PLAYER_OPS: dict[type, Op] = {
    fx.LoseLife: Op.LOSE_LIFE,
    fx.GainLife: Op.GAIN_LIFE,
    fx.Poison: Op.POISON,
    fx.Draw: Op.DRAW,
    fx.Mill: Op.MILL,
}
_BARE_OPS: dict[type, Op] = {
    fx.Shuffle: Op.SHUFFLE,
    fx.CounterSpell: Op.COUNTER_SPELL,
    fx.Proliferate: Op.PROLIFERATE,
    fx.ExtraCombat: Op.EXTRA_COMBAT,
    fx.ExtraTurn: Op.EXTRA_TURN,
    fx.Win: Op.WIN,
    fx.Lose: Op.LOSE,
}


def playable(state: Exiled, detail: int) -> int:
    """How a card lies in exile, as an instruction's `arg`."""
    return state | detail << 8


def manner_of(effect: fx.Put | fx.Cast) -> Zone | None:
    """The manner in which the effect lets its cards be cast."""
    if isinstance(effect, fx.Put) and effect.play is None:
        return None
    if (effect.to if isinstance(effect, fx.Put) else effect.source) is terms.Zone.GRAVEYARD:
        return Zone.PERMITTED_FREE if effect.free else Zone.PERMITTED
    return Zone.FREE if effect.free else Zone.EXILE


def picked_from(pick: terms.Pick) -> tuple[terms.Filter, terms.Zone]:
    """What a cost's cards are chosen among."""
    if pick.how in _PICKED_CARDS:
        return pick.filter, _PICKED_CARDS[pick.how][0]
    untapped = terms.Filter.of("-tapped").clauses if pick.how is terms.Spend.TAP else ()
    return terms.Filter(pick.filter.clauses + untapped), terms.Zone.BATTLEFIELD


def can_pick(t: Terms, pick: terms.Pick | None, spare: int = 0) -> int:
    """The condition that there is enough to pick, besides that much."""
    if pick is None or pick.count == terms.ALL:
        return ALWAYS
    if pick.total is None:
        return t.at_least(pick.count + spare, *picked_from(pick))
    return t.expr(Expr.AT_LEAST, t.over(Expr.TOTAL, *picked_from(pick), Measure[pick.total.name]), pick.count + spare)


def has_energy(t: Terms, energy: int) -> int:
    return t.condition(terms.AtLeast(terms.Counters("energy", terms.Player.YOU), energy)) if energy else ALWAYS


def _targets(effect: a.Effect) -> list[terms.Target]:
    fields = (getattr(effect, name, None) for name in ("what", "to", "on", "of"))
    return [field for field in fields if isinstance(field, terms.Target)]


def mana_yield(t: Terms, mana: fx.AddMana, snow: bool) -> YieldRow:
    units, times = mana.units, mana.times
    if len(set(units)) == 1 and len(units) > 1:
        units, times = units[:1], times * len(units) if isinstance(times, int) else terms.Scaled(times, len(units))
    if len(units) > _MAX_UNITS:
        raise InputError(f"one effect may add {_MAX_UNITS} mana of different colours")
    only = ANY
    if mana.only is not None:
        t.tables.deck.uses |= Uses.RESTRICTED_MANA
        # Even mana for any spell needs a row of its own, since ANY means unrestricted.
        only = intern(t.tables.filters, FilterRow(t.tables.filters[t.filter(mana.only)].kinds, other=True))
    masks = tuple(color_mask(unit + "S" * snow) for unit in units)
    return YieldRow(masks, t.amount(times), only, mana.spells, mana.abilities, mana.haste)


def needs_color_choice(mana: fx.AddMana) -> bool:
    return mana.one_color and len(mana.units[0]) > 1 and (len(mana.units) > 1 or mana.times != 1)


class Program:
    """Writes the instructions of one spell or ability. `whole` is all of it that is in the ability tree."""

    def __init__(
        self, t: Terms, whole: object = (), snow: bool = False, once_bits: Iterator[int] | None = None
    ) -> None:
        self.t, self.ops, self.snow, self._once_bits = t, t.tables.ops, snow, once_bits or iter(())
        self.start = len(self.ops)
        parts = list(walk(whole, stop=HOLDERS))
        # Positions are more often alike when nothing is remembered without need.
        self._remember = How.REMEMBER * any(part is terms.Ref.IT or part == terms.Is("it") for part in parts)
        self._announced: terms.Target | None = None

    def emit(self, code: Op, amount: int = ALWAYS, **fields: int) -> None:
        self.ops.append(OpRow(code, amount, **fields))

    def end(self) -> int:
        self.emit(Op.END)
        return self.start

    @contextmanager
    def skippable(self, code: Op, amount: int = ALWAYS, **fields: int) -> Iterator[None]:
        """An instruction that can jump past whatever is written inside."""
        at = len(self.ops)
        self.emit(code, amount, **fields)
        yield
        self._land(at)

    def _land(self, jump: int) -> None:
        self.ops[jump] = self.ops[jump]._replace(jump=len(self.ops))

    def later(self, code: Op, effects: Sequence[a.Effect]) -> None:
        with self.skippable(code):
            self.effects(effects)
            self.emit(Op.END, arg=True)  # not the end of the whole

    def targetable(self, filter: terms.Filter) -> terms.Filter:
        return terms.Filter(filter.clauses + terms.Filter.of("-shroud").clauses) if self.t.kinds.has_shroud else filter

    def targets(self, effects: Sequence[a.Effect]) -> int:
        """The condition that every needed target exists."""
        t, needs = self.t, []
        for effect in effects:
            for target in _targets(effect):
                if not target.optional:
                    needs.append(t.at_least(target.count, self.targetable(target.filter), terms.Zone.BATTLEFIELD))
            if isinstance(effect, fx.Put) and effect.targeted and not effect.optional:
                needs.append(t.at_least(effect.count, effect.filter, effect.source))
            elif isinstance(effect, fx.NoTarget):
                needs.append(ZERO)
            elif isinstance(effect, a.May):
                needs.append(self.targets(effect.effects))
            elif isinstance(effect, a.If) and any(isinstance(part, terms.Paid) for part in walk(effect.condition)):
                needs.append(t.when(t.condition(effect.condition), *map(self.targets, (effect.then, effect.otherwise))))
            elif isinstance(effect, a.ChooseOne):
                usable = [self.targets(mode.effects) for mode in effect.modes]
                many = isinstance(effect.count, int) and effect.count > 1 and not effect.optional
                needs.append(
                    t.expr(Expr.NOT_BELOW, t.total(*usable), t.amount(effect.count)) if many else t.either(*usable)
                )
        return t.both(*needs)

    def announce(self, effects: Sequence[a.Effect], picks: Sequence[terms.Pick | None], spell: bool) -> None:
        """Choose the first target, pay, wait on the stack, and resolve unless the only target has gone."""
        targets = [target for effect in effects for target in _targets(effect)]
        if targets and not targets[0].optional and targets[0].count == 1:
            self._announced = targets[0]
            self.target(targets[0].filter)
        for pick in picks:
            self.pick(pick)
        self.emit(Op.ANNOUNCE, arg=spell)
        if self._announced and len(targets) == 1:
            with self.skippable(Op.FIZZLE):
                self.effects(effects)
        else:
            self.effects(effects)

    def target(self, filter: terms.Filter) -> None:
        self.emit(Op.TARGET, filter=self.t.filter(self.targetable(filter)), how=How.TARGETED)

    def pick(self, pick: terms.Pick | None) -> None:
        if pick is None:
            return
        t, (filter, zone) = self.t, picked_from(pick)
        total: dict[str, int] = {"how": How.TOTAL, "arg": Measure[pick.total.name]} if pick.total else {"how": 0}
        if pick.how in _PICKED_CARDS:
            total["how"] |= self._remember
            to = _PICKED_CARDS[pick.how][1]
            self.emit(Op.PUT, t.amount(pick.count), filter=t.filter(filter), who=Zone[zone.name], zone=to, **total)
            return
        total["how"] |= How.MANY * bool(pick.count != 1 or pick.total)
        self.emit(Op.CHOOSE, t.amount(pick.count), filter=t.filter(filter), **total)
        if pick.how is terms.Spend.TAP:
            self.emit(Op.TAP, who=Who.IT)
        else:
            self.emit(Op.MOVE, who=Who.IT, zone=_PICKED_TO.get(pick.how, Zone.EXILE))

    def arrive(self) -> None:
        self.emit(Op.ARRIVE, how=self._remember)

    def effects(self, effects: Sequence[a.Effect]) -> None:
        for effect in effects:
            self._effect(effect)

    def _select(self, what: terms.Permanents) -> dict[str, int]:
        """Makes any choice that is needed, and returns the fields by which an instruction finds the permanents."""
        t = self.t
        if isinstance(what, terms.Ref):
            return {"who": Who[what.name]}
        if isinstance(what, terms.Each):
            return {"who": Who.EACH, "filter": t.filter(what.filter)}
        if what is self._announced:
            self._announced = None
            self.emit(Op.RECALL)
        else:
            targeted = isinstance(what, terms.Target)
            how = How.OPTIONAL * what.optional | How.MANY * (what.count != 1) | How.TARGETED * targeted
            filter = t.filter(self.targetable(what.filter) if targeted else what.filter)
            self.emit(Op.CHOOSE, t.amount(what.count), filter=filter, how=how)
        return {"who": Who.IT}

    def _on(self, what: terms.Permanents, code: Op, amount: terms.Amount = 1, **fields: int) -> None:
        self.emit(code, self.t.amount(amount), **self._select(what), **fields)

    def _to_players(self, code: Op, amount: terms.Amount, who: terms.Player) -> None:
        if who in (terms.Player.YOU, terms.Player.EACH_PLAYER):
            mills = {"zone": Zone.GRAVEYARD, "how": self._remember} if code == Op.MILL else {}
            self.emit(code, self.t.amount(amount), who=Who.YOU, **mills)
        if who is not terms.Player.YOU:
            self.emit(code, self.t.amount(amount), who=Who.OPPONENT, how=How.MANY * (who is not terms.Player.OPPONENT))

    def _cards(self, code: Op, effect: fx.Look | fx.Search | fx.Put, how: int, **fields: int) -> None:
        how |= How.TAPPED * effect.tapped | self._remember
        filter = self.t.filter(effect.filter)
        self.emit(code, self.t.amount(effect.count), filter=filter, zone=Zone[effect.to.name], how=how, **fields)
        if isinstance(effect, fx.Look) and effect.rest is terms.Zone.TOP:
            self.emit(Op.ARRANGE)
        if effect.to is terms.Zone.BATTLEFIELD:
            self.arrive()

    def _put(self, effect: fx.Put | fx.Cast) -> None:
        deck, manner = self.t.tables.deck, manner_of(effect)
        deck.uses |= Uses.GRAVEYARD * (effect.source is terms.Zone.GRAVEYARD) | Uses.EXILE * (
            effect.source is terms.Zone.EXILE
        )
        if isinstance(effect, fx.Cast):
            offer = playable(Exiled.OFFERED, (manner or 0) | Zone[effect.otherwise.name] << 5)
            put = fx.Put(effect.filter, effect.source, terms.Zone.EXILE)
            self._cards(Op.PUT, put, How.OPTIONAL, who=Zone[effect.source.name], arg=offer)
            return
        arg = 0
        if manner and effect.play:
            arg = playable(Exiled.PERMIT if effect.to is terms.Zone.GRAVEYARD else Exiled[effect.play.name], manner)
        flags = (How.OPTIONAL, How.ATTACKING, How.TRANSFORMED, How.RANDOM)
        how = sum(flag for flag in flags if getattr(effect, str(flag.name).lower()))
        self._cards(Op.PUT, effect, how, who=Zone[effect.source.name], arg=arg)

    def _branch(self, test: OpRow, then: Sequence[a.Effect], otherwise: Sequence[a.Effect], cost: terms.Cost) -> None:
        at = len(self.ops)
        self.ops.append(test)
        if cost.life:
            self.emit(Op.LOSE_LIFE, self.t.amount(cost.life), who=Who.YOU)
        if cost.energy:
            self._effect(fx.AddCounters(-cost.energy, terms.Player.YOU, "energy"))
        self.pick(cost.pick)
        self.effects(then)
        if otherwise:
            with self.skippable(Op.JUMP):
                self._land(at)
                self.effects(otherwise)
        else:
            self._land(at)

    def _modes(self, modes: Sequence[a.Mode], count: terms.Amount = 1, how: int = 0) -> None:
        """One mode is jumped to. Several are all chosen first, and then each is tested for."""
        self.emit(Op.MODES, self.t.amount(count), arg=len(modes), how=how | How.MANY * (count != 1))
        first, exits = len(self.ops), []
        for mode in modes:
            usable = ALWAYS if how & How.RANDOM else self.targets(mode.effects)
            self.emit(Op.MODE, usable, arg=next(self._once_bits, 0) if mode.once else 0)
        if count != 1:
            self._land(first - 1)
            for number, mode in enumerate(modes):
                with self.skippable(Op.UNLESS, self.t.expr(Expr.MODE, number)):
                    self.effects(mode.effects)
            return
        for number, mode in enumerate(modes):
            self._land(first + number)
            self.effects(mode.effects)
            exits.append(len(self.ops))
            self.emit(Op.JUMP)
        for jump in (first - 1, *exits):
            self._land(jump)

    def _loop(self, test: Op, effects: Sequence[a.Effect]) -> None:
        at = len(self.ops)
        with self.skippable(test):
            self.effects(effects)
            self.emit(Op.JUMP, jump=at)

    def _mana(self, mana: fx.AddMana) -> None:
        if needs_color_choice(mana):
            same = (replace(mana, units=(color,) * len(mana.units), one_color=False) for color in mana.units[0])
            self._modes([a.Mode((one,)) for one in same])
        else:
            row = mana_yield(self.t, mana, self.snow)
            self.emit(Op.MANA, row.times, arg=intern(self.t.tables.yields, row))

    def _counters(self, effect: fx.AddCounters) -> None:
        if effect.on is terms.Player.YOU:
            self.emit(Op.PLAYER, self.t.amount(effect.count), arg=self.t.counter(effect.name))
        elif effect.name in ("+1/+1", "-1/-1"):
            self._on(effect.on, Op.COUNTERS, effect.count, arg=1 if effect.name == "+1/+1" else -1)
        elif effect.name in ("finality", "stun"):
            self._on(effect.on, Op.DOOM, arg=Status.FINAL if effect.name == "finality" else Status.EXERTED)
        else:
            self._on(effect.on, Op.MARKS, effect.count)

    def _attach(self, effect: fx.Attach) -> None:
        """One of the two is held while the other is chosen."""
        if isinstance(effect.what, terms.Ref):
            self.emit(Op.HOLD, who=Who[effect.what.name])
            self._on(effect.to, Op.ATTACH)
        else:
            self.emit(Op.HOLD, who=self._select(effect.to)["who"])
            self._on(effect.what, Op.ATTACH, how=How.REVERSED)

    def change(self, change: a.Change | None) -> int:
        kinds = self.t.kinds.changes.get(change, {}) if change else {}
        return self.t.table(kinds.get(kind, kind) for kind in range(len(self.t.tables.kinds)))

    def _effect(self, effect: a.Effect) -> None:
        t = self.t
        match effect:
            case fx.Damage():
                if isinstance(effect.to, terms.Player):
                    self._to_players(Op.DAMAGE, effect.amount, effect.to)
                else:
                    self._on(effect.to, Op.WOUND, effect.amount)
            case fx.LoseLife() | fx.GainLife():
                self._to_players(_PLAYER_OPS[type(effect)], effect.amount, effect.who)
            case fx.Poison() | fx.Draw() | fx.Mill():
                self._to_players(_PLAYER_OPS[type(effect)], effect.count, effect.who)
            case fx.Impulse():
                state = Exiled.NEXT_TURN if effect.next_turn else Exiled.THIS_TURN
                self.emit(Op.IMPULSE, t.amount(effect.count), zone=Zone.EXILE, how=self._remember, arg=state)
            case fx.Reveal():
                how, until = self._remember | How.UNTIL * bool(effect.until), t.filter(effect.until or terms.ANY_CARD)
                self.emit(Op.REVEAL, t.amount(effect.count), filter=until, zone=Zone.ASIDE, how=how)
            case fx.Discard():
                discard = fx.Put(terms.ANY_CARD, terms.Zone.HAND, terms.Zone.GRAVEYARD, effect.count, effect.optional)
                self._put(replace(discard, random=effect.random))
            case fx.Scry() | fx.Surveil():
                scry = isinstance(effect, fx.Scry)
                take = effect.count if isinstance(effect.count, int) else terms.ALL
                to = terms.Zone.BOTTOM if scry else terms.Zone.GRAVEYARD
                remember, self._remember = self._remember, 0
                self._effect(fx.Look(effect.count, take, to=to, rest=terms.Zone.TOP))
                self._remember = remember
                if (event := terms.Event.SCRY if scry else terms.Event.SURVEIL) in t.kinds.events:
                    self.emit(Op.FIRE, arg=Event[event.name])
            case fx.Look():
                how = How.OPTIONAL * effect.optional
                self._cards(Op.LOOK, effect, how, who=Zone[effect.rest.name], arg=bounded(effect.take))
            case fx.Search():
                self._cards(Op.SEARCH, effect, How.OPTIONAL)
            case fx.Put() | fx.Cast():
                self._put(effect)
            case fx.PutAway():
                rebound = playable(Exiled.SUSPENDED, 1) * effect.rebound
                self.emit(Op.PUT_AWAY, zone=Zone[effect.to.name], arg=rebound)
            case fx.CopySpell():
                self.emit(Op.COPY_SPELL, t.amount(effect.count))
            case fx.Select():
                if (fields := self._select(effect.what))["who"] != Who.IT:
                    self.emit(Op.SELECT, **fields)
            case fx.ChooseNumber():
                self.emit(Op.NUMBER, t.amount(effect.most))
            case fx.Move():
                self._on(effect.what, Op.MOVE, zone=Zone[effect.to.name])
            case fx.Destroy():
                self._on(effect.what, Op.DESTROY, zone=Zone.GRAVEYARD)
            case fx.Flicker():
                how = How.LATER * effect.later | How.TAPPED * effect.tapped | How.TRANSFORMED * effect.transformed
                self._on(effect.what, Op.FLICKER, how=how)
                if not effect.later:
                    self.arrive()
            case fx.Transform():
                self._on(effect.what, Op.TRANSFORM)
            case fx.BecomeCopy():
                self._on(effect.of, Op.BECOME_COPY, how=How.FOREVER * effect.forever)
            case a.Become():
                self._on(effect.what, Op.BECOME, arg=self.change(effect.change), how=How.FOREVER * effect.forever)
            case fx.AddCounters():
                self._counters(effect)
            case fx.Pump():
                self._on(effect.what, Op.PUMP, effect.power, how=keyword_mask(effect.keywords))
                self.ops[-1] = self.ops[-1]._replace(arg=t.amount(effect.toughness))
            case fx.Tap():
                self._on(effect.what, Op.TAP, arg=Status.EXERTED * effect.stays)
            case fx.Untap():
                self._on(effect.what, Op.UNTAP)
            case fx.Attach():
                self._attach(effect)
            case fx.LeaveAtEnd():
                self._on(effect.what, Op.DOOM, arg=Status[f"TO_{effect.to.name}"] | Status.RECAST * effect.recast)
            case fx.AddMana():
                self._mana(effect)
            case a.Create() | a.CreateCopy():
                how = How.TAPPED * effect.tapped | How.ATTACKING * effect.attacking
                if isinstance(effect, a.Create):
                    self.emit(Op.CREATE, t.amount(effect.count), arg=t.kinds.made[effect.token], how=how)
                else:
                    self._on(effect.of, Op.COPY, effect.count, arg=self.change(effect.change), how=how)
                self.arrive()
            case a.Emblem():
                turns = {terms.Until.FOREVER: 0, terms.Until.THIS_TURN: 1, terms.Until.NEXT_TURN: 2}[effect.until]
                self.emit(Op.EMBLEM, arg=t.kinds.made[effect], who=turns, how=How.FOREVER * effect.unique)
            case fx.ExtraLand():
                self.emit(Op.EXTRA_LAND, t.amount(effect.count))
            case fx.Shuffle() | fx.CounterSpell() | fx.Proliferate() | fx.ExtraCombat() | fx.ExtraTurn():
                self.emit(_BARE_OPS[type(effect)])
            case fx.Win() | fx.Lose():
                self.emit(_BARE_OPS[type(effect)])
            case a.May():
                with self.skippable(Op.MAY):
                    self.effects(effect.effects)
            case a.If():
                test = t.condition(effect.condition)
                if test in (ALWAYS, ZERO):
                    self.effects(effect.then if test == ALWAYS else effect.otherwise)
                else:
                    self._branch(OpRow(Op.UNLESS, test), effect.then, effect.otherwise, terms.Cost())
            case a.MayPay(cost=cost):
                can = t.both(can_pick(t, cost.pick), has_energy(t, cost.energy))
                pay = OpRow(Op.PAY, can, arg=t.prices(cost.mana)[0][0], who=bounded(cost.life))
                self._branch(pay, effect.then, effect.otherwise, cost)
            case a.ChooseOne():
                self._modes(effect.modes, effect.count, How.OPTIONAL * effect.optional)
            case a.Chance():
                self._modes(effect.modes, how=How.RANDOM)
            case a.Repeat():
                self.emit(Op.REPEAT, t.amount(effect.count))
                self._loop(Op.AGAIN, effect.effects)
            case a.ForEach():
                self.emit(Op.DOOM, who=Who.EACH, filter=t.filter(effect.filter), arg=Status.PENDING)
                self._loop(Op.NEXT, effect.effects)
            case a.NextUpkeep():
                self.later(Op.LATER, effect.effects)
            case fx.NoTarget() | fx.Idle():
                pass
            case _:
                assert_never(effect)
