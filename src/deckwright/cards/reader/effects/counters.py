"""Putting counters on permanents, moving them, and taking them off."""

import re
from collections.abc import Callable
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.reader.effects.actions import HOW_MUCH, SEVERAL, about, apply, apply_all, one_of, several
from deckwright.cards.reader.effects.records import NUMBER_NOTED, set_to, steady
from deckwright.cards.reader.effects.tokens import granted
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EACH, EFFECT, Effects, Scope, need, some
from deckwright.cards.reader.phrases.nouns import NUMBER, recalled, scale
from deckwright.cards.reader.phrases.pronouns import after, objects
from deckwright.cards.statics import Boost, Has
from deckwright.cards.terms import Amount, AtLeast, Counters, Permanents, Ref, Target

_KEYWORDS = (
    r"flying|trample|menace|deathtouch|hexproof|haste|vigilance|lifelink|indestructible|\w+ strike|reach|shadow"
    r"|decayed|exalted"
)
_NAME = r"([+-]\d/[+-]\d|first strike|double strike|(?!defense |poison |rad |more |additional |those |the )[a-z]+)"
_WORTH_PICKING = ("-1/-1", "loyalty", "charge", "stun", "finality")
_SIZE = re.compile(r"([+-]\d)/([+-]\d)")
Verb = Callable[[Permanents], a.Effect]


def _effect_of(scope: Scope, name: str) -> a.Change | None:
    """What a kind of counter that the rules engine does not know does to its holder."""
    held = Counters(name)
    if (size := _SIZE.fullmatch(name)) and name not in ("+1/+1", "-1/-1"):
        return a.Change(abilities=(Boost(Ref.SELF, *(scale(held, int(n)) if int(n) else 0 for n in size.groups())),))  # type: ignore[arg-type]
    if not re.fullmatch(_KEYWORDS, name):
        return None
    given = granted(scope, name)
    return a.Change(
        abilities=tuple(
            Boost(Ref.SELF, keywords=(b.keyword,), condition=AtLeast(held)) if isinstance(b, Has) else b for b in given
        )
    )


def _verbs(scope: Scope, amount: Amount, name: str) -> list[Verb]:
    # A Saga's chapters come only with its own counters.
    need(name != "lore" or "Saga" not in scope.face.type_line + (scope.face.text or ""))
    verbs: list[Verb] = [lambda what: fx.AddCounters(amount, what, name)]
    if (change := _effect_of(scope, name)) is None:
        return verbs
    if not _SIZE.fullmatch(name):
        return [*verbs, lambda what: a.Become(what, change, forever=True)]
    # The bonus counts all such counters, so a permanent must get it only once.
    mark = f"mark {name}"

    def first_time(what: Permanents) -> a.Effect:
        it = what if isinstance(what, Ref) else Ref.IT
        once = (a.If(t.AtMost(Counters(mark, it)), (a.Become(it, change, forever=True), fx.AddCounters(1, it, mark))),)
        return a.ForEach(what.filter, once) if isinstance(what, t.Each) else once[0]

    return [*verbs, first_time]


def _counters(scope: Scope, text: str) -> list[Verb]:
    found = some(re.fullmatch(rf"(an additional|another|\w+ additional|{HOW_MUCH}) {_NAME} counters?", text))
    count = "one" if found[1] == "another" else found[1].removesuffix(" additional")
    return _verbs(scope, AMOUNT.read(scope, count), found[3])


@ACTION.rule(r"put ([^.]+? counters?) on ([^.]+)")
def _add_counters(scope: Scope, counters: str, on: str) -> Effects:
    if more := re.fullmatch(r"(.+?)(?:,? and|,) (\w+ \S+ counters? on .+)", on):
        first = _add_counters(scope, counters, more[1])
        return first + ACTION.read(after(scope, first), f"put {more[2].replace('a third target', 'another target')}")
    if re.search(r",? or ", counters):
        options = re.split(r",? or |, ", counters.removeprefix("your choice of "))
        whole = (f"{'' if re.match(rf'{NUMBER} ', option) else 'a '}{option}" for option in options)
        return one_of(_add_counters(scope, w if "counter" in w else f"{w} counter", on) for w in whole)
    verbs = [verb for piece in re.split(r",? and |, ", counters) for verb in _counters(scope, piece)]
    return apply_all(scope, on, *verbs)


