"""Abilities in plain words of our own, so that a user can see how a card was understood."""

from collections.abc import Iterable
from typing import assert_never

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.phrases import (
    amount,
    bonus,
    condition,
    counted,
    describe_cost,
    group,
    joined,
    one_of,
    permanents,
    player,
    quantity,
)
from deckwright.cards.terms import BASIC_LAND_TYPES, Each, Event, Filter, Player, Ref, Zone

__all__ = ["describe", "describe_cost", "describe_effects"]

_TO = {
    Zone.HAND: "into your hand",
    Zone.BATTLEFIELD: "onto the battlefield",
    Zone.GRAVEYARD: "into your graveyard",
    Zone.EXILE: "into exile",
    Zone.TOP: "on top of your library",
    Zone.BOTTOM: "on the bottom of your library",
}
_EVENTS = {
    Event.ENTERS: "When {} enters",
    Event.DIES: "When {} dies",
    Event.LEAVES: "When {} leaves the battlefield",
    Event.SACRIFICED: "When you sacrifice {}",
    Event.ATTACKS: "When {} attacks",
    Event.HITS: "When {} deals combat damage to a player",
    Event.CAST: "When you cast {}",
    Event.UPKEEP: "In your upkeep",
    Event.COMBAT: "As your combat begins",
    Event.ATTACK: "When you attack",
    Event.END_STEP: "In your end step",
    Event.EACH_END_STEP: "In every end step",
    Event.DRAW: "When you draw a card",
    Event.GAIN_LIFE: "When you gain life",
}
_CAUTIONS = {
    a.Caution.NONE: "",
    a.Caution.ENTERS_TAPPED: " To be safe, it always enters tapped.",
    a.Caution.NO_ATTACK: " To be safe, it never attacks.",
    a.Caution.UNPLAYABLE: " To be safe, it is never played.",
}


def describe(ability: a.Ability) -> str:
    """One or two sentences."""
    if isinstance(ability, a.Ignored):
        printed = f" ({' '.join(ability.text.split()).removesuffix('.')})" if ability.text else ""
        return f"Not modelled: {ability.kind}{printed}.{_CAUTIONS[ability.caution]}"
    text = _ability(ability)
    return f"{text[:1].upper()}{text[1:]}."


def describe_effects(effects: Iterable[a.Effect]) -> str:
    """A phrase in lower case with no full stop, such as "scry 1, then draw a card"."""
    effects = tuple(effects)
    shown = [effect for effect in effects if not isinstance(effect, fx.Idle)] or effects[:1]
    phrases = [_effect(effect) for effect in shown]
    return ("; then " if any("," in phrase for phrase in phrases) else ", then ").join(phrases) or "nothing"


def _ability(ability: a.Ability) -> str:
    match ability:
        case a.Spell(effects):
            return describe_effects(effects)
        case a.Activated():
            return _activated(ability)
        case a.Triggered(event, effects, subject):
            noun = "spell" if event is Event.CAST else "permanent"
            who = one_of(subject, noun) if isinstance(subject, Filter) else permanents(subject)
            once = " (once each turn)" if ability.once else ""
            test = f", if {condition(ability.condition)}" if ability.condition else ""
            return f"{_EVENTS[event].format(who)}{once}{test}: {describe_effects(effects)}"
        case st.Has(keyword):
            return keyword.replace("_", " ")
        case st.EntersTapped(unless, life):
            ways = [*([condition(unless)] if unless else []), *([f"you pay {life} life"] if life else [])]
            return "enters tapped" + (f" unless {joined(ways, 'or')}" if ways else "")
        case st.EntersWith(count, name):
            return f"enters with {quantity(count, f'{name} counter')}"
        case st.StaysTapped():
            return "stays tapped in your untap step"
        case st.Boost(what, power, toughness, keywords, test):
            gift = bonus(power, toughness, keywords) or "nothing"
            return f"{permanents(what)} has {gift}" + (f" while {condition(test)}" if test else "")
        case st.ExtraLands(count):
            return f"you have {quantity(count, 'extra land drop')} every turn"
        case st.LandTypes(colors):
            return f"your lands also count as {joined([k for k, c in BASIC_LAND_TYPES.items() if c in colors])}"
        case st.Discount():
            return _discount(ability)
        case st.AdditionalCost(cost):
            return f"an extra cost to cast it (one is paid, if there are several): {describe_cost(cost)}"
        case a.AlternativeCost(name, cost, test, zone, then):
            where = " from your graveyard" if zone is Zone.GRAVEYARD else ""
            price = f"by paying this: {describe_cost(cost)}" if cost.life or cost.pick else f"for {describe_cost(cost)}"
            text = f"{name}: cast it{where} {price}" + (f", if {condition(test)}" if test else "")
            return text + (f"; as it resolves, {describe_effects(then)}" if then else "")
        case st.Suspend(turns, mana):
            return f"suspend: pay {mana} to exile it from your hand, and cast it free {quantity(turns, 'turn')} later"
        case st.Enchant(wanted):
            return f"goes on {one_of(wanted, 'permanent')} of yours"
        case fx.Idle(what):
            return f"no effect against an opponent who does nothing: {what}"
        case a.Ignored(kind):
            return f"not modelled: {kind}"
        case _:
            assert_never(ability)


