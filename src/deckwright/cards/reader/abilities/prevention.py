"""Static abilities that prevent damage. Nothing blocks or attacks us, so it comes only from our own sources."""

import re
from typing import Literal

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.abilities.grants import affected
from deckwright.cards.reader.abilities.replacements import sources
from deckwright.cards.reader.effects.sentences import read_effects
from deckwright.cards.reader.grammar import (
    CONDITION,
    STATIC,
    Abilities,
    Scope,
    need,
)
from deckwright.cards.terms import (
    ANY_CARD,
    AtMost,
    Each,
    Player,
    Ref,
    Stat,
)

_SHIELD = fx.Idle("shields us from the opponent")


def _victims(scope: Scope, text: str) -> list[st.Affected | Literal[Player.YOU]]:
    if text == "you":
        return [Player.YOU]
    if pair := re.fullmatch(r"you (?:and|or) (.+)", text):
        return [Player.YOU, *_victims(scope, pair[1])]
    return list(affected(scope, re.sub(r"^an? |^an(?=other )", "each ", text)))


@STATIC.rule(r"prevent all (combat |noncombat )?damage that would be dealt to ([^.]+?)(?: by ([^.]+))?")
def _prevents(scope: Scope, kind: str, who: str, by: str) -> Abilities:
    need(scope.face.is_permanent and "player" not in who)
    victims = _victims(scope, who)
    if kind == "combat " or re.fullmatch(r"sources (you don't|your opponents) control", by):
        return (_SHIELD,)
    return tuple(a.InsteadOfDamage(what, by=sources(scope, by) if by else ANY_CARD) for what in victims) or (_SHIELD,)


@STATIC.rule(r"prevent all damage that would be dealt (to and dealt )?by (~|e\w+ed creature)")
def _deals_none(scope: Scope, also: str, who: str) -> Abilities:
    harmless = st.More("all_damage", times=0, filter=sources(scope, who))
    return harmless, *(_prevents(scope, "", who, "") if also else ())


@STATIC.rule(
    r"if (?:(combat |noncombat )?damage would be dealt to ([^,]+?)|([^,]+) would be dealt damage)(?: while ([^,]+))?, "
    r"(?:prevent that damage(?:,| and|\.) (.+)|([^.]+) instead)"
)
def _instead_of_damage(
    scope: Scope, kind: str, who: str, subject: str, test: str, then: str, instead: str
) -> Abilities:
    need(scope.face.is_permanent)
    victims = _victims(scope, who + subject)
    if kind == "combat ":
        return (_SHIELD,)
    [what] = victims
    it = Ref.THAT if isinstance(what, Each) else None if what is Player.YOU else what
    inner = Scope(scope.source, it=it, that=it, x=Stat.THAT_MUCH, that_much=True)
    text = (then + instead).replace("the damage prevented this way", "x")
    text = re.sub(r"\ban? ([^.]+) for each 1 damage prevented this way", r"x \1", text)
    need("target" not in text)
    return (
        a.InsteadOfDamage(what, read_effects(inner, text), condition=CONDITION.read(inner, test) if test else None),
    )


@STATIC.rule(r"if a source would deal (\d) or less damage to ~, prevent that damage")
def _prevents_a_little(scope: Scope, most: str) -> Abilities:
    return (a.InsteadOfDamage(condition=AtMost(Stat.THAT_MUCH, int(most))),)


STATIC.add(
    r"if a (?:source an opponent controls would deal|creature would deal combat) damage to (?:you"
    r"|~)[^,]*, prevent [^.]+",
    lambda s: (_SHIELD,),
)
