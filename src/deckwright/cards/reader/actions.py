"""Verbs that act on players and permanents."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.amounts import COUNTER, scale, signed
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EACH, THEIRS, Effects, Scope, UnreadError, need, some
from deckwright.cards.reader.idle import IDLE_KEYWORD, IDLE_PREDICATE
from deckwright.cards.reader.nouns import NUMBER, number, ours, permanents, reference
from deckwright.cards.terms import (
    Amount,
    AtMost,
    Chosen,
    Cost,
    Counters,
    Filter,
    Keyword,
    Permanents,
    Pick,
    Player,
    Power,
    Ref,
    Spend,
    Stat,
    Target,
    Zone,
)

_NOTHING_THERE = (fx.Idle("acts on the opponent's permanents"),)
_PLAYERS = {
    "you": Player.YOU,
    "each opponent": Player.EACH_OPPONENT,
    "each other player": Player.EACH_OPPONENT,
    "each player": Player.EACH_PLAYER,
    **dict.fromkeys(("target player", "target opponent", "defending player", "an opponent"), Player.OPPONENT),
}
_AT_THE_OPPONENT = (
    r"any (?:other )?target|target (?:player|opponent) or (?:planeswalker|battle)|target creature or player"
    r"|the player or planeswalker (?:it's|that creature is) attacking"
)
BONUS = r"([+-](?:\d+|x))/([+-](?:\d+|x))"


def player(scope: Scope, text: str) -> Player | None:
    if text in ("that player", "they", "them", "that opponent", "that player or planeswalker"):
        return some(scope.player)
    if re.fullmatch(r"(its|that (creature|land|artifact|permanent)'s) (controller|owner)", text):
        need(scope.that)
        return Player.YOU
    return _PLAYERS.get(text)


def _apply(scope: Scope, text: str, verb: Callable[[Permanents], a.Effect], *, repeatable: bool = False) -> Effects:
    return tuple(map(verb, permanents(scope, text, repeatable=repeatable))) or _NOTHING_THERE


def _damage(scope: Scope, amount: Amount, to: str) -> Effects:
    if re.fullmatch(_AT_THE_OPPONENT, to):
        return (fx.Damage(amount),)
    if who := player(scope, to):
        return (fx.Damage(amount, who),)
    if re.fullmatch(r"each (creature|planeswalker)( and (each )?planeswalker)? (they|that player) controls?", to):
        need("they" in to or scope.player is Player.OPPONENT)
        return ()
    if pair := re.fullmatch(r"(.+?) and (each .+|you)", to):
        return _damage(scope, amount, pair[1]) + _damage(scope, amount, pair[2])
    return _apply(scope, "~" if to == "itself" else to, lambda what: fx.Damage(amount, what))


def _source(scope: Scope, text: str) -> Scope:
    """The tree has only the card itself deal damage. "It" may have been sacrificed by now."""
    need(text == "~" or scope.it is Ref.SELF)
    return scope if scope.it is Ref.SELF else replace(scope, it=None)


@ACTION.rule(r"(~|it) deals (\w+|that much) damage to ([^.]+?)(?: and (\w+) damage to ([^.]+))?")
def _deal(scope: Scope, source: str, amount: str, to: str, second: str, second_to: str) -> Effects:
    _source(scope, source)
    effects = _damage(scope, AMOUNT.read(scope, amount), to)
    return effects + (_damage(scope, AMOUNT.read(scope, second), second_to) if second else ()) or _NOTHING_THERE


@ACTION.rule(r"(~|it) deals damage equal to ([^.]+) to ([^.]+)")
def _deal_equal(scope: Scope, source: str, amount: str, to: str) -> Effects:
    return _damage(scope, AMOUNT.read(_source(scope, source), amount), to) or _NOTHING_THERE


ACTION.add(r"(~|it) deals damage to ([^.]+) equal to ([^.]+)", lambda s, source, to, n: _deal_equal(s, source, n, to))
ACTION.add(
    r"(~|it) deals (\w+) damage divided as you choose among (?:one or two|one, two, or three|any number of) targets",
    lambda s, source, n: _deal(s, source, n, "any target", "", ""),
)
ACTION.add(r"gain (\w+|that much) life", lambda s, n: (fx.GainLife(AMOUNT.read(s, n)),))
ACTION.add(r"gain life equal to (.+)", lambda s, n: (fx.GainLife(AMOUNT.read(s, n)),))
ACTION.add(r"lose (\w+|that much) life", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), Player.YOU),))
ACTION.add(r"lose life equal to (.+)", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), Player.YOU),))
ACTION.add(r"win the game", lambda s: (fx.Win(),))
ACTION.add(r"lose the game", lambda s: (fx.Lose(),))
ACTION.add(r"you may play (?:up to )?(\w+) additional lands? this turn", lambda s, n: (fx.ExtraLand(number(n)),))


@ACTION.rule(r"each opponent loses (\d+) life(?:\. | and )you gain life equal to the life lost this way")
def _drain(scope: Scope, life: str) -> Effects:
    return fx.LoseLife(int(life), Player.EACH_OPPONENT), fx.GainLife(scale(Stat.OPPONENTS, int(life)))


THEIRS.add(r"loses? (\w+|that much) life", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), s.player),))
THEIRS.add(r"loses? life equal to (.+)", lambda s, n: (fx.LoseLife(AMOUNT.read(s, n), s.player),))
THEIRS.add(r"mills? (\w+|that many) cards?", lambda s, n: (fx.Mill(AMOUNT.read(s, n), s.player),))
# The opponent's cards are all alike and never played, so only the size of their library matters.
THEIRS.add(r"draws? (\w+) cards?", lambda s, n: (fx.Mill(AMOUNT.read(s, n), s.player),))
THEIRS.add(r"exiles? the top (\w+) cards of their library", lambda s, n: (fx.Mill(AMOUNT.read(s, n), s.player),))
THEIRS.add(r"mills? cards equal to (.+)", lambda s, n: (fx.Mill(AMOUNT.read(s, n), s.player),))


@ACTION.rule(
    r"exile the top (?:(\w+) )?cards? of (that player|target opponent|each opponent)'s library"
    r"(?:\. until end of turn, you may cast that card)?"
)
def _exile_their_library(scope: Scope, count: str, whose: str) -> Effects:
    who = some(player(scope, whose))
    need(who is not Player.YOU)
    return (fx.Mill(AMOUNT.read(scope, count or "one"), who),)  # a Blank cannot be cast


def _move(scope: Scope, what: str, to: Any) -> Effects:
    return _apply(scope, what, lambda permanent: fx.Move(permanent, to), repeatable=True)


ACTION.add(r"destroy (.+)", lambda s, what: _apply(s, what, fx.Destroy, repeatable=True))
ACTION.add(r"tap (.+)", lambda s, what: _apply(s, what, fx.Tap, repeatable=True))
ACTION.add(r"untap (.+)", lambda s, what: _apply(s, what, fx.Untap, repeatable=True))
ACTION.add(r"exile (.+)", lambda s, what: _move(s, what, Zone.EXILE))
ACTION.add(r"return (.+) to (?:its owner's|their owners?'s?|your) hands?", lambda s, what: _move(s, what, Zone.HAND))
ACTION.add(r"put (.+) on top of its owner's library", lambda s, what: _move(s, what, Zone.TOP))
ACTION.add(r"put (.+) on the bottom of its owner's library", lambda s, what: _move(s, what, Zone.BOTTOM))
ACTION.add(r"attach (?:~|it) to (target .+)", lambda s, what: _attach(s, what))
ACTION.add(r"attach ~ to (it|that creature)", lambda s, what: (fx.Attach(some(s.that)),))
# A pump of nothing only picks its target. Taking control of our own permanent does no more.
ACTION.add(r"(?:choose|gain control of) (target .+?)(?: until end of turn)?", lambda s, what: _apply(s, what, fx.Pump))
ACTION.add(r"double the number of \+1/\+1 counters on ~", lambda s: (fx.AddCounters(Counters()),))


@ACTION.rule(r"double (?:the power of (.+)|(.+)'s power) until end of turn")
def _double_power(scope: Scope, *subject: str) -> Effects:
    match permanents(scope, "".join(subject)):
        case (Ref() as ref,):
            return (fx.Pump(ref, Power(ref)),)
        case (Target() as target,):
            return fx.Pump(target), fx.Pump(Ref.IT, Power(Ref.IT))
    raise UnreadError


@ACTION.rule(r"(.+) gains your choice of (.+?),? or (.+) until end of turn")
def _pump_of_choice(scope: Scope, subject: str, firsts: str, last: str) -> Effects:
    modes = (a.Mode(_pump(scope, subject, f"gains {word}", "")) for word in (*firsts.split(", "), last))
    return (a.ChooseOne(tuple(dict.fromkeys(modes))),)


@ACTION.rule(r"(~|it) connives")
def _connive(scope: Scope, subject: str) -> Effects:
    nonland = Cost(pick=Pick(Spend.DISCARD, Filter.of("-land")))
    need(reference(scope, subject) is Ref.SELF)
    return fx.Draw(), a.MayPay(nonland, (fx.AddCounters(),), (fx.Discard(),))


def _attach(scope: Scope, what: str) -> Effects:
    need(scope.it is Ref.SELF)
    return _apply(scope, what, fx.Attach)


@ACTION.rule(r"untap up to (\w+) lands")
def _untap_lands(scope: Scope, count: str) -> Effects:
    need(number(count) <= 7)
    return (fx.Untap(Chosen(ours(scope, "tapped land"), optional=True)),) * number(count)


@ACTION.rule(r"tap or untap (target .+)")
def _tap_or_untap(scope: Scope, what: str) -> Effects:
    return (a.ChooseOne(tuple(a.Mode(_apply(scope, what, verb)) for verb in (fx.Untap, fx.Tap))),)


@ACTION.rule(rf"sacrifice (?:({NUMBER}) |(?=another ))(.+?)(?: of your choice)?")
def _sacrifice_some(scope: Scope, count: str, what: str) -> Effects:
    times = number(count or "one")
    need(times <= 7 and " and " not in what)
    return (fx.Move(Chosen(ours(scope, what)), Zone.GRAVEYARD),) * times


ACTION.add(r"sacrifice (.+)", lambda s, what: _move(s, what, Zone.GRAVEYARD))


@ACTION.rule(r"((?:sacrifice|exile|return) [^.]+) at the beginning of (?:the|your) next end step")
def _leave_at_end(scope: Scope, action: str) -> Effects:
    move, *others = ACTION.read(scope, action)
    match move:
        case fx.Move(Ref() as what, Zone.GRAVEYARD | Zone.HAND | Zone.EXILE as to) if not others:
            return (fx.LeaveAtEnd(what, to),)
    raise UnreadError


@ACTION.rule(r"exile ([^.]*target [^.]+)\. (?:its|that creature's) controller gains life equal to its power")
def _exile_for_life(scope: Scope, what: str) -> Effects:
    # The power has to be read while the creature is still there.
    [target] = permanents(scope, what)
    target = some(target if isinstance(target, Target) else None)
    effects = (fx.Pump(Target(target.filter)), fx.GainLife(Power(Ref.IT)), fx.Move(Ref.IT, Zone.EXILE))
    return (a.May(effects),) if target.optional else effects


@ACTION.rule(rf"put ({NUMBER}|that many) {COUNTER} on (.+)")
def _add_counters(scope: Scope, count: str, name: str, on: str) -> Effects:
    amount = AMOUNT.read(scope, count)
    return _apply(scope, on, lambda what: fx.AddCounters(amount, what, name))


@ACTION.rule(rf"put a number of {COUNTER} on (.+) equal to (.+)")
def _add_some_counters(scope: Scope, name: str, on: str, count: str) -> Effects:
    need(on == "~" or "its" not in count)
    return _add_counters(replace(scope, x=AMOUNT.read(scope, count)), "x", name, on)


ACTION.add(r"adapt (\d+)", lambda s, n: (a.If(AtMost(Counters()), (fx.AddCounters(int(n)),)),))


def bonus(scope: Scope, text: str) -> tuple[Amount, Amount, tuple[Keyword, ...]]:
    """ "Gets +2/+0 and gains flying and haste" as power, toughness and the keywords that matter."""
    power: Amount = 0
    toughness: Amount = 0
    text = re.sub(rf"^(gains? [\w ,]+) and (gets? {BONUS})$", r"\2 and \1", text)
    if size := re.match(
        rf"gets? (?:an additional )?{BONUS}(?: for each (.+?))?(?:$|,? (?:and )?(?=gain|ha[sv]|can|att|lose))", text
    ):
        power, toughness = signed(scope, size[1]), signed(scope, size[2])
        if size[3]:
            each = EACH.read(scope, size[3])
            power, toughness = (scale(each, int(half)) if int(half) else 0 for half in (size[1], size[2]))
        text = text[size.end() :]
    keywords = []
    need(size or re.match(r"(gains?|has|have) |can't attack", text) or re.match(IDLE_PREDICATE, text))
    for piece in filter(None, re.split(r",? and |, ", text)):
        word = re.sub(r"^(gains?|has|have) ", "", piece)
        name = "defender" if word in ("can't attack", "can't attack or block") else word.replace(" ", "_")
        if name in tuple(Keyword) and name != Keyword.FLASH:
            keywords.append(Keyword(name))
        else:
            need(re.fullmatch(IDLE_KEYWORD, word) or re.fullmatch(IDLE_PREDICATE, word))
    return power, toughness, tuple(keywords)


PREDICATE = r"((?:gets?|gains?|has|have|can't|can|must|attacks?|blocks?) [^.]+?)"


@ACTION.rule(rf"until end of turn, ([^.]+?) {PREDICATE}()")
@ACTION.rule(rf"([^.]+?) {PREDICATE} (?:until end of turn|this turn(?: if able)?)((?: for each| and can't) [^.]+)?")
def _pump(scope: Scope, subject: str, predicate: str, tail: str) -> Effects:
    subjects = permanents(scope, subject)
    # Inside the predicate, "it" and "other" speak of the subject, which is not chosen yet.
    own = reference(scope, subject)
    inner = scope if own and own is scope.it else replace(scope, it=own, that=None if own is Ref.SELF else Ref.IT)
    power, toughness, keywords = bonus(inner, predicate + tail.removesuffix(" this turn"))
    if power == 0 and toughness == 0 and not keywords and not any(isinstance(s, Target) for s in subjects):
        return (fx.Idle("evasion or defence"),)
    return tuple(fx.Pump(what, power, toughness, keywords) for what in subjects) or _NOTHING_THERE


# Haste has no use after the turn in which a creature arrives, so for good is as good as for the turn.
ACTION.add(r"(it|that creature|that token) gains haste", lambda s, what: _pump(s, what, "gains haste", ""))
