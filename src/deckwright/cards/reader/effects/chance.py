"""Coins, dice and clashes. What a later sentence asks about is kept in a mark, which the next throw starts afresh."""

import re
from collections import Counter
from functools import reduce
from math import gcd

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.records import NUMBER_NOTED, set_to
from deckwright.cards.reader.grammar import ACTION, AMOUNT, CONDITION, EACH, PASSAGE, Effects, Scope, need, some
from deckwright.cards.reader.phrases.amounts import total
from deckwright.cards.reader.phrases.comparisons import exactly
from deckwright.cards.reader.phrases.nouns import number
from deckwright.cards.reader.phrases.permanent_events import EVENT
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, after, hoist
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    Amount,
    AtLeast,
    AtMost,
    Counters,
    Event,
    ManaValue,
    Player,
    Ref,
    Target,
    Zone,
)
from deckwright.cards.tree import walk

_WINS, _LOSSES, _RESULT, _OTHER, _EVENS, _ODDS, _CLASH = (
    Counters(f"mark {name} this turn", Player.YOU)
    for name in ("flips won", "flips lost", "result", "other result", "even results", "odd results", "clash won")
)
_WON, _LOST = fx.Signal("win flip"), fx.Signal("lose flip")
_A_DIE, _DICE = fx.Signal("die"), fx.Signal("dice")
_SIDES = r"(?:d(4|6|8|10|12|20)|(four|six|eight|ten|twelve|twenty)-sided (?:die|dice))"
_ROW = re.compile(r"(?:^|\.? )(\d+)(?:[—–-](\d+)|(\+| or more)|( or less))? \| ")


def tally(mark: Counters, count: Amount = 1) -> fx.AddCounters:
    return fx.AddCounters(count, Player.YOU, mark.name)


def afresh(*marks: Counters) -> Effects:
    return tuple(set_to(mark, 0) for mark in marks)


def _printed(scope: Scope, pattern: str, mark: Counters) -> Counters:
    """The mark, on a card that sets it."""
    need(re.search(pattern, scope.face.text or "", re.IGNORECASE))
    return mark


def _one_of(*sides: Effects) -> Effects:
    """Each is equally likely. A target is chosen beforehand, and is the same on all of them."""
    throw = (a.Chance(tuple(map(a.Mode, sides))),)
    return hoist(throw) if any(isinstance(part, Target) for part in walk(throw, stop=OWN_SCOPE)) else throw


_CALL = r"(?:if|when) (?:you (win|lose) the flip|(?:it|the coin) comes up (heads|tails)), "


@ACTION.rule(rf"flip a coin\. ((?={_CALL.replace('(win', '(?:win').replace('(heads', '(?:heads')}).+)")
def _flip(scope: Scope, text: str) -> Effects:
    _, *pieces = re.split(
        rf"(?:^|\. ){_CALL}", text.replace(". otherwise, ", ". if you lose the flip, ", "lose" not in text)
    )
    outcomes = {
        call or face: outcome for call, face, outcome in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    }
    # A further sentence that does not lean on the one before could hold for both sides.
    need(
        3 * len(outcomes) == len(pieces)
        and not re.search(r"\. (?!if you do|it |when you do|you may choose)", pieces[-1])
    )
    called = "win" in outcomes or "lose" in outcomes  # or else nobody wins it
    sides: dict[str, Effects] = {"win": (_WON,), "lose": (_LOST,)} if called else {"heads": (), "tails": ()}
    targets: set[Target] = set()
    for side, outcome in outcomes.items():
        effects = PASSAGE.read(after(scope, tuple(map(fx.Select, targets))), outcome)
        targets |= {part for part in walk(effects, stop=OWN_SCOPE) if isinstance(part, Target)}
        need(side in sides)
        sides[side] += effects
    return _one_of(*sides.values())


@ACTION.rule(r"flip a coin")
def _flip_for_triggers(scope: Scope) -> Effects:
    need(not re.search(r"the flip|heads|tails", scope.face.text or ""))
    return _one_of((_WON,), (_LOST,))


def _coin(scope: Scope) -> Effects:
    called = "heads" not in (scope.face.text or "")
    return _one_of((tally(_WINS), *[_WON] * called), (tally(_LOSSES), *[_LOST] * called))


ACTION.add(r"flip (\w+) coins", lambda s, n: (*afresh(_WINS, _LOSSES), a.Repeat(AMOUNT.read(s, n), _coin(s))))
ACTION.add(
    r"flip a coin until you lose a flip", lambda s: (*afresh(_WINS, _LOSSES), a.While(_coin(s), AtMost(_LOSSES)))
)
_SEVERAL_COINS = r"flip (\w+ coins|a coin until)"
EACH.add(r"flips? you w[io]n|coins? that c[ao]mes? up heads", lambda s: _printed(s, _SEVERAL_COINS, _WINS))
CONDITION.add(
    r"both coins come up (heads|tails)",
    lambda s, side: AtLeast(_printed(s, "flip two coins", _WINS if side == "heads" else _LOSSES), 2),
)