ACTION.add(
    r"put (?:your choice of )?a counter from among ([\w ,+/]+?),? (?:or|and) ([\w +/]+) on ([^.]+)",
    lambda s, firsts, last, on: one_of(_add_counters(s, f"a {k} counter", on) for k in (*firsts.split(", "), last)),
)


@ACTION.rule(r"put (?:a number of )?(\S+ counters) on (.+) equal to (.+)")
def _add_some_counters(scope: Scope, counters: str, on: str, count: str) -> Effects:
    def build(inner: Scope, what: Ref) -> Effects:
        return tuple(verb(what) for verb in _counters(replace(scope, x=AMOUNT.read(inner, count)), f"x {counters}"))

    if "its " in count or ("that creature's" in count and scope.that is None):
        need(on in ("~", "it") or scope.it is not Ref.THAT)
        return about(scope, on, build) if on != "~" else build(scope, Ref.SELF)
    return _add_counters(replace(scope, x=AMOUNT.read(scope, count)), f"x {counters}", on)


ACTION.add(
    r"put a number of (\S+ counters) equal to (.+) on (.+)",
    lambda s, counters, count, on: _add_counters(replace(s, x=AMOUNT.read(s, count)), f"x {counters}", on),
)


@ACTION.rule(rf"distribute {HOW_MUCH} ([+-]1/[+-]1) counters among {SEVERAL} ([^.]+)")
def _distribute(scope: Scope, count: str, name: str, how_many: str, among: str) -> Effects:
    amount = AMOUNT.read(scope, count)
    return tuple(fx.AddCounters(amount, what, name, True) for what in several(scope, how_many, among)) or some(None)


ACTION.add(
    r"distribute a number of (\S+ counters) equal to ([^.]+?) (among [^.]+)",
    lambda s, counters, count, among: ACTION.read(
        replace(s, x=AMOUNT.read(s, count)), f"distribute x {counters} {among}"
    ),
)


def _between(scope: Scope, giver: str, taker: str, build: Callable[[Ref, Ref], Effects]) -> Effects:
    def choose(inner: Scope, one: Ref) -> Effects:
        words = taker.replace("a second target", "another target").removesuffix(" with the same controller")
        [other] = objects(inner if "target" in taker else scope, words)
        if isinstance(other, Ref):
            other = steady(scope, other) if one is Ref.IT else other
            need(other is not one)
            return build(one, other)
        one = steady(inner, one)
        need(one is not Ref.IT and isinstance(other, Target) and other.count == 1)
        return fx.Select(other), a.If(t.Matches(Ref.IT), build(one, Ref.IT))

    return about(scope, giver, choose)


@ACTION.rule(rf"move (all|any number of|{NUMBER}) ([+-]1/[+-]1|[a-z]+) counters? from ([^.]+?) onto ([^.]+)")
def _move_counters(scope: Scope, count: str, name: str, giver: str, taker: str) -> Effects:
    need(_effect_of(scope, name) is None)
    need(not re.search(r"(permanents|creatures)\b", giver))  # they would arrive in several lots, each to be added to

    def build(one: Ref, other: Ref) -> Effects:
        there = Counters(name, one)
        if count == "any number of":
            need(scope.x is None)
            return fx.ChooseNumber(there), *_moved(t.Stat.X, name, one, other)
        return _moved(there if count == "all" else t.Least((there, AMOUNT.read(scope, count))), name, one, other)

    return _between(scope, giver, taker, build)


def _moved(amount: Amount, name: str, giver: Ref, taker: Ref) -> Effects:
    return fx.AddCounters(amount, taker, name), fx.AddCounters(scale(amount, -1), giver, name)


