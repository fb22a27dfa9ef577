"""Building conditions: "three or more", "not", "and"."""

from deckwright.cards.reader.grammar import UnreadError
from deckwright.cards.reader.phrases.nouns import number, scale
from deckwright.cards.terms import (
    ANY_CARD,
    AllOf,
    Amount,
    AnyOf,
    AtLeast,
    AtMost,
    Condition,
    Count,
    Not,
    Scaled,
    When,
    Zone,
)

NEVER = AnyOf(())
ALWAYS = AllOf(())
HOW_MANY = (
    r"(an?|no|any|\w+ or (?:more|fewer|less|greater)|at least \w+|exactly \w+|(?:fewer|less) than \w+|more than \w+)"
)
HAND = Count(ANY_CARD, Zone.HAND)


def negate(condition: Condition) -> Condition:
    match condition:
        case AtLeast(amount, value):
            return AtMost(amount, scale(value, plus=-1))
        case AtMost(amount, value):
            return AtLeast(amount, scale(value, plus=1))
        case AllOf(parts):
            return AnyOf(tuple(map(negate, parts)))
        case AnyOf(parts):
            return AllOf(tuple(map(negate, parts)))
        case Not(inner):
            return inner
    return Not(condition)


def both(first: Condition | None, second: Condition) -> Condition:
    return second if first is None else AllOf((first, second))


def exactly(amount: Amount, value: int) -> Condition:
    return AllOf((AtLeast(amount, value), AtMost(amount, value))) if value else AtMost(amount)


def joined(word: str, *parts: Condition) -> Condition:
    """By "and" or "or", without the parts that are settled already."""
    neutral, decisive = (ALWAYS, NEVER) if word == "and" else (NEVER, ALWAYS)
    if decisive in parts:
        return decisive
    parts = tuple(part for part in parts if part != neutral)
    return parts[0] if len(parts) == 1 else AllOf(parts) if word == "and" else AnyOf(parts)


def has_parity(amount: Amount, parity: str) -> Condition:
    rounded_down = scale(Scaled(amount, over=2), 2)
    return AtMost(amount, rounded_down) if parity == "even" else AtLeast(amount, scale(rounded_down, plus=1))


def larger(first: Amount, second: Amount) -> Amount:
    return When(AtLeast(first, second), first, second)


def compare(amount: Amount, how_many: str) -> Condition:
    return _settled(_compare(amount, how_many))


def _compare(amount: Amount, how_many: str) -> Condition:
    match how_many.split():
        case ["any"]:
            return AtLeast(amount)
        case ["no"]:
            return AtMost(amount)
        case [n, "or", "fewer" | "less"]:
            return AtMost(amount, number(n))
        case ["exactly", n]:
            return exactly(amount, number(n))
        case ["fewer" | "less", "than", n]:
            return AtMost(amount, number(n) - 1)
        case ["more", "than", n]:
            return AtLeast(amount, number(n) + 1)
        case [n] | [n, "or", "more" | "greater"] | ["at", "least", n]:
            return AtLeast(amount, number(n))
    raise UnreadError


def _settled(condition: Condition) -> Condition:
    match condition:
        case AtLeast(int(amount), int(value)):
            return ALWAYS if amount >= value else NEVER
        case AtMost(int(amount), int(value)):
            return ALWAYS if amount <= value else NEVER
    return condition