def _results(digits: str, word: str) -> range:
    return range(1, number(digits or word) + 1)


def _die(results: range, mark: Counters) -> Effects:
    return *_one_of(*((tally(mark, result),) for result in results)), _A_DIE


@ACTION.rule(rf"roll an? {_SIDES}")
def _roll(scope: Scope, digits: str, word: str) -> Effects:
    need("|" not in (scope.face.text or ""))
    return *afresh(_RESULT), *_die(_results(digits, word), _RESULT), _DICE


@ACTION.rule(rf"roll (two|three|x) {_SIDES}")
def _roll_several(scope: Scope, count: str, digits: str, word: str) -> Effects:
    need("|" not in (scope.face.text or ""))
    if re.search(r"(even|odd) result", scope.face.text or ""):
        marks, die = (_EVENS, _ODDS), (*_one_of((tally(_EVENS),), (tally(_ODDS),)), _A_DIE)
        return *afresh(*marks), a.Repeat(AMOUNT.read(scope, count), die), _DICE
    return *afresh(_RESULT), a.Repeat(AMOUNT.read(scope, count), _die(_results(digits, word), _RESULT)), _DICE


@ACTION.rule(rf"roll two {_SIDES} and choose one result")
def _roll_and_choose(scope: Scope, digits: str, word: str) -> Effects:
    results = _results(digits, word)
    swap = (set_to(NUMBER_NOTED, _RESULT), set_to(_RESULT, _OTHER), set_to(_OTHER, NUMBER_NOTED))
    return *afresh(_RESULT, _OTHER), *_die(results, _RESULT), *_die(results, _OTHER), _DICE, a.May(swap)


_ONE_DIE = r"(?<!ever you )roll (an? |two d\d+ and choose)[^|]*$"
AMOUNT.add(r"(?:the|that) result", lambda s: _printed(s, _ONE_DIE, _RESULT))
AMOUNT.add(r"the other result", lambda s: _printed(s, "choose one result", _OTHER))
AMOUNT.add(r"the total of those results", lambda s: _printed(s, r"roll (two|three|x) ", _RESULT))
EACH.add(r"(even|odd) result", lambda s, kind: _printed(s, r"roll (two|three|x) ", _EVENS if kind == "even" else _ODDS))
CONDITION.add(r"(?:you roll an?|the result is) (\d+)", lambda s, n: exactly(_printed(s, _ONE_DIE, _RESULT), int(n)))


@PASSAGE.rule(rf"((?:[^|]+(?:\. |, then ))??)roll an? {_SIDES}(?: and add ([^.]+))?\. (\d[^.]* \| .+)")
def _table(scope: Scope, before: str, digits: str, word: str, bonus: str, table: str) -> Effects:
    first = PASSAGE.read(scope, before.removesuffix(". ").removesuffix(", then ")) if before else ()
    scope, results = after(scope, first), _results(digits, word)
    _, *pieces = _ROW.split(table)
    rows = [
        (0 if less else int(low), ALL if more else int(high or low), PASSAGE.read(scope, text))
        for low, high, more, less, text in zip(*(pieces[column::5] for column in range(5)), strict=True)
    ]
    need(not any(isinstance(part, Target) for part in walk(tuple(row[2] for row in rows), stop=OWN_SCOPE)))
    if bonus:
        branches = rows[0][2]
        for low, _, effects in rows[1:]:
            branches = (a.If(AtLeast(total(_RESULT, AMOUNT.read(scope, bonus)), low), effects, branches),)
        return *first, *afresh(_RESULT), *_die(results, _RESULT), _DICE, *branches
    odds = Counter(some(next((e for low, high, e in rows if low <= n <= high), None)) for n in results)
    unit = reduce(gcd, odds.values())
    return *first, _A_DIE, _DICE, *_one_of(*(e for e, weight in odds.items() for _ in range(weight // unit)))


@ACTION.rule(r"clash with an opponent")
def _clash(scope: Scope) -> Effects:
    """Their card is a Blank, which any card with a cost beats."""
    verdict = a.If(AtLeast(ManaValue(Ref.IT)), (tally(_CLASH), fx.Signal("win clash")))
    sink = fx.Put(ANY_CARD, Zone.ASIDE, Zone.BOTTOM, optional=True)
    stay = fx.Put(ANY_CARD, Zone.ASIDE, Zone.TOP, ALL)
    return *afresh(_CLASH), fx.Reveal(), verdict, sink, stay, fx.Signal("clash")


CONDITION.add(r"you w[io]n", lambda s: AtLeast(_printed(s, "clash", _CLASH)))

for _pattern, _signal in (
    (r"(?:you win|a player wins) a coin flip", _WON.name),
    (r"you lose a coin flip", _LOST.name),
    (r"you roll a die", _A_DIE.name),
    (r"you roll one or more dice", _DICE.name),
    (r"you clash", "clash"),
    (r"you clash and win", "win clash"),
):
    EVENT.add(_pattern, lambda s, name=_signal: (a.Triggered(Event.SIGNAL, (), ANY_CARD, signal=name),))