def _activated(ability: a.Activated) -> str:
    where = "" if ability.zone is Zone.BATTLEFIELD else f"from your {ability.zone}, "
    limits = [
        *(["at sorcery speed"] if ability.sorcery else []),
        *(["once each turn"] if ability.once else []),
        *([f"if {condition(ability.condition)}"] if ability.condition else []),
    ]
    text = f"{where}{describe_cost(ability.cost, ability.zone)}: {describe_effects(ability.effects)}"
    return text + (f" (only {joined(limits)})" if limits else "")


def _discount(discount: st.Discount) -> str:
    subject = "costs" if discount.spells is None else f"your {group(discount.spells, 'spell', plural=True)} cost"
    size = discount.amount
    if isinstance(size, int):
        change = f"{{{abs(size)}}} {'less' if size >= 0 else 'more'}"
    else:
        change = f"less by {amount(size)}"
    return f"{subject} {change}" + (f" if {condition(discount.condition)}" if discount.condition else "")


def _effect(effect: a.Effect) -> str:
    match effect:
        case fx.Damage(size, to):
            return f"deal {counted(size, 'damage')} to {player(to) if isinstance(to, Player) else permanents(to)}"
        case fx.LoseLife(size, who):
            return f"{'lose' if who is Player.YOU else player(who) + ' loses'} {counted(size, 'life')}"
        case fx.GainLife(size):
            return f"gain {counted(size, 'life')}"
        case fx.Draw(count):
            return f"draw {quantity(count, 'card')}"
        case fx.Discard(count, optional):
            return f"discard {quantity(count, 'card', up_to=optional)}"
        case fx.Mill(count, who):
            return f"{'mill' if who is Player.YOU else player(who) + ' mills'} {quantity(count, 'card')}"
        case fx.Look():
            return _look(effect)
        case fx.Scry(count):
            return f"scry {count}"
        case fx.Surveil(count):
            return f"surveil {count}"
        case fx.Search(wanted, to, count, tapped):
            found = quantity(count, group(wanted, "card"), group(wanted, "card", plural=True), up_to=count != 1)
            return f"fetch {found} from your library {_place(to, tapped)}"
        case fx.Shuffle():
            return "shuffle"
        case fx.Put(wanted, source, to, count, optional, tapped):
            cards = quantity(count, group(wanted, "card"), group(wanted, "card", plural=True), up_to=optional)
            return f"move {cards} from your {source} {_place(to, tapped)}"
        case fx.Impulse(count, next_turn):
            until = "until your next turn ends" if next_turn else "this turn"
            return f"exile {quantity(count, 'card')} from the top of your library, playable {until}"
        case fx.Move(what, to):
            return _move(permanents(what), to)
        case fx.Destroy(what):
            return f"destroy {permanents(what)}"
        case fx.AddMana():
            return _mana(effect)
        case a.Create():
            return _create(effect)
        case fx.AddCounters(count, on, name):
            return f"put {quantity(count, f'{name} counter')} on {permanents(on)}"
        case fx.Pump(what, power, toughness, keywords):
            gift = bonus(power, toughness, keywords)
            if not gift and not isinstance(what, Ref | Each):
                return f"choose {permanents(what)}"
            return f"give {permanents(what)} {gift or 'nothing'} for the turn"
        case fx.Tap(what):
            return f"tap {permanents(what)}"
        case fx.Untap(what):
            return f"untap {permanents(what)}"
        case fx.Attach(to):
            return f"attach this to {permanents(to)}"
        case fx.LeaveAtEnd(what, to):
            return f"{_move(permanents(what), to)} in the next end step"
        case fx.ExtraLand(count):
            return f"get {quantity(count, 'extra land drop')} this turn"
        case fx.Win():
            return "win the game"
        case fx.Lose():
            return "lose the game"
        case a.May(effects):
            return f"optionally {_nested(effects)}"
        case a.If(test, then, otherwise):
            return f"if {condition(test)}, {_nested(then)}" + (f", or else {_nested(otherwise)}" if otherwise else "")
        case a.MayPay(cost, then, otherwise):
            price = ("pay " if cost.mana else "") + describe_cost(cost)
            text = f"{'either' if otherwise else 'optionally'} {price}" + (f" to {_nested(then)}" if then else "")
            return text + (f", or {_nested(otherwise)}" if otherwise else "")
        case a.ChooseOne(modes):
            return "choose one: " + " or ".join(f"({describe_effects(mode.effects)})" for mode in modes)
        case a.NextUpkeep(effects):
            return f"in your next upkeep, {_nested(effects)}"
        case fx.NoTarget(what):
            return f"nothing, for want of a target: {what}"
        case fx.Idle(what):
            return f"nothing that matters here ({what})"
        case _:
            assert_never(effect)


