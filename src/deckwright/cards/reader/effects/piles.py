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
    takes = [part for part in parts if isinstance(part, fx.Put) and part.source is Zone.ASIDE]
    one_of_two = (
        reveals[0] == fx.Reveal(2)
        and takes
        and takes[0] in effects
        and takes[0] == fx.Put(ANY_CARD, Zone.ASIDE, takes[0].to)
    )
    need(len(reveals) == 1 and (reveals[0] == fx.Reveal() or one_of_two or shuffles))  # more could be put in order
    start = next(i for i, effect in enumerate(effects) if reveals[0] in walk(effect))

    def restore(node: Any) -> Any:
        if not isinstance(node, tuple):
            return node
        return tuple(e for item in node for e in ((_BACK_ON_TOP, item) if isinstance(item, _USES_LIBRARY) else (item,)))

    return (*effects[:start], *rewrite(effects[start:], restore), _BACK_ON_TOP)
