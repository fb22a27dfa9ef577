"""Soulbond. A creature that has it is attached to its partner, which is then its host."""

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.abilities.gates import gate
from deckwright.cards.reader.abilities.keywords import mentions
from deckwright.cards.reader.grammar import KEYWORD, STATIC, Abilities, Effects, Scope, need
from deckwright.cards.terms import (
    AllOf,
    AtLeast,
    AtMost,
    AttachedTo,
    Chosen,
    Condition,
    Count,
    Counters,
    Event,
    Filter,
    Is,
    Not,
    Ref,
    Where,
)

_BONDS = "mark soulbond"
_PAIRED = AttachedTo(Ref.SELF)


def _unpaired(creature: Ref) -> Condition:
    claims = Filter(((Is("creature"),), (Where(AttachedTo(Ref.CANDIDATE, Filter.of(creature))),)))
    return AllOf((Not(AttachedTo(creature)), AtMost(Count(claims))))


def _pair(partner: Ref) -> Effects:
    in_return = a.If(AtLeast(Counters(_BONDS, partner)), (fx.Attach(Ref.SELF, partner),))
    return fx.Attach(partner), in_return


@KEYWORD.rule(r"soulbond")
def _soulbond(scope: Scope) -> Abilities:
    others = Filter.of("other", "creature")
    picks = (fx.Select(Chosen(others)), a.If(_unpaired(Ref.IT), _pair(Ref.IT)))
    return (
        st.EntersWith(1, _BONDS),
        a.Triggered(Event.ENTERS, (a.May(picks),), condition=AllOf((Not(_PAIRED), AtLeast(Count(others))))),
        a.Triggered(Event.ENTERS, (a.May(_pair(Ref.THAT)),), others, AllOf((Not(_PAIRED), _unpaired(Ref.THAT)))),
    )


@STATIC.rule(r"as long as ~ is paired with another creature, (?:both creatures|each of those creatures) ([^.]+)")
def _while_paired(scope: Scope, predicate: str) -> Abilities:
    need(mentions(scope.face, r"^Soulbond"))
    return gate(STATIC.read(scope, f"~ {predicate}"), _PAIRED) + STATIC.read(scope, f"enchanted creature {predicate}")
