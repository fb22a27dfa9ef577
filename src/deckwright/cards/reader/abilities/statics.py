"""Static abilities about what a spell costs, and the ways to join any static abilities or make them conditional."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.mana import Mana
from deckwright.cards.reader.abilities import entering, grants, laws  # noqa: F401  (their rules come first)
from deckwright.cards.reader.abilities.gates import gate
from deckwright.cards.reader.grammar import (
    ABILITY,
    AMOUNT,
    CONDITION,
    EACH,
    STATIC,
    Abilities,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.phrases.amounts import scale
from deckwright.cards.reader.phrases.conditions import exactly, negate
from deckwright.cards.reader.phrases.costs import add_mana, read_alternatives, read_plain_cost
from deckwright.cards.reader.phrases.nouns import cards, number
from deckwright.cards.terms import Amount, AtLeast, AtMost, Cost, Ref, Stat, Zone

_ORDINALS = ("first", "second", "third")
_SUBJECT = re.compile(r"~(?= )|(?:equipped|enchanted) \w+(?= )")


def _spells(scope: Scope, subject: str) -> t.Filter:
    return cards(scope, subject.replace(" you cast", "").removeprefix("each "), "spell")


@STATIC.rule(r"(~|[^.]*spells?(?: you cast)?[^.]*?) costs? \{(\d+|x)\} (less|more) to cast(?: for each ([^.]+))?")
def _discount(scope: Scope, subject: str, size: str, direction: str, each: str) -> Abilities:
    amount: Amount = scale(EACH.read(scope, each), number(size)) if each else AMOUNT.read(scope, size)
    need(amount is not Stat.X)
    amount = scale(amount, 1 if direction == "less" else -1)
    if nth := re.fullmatch(r"the (first|second|third) (.+) (each turn|during each of your turns)", subject):
        spells = _spells(scope, nth[2])
        found: Abilities = (
            st.Discount(amount, spells, exactly(t.ThisTurn(t.Event.CAST, spells), _ORDINALS.index(nth[1]))),
        )
        return found if nth[3] == "each turn" else gate(found, AtLeast(Stat.YOUR_TURN))
    return (st.Discount(amount, None if subject == "~" else _spells(scope, subject)),)


STATIC.add(
    r"([^.]+ spells) and ([^.]+ spells you cast cost [^.]+)",
    lambda s, first, rest: STATIC.read(s, f"{first.removesuffix(' spells')} or {rest}"),
)
STATIC.add(
    r"(~ costs [^.]+)\. it also (costs [^.]+)",
    lambda s, first, rest: STATIC.read(s, first) + STATIC.read(s, f"~ {rest}"),
)


@STATIC.rule(r"as an additional cost to cast ~, you may ([^.]+)")
def _optional_cost(scope: Scope, price: str) -> Abilities:
    return (st.OptionalCost("additional", read_plain_cost(scope, price)),)


@STATIC.rule(
    r"as an additional cost to cast ~, you may (exile|sacrifice) any number of ([^.]+)\. "
    r"~ costs \{(\d)\} less to cast for each \w+ (?:exiled|sacrificed) this way"
)
def _paid_in_cards(scope: Scope, verb: str, what: str, size: str) -> Abilities:
    """Up to five: few hands or boards can spare more."""
    costs = [st.AdditionalCost(read_plain_cost(scope, f"{verb} {n} {what}"), f"{verb} {n}") for n in range(1, 6)]
    saved = t.Sum(tuple(scale(t.Paid(cost.name), n * int(size)) for n, cost in enumerate(costs, 1)))
    return st.AdditionalCost(Cost()), *costs, st.Discount(saved)


CONDITION.add(r"evidence was collected", lambda s: AtLeast(t.Paid("additional")))


@STATIC.rule(
    r"as an additional cost to cast ~, (?:reveal an?|behold an?) ([^.]+?)(?: from your hand)?(?: or (pay [^.]+))?"
)
def _reveal_cost(scope: Scope, what: str, price: str) -> Abilities:
    """Showing a card costs nothing, so this only asks that we have one."""
    kind = cards(scope, what if what.endswith(" card") else f"{what} card")
    held: t.Condition = AtLeast(t.Count(kind, Zone.HAND), 2 if _may_be(scope, kind) else 1)
    held = held if what.endswith(" card") else t.AnyOf((held, AtLeast(t.Count(kind))))
    if not price:
        return (st.CastOnly(held),)
    mana = some(read_plain_cost(scope, price).mana)
    need(mana.symbols == (str(mana.value),))
    return (st.Discount(-mana.value, condition=negate(held)),)


def _may_be(scope: Scope, kind: t.Filter) -> bool:
    """Whether the card, still in the hand, could be counted itself."""
    own = scope.face.types | scope.face.subtypes
    return any(isinstance(trait, t.Is) and trait.word in own for clause in kind.clauses for trait in clause)


@STATIC.rule(r"as an additional cost to cast ~, ([^.]+)")
def _additional_cost(scope: Scope, price: str) -> Abilities:
    return tuple(map(st.AdditionalCost, read_alternatives(scope, price)))


STATIC.add(
    r"you may ([^.]+) rather than pay ~'s mana cost",
    lambda s, price: (a.AlternativeCost("alternative cost", read_plain_cost(s, price)),),
)
STATIC.add(
    r"you may (?:cast (?:~|it) without paying its mana cost|reveal your hand rather than pay ~'s mana cost)",
    lambda s: (a.AlternativeCost("free", Cost(Mana(("0",)))),),
)
STATIC.add(r"cast ~ only if ([^.]+)", lambda s, test: (st.CastOnly(CONDITION.read(s, test)),))
STATIC.add(r"you can't cast ~ unless ([^.]+)", lambda s, test: (st.CastOnly(CONDITION.read(s, test)),))
STATIC.add(r"you can't cast ~ if ([^.]+)", lambda s, test: (st.CastOnly(negate(CONDITION.read(s, test))),))
STATIC.add(r"cast ~ only during your turn", lambda s: (st.CastOnly(AtLeast(Stat.YOUR_TURN)),))
STATIC.add(r"cast ~ only during an opponent's turn", lambda s: (st.CastOnly(AtMost(Stat.YOUR_TURN)),))
STATIC.add(
    r"cast ~ only during (?:combat(?: on your turn| before blockers are declared| after blockers are declared)?"
    r"|the declare (?:attackers|blockers) step)",
    lambda s: (st.CastOnly(AtLeast(t.Count(t.Filter.of("attacking")))),),
)
STATIC.add(
    r"cast ~ only during the declare (?:attackers step and only if you've been attacked this step"
    r"|blockers step on an opponent's turn)",
    lambda s: (st.CastOnly(t.AnyOf(())),),
)


@STATIC.rule(
    r"you may cast ~ from your graveyard"
    r"(?: by ([^.]+?) (in addition to paying its other costs|rather than paying its mana cost))?"
)
def _from_graveyard(scope: Scope, price: str, how: str) -> Abilities:
    verbs = {"paying": "pay", "sacrificing": "sacrifice", "exiling": "exile", "discarding": "discard"}
    cost = read_plain_cost(scope, re.sub("|".join(verbs), lambda verb: verbs[verb[0]], price)) if price else Cost()
    if not how.startswith("rather"):
        cost = replace(cost, mana=add_mana(some(scope.face.mana_cost), cost.mana))
    return (a.AlternativeCost("from the graveyard", cost, zone=Zone.GRAVEYARD, returns=True),)


@STATIC.rule(r"([^.]+), where x is ([^.]+)")
def _where(scope: Scope, text: str, value: str) -> Abilities:
    it = Ref.SELF if text.startswith("~ ") else Ref.HOST if _SUBJECT.match(text) else None
    return STATIC.read(replace(scope, x=AMOUNT.read(replace(scope, it=it), value)), text)


def _about(scope: Scope, text: str) -> Scope:
    """ "It" is whichever permanent the text opens with."""
    subject = _SUBJECT.match(text)
    return replace(scope, it=None if subject is None else Ref.SELF if subject[0] == "~" else Ref.HOST)


def _under(scope: Scope, test: str, text: str, condition: t.Condition) -> Abilities:
    """In "as long as ~ is tapped, it has ...", "it" is the subject of the test."""
    subject = _SUBJECT.match(test) if " is attached to " not in test else None
    name = subject[0] if subject else "~" if re.search(r"on ~$|cast (~|it)\b", test) else "it"
    text = re.sub(r"^it ", f"{name} ", re.sub(r"^it's ", "it is ", text))
    return gate(STATIC.read(_about(scope, text), text), condition)


@STATIC.rule(r"(?:as long as|if) ([^.]+, [^.]+)(?:\. otherwise, ([^.]+))?")
def _while(scope: Scope, text: str, otherwise: str) -> Abilities:
    for comma in list(re.finditer(", ", text))[:4]:
        test = text[: comma.start()]
        if (condition := CONDITION.attempt(scope, test)) is not None:
            found = _under(scope, test, text[comma.end() :], condition)
            return found + (_under(scope, test, otherwise, negate(condition)) if otherwise else ())
    raise UnreadError


@STATIC.rule(r"([^.]+?) (as long as|if|unless) ([^.]+)")
def _trailing_while(scope: Scope, text: str, word: str, condition: str) -> Abilities:
    test = CONDITION.read(_about(scope, text), condition)
    return gate(STATIC.read(scope, text), negate(test) if word == "unless" else test)


for _pattern, _turn in (("your turn", AtLeast(Stat.YOUR_TURN)), ("turns other than yours", AtMost(Stat.YOUR_TURN))):
    STATIC.add(rf"during {_pattern}, ([^.]+)", lambda s, text, turn=_turn: gate(STATIC.read(s, text), turn))
    STATIC.add(rf"([^.]+) during {_pattern}", lambda s, text, turn=_turn: gate(STATIC.read(s, text), turn))


@STATIC.rule(r"(~ [^.]+?) and ((?:other )?(?:\w+ )?creatures you control [^.]+)")
def _two_subjects(scope: Scope, first: str, second: str) -> Abilities:
    need(not re.search(r" (as long as|if|unless) ", second))
    return STATIC.read(scope, first) + STATIC.read(scope, second)


ABILITY.add(r"(.+)", STATIC.read)


@ABILITY.rule(r"([^.:]+)\. (.+)")
def _several(scope: Scope, first: str, rest: str) -> Abilities:
    need(not re.match(r"(it|if(?! x is)|as long as|otherwise|when|they|that)\b", rest))
    return STATIC.read(scope, first) + ABILITY.read(scope, rest)
