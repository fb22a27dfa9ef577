"""Words for the nouns of the ability tree: filters, amounts, conditions and costs."""

from collections.abc import Sequence
from typing import assert_never

from deckwright.cards import terms as t

_NOUNS = {"artifact", "battle", "creature", "enchantment", "land", "planeswalker", "permanent", "token"}
_STATS = {
    t.Stat.X: "X",
    t.Stat.THAT_MUCH: "that amount",
    t.Stat.LIFE: "your life total",
    t.Stat.OPPONENTS: "the number of opponents",
    t.Stat.DOMAIN: "the number of basic land types you have",
    t.Stat.GRAVEYARD_TYPES: "the number of card types in your graveyard",
    t.Stat.LIBRARY_SIZE: "the size of your library",
    t.Stat.YOUR_TURN: "1 on your turn and 0 otherwise",
    t.Stat.FIRST_SPELL: "1 before your first spell and 0 afterwards",
    t.Stat.SPELLS_CAST: "the number of spells cast this turn",
    t.Stat.CARDS_DRAWN: "the number of cards drawn this turn",
    t.Stat.LANDS_ENTERED: "the number of lands that entered this turn",
    t.Stat.LIFE_GAINED: "the life you gained this turn",
    t.Stat.OPPONENT_LIFE_LOST: "the life that opponents lost this turn",
    t.Stat.NONCOMBAT_DAMAGE: "the noncombat damage dealt to opponents this turn",
    t.Stat.ATTACKERS: "the number of attackers this turn",
}
_IDIOMS: dict[t.Condition, str] = {
    t.AtLeast(t.Stat.YOUR_TURN): "it is your turn",
    t.AtMost(t.Stat.YOUR_TURN): "it is not your turn",
    t.AtLeast(t.Stat.FIRST_SPELL): "you have cast no spell yet",
    t.AtLeast(t.Stat.OPPONENT_LIFE_LOST): "an opponent has lost life this turn",
    t.AtLeast(t.Stat.THAT_MUCH): "you did",
    t.AnyOf(()): "something happens that never does",
    t.AllOf(()): "the opponent does nothing",
}
_SPENDING = {
    t.Spend.SACRIFICE: "sacrifice {}",
    t.Spend.DISCARD: "discard {}",
    t.Spend.EXILE_FROM_HAND: "exile {} from your hand",
    t.Spend.EXILE_FROM_GRAVEYARD: "exile {} from your graveyard",
    t.Spend.RETURN_TO_HAND: "return {} to your hand",
    t.Spend.TAP: "tap {}",
}
_PICKED_PERMANENTS = (t.Spend.SACRIFICE, t.Spend.RETURN_TO_HAND, t.Spend.TAP)