@ACTION.rule(r"move (a|any number of) counters? from ([^.]+?) onto ([^.]+)")
def _move_any_kind(scope: Scope, count: str, giver: str, taker: str) -> Effects:
    def build(one: Ref, other: Ref) -> Effects:
        most: Amount = 1 if count == "a" else t.Stat.X
        # Left to itself, the tree takes +1/+1 counters first.
        named = (_moved(t.Least((Counters(name, one), most)), name, one, other) for name in _WORTH_PICKING)
        choice = one_of(((fx.CopyCounters(one, other, True, most),), *named))
        return choice if count == "a" else (fx.ChooseNumber(Counters("any", one)), *choice)

    need(scope.x is None)
    return _between(scope, re.sub(r"^among ", "", giver), taker, build)


ACTION.add(
    r"move all counters from ([^.]+?) onto ([^.]+)",
    lambda s, giver, taker: _between(s, giver, taker, lambda one, other: (fx.CopyCounters(one, other, move=True),)),
)


@ACTION.rule(r"put (its|~'s|those|that creature's) (?:(\S+) )?counters on ([^.]+)")
@ACTION.rule(r"put the same number (?:of each kind of counter|and kind of counters)()() on ([^.]+)")
def _inherit(scope: Scope, whose: str, name: str, on: str) -> Effects:
    giver = some(recalled(scope, whose.removesuffix("'s") if "'" in whose else "it"))
    need(
        giver is not Ref.IT
        and (whose not in ("", "those") or re.search(r"ha[ds] (one or more )?counters", scope.face.text or ""))
    )
    if name:
        return apply_all(scope, on, *_verbs(scope, Counters(name, giver), name))
    return apply(scope, on, lambda what: fx.CopyCounters(giver, what))


@ACTION.rule(rf"remove (all|any number of|up to \w+|that many|{NUMBER}) (?:{_NAME} )?counters? from ([^.]+)")
def _remove_counters(scope: Scope, count: str, name: str, holder: str) -> Effects:
    name, holder = name or "any", re.sub(r" or (opponent|player)$", "", holder)  # theirs could only be poison
    # Vanishing ends a permanent that loses its last one, however it does.
    need(name != "time" or (holder in ("~", "it") and "Vanishing" not in (scope.face.text or "")))
    if count == "all":
        return about(scope, holder, lambda _, it: (fx.AddCounters(scale(Counters(name, it), -1), it, name),))
    if count.startswith(("up to", "any")):
        need(scope.x is None)

        def fewer(_: Scope, it: Ref) -> Effects:
            most = Counters(name, it) if count.startswith("any") else AMOUNT.read(scope, count.removeprefix("up to "))
            return fx.ChooseNumber(most), fx.AddCounters(scale(t.Stat.X, -1), it, name)

        return about(scope, holder, fewer)
    amount = AMOUNT.read(scope, count)
    return apply(scope, holder, lambda what: fx.AddCounters(scale(amount, -1), what, name))


ACTION.add(
    rf"double the number of {_NAME} counters on ([^.]+)",
    lambda s, name, on: about(s, on, lambda _, it: (fx.AddCounters(Counters(name, it), it, name),)),
)
ACTION.add(
    r"double the number of each kind of counter on ([^.]+)",
    lambda s, on: about(s, on, lambda _, it: (fx.CopyCounters(it, it),)),
)


@ACTION.rule(
    rf"(remove all (?:{_NAME} )?counters from [^.,]+?)(?:\. (?:then )?|,? and |, then )"
    r"([^.]*?)(?:for each (?:\S+ )?counter removed this way|(that much|that many))([^.]*)"
)
def _counted_off(scope: Scope, removal: str, name: str, head: str, much: str, tail: str) -> Effects:
    *first, last = ACTION.read(scope, removal)
    taken = some(last if isinstance(last, fx.AddCounters) else None)
    effects = (*first, set_to(NUMBER_NOTED, scale(taken.count, -1)), taken)
    inner = replace(after(scope, effects), x=NUMBER_NOTED)
    need(not re.search(r"\bx\b", head + tail))
    return effects + EFFECT.read(inner, head + ("x" if much else "for each counter noted") + tail)


EACH.add(r"counter noted", lambda s: NUMBER_NOTED)
