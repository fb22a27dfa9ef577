"""Instructions that name who carries them out, and all that the opponents do."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.actions import player
from deckwright.cards.reader.effects.library import WHOLE_HAND
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    EACH,
    EFFECT,
    THEIRS,
    Effects,
    Rules,
    Scope,
    need,
    some,
)
from deckwright.cards.reader.phrases.amounts import scale
from deckwright.cards.reader.phrases.pronouns import AN_OPPONENT, NOTHING_THERE, focus, size
from deckwright.cards.terms import Amount, AtLeast, Player, Ref, Scaled, Stat, When
from deckwright.cards.tree import walk

BY_A_PLAYER: Rules[Effects] = Rules()
_PLAYER = (
    r"(you|they|(?:up to one )?(?:target|each|that|an) (?:other )?(?:player|opponent)|defending player|the player"
    r"|(?:its|that \w+'s) (?:controller|owner))"
)
_VERBS = (
    r"draw|discard|gain|lose|mill|sacrifice|create|search|put|shuffle|return|exile|reveal|investigate|win|add|get"
    r"|take|untap|look|surveil"
)
_DECLINES = fx.Idle("the opponent declines")
_THEIR_HAND = 7
_LETHAL_POISON = 10  # the one way that the tree has to put a single opponent out


def _them(scope: Scope) -> Player:
    need(scope.player in (Player.OPPONENT, Player.EACH_OPPONENT))
    return some(scope.player)


def _as_ours(text: str) -> str:
    text = re.sub(rf"(^|, |and |then )({_VERBS})(?:s|es)\b", r"\1\2", text).replace("scries", "scry")
    text = re.sub(r"\bthey (?=control|own|reveal|exile|discard)", "you ", text.replace("their ", "your "))
    return re.sub(r"^may ", "you may ", text)


BY_A_PLAYER.add(
    r"you and (target opponent|that player|defending player) each (.+)",
    lambda s, other, text: EFFECT.read(s, text) + EFFECT.read(s, f"{other} {text}"),
)
BY_A_PLAYER.add(
    r"any number of target (?:players|opponents) each (.+)",
    lambda s, text: THEIRS.read(replace(s, player=Player.EACH_OPPONENT), text),
)


@BY_A_PLAYER.rule(rf"{_PLAYER} (.+)")
def _by_a_player(scope: Scope, subject: str, text: str) -> Effects:
    if subject == "you":
        need(not text.startswith("may "))  # it has a rule of its own
        return EFFECT.read(scope, text)
    if subject.endswith(("controller", "owner")) and scope.that is None:
        if scope.last == NOTHING_THERE[0] and scope.it is None:
            return NOTHING_THERE
        if isinstance(scope.last, fx.Move | fx.Destroy) and size(scope.last.what) == 1:
            return (a.If(AtLeast(Stat.THAT_MUCH), EFFECT.read(replace(scope, that=Ref.IT), _as_ours(text))),)
    subject = subject.removeprefix("up to one ")
    who, ours = some(player(scope, subject)), _as_ours(text)
    if who is Player.YOU:
        return EFFECT.read(scope, ours)
    theirs = THEIRS.attempt(
        *focus(replace(scope, player=Player.EACH_OPPONENT if who is Player.EACH_PLAYER else who), text)
    )
    if who is Player.EACH_PLAYER:
        need(not re.search(r"\byou", text))
        mine = EFFECT.read(scope, ours)
        if theirs is None:
            # The opponent has no permanent, and no card of any type, to find or to give up.
            need(not re.search(r"draw|lose|create|gain|\b(a|all|the|two|top) cards?\b|non|library(?! for)", text))
            need(re.match(r"(sacrifices|returns|exiles|searches|puts|untaps) ", text))
        return mine + tuple(effect for effect in theirs or () if not isinstance(effect, fx.Idle))
    if subject != "target player" or (theirs and all(isinstance(e, fx.LoseLife | fx.Poison) for e in theirs)):
        return some(theirs)
    # We are a legal target too, and the only sensible one for a gift.
    need(not re.search(r"\byou(?! control)", text))
    if "until they reveal" in text:
        return (a.May(EFFECT.read(scope, ours)),)  # it would mill all their Blanks, as it would no real deck
    gift = re.match(r"draws|gains|creates|scries|searches|takes|adds|untaps|investigates", text) and "loses" not in text
    if gift and not (theirs and isinstance(theirs[0], fx.Draw) and not isinstance(theirs[0].count, int)):
        return EFFECT.read(scope, ours)
    own = EFFECT.attempt(scope, ours)
    if all(isinstance(effect, fx.Idle) for effect in some(theirs)):
        return (a.May(own),) if own else some(theirs)
    modes = (a.Mode(some(theirs)), a.Mode(some(own)))
    return (a.ChooseOne(modes[::-1] if text.startswith("draws") else modes),)


def _count(scope: Scope, text: str) -> Amount:
    return AMOUNT.read(scope, text)


_N = r"(\w+|that much|that many|twice x|twice that many|half x)"
THEIRS.add(rf"loses? {_N} life", lambda s, n: (fx.LoseLife(_count(s, n), _them(s)),))
THEIRS.add(r"loses? life equal to (.+)", lambda s, n: (fx.LoseLife(_count(s, n), _them(s)),))
THEIRS.add(rf"gains? {_N} life", lambda s, n: (fx.GainLife(_count(s, n), _them(s)),))
THEIRS.add(rf"mills? {_N} cards?", lambda s, n: (fx.Mill(_count(s, n), _them(s)),))
THEIRS.add(r"mills? cards equal to (.+)", lambda s, n: (fx.Mill(_count(s, n), _them(s)),))
THEIRS.add(rf"draws? {_N} (?:additional )?cards?", lambda s, n: (fx.Draw(_count(s, n), _them(s)),))
THEIRS.add(
    r"exiles? the top (?:(\w+) )?cards? of their library", lambda s, n: (fx.Mill(_count(s, n or "one"), _them(s)),)
)
THEIRS.add(rf"gets? {_N} poison counters?", lambda s, n: (fx.Poison(_count(s, n), _them(s)),))  # type: ignore[arg-type]
THEIRS.add(
    r"shuffles? their hand and graveyard into their library, then draws? seven cards",
    lambda s: (fx.Idle("the opponent's cards are all alike"),),
)
THEIRS.add(
    r"chooses? [^.]+ they control(?:, then| and) sacrifices? "
    r"the rest",
    lambda s: (fx.Idle("the opponent sacrifices"),),
)
ACTION.add(r"choose (?:target opponent|another player)(?: at random)?", lambda s: (AN_OPPONENT,))
THEIRS.add(r"loses? the game", lambda s: (fx.Poison(_LETHAL_POISON, _them(s)),))  # type: ignore[arg-type]
THEIRS.add(r"reveals? a card at random from their hand", lambda s: (fx.Idle("looks at the opponent's cards"),))
THEIRS.add(
    r"shuffles? (?:up to \w+ target cards from )?their graveyard into their library",
    lambda s: (fx.Idle("graveyard hate"),),
)
THEIRS.add(r"may [^.]+", lambda s: (_DECLINES,))
THEIRS.add(r"shuffles?|scr(?:y|ies) \w+", lambda s: (fx.Idle("the opponent's cards are all alike"),))
THEIRS.add(
    r"(?:puts?|shuffles?) all the cards from their graveyard on the bottom of their library in a random order",
    lambda s: (fx.Idle("graveyard hate"),),
)
THEIRS.add(
    r"(?:sacrifices?|returns?) (?:an?|all|each|x|two|three|half the|that many) (?!card)"
    r"(?:(?! and (?!planesw)| then |you)[^.,])+",
    lambda s: (fx.Idle("the opponent sacrifices"),),
)


@THEIRS.rule(r"loses? (half|a third of) their life, rounded (up|down)")
def _lose_part(scope: Scope, part: str, rounding: str) -> Effects:
    need(scope.player is Player.OPPONENT)  # the highest total stands for one opponent only
    over = 2 if part == "half" else 3
    return (fx.LoseLife(Scaled(Stat.OPPONENT_LIFE, plus=over - 1 if rounding == "up" else 0, over=over)),)


@THEIRS.rule(r"((?:loses?|mills?) \w+ (?:life|cards?)) for each ([^.]+)")
def _theirs_for_each(scope: Scope, text: str, what: str) -> Effects:
    need(not re.search(r"\b(their|they)\b", what))
    verb, count, thing = text.split()
    amount = scale(EACH.read(scope, what), int(count) if count.isdigit() else some({"a": 1, "two": 2}.get(count)))
    return THEIRS.read(replace(scope, x=amount), f"{verb} x {thing}")


@THEIRS.rule(r"([^.]+?)(?:, then|,? and|,) ([^.]+)")
def _theirs_in_order(scope: Scope, head: str, tail: str) -> Effects:
    if head.endswith("their hand") and "that many" in tail:
        tail = tail.replace("that many", "seven")
    need("that m" not in tail)
    return THEIRS.read(scope, head) + THEIRS.read(scope, tail)


@ACTION.rule(r"each player discards their hand, then draws cards equal to the greatest number of cards [\w ]+ this way")
def _wheel_to_the_largest(scope: Scope) -> Effects:
    most = When(AtLeast(Stat.THAT_MUCH, _THEIR_HAND), Stat.THAT_MUCH, _THEIR_HAND)
    return fx.Discard(WHOLE_HAND), fx.Draw(most, Player.EACH_OPPONENT), fx.Draw(most)


@ACTION.rule(r"([^.]*loses [^.]+?)(?:\. | and )you gain life equal to the (?:total )?life lost this way")
def _drain_some(scope: Scope, text: str) -> Effects:
    [loss] = EFFECT.read(scope, text)
    loss = some(loss if isinstance(loss, fx.LoseLife) and loss.who is not Player.YOU else None)
    amount = loss.amount
    need(not any(part in (Stat.OPPONENT_LIFE, Stat.OPPONENT_LIFE_LOST) for part in walk(amount)))
    if loss.who is Player.OPPONENT:
        return loss, fx.GainLife(amount)
    if isinstance(amount, int):
        return loss, fx.GainLife(scale(Stat.OPPONENTS, amount))
    two = When(AtLeast(Stat.OPPONENTS, 2), scale(amount, 2), amount)
    return loss, fx.GainLife(When(AtLeast(Stat.OPPONENTS, 3), scale(amount, 3), two))


@BY_A_PLAYER.rule(
    r"([^.]+) unless (that player|they|that opponent|target opponent|any opponent|defending player)"
    r" (?:pays?|sacrifices?|discards?) [^.]+"
)
def _unless_they_pay(scope: Scope, text: str, who: str) -> Effects:
    need(not re.match(r"each player|target player", text) and not re.search(r", then | and ", text))
    need("opponent" in text + who or "defending" in text + who or _them(scope))
    return EFFECT.read(scope, text)


def _refused(scope: Scope, word: str) -> bool:
    """Whether the opponents did not do what they were last told or offered."""
    label = scope.last.what if isinstance(scope.last, fx.Idle) else ""
    need(label in (_DECLINES.what, "the opponent sacrifices") or (label == "the opponent discards" and word == "can't"))
    return label != "the opponent discards"


@BY_A_PLAYER.rule(
    r"(?:if (?:they|that player|the player|a player|an opponent) (do|does|don't|doesn't|can't),|if (no) one does,"
    r"|for each opponent who (does|doesn't|can't),) ([^.]+)"
)
def _if_they_do(scope: Scope, word: str, nobody: str, each: str, text: str) -> Effects:
    word = word or nobody or each
    if _refused(scope, word) == (word in ("do", "does")):
        return (some(scope.last),)
    inner = replace(scope, player=scope.player or Player.OPPONENT, last=None)
    return EFFECT.read(inner, f"for each opponent, {text}" if each else text)


@BY_A_PLAYER.rule(r"each opponent who (doesn't|can't) ([^.]+)")
def _those_who_do_not(scope: Scope, word: str, text: str) -> Effects:
    return THEIRS.read(replace(scope, player=Player.EACH_OPPONENT), text) if _refused(scope, word) else (_DECLINES,)


@EACH.rule(r"cards? discarded this way")
def _their_discards(scope: Scope) -> Amount:
    need(scope.last == fx.Idle("the opponent discards"))
    need(re.search(r"(?i)each (opponent|other player) discards a card", scope.face.text or ""))
    return Stat.OPPONENTS
