"""Effects as instructions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import assert_never

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms
from deckwright.cards.tree import walk
from deckwright.engine.codes import Exiled, How, Op, Status, Uses, Who, Zone
from deckwright.engine.compile_terms import Terms, bounded, color_mask, keyword_mask
from deckwright.engine.tables import ALWAYS, ANY, ZERO, OpRow, YieldRow, intern
from deckwright.errors import InputError

_MAX_UNITS = 8
_PICKED_CARDS = {
    terms.Spend.DISCARD: (terms.Zone.HAND, Zone.GRAVEYARD),
    terms.Spend.EXILE_FROM_HAND: (terms.Zone.HAND, Zone.EXILE),
    terms.Spend.EXILE_FROM_GRAVEYARD: (terms.Zone.GRAVEYARD, Zone.EXILE),
}


def picked_from(pick: terms.Pick) -> tuple[terms.Filter, terms.Zone]:
    """What a cost's cards are chosen among."""
    if pick.how in _PICKED_CARDS:
        return pick.filter, _PICKED_CARDS[pick.how][0]
    untapped = terms.Filter.of("-tapped").clauses if pick.how is terms.Spend.TAP else ()
    return terms.Filter(pick.filter.clauses + untapped), terms.Zone.BATTLEFIELD


def _permanents(effect: a.Effect) -> terms.Permanents | None:
    match effect:
        case fx.Damage(to=what) | fx.Attach(to=what) | fx.AddCounters(on=what):
            return None if isinstance(what, terms.Player) else what
        case fx.Move() | fx.Destroy() | fx.Pump() | fx.Tap() | fx.Untap() | fx.LeaveAtEnd():
            return effect.what
    return None


def _players(player: terms.Player) -> tuple[Who, ...]:
    if player is terms.Player.EACH_PLAYER:
        return Who.YOU, Who.OPPONENT
    return (Who.YOU if player is terms.Player.YOU else Who.OPPONENT,)


def mana_yield(t: Terms, mana: fx.AddMana, snow: bool) -> YieldRow:
    units, times = mana.units, mana.times
    if len(set(units)) == 1 and len(units) > 1:
        units, times = units[:1], times * len(units) if isinstance(times, int) else terms.Scaled(times, len(units))
    if len(units) > _MAX_UNITS:
        raise InputError(f"one effect may add {_MAX_UNITS} mana of different colours")
    if mana.only is not None:
        t.tables.deck.uses |= Uses.RESTRICTED_MANA
    # Mana for any spell, but no ability, still needs a filter of its own: ANY means unrestricted.
    only = ANY if mana.only is None else t.filter(mana.only if mana.only.clauses else terms.Filter.of("-Nothing"))
    masks = tuple(color_mask(unit + "S" * snow) for unit in units)
    return YieldRow(masks, t.amount(times), only, mana.abilities, mana.haste)


def needs_color_choice(mana: fx.AddMana) -> bool:
    return mana.one_color and len(mana.units[0]) > 1 and (len(mana.units) > 1 or mana.times != 1)


