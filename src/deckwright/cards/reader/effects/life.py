"""The opponent's life and poison, and life totals that are set."""

from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.blanks import them
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    EFFECT,
    THEIRS,
    Effects,
    Scope,
    need,
    some,
)
from deckwright.cards.reader.phrases.amounts import total
from deckwright.cards.reader.phrases.nouns import scale
from deckwright.cards.terms import (
    AmongOpponents,
    Amount,
    AtLeast,
    AtMost,
    Player,
    Scaled,
    Stat,
    When,
)
from deckwright.cards.tree import walk

_N = r"(\w+|that much|that many|twice x|twice that many|twice that much|half x|two times x)"


def _count(scope: Scope, text: str) -> Amount:
    return AMOUNT.read(scope, text)


THEIRS.add(rf"loses? {_N} life", lambda s, n: (fx.LoseLife(_count(s, n), them(s)),))
THEIRS.add(r"loses? life equal to (.+)", lambda s, n: (fx.LoseLife(_count(s, n), them(s)),))
THEIRS.add(rf"gains? {_N} life", lambda s, n: (fx.GainLife(_count(s, n), them(s)),))
THEIRS.add(r"gains? life equal to (.+)", lambda s, n: (fx.GainLife(_count(s, n), them(s)),))
THEIRS.add(rf"gets? {_N} poison counters?", lambda s, n: (fx.Poison(_count(s, n), them(s)),))
THEIRS.add(r"loses? the game", lambda s: (fx.Lose(them(s)),))


def _part(life: Stat, part: str, rounding: str) -> Amount:
    over = 2 if part == "half" else 3
    return Scaled(life, plus=over - 1 if rounding == "up" else 0, over=over)


THEIRS.add(
    r"loses? (half|a third of) their life, rounded (up|down)",
    lambda s, *share: (fx.LoseLife(_part(Stat.OPPONENT_LIFE, *share), them(s)),),
)
ACTION.add(
    r"lose (half|a third of) your life, rounded (up|down)",
    lambda s, *share: (fx.LoseLife(_part(Stat.LIFE, *share), Player.YOU),),
)


def _set_life(now: Stat, who: Player, life: Amount) -> Effects:
    loss, gain = total(now, scale(life, -1)), total(life, scale(now, -1))
    return (a.If(AtLeast(now, life), (fx.LoseLife(loss, who),), (fx.GainLife(gain, who),)),)


@ACTION.rule(r"(your|each player's|each opponent's) life total becomes (?:equal to )?([^.]+)")
def _life_becomes(scope: Scope, whose: str, value: str) -> Effects:
    effects: Effects = ()
    if whose != "your":
        need("life" not in value or "starting" in value)  # or else the first change would alter it
        inner = replace(scope, player=Player.OPPONENT)
        effects = (a.ForEachOpponent(_set_life(Stat.OPPONENT_LIFE, Player.OPPONENT, _count(inner, value))),)
    if whose != "each opponent's":
        effects += _set_life(Stat.LIFE, Player.YOU, _count(replace(scope, player=Player.YOU), value))
    return effects


@ACTION.rule(r"(?:target opponent|that player)'s life total becomes (\d+)")
def _their_life_becomes(scope: Scope, value: str) -> Effects:
    """Each amount is worked out for the opponent who is acted on, and one of the two is nothing."""
    need(scope.player in (None, Player.OPPONENT))
    loss = When(AtLeast(Stat.OPPONENT_LIFE, int(value)), scale(Stat.OPPONENT_LIFE, plus=-int(value)))
    gain = When(AtMost(Stat.OPPONENT_LIFE, int(value)), scale(Stat.OPPONENT_LIFE, -1, int(value)))
    return fx.LoseLife(loss), fx.GainLife(gain, Player.OPPONENT)


@ACTION.rule(r"([^.]*loses [^.]+?)(?:\. | and )you gain life equal to the (?:total )?life lost this way")
def _drain_some(scope: Scope, text: str) -> Effects:
    [loss] = EFFECT.read(scope, text)
    loss = some(loss if isinstance(loss, fx.LoseLife) and loss.who is not Player.YOU else None)
    amount = loss.amount
    gain = amount if loss.who is not Player.EACH_OPPONENT else AmongOpponents("sum", amount)
    if loss.who is Player.EACH_OPPONENT and isinstance(amount, int):
        gain = scale(Stat.OPPONENTS, amount)
    # An amount that the loss would change is worked out first.
    changes = any(part in (Stat.OPPONENT_LIFE, Stat.OPPONENT_LIFE_LOST, Stat.OPPONENT_HURT) for part in walk(amount))
    return (fx.GainLife(gain), loss) if changes else (loss, fx.GainLife(gain))
