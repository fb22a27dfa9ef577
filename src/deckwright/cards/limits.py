"""The rules of the ability tree that its types cannot state. Each check raises `ValueError`."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.card import Face
from deckwright.cards.tree import walk

MAX_DEPTH = 24
MAX_NUMBER = 999
MAX_MODES = 8
MAX_PAID_NAMES = 6
_MAY_BE_NEGATIVE = (
    *(fx.Pump, fx.AddCounters, st.Boost, st.Discount, st.AbilityDiscount, st.More),
    *(t.Scaled, t.AtLeast, t.AtMost, t.Cost),
)
_ARRIVALS = (a.Create, a.CreateCopy, a.Emblem, fx.Flicker)
_REMOVABLE = ("abilities", "activated", "colors", "subtypes", "creature types", "name", *t.Keyword)
_HOLDERS = (a.Token, a.Emblem, a.Change)
_TYPE_WORDS = (
    *(*t.CARD_TYPES, *t.SUPERTYPES, *t.COLOR_WORDS),
    *("chosen", "every creature type", "every nonbasic land type"),
)


def check_ability(ability: a.Ability) -> None:
    if _depth(ability) > MAX_DEPTH:
        raise ValueError(f"this is nested more than {MAX_DEPTH} deep")
    for node in walk(ability):
        if hasattr(node, "__dataclass_fields__"):
            _check_numbers(node)
            _check_term(node)
            _check_effect(node)
            _check_ability(node)


def check_counters(abilities: tuple[a.Ability, ...]) -> None:
    """The limit on a face as a whole: few costs to remember."""
    if len({node.name for node in walk(abilities, stop=a.Token) if isinstance(node, t.Paid)}) > MAX_PAID_NAMES:
        raise ValueError(f"a face may ask about at most {MAX_PAID_NAMES} costs with `paid`")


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
            if value < 0 and (name in ("life", "energy") or not isinstance(node, _MAY_BE_NEGATIVE)):
                raise ValueError(f"`{name}` cannot be negative")


def _check_term(node: object) -> None:
    match node:
        case t.Scaled(over=over) if over < 1:
            raise ValueError("`over` must be at least 1")
        case t.Least(()):
            raise ValueError("least needs an amount")
        case t.Devotion(colors):
            _check_colors(colors)
        case a.Token():
            _check_colors(node.colors)
            check_counters(node.abilities)
            if not Face(node.name, node.type_line).is_permanent:
                raise ValueError('a token needs a permanent\'s type, as in "Artifact - Clue"')
            if "creature" in node.type_line.lower() and None in (node.power, node.toughness):
                raise ValueError("a creature token needs power and toughness")
        case a.Change(add, remove):
            _check_type_words(add)
            _check_type_words(remove, *_REMOVABLE)


def _check_effect(node: object) -> None:
    match node:
        case a.MayPay(cost):
            _check_plain(cost, "may_pay")
            if cost.mana and any(s in ("X", "Y", "Z") or s[-2:] == "/P" or s[:2] == "2/" for s in cost.mana.symbols):
                raise ValueError("may_pay cannot take X, Phyrexian or {2/W} symbols")
        case fx.Damage(to=t.Player.ANY):
            pass
        case _ if getattr(node, "who", None) is t.Player.ANY:
            raise ValueError("only damage can go to `any`; a target player is `target`")
        case a.AsEnters(effects) if any(map(_brings_in, walk(effects, stop=_HOLDERS))):
            raise ValueError("nothing can enter within as_enters")
        case a.ChooseThen(effects=effects) if any(map(_holds_a_choice, walk(effects))):
            raise ValueError("choose_then cannot reach into a token, an emblem, a change or another choose_then")
        case a.While(condition=None, optional=False):
            raise ValueError("while needs a condition, or to be optional")
        case fx.Put(source=t.Zone.LIBRARY, count=count) if count != t.ALL:
            raise ValueError("put takes from the library only with count=all; use search for a few cards")
        case a.ChooseOne(modes) | a.Chance(modes) | a.TheirChoice(modes) if not modes:
            raise ValueError("this needs a mode")
        case a.ChooseOne(modes) | a.TheirChoice(modes) if len(modes) > MAX_MODES:
            raise ValueError(f"choose_one takes at most {MAX_MODES} modes")
        case a.Repeat(effects=effects) | a.ForEach(effects=effects) | a.ForEachOpponent(effects=effects):
            if any(type(part) is type(node) for part in walk(effects, stop=_HOLDERS)):
                raise ValueError("repeat and for_each cannot stand inside another of their kind")
        case a.Emblem(abilities) if any(isinstance(ability, a.ChangedWhile | a.EntersAsCopy) for ability in abilities):
            raise ValueError("an emblem is no permanent, so it cannot change or be a copy")


def _holds_a_choice(node: object) -> bool:
    return isinstance(node, a.ChooseThen) or (isinstance(node, _HOLDERS) and "chosen" in walk(node))


def _brings_in(node: object) -> bool:
    return isinstance(node, _ARRIVALS) or getattr(node, "to", None) is t.Zone.BATTLEFIELD


def _check_ability(node: object) -> None:
    match node:
        case st.OptionalCost(cost=cost) if (node.repeated or node.spent) and cost != t.Cost(cost.mana):
            raise ValueError("an optional cost that is `repeated` or `spent` can take only mana")
        case st.AdditionalCost(cost) | st.OptionalCost(cost=cost) | st.Bestow(cost) | a.AlternativeCost(cost=cost):
            _check_plain(cost, "the cost of a spell")
        case a.Activated(cost, zone=zone) if zone is not t.Zone.BATTLEFIELD and (
            cost.tap or cost.untap or cost.exert or cost.counters
        ):
            raise ValueError("only a permanent can tap, exert or use counters")
        case a.Grants(_, abilities):
            if not all(isinstance(ability, a.Activated | a.Triggered) for ability in abilities):
                raise ValueError("grants takes only activated and triggered abilities; use boost for keywords")
        case st.IsAlso(words):
            _check_type_words(words)
        case st.LandTypes(colors) | st.ChooseAsEnters(but=colors):
            _check_colors(colors)
        case st.ExtraMana(colors=colors) if set(colors) - set("WUBRGCNI"):
            raise ValueError("mana is written with the letters W, U, B, R, G and C")


def _check_plain(cost: t.Cost, what: str) -> None:
    if cost.tap or cost.untap or cost.exert or cost.self_to or cost.counters:
        raise ValueError(f"{what} can take only mana, life, energy and picked cards")


def _check_colors(colors: str) -> None:
    if set(colors) - set("WUBRG"):
        raise ValueError("colours are written with the letters W, U, B, R and G")


def _check_type_words(words: tuple[str, ...], *also: str) -> None:
    for word in words:
        if word not in _TYPE_WORDS and word not in also and not word[:1].isupper():
            raise ValueError(f"{word!r} is no type or colour; subtypes start with a capital")
