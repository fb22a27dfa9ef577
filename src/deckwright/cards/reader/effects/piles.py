"""Last touches to effects that handle several cards together, which the tree can do only while they are set aside."""

from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import Effects, need
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, REST_TO_BOTTOM, destination, size
from deckwright.cards.terms import ALL, ANY_CARD, Count, Filter, Is, Stat, Zone
from deckwright.cards.tree import rewrite, walk

_BACK_ON_TOP = fx.Put(ANY_CARD, Zone.ASIDE, Zone.TOP, ALL)
_USES_LIBRARY = (fx.Draw, fx.Mill, fx.Scry, fx.Surveil, fx.Search, fx.Shuffle, fx.Look, fx.Impulse)
_NAMED = (Is("it"),)


def tidy(effects: Effects) -> Effects:
    return _put_back(_through_aside(effects))


def _zone_asked(node: object) -> Zone | None:
    """Where it looks for the cards that are IT."""
    if isinstance(node, fx.Put | fx.Cast | Count) and _NAMED in node.filter.clauses:
        return node.zone if isinstance(node, Count) else node.source
    return None


def _several(node: object, before: object) -> Zone | None:
    """Where it moves what may be more than one card."""
    if isinstance(node, fx.Move | fx.Destroy):
        return getattr(node, "to", Zone.GRAVEYARD) if size(node.what) != 1 else None
    if isinstance(node, fx.Put | fx.Search | fx.Mill | fx.Discard) and node.count != 1 and before != fx.Reveal():
        return destination(node)
    return None


def _through_aside(effects: Effects) -> Effects:
    """ "Mill four cards, then return a land from among them": of several cards, `[it]` finds only the last."""
    parts = list(walk(effects, stop=OWN_SCOPE))
    need(Zone.ASIDE not in map(_zone_asked, parts) or not any(_several(part, None) is Zone.ASIDE for part in parts))
    if not (asked := set(map(_zone_asked, parts)) - {None, Zone.ASIDE, Zone.BATTLEFIELD}):
        return effects
    for index, effect in enumerate(effects):
        zone = _several(effect, effects[index - 1] if index else None)
        rest = effects[index + 1 :]
        if zone is None or zone not in set(map(_zone_asked, walk(rest, stop=OWN_SCOPE))):
            inner = [part for part in walk(effect, stop=OWN_SCOPE) if part is not effect and not _zone_asked(part)]
            need(not any(_several(part, None) in asked for part in inner))
            continue
        return (*effects[:index], *_held_back(effect, zone, rest))
    return effects


def _held_back(move: Any, zone: Zone, rest: Effects) -> Effects:
    def aside(node: Any) -> Any:
        if _zone_asked(node) is not zone:
            return node
        wanted = Filter(tuple(clause for clause in node.filter.clauses if clause != _NAMED))
        if isinstance(node, Count):
            return Count(wanted, Zone.ASIDE)
        node = replace(node, filter=wanted, source=Zone.ASIDE)
        return replace(node, count=ALL) if getattr(node, "count", 1) is Stat.THAT_MUCH else node

    need(isinstance(move, fx.Mill | fx.Put | fx.Search))
    # Once some are taken, those are IT.
    takes = (i for i, effect in enumerate(rest) if any(isinstance(part, fx.Put | fx.Cast) for part in walk(effect)))
    end = next(takes, len(rest)) + 1
    rest = rewrite(rest[:end], aside) + rest[end:]
    others = [part for part in walk(rest) if not _zone_asked(part)]
    need(
        not any(
            isinstance(part, fx.Reveal) or getattr(part, "zone", getattr(part, "source", 0)) is zone for part in others
        )
    )
    first: Effects = (fx.Reveal(move.count),) if isinstance(move, fx.Mill) else (replace(move, to=Zone.ASIDE),)
    already = getattr(move, "source", None) is Zone.ASIDE
    need(not already or (move.filter, move.count) == (ANY_CARD, ALL))
    return (*(() if already else first), *rest, fx.Put(ANY_CARD, Zone.ASIDE, zone, ALL))


def _put_back(effects: Effects) -> Effects:
    """Cards that were only looked at stay on top; the tree would put what is left aside on the bottom."""
    parts = list(walk(effects, stop=OWN_SCOPE))
    reveals = [part for part in parts if isinstance(part, fx.Reveal)]
    clears = [
        p for p in parts if isinstance(p, fx.Put) and (p.filter, p.source, p.count) == (ANY_CARD, Zone.ASIDE, ALL)
    ]
    shuffles = any(isinstance(part, fx.Shuffle | fx.Search) for part in parts)
    for offer in (set(walk(part, stop=OWN_SCOPE)) for part in parts if isinstance(part, a.May | a.ChooseOne)):
        # If we declined to clear them away, they would still go to the bottom.
        need(offer.isdisjoint(clears) or not offer.isdisjoint(reveals))
    if len(clears) >= len(reveals):
        if REST_TO_BOTTOM not in clears or shuffles or len(reveals) > 1:
            return effects
        # Left to the tree, so that "it" is still the card that was taken.
        return rewrite(effects, lambda n: tuple(e for e in n if e != REST_TO_BOTTOM) if isinstance(n, tuple) else n)
    need(len(reveals) == 1 and (reveals[0] == fx.Reveal() or shuffles))
    start = next(i for i, effect in enumerate(effects) if reveals[0] in walk(effect))

    def restore(node: Any) -> Any:
        if not isinstance(node, tuple):
            return node
        return tuple(e for item in node for e in ((_BACK_ON_TOP, item) if isinstance(item, _USES_LIBRARY) else (item,)))

    return (*effects[:start], *rewrite(effects[start:], restore), _BACK_ON_TOP)
