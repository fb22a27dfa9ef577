"""The rules of the ability tree that its types cannot state. Each check raises `ValueError`."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.tree import walk

MAX_DEPTH = 16
MAX_NUMBER = 999
_SHARED_COUNTERS = ("+1/+1", "-1/-1")
_MAY_BE_NEGATIVE = (fx.Pump, st.Boost, st.Discount, t.Scaled, t.AtLeast, t.AtMost, t.Cost)


def check_ability(ability: a.Ability) -> None:
    for node in walk(ability):
        _check_numbers(node)
        _check_node(node)
    if _depth(ability) > MAX_DEPTH:
        raise ValueError(f"this is nested more than {MAX_DEPTH} deep")


def check_counters(abilities: tuple[a.Ability, ...]) -> None:
    """A permanent has room for one kind of counter besides +1/+1 and -1/-1."""
    if len(kinds := sorted(counter_kinds(abilities))) > 1:
        raise ValueError(f"a face may use one kind of counter besides +1/+1 and -1/-1, not {' and '.join(kinds)}")


def counter_kinds(abilities: tuple[a.Ability, ...]) -> set[str]:
    kinds = set()
    for node in walk(abilities, stop=a.Token):
        if isinstance(node, fx.AddCounters | st.EntersWith | t.Counters):
            kinds.add(node.name)
        elif isinstance(node, t.Cost):
            kinds.add(node.counter)
    return kinds.difference(_SHARED_COUNTERS)


def _depth(node: object) -> int:
    if isinstance(node, tuple):
        return max(map(_depth, node), default=0)
    names = getattr(node, "__dataclass_fields__", None)
    return 0 if names is None else 1 + _depth(tuple(getattr(node, name) for name in names))


def _check_numbers(node: object) -> None:
    for name in getattr(node, "__dataclass_fields__", ()):
        value = getattr(node, name)
        if isinstance(value, int):
            if abs(value) > MAX_NUMBER:
                raise ValueError(f"numbers run from -{MAX_NUMBER} to {MAX_NUMBER}")
            if value < 0 and (name == "life" or not isinstance(node, _MAY_BE_NEGATIVE)):
                raise ValueError(f"`{name}` cannot be negative")


def _check_node(node: object) -> None:
    match node:
        case st.Boost() if any(isinstance(part, t.Power) for part in walk(node)):
            raise ValueError("a boost cannot depend on power, which it changes")
        case a.MayPay(cost):
            _check_plain(cost, "may_pay")
            if cost.mana and any(s in ("X", "Y", "Z") or s[-2:] == "/P" or s[:2] == "2/" for s in cost.mana.symbols):
                raise ValueError("may_pay cannot take X, Phyrexian or {2/W} symbols")
        case st.AdditionalCost(cost) | a.AlternativeCost(cost=cost):
            _check_plain(cost, "the cost of a spell")
        case a.Activated(cost, zone=zone) if zone is not t.Zone.BATTLEFIELD and (
            cost.tap or cost.exert or cost.counters
        ):
            raise ValueError("only a permanent can tap, exert or use counters")
        case fx.AddCounters(on=on, name=name) if name not in _SHARED_COUNTERS and on is not t.Ref.SELF:
            raise ValueError(f"{name} counters can go only on the card itself")
        case a.ChooseOne(modes=()):
            raise ValueError("choose_one needs a mode")
        case a.Token():
            _check_colors(node.colors)
            check_counters(node.abilities)
            if "creature" in node.type_line.lower() and None in (node.power, node.toughness):
                raise ValueError("a creature token needs power and toughness")
        case st.LandTypes(colors):
            _check_colors(colors)


def _check_plain(cost: t.Cost, what: str) -> None:
    if cost.tap or cost.exert or cost.self_to or cost.counters:
        raise ValueError(f"{what} can take only mana, life and picked cards")


def _check_colors(colors: str) -> None:
    if set(colors) - set("WUBRG"):
        raise ValueError("colours are written with the letters W, U, B, R and G")
