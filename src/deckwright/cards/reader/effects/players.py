"""Instructions that name who carries them out, and what the opponents do that moves no cards."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects import chance, stack, votes  # noqa: F401  (they add their rules)
from deckwright.cards.reader.effects.actions import player
from deckwright.cards.reader.effects.blanks import them
from deckwright.cards.reader.effects.either_side import at_either_player
from deckwright.cards.reader.effects.library import WHOLE_HAND
from deckwright.cards.reader.grammar import (
    ACTION,
    AMOUNT,
    CONDITION,
    EACH,
    EFFECT,
    THEIRS,
    Effects,
    Rules,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.phrases.amounts import scale, total
from deckwright.cards.reader.phrases.nouns import NUMBER, number, ours
from deckwright.cards.reader.phrases.pronouns import AN_OPPONENT, NOTHING_THERE, after, both, focus, size
from deckwright.cards.statics import Law, Rule
from deckwright.cards.terms import (
    ALL,
    AmongOpponents,
    Amount,
    AtLeast,
    AtMost,
    Chosen,
    Counters,
    Each,
    Filter,
    Player,
    Ref,
    Scaled,
    Stat,
    Until,
    When,
    Where,
    Zone,
)
from deckwright.cards.tree import walk

BY_A_PLAYER: Rules[Effects] = Rules()
_PLAYER = (
    r"(you|they|(?:up to one )?(?:target|each|that|an) (?:other )?(?:player|opponent)|defending player|the player"
    r"|that player or that planeswalker's controller|(?:its|that \w+'s) (?:controller|owner))"
)
_VERBS = (
    r"draw|discard|gain|lose|mill|sacrifice|create|search|put|shuffle|return|exile|reveal|investigate|win|add|get"
    r"|take|untap|tap|look|surveil|choose|manifest|incubate|discover|amass|blight"
)
_SACRIFICES = fx.Idle("the opponent sacrifices")
_DECLINES = fx.Declined("an offer")
_KEPT = "mark kept this turn"
_N = r"(\w+|that much|that many|twice x|twice that many|twice that much|half x|two times x)"


def _as_ours(text: str) -> str:
    text = re.sub(rf"(^|, |and |then )(?:also )?({_VERBS})(?:s|es)\b", r"\1\2", text).replace("scries", "scry")
    text = re.sub(r"\bthey (?=control|own|reveal|exile|discard|sacrifice|pay|lost)", "you ", text)
    return re.sub(r"^may ", "you may ", text.replace("their ", "your "))


def _is_idle(effects: Effects) -> bool:
    return all(isinstance(effect, fx.Idle) for effect in effects)


def in_turn(effects: Effects) -> Effects:
    """What was read of one opponent, for each of them."""
    return effects if _is_idle(effects) else (a.ForEachOpponent(effects),)


def _by_each_opponent(scope: Scope, text: str) -> Effects:
    if re.search(r"\bthat m(any|uch)\b| unless |this way", text.partition(" ")[2]) and re.search(
        r"then|and|unless", text
    ):
        return in_turn(EFFECT.read(replace(scope, player=Player.OPPONENT), f"that player {text}"))
    return THEIRS.read(*focus(replace(scope, player=Player.EACH_OPPONENT), text))


def _by_each_player(scope: Scope, text: str) -> Effects:
    need(not re.search(r"\byou", text))
    mine = EFFECT.read(replace(scope, player=Player.YOU), _as_ours(text))
    # The opponent has no permanent, and no card of any type, to find or to give up.
    has_nothing = re.match(r"(sacrifices|returns|exiles|searches|puts|untaps|chooses) ", text) and not re.search(
        r"draw|lose|create|gain|discard|mill|\b(a|all|the|two|top|x|their) (cards?|hand)\b|non\w* card"
        r"|library(?! for)",
        text,
    )
    theirs = tuple(e for e in (() if has_nothing else _by_each_opponent(scope, text)) if not isinstance(e, fx.Idle))
    if not any(isinstance(part, fx.Discard | fx.Mill | fx.MoveTheirs) for part in walk(theirs)):
        return mine + theirs
    # Ours move last, so that they are the cards spoken of next. Theirs would be missed by a count of any cards.
    need(
        not re.search(
            r"\b(each|a|of|more|all|nonland|noncreature) cards? (is |are )?\w+ this way", scope.face.text or ""
        )
    )
    return theirs + mine


@BY_A_PLAYER.rule(r"(.*target player.*)")
def _target_player(scope: Scope, text: str) -> Effects:
    need(re.match(r"(up to one )?target player", text))
    return at_either_player(EFFECT, scope, text)


@BY_A_PLAYER.rule(r"you and (target opponent|that player|defending player|another target player) each (.+)")
def _both_of_us(scope: Scope, other: str, text: str) -> Effects:
    return EFFECT.read(scope, text) + EFFECT.read(
        scope, f"{other.replace('another target player', 'an opponent')} {text}"
    )


@BY_A_PLAYER.rule(r"any number of target (players|opponents) each ([^.]+)")
def _any_number(scope: Scope, who: str, text: str) -> Effects:
    theirs = THEIRS.read(replace(scope, player=Player.OPPONENT), text)
    theirs = theirs if _is_idle(theirs) else (a.ForEachOpponent((a.May(theirs),)),)
    return theirs if who == "opponents" else (*theirs, a.May(EFFECT.read(scope, _as_ours(text))))


ACTION.add(
    r"exile any number of target players' graveyards", lambda s: _any_number(s, "players", "exile their graveyard")
)


@BY_A_PLAYER.rule(rf"{_PLAYER} (.+)")
def _by_a_player(scope: Scope, subject: str, text: str) -> Effects:
    if subject == "you":
        need(not text.startswith("may "))  # it has a rule of its own
        return EFFECT.read(scope, text)
    need("target player" not in subject and (". " not in text or not text.startswith("may ") or " if " in text))
    if "planeswalker" in subject:
        subject = "that player"
    elif subject.endswith(("controller", "owner")) and scope.that is None:
        if scope.last == NOTHING_THERE[0] and scope.it is None:
            return NOTHING_THERE
        if isinstance(scope.last, fx.Move | fx.Destroy) and size(scope.last.what) == 1:
            return (a.If(AtLeast(Stat.THAT_MUCH), EFFECT.read(replace(scope, that=Ref.IT), _as_ours(text))),)
    who = some(player(scope, subject.removeprefix("up to one ")))
    if who is Player.YOU:
        return EFFECT.read(scope, _as_ours(text))
    if who is Player.TARGET:
        effects = at_either_player(EFFECT, replace(scope, player=None), f"target player {text}")
        parts = list(walk(effects))  # the player is chosen already
        need(Player.TARGET in parts and not any(isinstance(part, a.ChooseOne) for part in parts))
        return effects
    if who is Player.EACH_PLAYER:
        return _by_each_player(scope, text)
    if who is Player.EACH_OPPONENT:
        return _by_each_opponent(scope, text)
    effects = THEIRS.read(*focus(replace(scope, player=who), text))
    return (a.May(effects),) if subject.startswith("up to") and not _is_idle(effects) else effects


@BY_A_PLAYER.rule(
    r"each opponent (?:who (has|lost|controls) |with )([^.]+?) "
    r"((?:loses|discards|mills|sacrifices|draws|exiles|gets) [^.]+)"
)
def _each_who(scope: Scope, verb: str, test: str, text: str) -> Effects:
    inner = replace(scope, player=Player.OPPONENT)
    return (
        a.ForEachOpponent(
            (a.If(CONDITION.read(inner, f"that player {verb or 'has'} {test}"), THEIRS.read(inner, text)),)
        ),
    )


def _count(scope: Scope, text: str) -> Amount:
    return AMOUNT.read(scope, text)


THEIRS.add(rf"loses? {_N} life", lambda s, n: (fx.LoseLife(_count(s, n), them(s)),))
THEIRS.add(r"loses? life equal to (.+)", lambda s, n: (fx.LoseLife(_count(s, n), them(s)),))
THEIRS.add(rf"gains? {_N} life", lambda s, n: (fx.GainLife(_count(s, n), them(s)),))
THEIRS.add(r"gains? life equal to (.+)", lambda s, n: (fx.GainLife(_count(s, n), them(s)),))
THEIRS.add(rf"gets? {_N} poison counters?", lambda s, n: (fx.Poison(_count(s, n), them(s)),))
THEIRS.add(r"loses? the game", lambda s: (fx.Lose(them(s)),))
THEIRS.add(r"may [^.]+", lambda s: (_DECLINES,))
THEIRS.add(r"also (.+)", THEIRS.read)
THEIRS.add(
    r"chooses? [^.]+ they control(?:, then| and) sacrifices? (?:the rest|it)"
    r"|(?:sacrifices?|returns?|taps?|untaps?) (?:an?|all|each|x|two|three|four|half the|that many) "
    r"(?:(?! and (?!planesw|an? )| then |you|card| unless )[^.,])+",
    lambda s: (_SACRIFICES,),
)
ACTION.add(
    r"(?:your opponents|each opponent) can't gain life this turn",
    lambda s: (a.Emblem((Rule(Law.THEY_GAIN_NO_LIFE),), Until.THIS_TURN),),
)
ACTION.add(r"choose (?:target opponent|another player)(?: at random)?", lambda s: (AN_OPPONENT,))
ACTION.add(r"each player gains control of all [\w ]+ they own", lambda s: (fx.Idle("takes what is already ours"),))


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


@THEIRS.rule(r"((?:loses?|mills?|gains?|draws?|discards?) \w+ (?:life|cards?)) for each ([^.]+)")
def _theirs_for_each(scope: Scope, text: str, what: str) -> Effects:
    verb, count, thing = text.split()
    return THEIRS.read(replace(scope, x=scale(EACH.read(scope, what), number(count))), f"{verb} x {thing}")


@THEIRS.rule(r"([^.]+(?:,| and) [^.]+)")
def _theirs_in_order(scope: Scope, text: str) -> Effects:
    for joint in re.finditer(r", then |,? and |, ", text):
        if first := THEIRS.attempt(scope, text[: joint.start()]):
            later, tail = after(scope, first), text[joint.end() :]
            need("that m" not in tail or later.last is scope.last or scope.player is Player.OPPONENT)
            if second := THEIRS.attempt(replace(later, player=scope.player), tail):
                return first + second
    raise UnreadError


def _set_life(now: Stat, who: Player, life: Amount) -> Effects:
    loss, gain = total(now, scale(life, -1)), total(life, scale(now, -1))
    return (a.If(AtLeast(now, life), (fx.LoseLife(loss, who),), (fx.GainLife(gain, who),)),)


@ACTION.rule(r"(your|each player's|each opponent's) life total becomes (?:equal to )?([^.]+)")
def _life_becomes(scope: Scope, whose: str, value: str) -> Effects:
    effects: Effects = ()
    if whose != "your":
        need("life" not in value or "starting" in value)  # or else the first change would alter it
        inner = replace(scope, player=Player.OPPONENT)
        effects = in_turn(_set_life(Stat.OPPONENT_LIFE, Player.OPPONENT, _count(inner, value)))
    if whose != "each opponent's":
        effects += _set_life(Stat.LIFE, Player.YOU, _count(replace(scope, player=Player.YOU), _as_ours(value)))
    return effects


@ACTION.rule(r"(?:target opponent|that player)'s life total becomes (\d+)")
def _their_life_becomes(scope: Scope, value: str) -> Effects:
    """Each amount is worked out for the opponent who is acted on, and one of the two is nothing."""
    need(scope.player in (None, Player.OPPONENT))
    loss = When(AtLeast(Stat.OPPONENT_LIFE, int(value)), scale(Stat.OPPONENT_LIFE, plus=-int(value)))
    gain = When(AtMost(Stat.OPPONENT_LIFE, int(value)), scale(Stat.OPPONENT_LIFE, -1, int(value)))
    return fx.LoseLife(loss), fx.GainLife(gain, Player.OPPONENT)


@ACTION.rule(r"each player discards their hand, then draws cards equal to the greatest number of cards [\w ]+ this way")
def _wheel_to_the_largest(scope: Scope) -> Effects:
    """The largest hand goes last, which makes it THAT_MUCH."""
    mine, theirs = fx.Discard(WHOLE_HAND), fx.Discard(ALL, who=Player.EACH_OPPONENT)
    discards = a.If(AtLeast(WHOLE_HAND, AmongOpponents("most", Stat.OPPONENT_HAND)), (theirs, mine), (mine, theirs))
    return discards, fx.Draw(Stat.THAT_MUCH, Player.EACH_OPPONENT), fx.Draw(Stat.THAT_MUCH)


@ACTION.rule(r"if (?:that player|target opponent) has more cards in hand than you, draw cards equal to the difference")
def _catch_up(scope: Scope) -> Effects:
    difference = total(Stat.OPPONENT_HAND, scale(WHOLE_HAND, -1))
    return (a.If(AtLeast(difference), (fx.Draw(difference),)),)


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


@ACTION.rule(
    rf"choose (?:({NUMBER}|up to \w+) ([^.,]+ you control)|(an? [^.]+?) from among the ([^.,]+ you control)"
    r"|from among the ([^.,]+ you control) (an? [^.]+?))(?:, then| and) sacrifice the rest"
)
def _keep_some(scope: Scope, how_many: str, what: str, kinds: str, group: str, other_group: str, more: str) -> Effects:
    whole = ours(scope, what + group + other_group)
    keep = [Chosen(whole, how_many.startswith("up"), _count(scope, how_many.removeprefix("up to ")))] if what else []
    keep += [Chosen(both(whole, ours(scope, kind))) for kind in re.findall(r"\ban? (\w+)", kinds + more)]
    unmarked = both(whole, Filter(((Where(AtMost(Counters(_KEPT, Ref.CANDIDATE))),),)))
    marks = tuple(fx.AddCounters(1, chosen, _KEPT) for chosen in keep)
    return *marks, fx.Move(Each(unmarked), Zone.GRAVEYARD), fx.AddCounters(-len(keep), Each(whole), _KEPT)


# What an opponent may do, or must do to avoid worse. They are taken to pay no mana; the rest they weigh against us.


def _way_out(scope: Scope, price: str, penalty: Effects, reward: Effects = ()) -> Effects:
    """The opponent does one of the things in `price`, and `reward` follows; or else `penalty` does."""
    effects = penalty
    for option in re.split(r",? or (?=(?:pay|sacrifice|discard|exile|mill)s? )", price):
        if re.match(r"sacrifices? |returns? an? (?!.*card)", option):  # they have nothing to give
            continue
        if re.match(r"pays? (\{|mana)", option):
            effects = (fx.Declined("a payment"), *effects)
            continue
        cost = _taken(scope, option)
        choice: Effects = (a.TheirChoice((a.Mode(effects), a.Mode((cost, *reward)))),)
        if isinstance(cost, fx.Discard | fx.LoseLife):
            means = Stat.OPPONENT_HAND if isinstance(cost, fx.Discard) else Stat.OPPONENT_LIFE
            choice = (a.If(AtLeast(means, getattr(cost, "count", getattr(cost, "amount", 0))), choice, effects),)
        effects = choice
    return effects


def _taken(scope: Scope, option: str) -> a.Effect:
    inner = replace(scope, player=Player.OPPONENT)
    if damage := re.fullmatch(r"ha(?:s|ve) (?:~|it) deal (\w+) damage to them", option):
        return fx.Damage(_count(inner, damage[1]))
    if re.fullmatch(r"ha(?:s|ve) you draw a card", option):
        return fx.Draw()
    [cost] = THEIRS.read(inner, re.sub(r"^pays? ", "loses ", option))
    need(isinstance(cost, fx.LoseLife) or (isinstance(cost, fx.Discard) and cost.count != ALL))
    return cost


@BY_A_PLAYER.rule(
    r"([^.]+) unless (that player|they|that opponent|target opponent|any opponent|defending player) ([^.]+)"
)
def _unless_they_pay(scope: Scope, text: str, who: str, price: str) -> Effects:
    need(not re.match(r"each (player|opponent)|target player|counter ", text) and not re.search(r", then | and ", text))
    if scope.player is Player.YOU and "opponent" not in text + who and "defending" not in text + who:
        return EFFECT.read(scope, f"{text} unless you {_as_ours(price).replace('pays ', 'pay ')}")
    need("opponent" in text + who or "defending" in text + who or scope.player is Player.OPPONENT)
    return _way_out(scope, price, EFFECT.read(scope, text))


@BY_A_PLAYER.rule(
    r"(any opponent|target opponent|that player|defending player) may ([^.]+)\. "
    r"(?:if (?:a player|they|that player|the player) do(?:es)?, ([^.]+))?(?:\. )?"
    r"(?:(?:if no one does|if (?:they|that player|the player) (?:don't|doesn't)|otherwise), ([^.]+))?"
)
def _their_option(scope: Scope, who: str, price: str, reward: str, penalty: str) -> Effects:
    need(who != "that player" or scope.player is Player.OPPONENT)
    inner = replace(scope, player=Player.OPPONENT)
    otherwise = EFFECT.read(inner, penalty) if penalty else ()
    if re.match(r"sacrifice |pay \{", price):
        return _way_out(inner, price, otherwise) or (_SACRIFICES,)
    return _way_out(inner, price, otherwise, EFFECT.read(inner, reward) if reward else ())


@BY_A_PLAYER.rule(
    r"(each opponent|each player) (discards a card|sacrifices [^.]+)\. "
    r"(?:for )?each (opponent|player) who can't,? ([^.]+)"
)
def _those_who_cannot(scope: Scope, first: str, action: str, second: str, text: str) -> Effects:
    inner = replace(scope, player=Player.OPPONENT)
    penalty = THEIRS.attempt(inner, text) or EFFECT.read(inner, text)
    theirs = penalty
    if action.startswith("discards"):
        theirs = (a.If(AtLeast(Stat.OPPONENT_HAND), (fx.Discard(who=Player.OPPONENT),), penalty),)
    mine = EFFECT.read(scope, _as_ours(action)) if first == "each player" else ()
    if second == "player":
        need(mine)
        mine += (a.If(AtMost(Stat.THAT_MUCH), EFFECT.read(scope, _as_ours(text))),)
    return in_turn(theirs) + mine


def _refused(scope: Scope) -> Effects:
    """The opponents did not do what they were last told or offered."""
    need(scope.last in (_DECLINES, _SACRIFICES))
    return (some(scope.last),)


@BY_A_PLAYER.rule(
    r"(?:if (?:they|that player|the player|a player|an opponent) (do|does|don't|doesn't|can't),|if (no) one does,"
    r"|(?:then )?for each opponent who (does|doesn't|can't|[\w ]+ this way),) ([^.]+)"
)
def _if_they_do(scope: Scope, word: str, nobody: str, each: str, text: str) -> Effects:
    refusal = _refused(scope)
    # Where we had the same offer, "a player" takes us in.
    need(not re.search(r"(?i)(each|any) player may", scope.face.text or ""))
    if (word or each) in ("do", "does") or "this way" in each:
        return refusal
    effects = EFFECT.read(replace(scope, player=Player.OPPONENT, last=None), text)
    return in_turn(effects) if each or (scope.player is Player.EACH_OPPONENT and word) else effects


@BY_A_PLAYER.rule(r"if (?:they|that player|the player) can't, ([^.]+)")
def _if_they_cannot(scope: Scope, text: str) -> Effects:
    need(isinstance(scope.last, fx.Discard) and scope.last.who is Player.OPPONENT and scope.last.count == 1)
    return (a.If(AtMost(Stat.THAT_MUCH), EFFECT.read(scope, text)),)


@BY_A_PLAYER.rule(r"each opponent who (does|doesn't|can't) ([^.]+)")
def _those_who_do_not(scope: Scope, word: str, text: str) -> Effects:
    refusal = _refused(scope)
    return refusal if word == "does" else _by_each_opponent(scope, text)
