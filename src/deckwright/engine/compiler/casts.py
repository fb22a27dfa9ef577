"""Every way to play or cast a card in this deck, as actions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms
from deckwright.cards.mana import Mana
from deckwright.engine.codes import Exiled, Keyword, Trait, Uses, Zone
from deckwright.engine.compiler.cards import FaceCompiler
from deckwright.engine.compiler.effects import Program, picked_from, playable
from deckwright.engine.opcodes import Act, Expr, Help, How, Op, Origin, Who
from deckwright.engine.tables import ALWAYS, ActionRow

_MAX_REPEATS = 8
_MAX_OPTIONS = 4
_FREE_ZONES = (Zone.FREE, Zone.PERMITTED_FREE, Zone.SUSPENDED, Zone.PLOTTED)
_FROM_GRAVEYARD = (Zone.GRAVEYARD, Zone.PERMITTED, Zone.PERMITTED_FREE)


@dataclass(frozen=True, slots=True)
class Way:
    """Where a face is played from, and for what in place of its mana cost."""

    zone: Zone
    cost: terms.Cost | None = None
    name: str = ""
    condition: int = ALWAYS
    flash: bool = False
    helped: int = 0
    then: tuple[a.Effect, ...] = ()
    returns: bool = False


def _spending(costs: Sequence[terms.Cost], colors: Mana | None) -> terms.Cost | None:
    """The costs' mana with those colours made compulsory, or None if it has no room for them."""
    symbols = [symbol for cost in costs if cost.mana for symbol in cost.mana.symbols]
    generic = sum(int(symbol) for symbol in symbols if symbol.isdigit())
    free, fixed = [symbol for symbol in symbols if not symbol.isdigit()], []
    for color in colors.symbols if colors else ():
        fitting = sorted((symbol for symbol in free if color in symbol.split("/")), key=len)
        if fitting:
            free.remove(fitting[0])
        elif (generic := generic - 1) < 0:
            return None
        fixed.append(color)
    return terms.Cost(Mana((str(generic), *free, *fixed)))


def _own_discount(face: FaceCompiler) -> int:
    t, own = face.t, [discount for discount in face.all(st.Discount) if discount.spells is None]
    return t.total(*(t.when(t.condition(d.condition), t.amount(d.amount)) for d in own))


def _own_help(face: FaceCompiler) -> int:
    return sum({Help[helped.by.upper()] for helped in face.all(st.Helped) if helped.spells is None})


def quote(face: FaceCompiler) -> range:
    """One action for each way to pay the face's mana cost. No kind lists them, so they are never moves."""
    first = len(face.tables.actions)
    if face.face.mana_cost is not None:
        face.focus()
        action = ActionRow(Act.CAST, face.row.card, face.kind, Zone.HAND, 0, instant=False)
        action = action._replace(discount=_own_discount(face), helped=_own_help(face))
        face.add(action, "", terms.Cost(face.face.mana_cost))
    return range(first, len(face.tables.actions))


