"""Costs that `Cost` cannot state. They become effects that run as costs are paid, and a test that they can."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.grammar import AMOUNT, EACH, Effects, Rules, Scope, need, some
from deckwright.cards.reader.phrases.amounts import COUNTER, total
from deckwright.cards.reader.phrases.costs import PART, cost_pieces, joined_costs
from deckwright.cards.reader.phrases.nouns import (
    NUMBER,
    cards,
    is_number,
    narrowed,
    number,
    ours,
    recalled,
    scale,
    with_counters,
)
from deckwright.cards.terms import (
    ANY_CARD,
    AllOf,
    Amount,
    AtLeast,
    Chosen,
    Condition,
    Cost,
    Count,
    Counted,
    Counters,
    Filter,
    Least,
    Matches,
    Measure,
    Permanents,
    Player,
    Ref,
    Stat,
    Total,
    When,
    Zone,
)
from deckwright.cards.tree import rewrite

_HOW_MANY = rf"({NUMBER}|any number of|one or more|up to \w+|another)"
_ENERGY = Counters("energy", Player.YOU)


@dataclass(frozen=True, slots=True)
class Price:
    """A whole cost. `effects` go first among the ability's, and it may be used only while `condition` holds."""

    cost: Cost
    effects: Effects = ()
    condition: Condition | None = None
    x: bool = False  # it sets X


@dataclass(frozen=True, slots=True)
class _Step:
    effects: Effects
    possible: Condition | None = None


_STEP: Rules[_Step] = Rules()


def read_price(scope: Scope, text: str) -> Price:
    """For an activated ability, or the additional cost of a spell."""
    cost, steps = Cost(), []
    for piece in cost_pieces(text):
        part = PART.attempt(scope, piece)
        if part is None or (part.pick and cost.pick) or (part.counters and cost.counters):
            steps.append(_STEP.read(scope, piece))
        else:
            cost = joined_costs(cost, part)
    has_x = cost.mana is not None and "X" in cost.mana.symbols
    effects = [effect for step in steps for effect in step.effects]
    numbers = [effect for effect in effects if isinstance(effect, fx.ChooseNumber)]
    need(not (has_x and numbers))  # nothing would hold the X of the mana to what the rest can pay
    numbers = numbers[:1] if text.count(" x ") == len(numbers) else numbers
    need(len(numbers) <= 1)
    need(not cost.self_to or not any(getattr(effect, "on", None) is Ref.SELF for effect in effects))
    ordered = (*numbers, *(effect for effect in effects if not isinstance(effect, fx.ChooseNumber)))
    tests = [step.possible for step in steps if step.possible]
    condition = None if not tests else tests[0] if len(tests) == 1 else AllOf(tuple(tests))
    price = Price(cost, (a.AsCost(ordered),) if ordered else (), condition, has_x or bool(numbers))
    spent = (cost.tap and any(isinstance(effect, fx.Tap) for effect in effects)) or cost.self_to
    return rewrite(price, _others) if spent and effects else price


def _others(node: object) -> object:
    """The card itself is used up by another part of the cost."""
    if isinstance(node, Chosen) or (isinstance(node, Count) and node.zone is Zone.BATTLEFIELD):
        return replace(node, filter=narrowed(node.filter, "other"))
    return node


def _spend(how_many: str, stock: Amount, spend: Callable[[Amount], a.Effect]) -> _Step:
    """A fixed number out of the stock, or one of our choice, which is then X."""
    if how_many == "all":
        return _Step((fx.ChooseNumber(stock, stock), spend(Stat.X)))
    if how_many == "one or more":
        return _Step((fx.ChooseNumber(stock, 1), spend(Stat.X)), AtLeast(stock))
    if how_many in ("x", "any number of", "any amount of") or how_many.startswith("up to "):
        most = Least((stock, number(how_many[6:]))) if how_many.startswith("up to ") else stock
        return _Step((fx.ChooseNumber(most), spend(Stat.X)))
    count = 1 if how_many == "another" else number(how_many)
    return _Step((spend(count),), AtLeast(stock, count))


