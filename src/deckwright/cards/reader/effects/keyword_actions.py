"""Keyword actions, energy, coins and dice, each built from the general verbs."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import terms as t
from deckwright.cards.reader.effects.actions import apply
from deckwright.cards.reader.effects.tokens import PREDEFINED, describe_token, predefined
from deckwright.cards.reader.grammar import ACTION, AMOUNT, PASSAGE, Effects, Scope, UnreadError, need, some
from deckwright.cards.reader.phrases.amounts import scale
from deckwright.cards.reader.phrases.nouns import number
from deckwright.cards.reader.phrases.pronouns import (
    ITSELF,
    NOTHING_THERE,
    OWN_SCOPE,
    REST_TO_BOTTOM,
    after,
    both,
    hoist,
    objects,
)
from deckwright.cards.statics import Has
from deckwright.cards.terms import (
    ALL,
    ANY_CARD,
    AtMost,
    Chosen,
    Count,
    Counters,
    Filter,
    Player,
    Ref,
    Stat,
    Target,
    Zone,
)
from deckwright.cards.tree import walk

_N = r"(\d+|x)"
_CREATURE = Filter.of("creature")
_LAND = Filter.of("land")
_ENERGY = Counters("energy", Player.YOU)
_MENACING = a.Change(abilities=(Has(t.Keyword.MENACE),))
_TOUGHEST = 5  # bolster tells toughness apart up to this


def _actor(scope: Scope, text: str) -> tuple[Effects, Ref | Chosen | Target]:
    """For an action that moves a card before it counts on the creature, which is by then no longer IT."""
    match objects(scope, "~" if text in ("he", "she") else text):
        case (Ref() as ref,) if ref is not Ref.IT:
            return (), ref
        case (Target(group, optional, 1) as target,):
            return () if optional else (fx.Select(target),), Chosen(group, optional)
    raise UnreadError


@ACTION.rule(r"([^.,]+) explores(, then it explores again)?")
def _explore(scope: Scope, who: str, again: str) -> Effects:
    first, actor = _actor(scope, who)
    need(not (again and first))
    grow = (fx.AddCounters(1, actor), fx.Put(ANY_CARD, Zone.ASIDE, Zone.GRAVEYARD, optional=True))
    branch = a.If(t.AtLeast(Count(_LAND, Zone.ASIDE)), (fx.Put(_LAND, Zone.ASIDE, Zone.HAND),), grow)
    return first + (fx.Reveal(), branch, fx.Put(ANY_CARD, Zone.ASIDE, Zone.TOP, ALL)) * (2 if again else 1)


@ACTION.rule(r"([^.,]+) connives")
def _connive(scope: Scope, who: str) -> Effects:
    first, actor = _actor(scope, who)
    return *first, *_loot_for(fx.AddCounters(1, actor))


def _loot_for(reward: a.Effect) -> Effects:
    """Draw and discard, with a reward for discarding a nonland card."""
    nonland = t.Cost(pick=t.Pick(t.Spend.DISCARD, Filter.of("-land")))
    return fx.Draw(), a.MayPay(nonland, (reward,), (fx.Discard(),))


@ACTION.rule(rf"earthbend {_N}")
def _earthbend(scope: Scope, count: str) -> Effects:
    back = a.Triggered(t.Event.DIES, (fx.Put(ITSELF, Zone.GRAVEYARD, Zone.BATTLEFIELD, tapped=True),))
    change = a.Change(("creature",), power=0, toughness=0, abilities=(Has(t.Keyword.HASTE), back))
    return a.Become(Target(_LAND), change, forever=True), fx.AddCounters(AMOUNT.read(scope, count), Ref.IT)


@ACTION.rule(rf"amass (\w+?)s {_N}")
def _amass(scope: Scope, kind: str, count: str) -> Effects:
    army = Filter.of("Army")
    token = describe_token(scope, "0/0", f"black {kind} army creature")
    return a.If(AtMost(Count(army)), (a.Create(token),)), fx.AddCounters(AMOUNT.read(scope, count), Chosen(army))


@ACTION.rule(rf"incubate {_N}")
def _incubate(scope: Scope, count: str) -> Effects:
    return a.Create(predefined(scope, "incubator")), fx.AddCounters(AMOUNT.read(scope, count), Ref.IT)


@ACTION.rule(rf"discover {_N}")
def _discover(scope: Scope, most: str) -> Effects:
    amount = AMOUNT.read(scope, most)
    need(not isinstance(amount, t.ManaValue | t.Power) or amount.of is not Ref.IT)
    wanted = both(Filter.of("-land"), Filter(((t.Compare(t.Measure.MV, "<=", amount),),)))
    keep = a.If(AtMost(Stat.THAT_MUCH), (fx.Put(wanted, Zone.ASIDE, Zone.HAND),))
    return fx.Reveal(1, wanted), fx.Cast(wanted, Zone.ASIDE, Zone.HAND), keep, REST_TO_BOTTOM


@ACTION.rule(rf"bolster {_N}")
def _bolster(scope: Scope, count: str) -> Effects:
    def within(toughness: t.Amount) -> Filter:
        return both(_CREATURE, Filter(((t.Compare(t.Measure.TOUGHNESS, "<=", toughness),),)))

    least: t.Amount = ALL
    for size in range(_TOUGHEST, 0, -1):
        least = t.When(t.AtLeast(Count(within(size))), size, least)
    return (fx.AddCounters(AMOUNT.read(scope, count), Chosen(within(least))),)


@ACTION.rule(rf"support {_N}")
def _support(scope: Scope, count: str) -> Effects:
    group = Filter.of("other", "creature") if "creature" in scope.face.types else _CREATURE
    return (fx.AddCounters(1, Target(group, True, AMOUNT.read(scope, count))),)


@ACTION.rule(rf"monstrosity {_N}")
def _monstrosity(scope: Scope, count: str) -> Effects:
    grow = (fx.AddCounters(AMOUNT.read(scope, count)), fx.AddCounters(name="monstrous"))
    return (a.If(AtMost(Counters("monstrous")), grow),)


@ACTION.rule(r"(~|it) endures (\d+)")
def _endure(scope: Scope, who: str, count: str) -> Effects:
    spirit = a.Create(describe_token(scope, f"{count}/{count}", "white spirit creature"))
    grow = apply(scope, who, lambda what: fx.AddCounters(int(count), what))
    return (a.ChooseOne((a.Mode(grow), a.Mode((spirit,)))),)


@ACTION.rule(r"learn")
def _learn(scope: Scope) -> Effects:
    lesson = fx.Put(Filter.of("Lesson"), Zone.SIDEBOARD, Zone.HAND, optional=True)
    rummage = a.MayPay(t.Cost(pick=t.Pick(t.Spend.DISCARD)), (fx.Draw(),))
    return lesson, a.If(AtMost(Stat.THAT_MUCH), (rummage,))


@ACTION.rule(r"become the monarch")
def _monarch(scope: Scope) -> Effects:
    """Nobody attacks us, so we keep the crown."""
    crown = (fx.AddCounters(1, Player.YOU, "monarch"), a.Emblem((a.Triggered(t.Event.END_STEP, (fx.Draw(),)),)))
    return (a.If(AtMost(Counters("monarch", Player.YOU)), crown),)


@ACTION.rule(r"take the initiative")
def _initiative(scope: Scope) -> Effects:
    """Nobody takes it from us. We cross the Undercity by the Forge and the Trap, which deal most damage."""
    room = Counters("undercity", Player.YOU)
    throne = (fx.Reveal(10), fx.Put(_CREATURE, Zone.ASIDE, Zone.BATTLEFIELD), fx.AddCounters(3, Ref.IT))
    onward: Effects = (*throne, REST_TO_BOTTOM, fx.Shuffle(), fx.AddCounters(-5, Player.YOU, room.name))
    rooms: Effects = (
        fx.Search(Filter.of("basic", "land")),
        fx.AddCounters(2, Chosen(_CREATURE)),
        fx.LoseLife(5),
        fx.Draw(),
    )
    for number_of_room, effect in reversed(list(enumerate(rooms, 1))):
        onward = (a.If(AtMost(room, number_of_room), (effect,), onward),)
    venture = (fx.AddCounters(1, Player.YOU, room.name), *onward)
    return a.Emblem((a.Triggered(t.Event.UPKEEP, venture),), unique=True), *venture


@ACTION.rule(r"the ring tempts you")
def _tempt(scope: Scope) -> Effects:
    """The Ring stays with its bearer for as long as that is in play."""
    level, bearer = Counters("ring", Player.YOU), Filter.of("Ring-bearer")
    loot = a.Triggered(t.Event.ATTACKS, (fx.Draw(), fx.Discard()), when=t.AtLeast(level, 2))
    drain = a.Triggered(t.Event.HITS, (fx.LoseLife(3, Player.EACH_OPPONENT),), when=t.AtLeast(level, 4))
    burden = a.Become(Chosen(_CREATURE), a.Change(("legendary", "Ring-bearer"), abilities=(loot, drain)), forever=True)
    return fx.AddCounters(1, Player.YOU, level.name), a.If(AtMost(Count(bearer)), (burden,))


@ACTION.rule(r"(~|it) becomes (un)?prepared")
def _prepare(scope: Scope, who: str, undo: str) -> Effects:
    need(objects(scope, who) == (Ref.SELF,))
    has = Counters("prepared")
    return (fx.AddCounters(scale(has, -1, 0 if undo else 1), name="prepared"),)


# A goaded creature of ours would have attacked anyway.
ACTION.add(r"goad (target creature)", lambda s, what: apply(s, what, fx.Select))


@ACTION.rule(r"(?:goad|detain) ([^.,]+)")
def _meddle(scope: Scope, what: str) -> Effects:
    need("target" in what or not objects(scope, what))
    return (fx.NoTarget("a creature of the opponent's"),) if what.startswith("target") else NOTHING_THERE


ACTION.add(r"suspect (.+)", lambda s, what: apply(s, what, lambda suspect: a.Become(suspect, _MENACING, forever=True)))
ACTION.add(r"recruit", lambda s: _loot_for(a.Create(describe_token(s, "1/1", "white human soldier creature"))))
ACTION.add(r"investigate", lambda s: (a.Create(PREDEFINED["clue"]),))
ACTION.add(r"proliferate(?: again)?", lambda s: (fx.Proliferate(),))
ACTION.add(r"populate", lambda s: (a.CreateCopy(Chosen(Filter.of("creature", "token"))),))
ACTION.add(rf"adapt {_N}", lambda s, n: (a.If(AtMost(Counters()), (fx.AddCounters(AMOUNT.read(s, n)),)),))
ACTION.add(rf"blight {_N}", lambda s, n: (fx.AddCounters(AMOUNT.read(s, n), Chosen(_CREATURE), "-1/-1"),))
ACTION.add(r"get ((?:\{e\})+)", lambda s, energy: (fx.AddCounters(energy.count("e"), Player.YOU, "energy"),))
ACTION.add(r"get (\w+|that many) \{e\}", lambda s, n: (fx.AddCounters(AMOUNT.read(s, n), Player.YOU, "energy"),))
ACTION.add(
    r"get an amount of \{e\} equal to (.+)", lambda s, n: (fx.AddCounters(AMOUNT.read(s, n), Player.YOU, "energy"),)
)
ACTION.add(r"get (\w+) experience counters?", lambda s, n: (fx.AddCounters(number(n), Player.YOU, "experience"),))
ACTION.add(
    r"(?:you may )?pay any amount of \{e\}",
    lambda s: (fx.ChooseNumber(_ENERGY), fx.AddCounters(scale(Stat.X, -1), Player.YOU, "energy")),
)
ACTION.add(
    r"(?:you may )?pay any amount of life", lambda s: (fx.ChooseNumber(Stat.LIFE), fx.LoseLife(Stat.X, Player.YOU))
)


@ACTION.rule(r"flip a coin\. (if you (?:win|lose) the flip, .+)")
def _flip(scope: Scope, text: str) -> Effects:
    _, *pieces = re.split(r"(?:^|\. )if you (win|lose) the flip, ", text)
    outcomes = dict(zip(pieces[::2], pieces[1::2], strict=True))
    # A further sentence that does not lean on the one before could hold for both sides.
    need(2 * len(outcomes) == len(pieces) and not re.search(r"\. (?!if you do|it |when you do)", pieces[-1]))
    sides: dict[str, Effects] = dict.fromkeys(("win", "lose"), (fx.Idle("the other side of the coin"),))
    targets: set[Target] = set()
    for side, outcome in outcomes.items():
        sides[side] = PASSAGE.read(after(scope, tuple(map(fx.Select, targets))), outcome)
        targets |= {part for part in walk(sides[side], stop=OWN_SCOPE) if isinstance(part, Target)}
    coin = (a.Chance(tuple(map(a.Mode, sides.values()))),)
    return hoist(coin) if targets else coin  # a target is chosen before the flip, and is "it" on both sides


@ACTION.rule(r"roll a (?:d(4|6|8)|(six)-sided die)\. ([^.]*the result[^.]*)")
def _roll(scope: Scope, digits: str, word: str, text: str) -> Effects:
    results = range(1, number(some(digits or word)) + 1)
    return (a.Chance(tuple(a.Mode(PASSAGE.read(replace(scope, much=result), text)) for result in results)),)