def joined(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def _plural(noun: str) -> str:
    if noun.endswith("f"):
        return noun[:-1] + "ves"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if noun.endswith(("s", "folk")) else noun + "s"


def _trait(trait: t.Trait) -> str:
    if isinstance(trait, t.Compare):
        return f"of mana value {trait.value}" + {"<=": " or less", "=": "", ">=": " or more"}[trait.relation]
    if isinstance(trait, t.Named):
        return f"{'not ' * trait.negated}named {trait.name}"
    if not trait.negated:
        return trait.word
    return "untapped" if trait.word == "tapped" else f"non{'-' * trait.word[0].isupper()}{trait.word}"


def _is_noun(clause: tuple[t.Trait, ...]) -> bool:
    return all(isinstance(x, t.Is) and not x.negated and (x.word in _NOUNS or x.word[0].isupper()) for x in clause)


def group(wanted: t.Filter, noun: str, plural: bool = False) -> str:
    """Such as "basic land card" or "other Elf creatures"; `noun` is "card", "spell" or "permanent"."""
    before = sorted((c for c in wanted.clauses if all(isinstance(x, t.Is) for x in c)), key=_is_noun)
    words = [[_trait(trait) for trait in clause] for clause in before]
    if noun != "permanent" or not before or not _is_noun(before[-1]):
        words.append([noun])
    if plural:
        words[-1] = [_plural(word) for word in words[-1]]
    words += [[_trait(trait) for trait in clause] for clause in wanted.clauses if clause not in before]
    return " ".join(joined(options, "or") for options in words)


def _a(noun: str) -> str:
    if noun.startswith("other "):
        return "an" + noun
    return f"{'an' if noun[:1].lower() in 'aeiou8' else 'a'} {noun}"


def one_of(wanted: t.Filter, noun: str) -> str:
    return _a(group(wanted, noun))


def quantity(count: t.Amount, noun: str, plural: str = "", *, up_to: bool = False) -> str:
    """Such as "a card", "up to 2 cards" or "cards (as many as your life total)"."""
    plural = plural or noun + "s"
    if count == 1:
        return f"up to one {noun}" if up_to else _a(noun)
    if isinstance(count, int) or count is t.Stat.X:
        return f"{'up to ' * up_to}{amount(count)} {plural}"
    return f"{plural} ({'up to' if up_to else 'as many as'} {amount(count)})"


def counted(size: t.Amount, stuff: str) -> str:
    """Such as "3 damage" or "life equal to its power"."""
    plain = isinstance(size, int) or size is t.Stat.X
    return f"{amount(size)} {stuff}" if plain else f"{stuff} equal to {amount(size)}"


def player(who: t.Player) -> str:
    return "the opponent" if who is t.Player.OPPONENT else who.replace("_", " ")


def permanents(what: t.Permanents) -> str:
    match what:
        case t.Ref():
            return {t.Ref.SELF: "this", t.Ref.IT: "it", t.Ref.HOST: "the permanent that this is on"}[what]
        case t.Each(wanted):
            return f"each {group(wanted, 'permanent')} of yours"
        case t.Target(wanted, optional) | t.Chosen(wanted, optional):
            return f"{quantity(1, group(wanted, 'permanent'), up_to=optional)} of yours"
        case _:
            assert_never(what)


def amount(size: t.Amount) -> str:
    match size:
        case int():
            return str(size)
        case t.Stat():
            return _STATS[size]
        case t.Count():
            return f"the number of {_things(size, plural=True)}{' you have' * (size.zone is t.Zone.BATTLEFIELD)}"
        case t.Power(of):
            return "its power" if of is t.Ref.IT else f"the power of {permanents(of)}"
        case t.Counters(name):
            return f"the number of {name} counters on this"
        case t.Scaled(inner, times, plus):
            factor = {1: "", -1: "minus "}.get(times, f"{times} times ")
            return factor + amount(inner) + (f" {'plus' if plus > 0 else 'minus'} {abs(plus)}" if plus else "")
        case _:
            assert_never(size)


def _things(count: t.Count, plural: bool) -> str:
    if count.zone is t.Zone.BATTLEFIELD:
        return group(count.filter, "permanent", plural)
    return f"{group(count.filter, 'card', plural)} in your {count.zone}"


def condition(test: t.Condition) -> str:
    if test in _IDIOMS:
        return _IDIOMS[test]
    match test:
        case t.AtLeast(t.Count() as count, value):
            things = _a(_things(count, False)) if value == 1 else f"{value} or more {_things(count, True)}"
            return f"you have {things}"
        case t.AtMost(t.Count() as count, value):
            return f"you have {f'{value} or fewer' if value else 'no'} {_things(count, True)}"
        case t.AtLeast(size, value):
            return f"{amount(size)} is at least {value}"
        case t.AtMost(size, value):
            return f"{amount(size)} is {'at most ' * bool(value)}{value}"
        case t.AllOf((t.AtLeast(size, value), most)) if most == t.AtMost(size, value):
            return f"{amount(size)} is {value}"
        case t.AllOf(parts) | t.AnyOf(parts):
            phrases = [f"({condition(p)})" if isinstance(p, t.AllOf | t.AnyOf) else condition(p) for p in parts]
            return joined(phrases, "and" if isinstance(test, t.AllOf) else "or")
        case _:
            assert_never(test)


def bonus(power: t.Amount, toughness: t.Amount, keywords: Sequence[t.Keyword]) -> str:
    """Such as "+2/+0 and haste"; empty if there is none."""
    parts = []
    if isinstance(power, int) and isinstance(toughness, int):
        parts += [f"{power:+}/{toughness:+}"] if power or toughness else []
    elif power == toughness:
        parts.append(f"+N/+N (N is {amount(power)})")
    else:
        parts += [f"extra {counted(n, what)}" for n, what in ((power, "power"), (toughness, "toughness")) if n != 0]
    return joined(parts + [keyword.replace("_", " ") for keyword in keywords])


def describe_cost(cost: t.Cost, zone: t.Zone = t.Zone.BATTLEFIELD) -> str:
    """Such as "{1}, tap, sacrifice this", or "nothing". `zone` is where the card is as the cost is paid."""
    parts = [str(cost.mana)] if cost.mana and cost.mana.symbols else []
    parts += ["tap"] * cost.tap + ["exert this"] * cost.exert + [f"pay {cost.life} life"] * bool(cost.life)
    if cost.counter == "loyalty":
        parts.append(f"{cost.counters:+} loyalty" if cost.counters else "0 loyalty")
    elif cost.counters:
        verb = "add" if cost.counters > 0 else "remove"
        parts.append(f"{verb} {quantity(abs(cost.counters), f'{cost.counter} counter')}")
    if pick := cost.pick:
        noun = "permanent" if pick.how in _PICKED_PERMANENTS else "card"
        picked = quantity(pick.count, group(pick.filter, noun), group(pick.filter, noun, plural=True))
        parts.append(_SPENDING[pick.how].format(picked))
    if cost.self_to is t.Zone.GRAVEYARD:
        parts.append("discard this" if zone is t.Zone.HAND else "sacrifice this")
    elif cost.self_to:
        parts.append("exile this" if cost.self_to is t.Zone.EXILE else "return this to your hand")
    return ", ".join(parts) or "nothing"
