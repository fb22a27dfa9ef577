"""Last touches to what one ability does, once all its targets and arrivals are known."""

from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.reader.effects.records import NUMBER_NOTED, set_to
from deckwright.cards.reader.grammar import Effects, need
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, destination, rebinds
from deckwright.cards.reader.phrases.references import subject
from deckwright.cards.terms import CARD_TYPES, Chosen, Filter, Is, Ref, Target, Zone
from deckwright.cards.tree import rewrite, walk

_OTHER, _NOT_IT = (Is("other"),), (Is("it", negated=True),)
_SIZES = {fx.Damage: ("amount",), fx.Pump: ("power", "toughness"), fx.AddCounters: ("count",), a.CreateCopy: ("count",)}


def targets_in(node: object) -> list[Target]:
    """Those that are chosen together; a later trigger has its own."""
    return [part for part in walk(node, stop=(*OWN_SCOPE, a.WhenYouDo)) if isinstance(part, Target)]


def settle(effects: Effects) -> Effects:
    return rewrite(_distinct(effects), lambda node: _as_they_enter(_counted_first(node)) if _is_list(node) else node)


def _is_list(node: object) -> bool:
    return isinstance(node, tuple) and bool(node) and all(isinstance(item, a.Effect) for item in node)


def _kinds(group: Filter) -> set[str]:
    return {part.word for part in walk(group) if isinstance(part, Is) and part.word in CARD_TYPES and not part.negated}


def _distinct(effects: Effects) -> Effects:
    """After a first target, "another" means other than that one."""
    first, *later = targets_in(effects) or [Target(t.ANY_CARD)]
    others = {target for target in later if target != first and {_OTHER, _NOT_IT} & set(target.filter.clauses)}
    if not others:
        return effects

    def apart(node: Any) -> Any:
        if not isinstance(node, Target) or node not in others:
            return node
        alike = _kinds(first.filter) & _kinds(node.filter) or not (_kinds(first.filter) and _kinds(node.filter))
        dropped = (_NOT_IT, _OTHER) if alike and _OTHER not in first.filter.clauses else (_NOT_IT,)
        return replace(node, filter=Filter(tuple(c for c in node.filter.clauses if c not in dropped)), distinct=True)

    return rewrite(effects, apart)


def measures_it(node: object) -> bool:
    measures = (t.Power, t.Toughness, t.ManaValue, t.Counters)
    return any(isinstance(part, measures) and part.of is Ref.IT for part in walk(node, stop=OWN_SCOPE))


def _counted_first(effects: Effects) -> Effects:
    """An instruction that measures IT and chooses a new IT has its number noted beforehand."""
    found: list[a.Effect] = []
    for effect in effects:
        names = _SIZES.get(type(effect), ()) if isinstance(subject(effect), Target | Chosen) else ()
        sizes = {name: size for name in names if measures_it(size := getattr(effect, name))}
        plain = {size.amount if isinstance(size, t.Scaled) else size for size in sizes.values()}
        if len(plain) == 1:
            [amount] = plain
            noted: Any = {n: replace(s, amount=NUMBER_NOTED) if s != amount else NUMBER_NOTED for n, s in sizes.items()}
            found += [set_to(NUMBER_NOTED, amount), replace(effect, **noted)]
        else:
            found.append(effect)
    return tuple(found)


def brings_in(effect: object) -> bool:
    if isinstance(effect, fx.Flicker):
        return not effect.later
    return isinstance(effect, a.Create | a.CreateCopy) or destination(effect) is Zone.BATTLEFIELD


def _as_they_enter(effects: Effects) -> Effects:
    """All that is said of how permanents arrive must stand, as one, right behind what brings them in."""
    found: list[a.Effect] = []
    for effect in effects:
        if not isinstance(effect, a.AsEnters):
            found.append(effect)
            continue
        arrivals = [index + 1 for index, earlier in enumerate(found) if brings_in(earlier)]
        need(arrivals and not rebinds(tuple(e for e in found[arrivals[-1] :] if not isinstance(e, a.AsEnters))))
        place = arrivals[-1]
        if place < len(found) and isinstance(before := found[place], a.AsEnters):
            found[place] = a.AsEnters(before.effects + effect.effects)
        else:
            found.insert(place, effect)
    return tuple(found)