class CastCompiler:
    def __init__(self, faces: Sequence[FaceCompiler], manners: Mapping[Zone, set[int]]) -> None:
        self.faces, self.manners = faces, manners
        self.t = faces[0].t
        self._codes: dict[tuple[object, ...], int] = {}

    def plays(self, kind: int) -> None:
        """The ways to play one of a card's faces."""
        face = self.faces[kind]
        if face.row.traits & Trait.UNPLAYABLE:
            return
        face.focus()
        places = list(self._places(face))
        if face.row.traits & Trait.LAND:
            program = face.program()
            program.emit(Op.ENTER)
            program.arrive()
            land = ActionRow(Act.LAND, face.row.card, kind, 0, program.end(), instant=False)
            for way in places:
                if not (way.cost or way.flash or way.helped) or way.zone in _FREE_ZONES:
                    face.add(land._replace(zone=way.zone, condition=self._allowed(face, way)), "")
            return
        for way in places:
            self._cast(face, way)
        paying = [way for way in places if way.cost is None]
        for other in face.all(a.AlternativeCost):
            changes = {"cost": other.cost, "name": other.name, "then": other.then, "returns": other.returns}
            cast = self.faces[self.t.kinds.backs.get(face.row.card, kind)] if other.transformed else face
            from_here = [Way(Zone.GRAVEYARD)] if other.zone is terms.Zone.GRAVEYARD else paying
            for way in from_here:
                face.focus()
                condition = self.t.both(way.condition, self.t.condition(other.condition))
                if way.zone not in (Zone.FRONT, Zone.PERMITTED) and (other.name != "warp" or way.zone == Zone.HAND):
                    self._cast(cast, replace(way, condition=condition, **changes))  # type: ignore[arg-type]
        for bestow, way in product(face.all(st.Bestow), paying):
            if kind in self.t.kinds.auras:
                self._cast(self.faces[self.t.kinds.auras[kind]], replace(way, cost=bestow.cost, name="bestow"))
        self._set_asides(face)

    def prepared(self, kind: int, spell: int) -> None:
        """A permanent's way to cast a copy of its spell."""
        ready = self.t.condition(terms.AtLeast(terms.Counters("prepared")))
        self._cast(self.faces[spell], Way(Zone.BATTLEFIELD, name="prepared", condition=ready), kind)

    def _places(self, face: FaceCompiler) -> Iterator[Way]:
        t, card = self.t, face.row.card
        commander = t.tables.kinds[card].commander
        zones = [Zone.HAND, *[Zone.COMMAND] * bool(commander)]
        # Leave to cast a card is no leave to play a land on its back.
        needed = {card, face.kind} if face.row.traits & Trait.LAND else {card}
        zones += [zone for zone, cards in self.manners.items() if needed <= cards]
        for zone in zones:
            if zone != Zone.FRONT or face.kind == card:
                yield Way(zone, terms.Cost() if zone in _FREE_ZONES else None, "suspend" * (zone == Zone.SUSPENDED))
        for number, rule in enumerate(t.kinds.permissions):
            filter = rule.spells if isinstance(rule, st.Helped) else rule.filter
            if isinstance(rule, st.CantPlay) or not filter or not t.tables.filters[t.filter(filter)].kinds[face.kind]:
                continue
            allowed = t.expr(Expr.ALLOWED, number)
            if isinstance(rule, st.Helped):
                for zone in zones[: 1 + bool(commander)]:
                    yield Way(zone, name=rule.by, condition=allowed, helped=Help[rule.by.upper()])
            elif rule.free or rule.zone is not terms.Zone.HAND or (rule.flash and not self._is_instant(face)):
                t.tables.deck.uses |= Uses.GRAVEYARD * (rule.zone is terms.Zone.GRAVEYARD)
                cost = terms.Cost() if rule.free else None
                yield Way(Zone[rule.zone.name], cost, "free" * rule.free, allowed, rule.flash)

    def _allowed(self, face: FaceCompiler, way: Way) -> int:
        t = self.t
        bans = (
            t.negation(t.expr(Expr.ALLOWED, number))
            for number, rule in enumerate(t.kinds.permissions)
            if isinstance(rule, st.CantPlay) and t.tables.filters[t.filter(rule.filter)].kinds[face.kind]
        )
        return t.both(way.condition, *(t.condition(only.condition) for only in face.all(st.CastOnly)), *bans)

    @staticmethod
    def _is_instant(face: FaceCompiler) -> bool:
        return "instant" in face.face.types or bool(face.row.keywords & Keyword.FLASH)

    def _set_asides(self, face: FaceCompiler) -> None:
        """Suspend, plot and foretell exile the card, and like madness have a cast of their own."""

        def set_aside(name: str, mana: Mana, state: Exiled, detail: int, instant: bool, when: int = ALWAYS) -> None:
            program = face.program()
            program.emit(Op.PUT_AWAY, zone=Zone.EXILE, arg=playable(state, detail))
            action = ActionRow(Act.SUSPEND, face.row.card, face.kind, Zone.HAND, program.end(), instant, when)
            face.add(action, name, terms.Cost(mana))

        for ability in face.face.abilities:
            match ability:
                case st.Suspend():
                    set_aside(
                        "Suspend",
                        ability.mana,
                        Exiled.SUSPENDED,
                        max(1, min(ability.turns, 200)),
                        self._is_instant(face),
                    )
                case st.Plot():
                    set_aside("Plot", ability.mana, Exiled.LATER, Zone.PLOTTED, False)
                    self._cast(face, Way(Zone.PLOTTED, terms.Cost(), "plot"))
                case st.Foretell():
                    set_aside(
                        "Foretell", Mana(("2",)), Exiled.LATER, Zone.OWN_COST, True, self.t.amount(terms.Stat.YOUR_TURN)
                    )
                    self._cast(face, Way(Zone.OWN_COST, terms.Cost(ability.mana), "foretell"))
                case st.Madness():
                    self._cast(face, Way(Zone.OWN_COST, terms.Cost(ability.mana), "madness"))

    def _cast(self, face: FaceCompiler, way: Way, holder: int = 0) -> None:
        t, row = self.t, face.row
        if not (face.all(st.Enchant) if row.traits & Trait.AURA else face.face.is_permanent or face.all(a.Spell)):
            return
        if row.traits & Trait.UNPLAYABLE or (way.cost is None and face.face.mana_cost is None):
            return
        face.focus()
        t.tables.deck.uses |= Uses.GRAVEYARD * (way.zone in _FROM_GRAVEYARD)
        helped = way.helped | _own_help(face)
        t.tables.deck.uses |= Uses.GRAVEYARD * bool(helped & Help.DELVE)
        origin = (
            Origin.HAND
            if way.zone == Zone.HAND
            else Origin.GRAVEYARD
            if way.zone in _FROM_GRAVEYARD
            else Origin.ELSEWHERE
        )
        action = ActionRow(
            Act.CAST,
            holder or row.card,
            face.kind,
            way.zone,
            0,
            instant=(self._is_instant(face) or way.flash) and way.zone != Zone.PLOTTED,
            discount=_own_discount(face),
            marks=-bool(holder),
            helped=helped,
            colorful=terms.Stat.COLORS_SPENT in face.parts,
        )
        for names, costs, times in self._costs(face, way):
            picks = tuple(cost.pick for cost in costs if cost.pick)
            if len({picked_from(pick)[1] for pick in picks}) < len(picks):
                continue  # they could compete for the same cards, which a condition cannot tell
            code, targets = self._code(face, way, picks, bool(helped & Help.DELVE))
            paid = origin | sum({face.paid.get(name, 0) for name in names})
            condition = t.both(self._allowed(face, way), targets)
            manner = ", ".join(name + f" ×{times}" * (times > 1 and face.paid.get(name) == 0) for name in names if name)
            face.add(action._replace(code=code, condition=condition, paid=paid, x=times), manner, *costs)

    @staticmethod
    def _costs(face: FaceCompiler, way: Way) -> Iterator[tuple[list[str], list[terms.Cost], int]]:
        """Each set of costs that may be paid: their names, themselves, and how often a repeated one is among them."""
        base = way.cost or terms.Cost(face.face.mana_cost)
        has_x = bool(base.mana and "X" in base.mana.symbols)
        options = face.all(st.OptionalCost)[:_MAX_OPTIONS]
        counts = [range((0 if has_x else _MAX_REPEATS) + 1 if option.repeated else 2) for option in options]
        for extra, chosen in product(
            face.all(st.AdditionalCost) or [st.AdditionalCost(terms.Cost())], product(*counts)
        ):
            taken = [(option, n) for option, n in zip(options, chosen, strict=True) if n]
            costs = [base, extra.cost, *(option.cost for option, n in taken if not option.spent for _ in range(n))]
            if colors := [
                s for option, _ in taken if option.spent and option.cost.mana for s in option.cost.mana.symbols
            ]:
                if (mana := _spending(costs, Mana(tuple(colors)))) is None:
                    continue
                costs = [mana, *(replace(cost, mana=None) for cost in costs)]
            times = sum(n for option, n in taken if option.repeated)
            yield [way.name, extra.name, *(option.name for option, _ in taken)], costs, times

    def _code(self, face: FaceCompiler, way: Way, picks: tuple[terms.Pick, ...], delves: bool) -> tuple[int, int]:
        """The spell's instructions, and the condition that it has its targets."""
        t, effects = self.t, [effect for spell in face.all(a.Spell) for effect in spell.effects]
        exiled = way.zone in _FROM_GRAVEYARD and not way.returns
        enchants = face.all(st.Enchant)[:1] * bool(face.row.traits & Trait.AURA)
        program = face.program((*effects, *way.then, *[terms.Ref.IT] * len(enchants)))
        targets = program.targets(effects)
        for enchant in enchants:
            on_battlefield = enchant.zone is terms.Zone.BATTLEFIELD
            targets = t.at_least(
                1, program.targetable(enchant.filter) if on_battlefield else enchant.filter, enchant.zone
            )
        key = (face.kind, way.then, picks, delves, exiled)
        if key not in self._codes:
            if delves:
                program.emit(Op.PUT, t.expr(Expr.THAT_MUCH), who=Zone.GRAVEYARD, zone=Zone.EXILE)
            if enchants and enchants[0].zone is terms.Zone.BATTLEFIELD:
                program.target(enchants[0].filter)
            program.announce(effects, picks, spell=True)
            if face.face.is_permanent:
                self._enter(program, enchants, way.then)
            else:
                program.effects(way.then)
                self._put_away(program, face, exiled)
            self._codes[key] = program.end()
        return self._codes[key], targets

    @staticmethod
    def _enter(program: Program, enchants: Sequence[st.Enchant], then: Sequence[a.Effect]) -> None:
        program.emit(Op.ENTER, how=How.ATTACHED * len(enchants))
        program.arrive()
        if enchants and enchants[0].zone is terms.Zone.GRAVEYARD:
            program.effects([fx.Put(enchants[0].filter, terms.Zone.GRAVEYARD, terms.Zone.BATTLEFIELD)])
            program.emit(Op.HOLD, who=Who.SELF)
            program.emit(Op.ATTACH, who=Who.IT)
        if any(isinstance(effect, fx.Move) for effect in then):
            program.later(Op.DEFER, then)  # as for evoke, where we may use the creature first
        else:
            program.effects(then)

    @staticmethod
    def _put_away(program: Program, face: FaceCompiler, exiled: bool) -> None:
        adventure = face.source.card is not None and face.source.card.layout == "adventure"
        if exiled:
            program.emit(Op.PUT_AWAY, zone=Zone.EXILE)
        elif adventure and "Omen" in face.face.subtypes:
            program.emit(Op.PUT_AWAY, zone=Zone.LIBRARY)
        elif adventure:
            program.emit(Op.PUT_AWAY, zone=Zone.EXILE, arg=playable(Exiled.FOREVER, Zone.FRONT))
        else:
            program.emit(Op.PUT_AWAY, zone=Zone.GRAVEYARD)
