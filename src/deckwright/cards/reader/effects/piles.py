"""Last touches to effects that set cards aside: the tree puts whatever is left there on the bottom."""

from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import Effects, need
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, REST_TO_BOTTOM
from deckwright.cards.terms import ALL, ANY_CARD, Zone
from deckwright.cards.tree import rewrite, walk

_BACK_ON_TOP = fx.Put(ANY_CARD, Zone.ASIDE, Zone.TOP, ALL)
_USES_LIBRARY = (fx.Draw, fx.Mill, fx.Scry, fx.Surveil, fx.Search, fx.Shuffle, fx.Look, fx.Impulse)


def tidy(effects: Effects) -> Effects:
    """Cards that were only looked at stay on top."""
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
    need(len(reveals) == 1)
    left = _left_over(reveals[0], effects)
    if left == 0:
        return effects
    need(left == 1 or shuffles)  # more could be put back in another order
    start = next(i for i, effect in enumerate(effects) if reveals[0] in walk(effect))

    def restore(node: Any) -> Any:
        if not isinstance(node, tuple):
            return node
        return tuple(e for item in node for e in ((_BACK_ON_TOP, item) if isinstance(item, _USES_LIBRARY) else (item,)))

    end = next((i for i, e in enumerate(effects) if i > start and isinstance(e, _USES_LIBRARY)), len(effects))
    return (*effects[:start], *rewrite(effects[start:end], restore), _BACK_ON_TOP, *effects[end:])


def _left_over(reveal: fx.Reveal, effects: Effects) -> int | None:
    """The most cards that can remain aside, if that is known."""
    if reveal.until or not isinstance(reveal.count, int):
        return None
    takes = (e for e in effects if isinstance(e, fx.Put) and e == fx.Put(ANY_CARD, Zone.ASIDE, e.to))
    return reveal.count - sum(take.to is not Zone.ASIDE for take in takes)