class Program:
    """Writes the instructions of one spell or ability."""

    def __init__(self, t: Terms, tokens: Mapping[a.Token, int], snow: bool = False) -> None:
        self.t, self.ops, self.tokens, self.snow = t, t.tables.ops, tokens, snow
        self.start = len(self.ops)
        self._it = Who.IT
        self._arrival: int | None = None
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

    def targets(self, effects: Sequence[a.Effect]) -> int:
        """The condition that every needed target exists."""
        needs = []
        for effect in effects:
            what = _permanents(effect)
            if isinstance(what, terms.Target) and not what.optional:
                needs.append(self.t.at_least(1, what.filter, terms.Zone.BATTLEFIELD))
            elif isinstance(effect, fx.Put) and effect.targeted and not effect.optional:
                needs.append(self.t.at_least(1, effect.filter, effect.source))
            elif isinstance(effect, fx.NoTarget):
                needs.append(ZERO)
            elif isinstance(effect, a.May):
                needs.append(self.targets(effect.effects))
            elif isinstance(effect, a.ChooseOne):
                needs.append(self.t.either(*(self.targets(mode.effects) for mode in effect.modes)))
        return self.t.both(*needs)

    def announce(self, effects: Sequence[a.Effect], pick: terms.Pick | None, spell: bool) -> None:
        """Choose the first target, pay, wait on the stack, and resolve unless the only target has gone."""
        targets = [what for what in map(_permanents, effects) if isinstance(what, terms.Target)]
        if targets and not targets[0].optional:
            self._announced = targets[0]
            self.emit(Op.TARGET, filter=self.t.filter(targets[0].filter))
        self.pick(pick)
        self.emit(Op.ANNOUNCE, arg=spell)
        if self._announced and len(targets) == 1:
            with self.skippable(Op.FIZZLE):
                self.effects(effects)
        else:
            self.effects(effects)

    def pick(self, pick: terms.Pick | None) -> None:
        if pick is None:
            return
        filter, zone = picked_from(pick)
        if pick.how in _PICKED_CARDS:
            to = _PICKED_CARDS[pick.how][1]
            self.emit(Op.PUT, self.t.amount(pick.count), filter=self.t.filter(filter), who=Zone[zone.name], zone=to)
            return
        for _ in range(min(pick.count, 256)):
            self.emit(Op.CHOOSE, filter=self.t.filter(filter))
            if pick.how is terms.Spend.TAP:
                self.emit(Op.TAP, who=Who.IT)
            else:
                self.emit(Op.MOVE, who=Who.IT, zone=Zone.GRAVEYARD if pick.how is terms.Spend.SACRIFICE else Zone.HAND)

    def arrive(self) -> None:
        self._it, self._arrival = Who.MADE, len(self.ops)
        self.emit(Op.ARRIVE)

    def effects(self, effects: Sequence[a.Effect]) -> None:
        for effect in effects:
            self._effect(effect)

    def _amount(self, amount: terms.Amount) -> int:
        self._remember(terms.Ref.IT in walk(amount))
        return self.t.amount(amount, self._it)

    def _remember(self, needed: bool) -> None:
        if needed and self._arrival is not None:
            self.ops[self._arrival] = OpRow(Op.ARRIVE, how=How.REMEMBER)

    def _on(self, what: terms.Permanents, code: Op, amount: terms.Amount = 1, **fields: int) -> None:
        if isinstance(what, terms.Each):
            self.emit(code, self._amount(amount), who=Who.EACH, filter=self.t.filter(what.filter), **fields)
            return
        if isinstance(what, terms.Ref):
            self._remember(what is terms.Ref.IT)
            who = self._it if what is terms.Ref.IT else Who[what.name]
        else:
            if what is self._announced:
                self._announced = None
                self.emit(Op.RECALL)
            else:
                self.emit(Op.CHOOSE, filter=self.t.filter(what.filter), how=How.OPTIONAL * what.optional)
            who = self._it = Who.IT
        self.emit(code, self._amount(amount), who=who, **fields)

    def _cards(self, code: Op, effect: fx.Look | fx.Search | fx.Put, optional: bool, **fields: int) -> None:
        how = How.OPTIONAL * optional | How.TAPPED * effect.tapped
        filter = self.t.filter(effect.filter)
        self.emit(code, self._amount(effect.count), filter=filter, zone=Zone[effect.to.name], how=how, **fields)
        if isinstance(effect, fx.Look) and effect.rest is terms.Zone.TOP:
            self.emit(Op.ARRANGE)
        if effect.to is terms.Zone.BATTLEFIELD:
            self.arrive()

    def _branch(self, test: OpRow, then: Sequence[a.Effect], otherwise: Sequence[a.Effect], cost: terms.Cost) -> None:
        at = len(self.ops)
        self.ops.append(test)
        if cost.life:
            self.emit(Op.LOSE_LIFE, self.t.amount(cost.life), who=Who.YOU)
        self.pick(cost.pick)
        self.effects(then)
        if otherwise:
            with self.skippable(Op.JUMP):
                self._land(at)
                self.effects(otherwise)
        else:
            self._land(at)

    def _modes(self, modes: Sequence[a.Mode]) -> None:
        self.emit(Op.MODES, arg=len(modes))
        first, exits = len(self.ops), []
        for mode in modes:
            self.emit(Op.MODE, self.targets(mode.effects))
        for number, mode in enumerate(modes):
            self._land(first + number)
            self.effects(mode.effects)
            exits.append(len(self.ops))
            self.emit(Op.JUMP)
        for jump in (first - 1, *exits):
            self._land(jump)

    def _mana(self, mana: fx.AddMana) -> None:
        if needs_color_choice(mana):
            choices = [(color,) * len(mana.units) for color in mana.units[0]]
            same = [fx.AddMana(units, mana.times, False, mana.only, mana.abilities, mana.haste) for units in choices]
            self._modes([a.Mode((one,)) for one in same])
        else:
            row = mana_yield(self.t, mana, self.snow)
            self.emit(Op.MANA, row.times, arg=intern(self.t.tables.yields, row))

    def _effect(self, effect: a.Effect) -> None:
        t = self.t
        match effect:
            case fx.Damage():
                if isinstance(effect.to, terms.Player):
                    for who in _players(effect.to):
                        self.emit(Op.DAMAGE, self._amount(effect.amount), who=who)
                else:
                    self._on(effect.to, Op.WOUND, effect.amount)
            case fx.LoseLife():
                for who in _players(effect.who):
                    self.emit(Op.LOSE_LIFE, self._amount(effect.amount), who=who)
            case fx.Mill():
                for who in _players(effect.who):
                    self.emit(Op.MILL, self._amount(effect.count), who=who)
            case fx.GainLife():
                self.emit(Op.GAIN_LIFE, self._amount(effect.amount))
            case fx.Draw():
                self.emit(Op.DRAW, self._amount(effect.count))
            case fx.Impulse():
                until = Exiled.NEXT_TURN if effect.next_turn else Exiled.THIS_TURN
                self.emit(Op.IMPULSE, self._amount(effect.count), arg=until)
            case fx.Discard():
                self._effect(
                    fx.Put(terms.ANY_CARD, terms.Zone.HAND, terms.Zone.GRAVEYARD, effect.count, effect.optional)
                )
            case fx.Scry() | fx.Surveil():
                to = terms.Zone.BOTTOM if isinstance(effect, fx.Scry) else terms.Zone.GRAVEYARD
                self._effect(fx.Look(effect.count, effect.count, to=to, rest=terms.Zone.TOP))
            case fx.Look():
                self._cards(Op.LOOK, effect, effect.optional, who=Zone[effect.rest.name], arg=bounded(effect.take))
            case fx.Search():
                self._cards(Op.SEARCH, effect, True)
            case fx.Put():
                t.tables.deck.uses |= Uses.GRAVEYARD * (effect.source is terms.Zone.GRAVEYARD)
                self._cards(Op.PUT, effect, effect.optional, who=Zone[effect.source.name])
            case fx.Shuffle():
                self.emit(Op.SHUFFLE)
            case fx.Move():
                self._on(effect.what, Op.MOVE, zone=Zone[effect.to.name])
            case fx.Destroy():
                self._on(effect.what, Op.DESTROY)
            case fx.AddCounters(name="+1/+1" | "-1/-1"):
                self._on(effect.on, Op.COUNTERS, effect.count, arg=1 if effect.name == "+1/+1" else -1)
            case fx.AddCounters():
                self._on(effect.on, Op.MARKS, effect.count)
            case fx.Pump():
                self._on(effect.what, Op.PUMP, effect.power, how=keyword_mask(effect.keywords))
                self.ops[-1] = self.ops[-1]._replace(arg=self._amount(effect.toughness))
            case fx.Tap():
                self._on(effect.what, Op.TAP)
            case fx.Untap():
                self._on(effect.what, Op.UNTAP)
            case fx.Attach():
                self._on(effect.to, Op.ATTACH)
            case fx.LeaveAtEnd():
                self._on(effect.what, Op.DOOM, arg=Status[f"TO_{effect.to.name}"])
            case fx.AddMana():
                self._mana(effect)
            case a.Create():
                how = How.TAPPED * effect.tapped | How.ATTACKING * effect.attacking
                self.emit(Op.CREATE, self._amount(effect.count), arg=self.tokens[effect.token], how=how)
                self.arrive()
            case fx.ExtraLand():
                self.emit(Op.EXTRA_LAND, t.amount(effect.count))
            case fx.Win():
                self.emit(Op.WIN)
            case fx.Lose():
                self.emit(Op.LOSE)
            case a.May():
                with self.skippable(Op.MAY):
                    self.effects(effect.effects)
            case a.If():
                self._remember(terms.Ref.IT in walk(effect.condition))
                test = OpRow(Op.UNLESS, t.condition(effect.condition, self._it))
                self._branch(test, effect.then, effect.otherwise, terms.Cost())
            case a.MayPay(cost=cost):
                can = t.at_least(cost.pick.count, *picked_from(cost.pick)) if cost.pick else ALWAYS
                test = OpRow(Op.PAY, can, arg=t.prices(cost.mana)[0][0], who=bounded(cost.life))
                self._branch(test, effect.then, effect.otherwise, cost)
            case a.ChooseOne():
                self._modes(effect.modes)
            case a.NextUpkeep():
                with self.skippable(Op.LATER):
                    self.effects(effect.effects)
                    self.emit(Op.END, arg=True)  # not the end of the whole
            case fx.NoTarget() | fx.Idle():
                pass
            case _:
                assert_never(effect)
