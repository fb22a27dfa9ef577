"""Putting counters on permanents, and taking them off."""

import re
from collections.abc import Callable
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.reader.effects.actions import HOW_MUCH, about, apply, apply_all
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Scope, need, some
from deckwright.cards.reader.phrases.amounts import COUNTER, scale
from deckwright.cards.reader.phrases.nouns import NUMBER, number, ours
from deckwright.cards.reader.phrases.pronouns import after, objects
from deckwright.cards.statics import Has
from deckwright.cards.terms import Counters, Keyword, Permanents, Ref, Target

# A keyword counter is kept as the keyword, and a shield counter as nothing.
_KEYWORD_COUNTERS = (
    "flying|shield|trample|menace|deathtouch|hexproof|haste|vigilance|lifelink|indestructible|\\w+ strike|reach"
)
_ANY_COUNTER = rf"(?:{COUNTER}|(stun|finality|loyalty|{_KEYWORD_COUNTERS}) counters?)"


def _counter(scope: Scope, text: str) -> Callable[[Permanents], a.Effect]:
    count, *names = some(re.fullmatch(rf"(an additional|\w+ additional|{HOW_MUCH}) {_ANY_COUNTER}", text)).groups("")
    name, amount = names[-1] or names[-2], AMOUNT.read(scope, count.removesuffix(" additional"))
    # A permanent holds one stun counter at most, which would flatter a card that stuns itself for longer.
    need(name != "stun" or amount == 1 or re.search(r"\btarget\b.*stun", scope.face.text or ""))
    if re.fullmatch(_KEYWORD_COUNTERS, name):
        has = tuple(Has(keyword) for keyword in Keyword if keyword == name.replace(" ", "_"))
        return lambda what: a.Become(what, a.Change(abilities=has), forever=True) if has else fx.Select(what)
    return lambda what: fx.AddCounters(amount, what, name)


@ACTION.rule(r"put ([^.]+? counters?) on (.+)")
def _add_counters(scope: Scope, counters: str, on: str) -> Effects:
    if more := re.fullmatch(r"(.+?),? and ((?:an?|two) \S+ counters? on .+)", on):
        first = _add_counters(scope, counters, more[1])
        return first + ACTION.read(after(scope, first), f"put {more[2]}")
    return apply_all(scope, on, *(_counter(scope, piece) for piece in re.split(r",? and |, ", counters)))


@ACTION.rule(r"put a number of (\S+ counters) on (.+) equal to (.+)")
@ACTION.rule(r"put (\S+ counters) on (.+) equal to (.+)")
def _add_some_counters(scope: Scope, counters: str, on: str, count: str) -> Effects:
    def build(inner: Scope, what: Permanents) -> Effects:
        return (_counter(replace(scope, x=AMOUNT.read(inner, count)), f"x {counters}")(what),)

    if "its " in count or ("that creature's" in count and scope.that is None):
        need(on == "~" or scope.it is not Ref.THAT)
        return about(scope, on, build) if on != "~" else build(scope, Ref.SELF)
    return _add_counters(replace(scope, x=AMOUNT.read(scope, count)), f"x {counters}", on)


ACTION.add(
    r"put a number of (\S+ counters) equal to (.+) on (.+)",
    lambda s, counters, count, on: _add_counters(replace(s, x=AMOUNT.read(s, count)), f"x {counters}", on),
)


@ACTION.rule(r"distribute (\w+) \+1/\+1 counters among (one or two|one, two, or three|any number of|up to \w+) (.+)")
def _distribute(scope: Scope, count: str, how_many: str, among: str) -> Effects:
    amount = AMOUNT.read(scope, count)
    need(how_many == "any number of" or amount == number(how_many.split()[-1]))
    group = ours(scope, among.removeprefix("target ").replace("other target ", "other "))
    # One at a time, each would be raised by "that many plus one". With nothing to block, one creature does as well.
    return (fx.AddCounters(amount, Target(group, optional=not how_many.startswith("one"))),)


@ACTION.rule(r"move an? \+1/\+1 counter from ~ onto ((?:another )?target [^.]+)")
def _move_counter(scope: Scope, to: str) -> Effects:
    moved = (fx.AddCounters(-1), fx.AddCounters(1, Ref.IT))
    return *apply(scope, to, fx.Select), a.If(t.AtLeast(Counters()), moved)


@ACTION.rule(rf"remove (all|{NUMBER}) {_ANY_COUNTER} from (~|it)")
def _remove_counters(scope: Scope, count: str, name: str, ruled: str, holder: str) -> Effects:
    need(objects(scope, holder) == (Ref.SELF,) and ruled in ("", "loyalty", "stun"))
    amount = Counters(name or ruled) if count == "all" else AMOUNT.read(scope, count)
    return (fx.AddCounters(scale(amount, -1), name=name or ruled),)


ACTION.add(
    r"double the number of \+1/\+1 counters on (.+)",
    lambda s, on: about(s, on, lambda _, what: (fx.AddCounters(Counters(of=Ref(str(what))), what),)),
)
