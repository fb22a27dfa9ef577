"""Votes and villainous choices, in which the opponents choose against us."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.chance import afresh, tally
from deckwright.cards.reader.grammar import ACTION, EACH, EFFECT, PASSAGE, Effects, Scope, UnreadError, need, some
from deckwright.cards.terms import AtLeast, Counters, Player, Stat

_BALLOT = r"(?:starting with you, each player|each player secretly) votes for ([\w ]+?) or ([\w ]+)"
_VOTES = (Counters("mark first votes this turn", Player.YOU), Counters("mark second votes this turn", Player.YOU))


@PASSAGE.rule(rf"{_BALLOT}\. if \1 gets more votes, (.+?)\. if \2 gets more votes or the vote is tied, ([^.]+)")
def _majority(scope: Scope, first: str, second: str, wins: str, ties: str) -> Effects:
    """Several opponents outvote us. Against one, our vote secures a tie, and any other would leave it to them."""
    if first == "planeswalk":
        return (fx.Idle("a vote on planes, of which there are none"),)
    otherwise = PASSAGE.read(scope, ties)
    theirs = a.TheirChoice((a.Mode(PASSAGE.read(scope, wins)), a.Mode(otherwise)))
    return (a.If(AtLeast(Stat.OPPONENTS, 2), (theirs,), otherwise),)


@ACTION.rule(rf"{_BALLOT}(?:, then those votes are revealed)?")
def _each_vote_counts(scope: Scope, first: str, second: str) -> Effects:
    need("more votes" not in (scope.face.text or "") and not first.startswith(("a ", "an ", "up to")))
    ballots = tuple(a.Mode((tally(votes),)) for votes in _VOTES)
    return *afresh(*_VOTES), a.ChooseOne(ballots), a.ForEachOpponent((a.TheirChoice(ballots),))


@EACH.rule(r"([\w ]+) votes?")
def _votes_for(scope: Scope, choice: str) -> Counters:
    choices = some(re.search(_BALLOT, (scope.face.text or "").lower())).groups()
    need(choice in choices)
    return _VOTES[choices.index(choice)]


@ACTION.rule(r"(each opponent|target opponent|that player|defending player) faces a villainous choice — ([^.]+)")
def _villainous(scope: Scope, who: str, text: str) -> Effects:
    need(who != "that player" or scope.player is Player.OPPONENT)
    inner = replace(scope, player=Player.OPPONENT)
    for joint in re.finditer(r", or ", text):
        first, second = (EFFECT.attempt(inner, part) for part in (text[: joint.start()], text[joint.end() :]))
        if first and second:
            choice = a.TheirChoice((a.Mode(first), a.Mode(second)))
            return (a.ForEachOpponent((choice,)) if who == "each opponent" else choice,)
    raise UnreadError
