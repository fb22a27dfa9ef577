"""A colour or a type that is chosen as the effect resolves."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import terms as t
from deckwright.cards.reader.effects import repetition  # noqa: F401  (its rules come first)
from deckwright.cards.reader.effects.actions import one_of
from deckwright.cards.reader.grammar import EFFECT, PASSAGE, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import QUALIFIER
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE
from deckwright.cards.tree import walk

_COLORS = tuple(t.COLOR_WORDS)


@EFFECT.rule(r"choose a color\. ((?!add ).+)")
def _in_a_color(scope: Scope, text: str) -> Effects:
    def painted(color: str) -> Effects:
        words = re.sub(r"\b(\w+) of (?:that|the chosen) color", rf"\1 that's {color}", text)
        return PASSAGE.read(scope, re.sub(r"(?:that|the chosen) color", color, words))

    need(re.search(r"(that|the chosen) color", text))
    return one_of(map(painted, _COLORS))


@EFFECT.rule(r"([^.]+? )(of )?(?:the|a) (color|basic land type) of your choice([^.]*)")
def _of_your_choice(scope: Scope, head: str, of: str, kind: str, tail: str) -> Effects:
    need(not re.search(r"\badd\b|mana", head) and not re.match(r"(then )?(if|you may) ", head))
    words = _COLORS if kind == "color" else tuple(f"a {land.lower()}" for land in t.BASIC_LAND_TYPES)
    return one_of(EFFECT.read(scope, f"{head}{'that is ' * bool(of)}{word}{tail}") for word in words)


QUALIFIER.add(r"that(?:'s| are) of our choosing", lambda s: [(t.Is("chosen"),)])
QUALIFIER.add(r"that(?: isn't| aren't|'s not) of our choosing", lambda s: [(t.Is("chosen", negated=True),)])


@EFFECT.rule(r"choose a creature type(?:\. |, then | and )(.+)")
def _of_a_type(scope: Scope, text: str) -> Effects:
    kind = r"of (?:that|the chosen) (?:creature )?type"
    text = re.sub(rf"(?<=['n][ts]) {kind}|(?<= are) {kind}", " of our choosing", text)
    effects = PASSAGE.read(scope, re.sub(kind, "that are of our choosing", text))
    parts = list(walk(effects, stop=OWN_SCOPE))
    # A target would be chosen before the type is.
    need(
        not any(
            "chosen" in walk(p) for p in parts if isinstance(p, (*OWN_SCOPE, t.Target)) or getattr(p, "targeted", False)
        )
    )
    need("chosen" in parts)
    return (a.ChooseThen("creature_type", effects),)


EFFECT.add(
    r"([^.]+) of the creature type of your choice([^.]*)",
    lambda s, head, tail: _of_a_type(s, f"{head} of that type{tail}"),
)