def _nested(effects: tuple[a.Effect, ...]) -> str:
    text = describe_effects(effects)
    return f"({text})" if sum(not isinstance(effect, fx.Idle) for effect in effects) > 1 else text


def _place(to: Zone, tapped: bool) -> str:
    return _TO[to] + " tapped" * tapped


def _move(what: str, to: Zone) -> str:
    verb = {Zone.GRAVEYARD: "sacrifice", Zone.EXILE: "exile"}.get(to)
    return f"{verb} {what}" if verb else f"put {what} {_TO[to]}"


def _look(look: fx.Look) -> str:
    text = f"look at {quantity(look.count, 'card')} from the top of your library"
    if not look.take:
        return text + ("" if look.rest is Zone.TOP and look.count == 1 else f" and put them {_TO[look.rest]}")
    taken = quantity(look.take, group(look.filter, "card"), group(look.filter, "card", True), up_to=look.optional)
    return f"{text}, put {taken} {_place(look.to, look.tapped)} and the rest {_TO[look.rest]}"


def _mana(mana: fx.AddMana) -> str:
    units = ["one mana of any colour" if u == "WUBRG" else " or ".join(f"{{{c}}}" for c in u) for u in mana.units]
    text = "".join(units) if all(len(unit) == 1 for unit in mana.units) else " plus ".join(units)
    if mana.times != 1:
        text += f", {mana.times} times" if isinstance(mana.times, int) else f", times {amount(mana.times)}"
    if mana.one_color:
        text += ", all of one colour"
    if mana.only is not None:
        text += f", only for {group(mana.only, 'spell', plural=True)}" + " and such cards' abilities" * mana.abilities
    return f"add {text}" + ", which gives a creature spell haste" * mana.haste


def _create(create: a.Create) -> str:
    token = create.token
    size = "" if token.power is None else f"{token.power}/{token.toughness} "
    state = "tapped " * create.tapped + "attacking " * create.attacking
    text = f"make {quantity(create.count, f'{state}{size}{token.name} token')}"
    own = [_ability(ability) for ability in token.abilities if not isinstance(ability, fx.Idle)]
    return text + (f" [{'; '.join(own)}]" if own else "")
