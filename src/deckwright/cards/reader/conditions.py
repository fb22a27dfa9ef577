"""What follows "if", "unless" and "as long as"."""

import re

from deckwright.cards.reader.amounts import COUNTER
from deckwright.cards.reader.grammar import AMOUNT, CONDITION, EACH, Scope, UnreadError, need
from deckwright.cards.reader.nouns import noun, number, ours
from deckwright.cards.terms import AllOf, Amount, AnyOf, AtLeast, AtMost, Condition, Count, Counters, Stat

NEVER = AnyOf(())
# Stands for "if it was kicked" until `kicker.separate` has turned it into an alternative cost.
KICKED = AtLeast(Counters("kicked"))
_HOW_MANY = r"(an?|no|\w+ or (?:more|fewer|less)|at least \w+|exactly \w+|fewer than \w+|more than \w+)"


def negate(condition: Condition) -> Condition:
    match condition:
        case AtLeast(amount, value):
            return AtMost(amount, value - 1)
        case AtMost(amount, value):
            return AtLeast(amount, value + 1)
        case AllOf(parts):
            return AnyOf(tuple(map(negate, parts)))
        case AnyOf(parts):
            return AllOf(tuple(map(negate, parts)))


def both(first: Condition | None, second: Condition) -> Condition:
    return second if first is None else AllOf((first, second))


def exactly(amount: Amount, value: int) -> Condition:
    return AllOf((AtLeast(amount, value), AtMost(amount, value))) if value else AtMost(amount)


def compare(amount: Amount, how_many: str) -> Condition:
    match how_many.split():
        case ["no"]:
            return AtMost(amount)
        case [n, "or", "fewer" | "less"]:
            return AtMost(amount, number(n))
        case ["exactly", n]:
            return exactly(amount, number(n))
        case ["fewer", "than", n]:
            return AtMost(amount, number(n) - 1)
        case ["more", "than", n]:
            return AtLeast(amount, number(n) + 1)
        case [n] | [n, "or", "more" | "greater"] | ["at", "least", n]:
            return AtLeast(amount, number(n))
    raise UnreadError


@CONDITION.rule(r"you control (an? .+) and (an? .+)")
def _control_both(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"you control {part}") for part in parts))


@CONDITION.rule(r"there(?: is|'s) (an? .+ card) and (an? .+ card) in your graveyard")
def _both_in_graveyard(scope: Scope, *parts: str) -> Condition:
    return AllOf(tuple(CONDITION.read(scope, f"there is {part} in your graveyard") for part in parts))


@CONDITION.rule(rf"(?:(?:an opponent|defending player) controls|your opponents control) {_HOW_MANY} (.+)")
def _they_control(scope: Scope, how_many: str, what: str) -> Condition:
    need(noun(scope, what).kind == "permanent" and re.match(r"an?$|\w+ or more", how_many))
    return NEVER


CONDITION.add(rf"you control {_HOW_MANY} (.+)", lambda s, n, what: compare(Count(ours(s, what)), n))
CONDITION.add(r"you control (another .+)", lambda s, what: AtLeast(Count(ours(s, what))))
CONDITION.add(r"you don't control (an? .+)", lambda s, what: negate(CONDITION.read(s, f"you control {what}")))
CONDITION.add(r"an opponent controls more (?:lands|creatures) than you", lambda s: NEVER)
CONDITION.add(r"an opponent (?:has )?cast [\w ]+ spells? this turn", lambda s: NEVER)
CONDITION.add(rf"there(?: is| are|'s) {_HOW_MANY} (.+)", lambda s, n, what: compare(EACH.read(s, what), n))
CONDITION.add(
    rf"{_HOW_MANY} (.+) (?:is|are) in your graveyard",
    lambda s, n, what: compare(EACH.read(s, f"{what} in your graveyard"), n),
)
CONDITION.add(
    rf"you have {_HOW_MANY} (.*cards?) in hand", lambda s, n, what: compare(EACH.read(s, f"{what} in your hand"), n)
)
CONDITION.add(rf"you have {_HOW_MANY} life", lambda s, n: compare(Stat.LIFE, n))
CONDITION.add(rf"you have {_HOW_MANY} (opponents|.+ in your \w+)", lambda s, n, what: compare(EACH.read(s, what), n))
CONDITION.add(
    rf"(~|it) has {_HOW_MANY} {COUNTER} on it",
    lambda s, holder, n, name: compare(EACH.read(s, f"{name} counters on {holder}"), n),
)
CONDITION.add(r"(.+ power) is (\d+ or \w+)", lambda s, what, n: compare(AMOUNT.read(s, what), n))
CONDITION.add(r"x is (\d+ or \w+)", lambda s, n: compare(AMOUNT.read(s, "x"), n))
CONDITION.add(r"it's your turn", lambda s: AtLeast(Stat.YOUR_TURN))
CONDITION.add(r"it's (?:not your|an opponent's) turn", lambda s: AtMost(Stat.YOUR_TURN))
CONDITION.add(r"~ is the first spell you've cast this game", lambda s: AtLeast(Stat.FIRST_SPELL))
CONDITION.add(r"you(?:'ve)? gained life this turn", lambda s: AtLeast(Stat.LIFE_GAINED))
CONDITION.add(rf"you(?:'ve)? gained {_HOW_MANY} life this turn", lambda s, n: compare(Stat.LIFE_GAINED, n))
CONDITION.add(rf"you've drawn {_HOW_MANY} cards? this turn", lambda s, n: compare(Stat.CARDS_DRAWN, n))
CONDITION.add(rf"you've cast {_HOW_MANY} spells this turn", lambda s, n: compare(Stat.SPELLS_CAST, n))
CONDITION.add(r"an opponent (?:has )?lost life this turn", lambda s: AtLeast(Stat.OPPONENT_LIFE_LOST))
CONDITION.add(r"you(?:'ve)? attacked(?: with a creature)? this turn", lambda s: AtLeast(Stat.ATTACKERS))
CONDITION.add(
    r"(?:you had a land (?:you control )?enter|a land (?:you control )?entered(?: under your control)?) this turn",
    lambda s: AtLeast(Stat.LANDS_ENTERED),
)
CONDITION.add(r"(?:~|it) was kicked", lambda s: KICKED)


@CONDITION.rule(r"(.+?) (and|or)(?: if)? ((?:you|there|an opponent|it's)\b.+)")
def _joined(scope: Scope, first: str, word: str, second: str) -> Condition:
    parts = (CONDITION.read(scope, first), CONDITION.read(scope, second))
    return AllOf(parts) if word == "and" else AnyOf(parts)