def _permanents(scope: Scope, how_many: str, what: str, verb: Callable[[Chosen], a.Effect]) -> _Step:
    need(not re.search(r" and (?!/)| with (different|total)", what.replace("and/or", "or")))
    group = ours(scope, f"other {what}" if how_many == "another" else what)
    return _spend(how_many, Count(group), lambda count: verb(Chosen(group, count=count)))


def _stock(scope: Scope, how_many: str, group: Filter, zone: Counted) -> Amount:
    """A spell is still in the hand when a fixed number is tested, but has left it when X is chosen."""
    there, text = Count(group, zone), (scope.face.text or "").lower()
    tested = how_many == "another" or is_number(how_many)
    if zone is not Zone.HAND or not ("discard this card" in text or (tested and "additional cost" in text)):
        return there
    return total(there, -1 if group == ANY_CARD else scale(When(Matches(Ref.SELF, group), 1), -1))


def _cards(scope: Scope, how_many: str, what: str, source: str, to: Zone) -> _Step:
    group = cards(scope, what)
    zone: Literal[Zone.HAND, Zone.GRAVEYARD] = Zone.HAND if source == "hand" else Zone.GRAVEYARD
    if (group, zone, to) == (ANY_CARD, Zone.HAND, Zone.GRAVEYARD):
        return _spend(how_many, _stock(scope, how_many, group, zone), fx.Discard)
    return _spend(how_many, _stock(scope, how_many, group, zone), lambda count: fx.Put(group, zone, to, count))


for _wording, _to in (
    (r"sacrifice {} (.+)", Zone.GRAVEYARD),
    (r"exile {} (.+ you control)", Zone.EXILE),
    (r"return {} (.+) to (?:its owner's|their owners?'s?) hands?", Zone.HAND),
):
    _STEP.add(
        _wording.format(_HOW_MANY),
        lambda s, n, what, to=_to: _permanents(s, n, what, lambda chosen: fx.Move(chosen, to)),
    )
_STEP.add(rf"tap {_HOW_MANY} ((?:other )?untapped .+)", lambda s, n, what: _permanents(s, n, what, fx.Tap))
_STEP.add(rf"untap {_HOW_MANY} (tapped .+)", lambda s, n, what: _permanents(s, n, what, fx.Untap))
_STEP.add(
    r"tap (?:enchanted|equipped) \w+", lambda s: _Step((fx.Tap(Ref.HOST),), Matches(Ref.HOST, Filter.of("-tapped")))
)
_STEP.add(r"put ~ on the bottom of its owner's library", lambda s: _Step((fx.Move(Ref.SELF, Zone.BOTTOM),)))
_STEP.add(r"unattach ~", lambda s: _Step((fx.Unattach(),), Matches(Ref.HOST)))

for _wording, _zone in (
    (r"exile {} (.+) from your (hand|graveyard)", Zone.EXILE),
    (r"put {} (.+) from your (hand|graveyard) on top of your library", Zone.TOP),
    (r"put {} (.+) from your (hand|graveyard) on the bottom of your library", Zone.BOTTOM),
    (r"return {} (.+) from your (graveyard) to your hand", Zone.HAND),
):
    _STEP.add(_wording.format(_HOW_MANY), lambda s, n, what, source, to=_zone: _cards(s, n, what, source, to))
_STEP.add(rf"discard {_HOW_MANY} (.+)", lambda s, n, what: _cards(s, n, what, "hand", Zone.GRAVEYARD))
_STEP.add(
    rf"discard ({NUMBER}) cards? at random",
    lambda s, n: _spend(n, _stock(s, n, ANY_CARD, Zone.HAND), lambda count: fx.Discard(count, random=True)),
)
_STEP.add(rf"mill ({NUMBER}) cards?", lambda s, n: _spend(n, Stat.LIBRARY_SIZE, fx.Mill))
_STEP.add(
    r"exile the top (?:(\w+) )?cards? of your library",
    lambda s, n: _spend(n or "one", Stat.LIBRARY_SIZE, lambda count: fx.Look(count, take=0, rest=Zone.EXILE)),
)


@_STEP.rule(r"exile the top (.*card) of your graveyard")
def _topmost(scope: Scope, what: str) -> _Step:
    group = cards(scope, what)
    return _Step((fx.Put(group, Zone.GRAVEYARD, Zone.EXILE, topmost=True),), AtLeast(Count(group, Zone.GRAVEYARD)))


@_STEP.rule(rf"reveal {_HOW_MANY} (.+) (?:from|in) your hand")
def _reveal(scope: Scope, how_many: str, what: str) -> _Step:
    """The cards are picked only if the text goes on to ask about them."""
    step = _cards(scope, how_many, what, "hand", Zone.HAND)
    return step if "the revealed" in (scope.face.text or "") else replace(step, effects=step.effects[:-1])


@_STEP.rule(rf"behold ({NUMBER}) (.+)")
def _behold(scope: Scope, count: str, what: str) -> _Step:
    there = total(_stock(scope, count, cards(scope, f"{what} card"), Zone.HAND), Count(ours(scope, what)))
    return _Step((), AtLeast(there, number(count)))


def _lose_life(amount: Amount) -> a.Effect:
    return fx.LoseLife(amount, Player.YOU)


@_STEP.rule(r"pay life equal to (.+)")
def _life_equal_to(scope: Scope, text: str) -> _Step:
    amount = AMOUNT.read(scope, text)
    return _Step((_lose_life(amount),), AtLeast(Stat.LIFE, amount))


_STEP.add(r"pay (half your life, rounded up)", _life_equal_to)
_STEP.add(r"pay (x|any amount of) life", lambda s, n: _spend(n, Stat.LIFE, _lose_life))
_STEP.add(
    r"pay (x|any amount of|one or more) \{e\}",
    lambda s, n: _spend(n, _ENERGY, lambda count: fx.AddCounters(scale(count, -1), Player.YOU, "energy")),
)


@_STEP.rule(rf"remove (all|{_HOW_MANY[1:]} (?:(?!loyalty|lore)([\w+/-]+) )?counters? from (among )?(.+)")
def _remove_counters(scope: Scope, how_many: str, name: str, among: str, holder: str) -> _Step:
    def remove(count: Amount, on: Permanents) -> a.Effect:
        return fx.AddCounters(scale(count, -1), on, name or "any")

    if holder in ("~", "it") and recalled(scope, holder) is Ref.SELF:
        return _spend(how_many, Counters(name or "any"), lambda count: remove(count, Ref.SELF))
    group = ours(scope, re.sub(r"^an? ", "", holder))
    if among:
        need(name in ("+1/+1", ""))
        one = remove(1, Chosen(Filter((*group.clauses, with_counters(name, 1)))))
        stock = Total(Measure.PLUS if name else Measure.COUNTERS, group)
        return _spend(how_many, stock, lambda count: a.Repeat(count, (one,)))
    need(re.match(r"an? |another ", holder))
    group = Filter((*group.clauses, with_counters(name, number(how_many))))
    return _Step((remove(number(how_many), Chosen(group)),), AtLeast(Count(group)))


@_STEP.rule(rf"put ({NUMBER}) {COUNTER} on an? (.+ you control)")
def _put_counters(scope: Scope, count: str, name: str, holder: str) -> _Step:
    return _permanents(scope, "one", holder, lambda chosen: fx.AddCounters(number(count), chosen, name))


_STEP.add(r"blight (\d+)", lambda s, n: _put_counters(s, n, "-1/-1", "creature you control"))


_VERBS = {"removed": "remove", "sacrificed": "sacrifice", "exiled": "exile", "tapped": "tap", "revealed": "reveal"}


@EACH.rule(rf"(?:\S+ )?(\w+?)s? ({'|'.join(_VERBS)}) this way")
def _paid_this_way(scope: Scope, what: str, verb: str) -> Amount:
    chosen = rf"(?i){_VERBS[verb]} (?:all|any number of|one or more|x) [^.:]*\b{what}s\b[^.:]*:"
    need(re.search(chosen, scope.face.text or "") and (verb == "removed" or scope.moved is None))
    return some(scope.x)


@AMOUNT.rule(r"that (?:much|many)")
def _as_many_as_paid(scope: Scope) -> Amount:
    need(
        scope.last is None
        and re.search(r"(?i)(any number of|one or more|remove all) [^.:]*:[^.]*that m", scope.face.text or "")
    )
    return some(scope.x)
