"""Keyword abilities of permanents, each expanded into the general parts of the tree. See also `casting`."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.card import Face
from deckwright.cards.mana import Mana
from deckwright.cards.reader.grammar import ABILITY, AMOUNT, CONDITION, KEYWORD, Abilities, Scope, need, some
from deckwright.cards.reader.phrases.costs import MANA, read_cost, read_plain_cost
from deckwright.cards.reader.phrases.nouns import cards, noun, number, ours
from deckwright.cards.terms import (
    AtLeast,
    AtMost,
    Cost,
    Counters,
    Event,
    Filter,
    Keyword,
    Pick,
    Player,
    Ref,
    Stat,
    Zone,
)

PRICE = r"(?: (?=\{)|—)(.+)"  # mana follows a space, and any other cost a dash
SACRIFICE = fx.Move(Ref.SELF, Zone.GRAVEYARD)
HOSTLESS = fx.Idle("enchants only the opponent's permanents")
ITSELF = Filter.of("self")
_OTHER_CREATURE = Filter.of("other", "creature")
_ATTACKER = Filter.of("attacking", "creature")
# Keywords that are short for an ability which the grammar can read; {0} is the number or cost that follows.
_SHORTHAND = {
    r"prowess": "whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn",
    r"exalted": "whenever a creature attacks alone, it gets +1/+1 until end of turn",
    r"melee": "whenever ~ attacks, ~ gets +1/+1 until end of turn",  # we attack one opponent at a time
    r"battle cry": "whenever ~ attacks, other attacking creatures get +1/+0 until end of turn",
    r"extort": "whenever you cast a spell, you may pay {{w/b}}. if you do, each opponent loses 1 life and "
    "you gain life equal to the life lost this way",
    r"living weapon": "when ~ enters, create a 0/0 black phyrexian germ creature token, then attach ~ to it",
    r"for mirrodin!": "when ~ enters, create a 2/2 red rebel creature token, then attach ~ to it",
    r"job select": "when ~ enters, create a 1/1 colorless hero creature token, then attach ~ to it",
    r"afterlife (\d+)": "when ~ dies, create {0} 1/1 white and black spirit creature tokens with flying",
    r"fabricate (\d+)": "when ~ enters, choose one —\n• put {0} +1/+1 counters on ~\n"
    "• create {0} 1/1 servo artifact creature tokens",
    rf"outlast ({MANA})": "{0}, {{t}}: put a +1/+1 counter on ~. activate only as a sorcery",
    r"soulshift (\d+)": "when ~ dies, you may return target spirit card with mana value {0} or less from your "
    "graveyard to your hand",
    r"riot": "when ~ enters, choose one —\n• put a +1/+1 counter on ~\n• ~ gains haste until end of turn",
    r"unleash": "when ~ enters, you may put a +1/+1 counter on ~",
    rf"reinforce (\w+)—({MANA})": "{1}, discard ~: put {0} +1/+1 counters on target creature",
    rf"equip{PRICE}": "{0}: attach ~ to target creature. activate only as a sorcery",
    rf"equip ([a-z ,]+?)(?: creature)? ({MANA})": "{1}: attach ~ to target {0} creature. activate only as a sorcery",
    rf"equip ({MANA})\. activate only once each turn": "{0}: attach ~ to target creature. activate only as a sorcery "
    "and only once each turn",
    rf"fortify ({MANA})": "{0}: attach ~ to target land. activate only as a sorcery",
}
for _pattern, _meaning in _SHORTHAND.items():
    KEYWORD.add(_pattern, lambda s, *parts, meaning=_meaning: ABILITY.read(s, meaning.format(*parts)))

KEYWORD.add(f"({'|'.join(Keyword).replace('_', ' ')})", lambda s, word: (st.Has(Keyword(word.replace(" ", "_"))),))
KEYWORD.add(r"shadow|horsemanship", lambda s: (st.Has(Keyword.UNBLOCKABLE),))
KEYWORD.add(r"changeling", lambda s: (st.IsAlso(("every creature type",)),))
KEYWORD.add(r"(?:toxic|poisonous) (\d+)", lambda s, n: (a.Triggered(Event.HITS, (fx.Poison(int(n)),)),))
KEYWORD.add(r"ingest", lambda s: (a.Triggered(Event.HITS, (fx.Mill(1, Player.OPPONENT),)),))
KEYWORD.add(r"frenzy (\d+)", lambda s, n: (a.Triggered(Event.ATTACKS, (fx.Pump(Ref.SELF, int(n)),)),))
KEYWORD.add(r"firebending (\d+)", lambda s, n: (a.Triggered(Event.ATTACKS, (fx.AddMana(("R",), int(n)),)),))
KEYWORD.add(
    r"firebending x, where x is (.+)",
    lambda s, n: (a.Triggered(Event.ATTACKS, (fx.AddMana(("R",), AMOUNT.read(s, n)),)),),
)
KEYWORD.add(r"living metal", lambda s: (a.ChangedWhile(AtLeast(Stat.YOUR_TURN), a.Change(("creature",))),))
KEYWORD.add(
    r"partner(?:—[\w &]+)?|friends forever|choose a background|doctor's companion",
    lambda s: (fx.Idle("a deck-building rule"),),
)
ABILITY.add(r"companion — .+", lambda s: (fx.Idle("a deck-building rule"),))


def color_words(colors: str) -> tuple[str, ...]:
    return tuple(word for word, letter in t.COLOR_WORDS.items() if letter in colors)


def mentions(face: Face, pattern: str) -> re.Match[str] | None:
    """For keywords whose meaning lies in another paragraph."""
    return re.search(pattern, face.text or "", re.MULTILINE)


def bounded(measure: t.Measure, least: t.Amount, group: Filter) -> Filter:
    return Filter((*group.clauses, (t.Compare(measure, ">=", least),)))


def _exceeds(more: t.Amount, less: t.Amount) -> t.Condition:
    return AtLeast(more, t.Scaled(less, plus=1))


@ABILITY.rule(r"partner with [^.]+")
def _partner_with(scope: Scope) -> Abilities:
    name = some(mentions(scope.face, r"^Partner with ([^(\n]+)"))[1].strip()
    return (a.Triggered(Event.ENTERS, (a.May((fx.Search(Filter(((t.Named(name),),))),)),)),)


KEYWORD.add(
    r"equip—(pay [^.]+) or ((?:discard|remove|sacrifice|pay) [^.]+)",
    lambda s, *prices: sum((KEYWORD.read(s, f"equip—{price}") for price in prices), ()),
)


@KEYWORD.rule(r"devoid")
def _devoid(scope: Scope) -> Abilities:
    need(not scope.face.colors)
    return ()


@KEYWORD.rule(r"enchant (.+)")
def _enchant(scope: Scope, what: str) -> Abilities:
    if what.endswith(" in a graveyard"):
        return (st.Enchant(cards(scope, what.removesuffix(" in a graveyard")), Zone.GRAVEYARD),)
    if noun(scope, what).theirs:
        return (HOSTLESS,)
    return (st.Enchant(ours(scope, what)),)


# Keywords that are used from the hand or the graveyard.


def _from_zone(scope: Scope, price: str, zone: Zone, *effects: a.Effect) -> Abilities:
    """From the graveyard, the card is exiled as the cost; from the hand, discarded."""
    if zone is Zone.HAND:
        return (a.Activated(read_cost(scope, f"{price}, discard ~"), effects, Zone.HAND, cycling=True),)
    return (a.Activated(read_cost(scope, f"{price}, exile ~"), effects, Zone.GRAVEYARD, sorcery=True),)


def _mummy(scope: Scope, price: str, color: str, size: int | None) -> Abilities:
    others = tuple(word for word in color_words(scope.face.colors) if word != color)
    change = a.Change((color, "Zombie"), others, size, size)
    return _from_zone(scope, price, Zone.GRAVEYARD, a.CreateCopy(Ref.SELF, change=change))


KEYWORD.add(rf"cycling{PRICE}", lambda s, price: _from_zone(s, price, Zone.HAND, fx.Draw()))
KEYWORD.add(
    rf"([\w ]+?)cycling ({MANA})",
    lambda s, kind, mana: _from_zone(s, mana, Zone.HAND, fx.Search(cards(s, f"{kind} card"))),
)
KEYWORD.add(rf"embalm{PRICE}", lambda s, price: _mummy(s, price, "white", None))
KEYWORD.add(rf"eternalize{PRICE}", lambda s, price: _mummy(s, price, "black", 4))


@KEYWORD.rule(rf"encore{PRICE}")
def _encore(scope: Scope, price: str) -> Abilities:
    copies = a.CreateCopy(Ref.SELF, Stat.OPPONENTS, a.Change(abilities=(st.Has(Keyword.HASTE),)))
    return _from_zone(scope, price, Zone.GRAVEYARD, copies, fx.LeaveAtEnd(Ref.IT, Zone.GRAVEYARD))


@KEYWORD.rule(rf"scavenge{PRICE}")
def _scavenge(scope: Scope, price: str) -> Abilities:
    counters = fx.AddCounters(number(scope.face.power or ""), t.Target(Filter.of("creature")))
    return _from_zone(scope, price, Zone.GRAVEYARD, counters)


@KEYWORD.rule(rf"unearth{PRICE}")
def _unearth(scope: Scope, price: str) -> Abilities:
    effects = (
        fx.Put(ITSELF, Zone.GRAVEYARD, Zone.BATTLEFIELD),
        fx.Pump(Ref.IT, keywords=(Keyword.HASTE,)),
        fx.AddCounters(on=Ref.IT, name="finality"),
        fx.LeaveAtEnd(Ref.IT, Zone.EXILE),
    )
    return (a.Activated(read_plain_cost(scope, price), effects, Zone.GRAVEYARD, sorcery=True),)


@KEYWORD.rule(rf"ninjutsu ({MANA})")
def _ninjutsu(scope: Scope, mana: str) -> Abilities:
    cost = Cost(Mana.parse(mana), pick=Pick(t.Spend.RETURN_TO_HAND, _ATTACKER))
    return (a.Activated(cost, (fx.Put(ITSELF, Zone.HAND, Zone.BATTLEFIELD, tapped=True, attacking=True),), Zone.HAND),)


@KEYWORD.rule(rf"transmute ({MANA})")
def _transmute(scope: Scope, mana: str) -> Abilities:
    same = t.Compare(t.Measure.MV, "=", scope.face.mana_cost.value if scope.face.mana_cost else 0)
    cost = Cost(Mana.parse(mana), self_to=Zone.GRAVEYARD)
    return (a.Activated(cost, (fx.Search(Filter(((same,),))),), Zone.HAND, sorcery=True),)


# Keywords that tap or spend other permanents.


def crew(power: str) -> Cost:
    return Cost(pick=Pick(t.Spend.TAP, _OTHER_CREATURE, int(power), t.Measure.POWER))


def _crewed(scope: Scope, power: str) -> Abilities:
    need("Equipment" not in scope.face.subtypes)  # it would stay attached
    return (a.Activated(crew(power), (a.Become(Ref.SELF, a.Change(("creature",))),)),)


KEYWORD.add(r"crew (\d+)", _crewed)
# These two matter only through the paragraphs that speak of them.
KEYWORD.add(r"saddle \d+", lambda s: ())
KEYWORD.add(
    r"exploit",
    lambda s: (
        ()
        if mentions(s.face, r"^When .* exploits a")
        else ABILITY.read(s, "when ~ enters, you may sacrifice a creature")
    ),
)
ABILITY.add(
    r"when ~ exploits a creature, (.+)",
    lambda s, text: ABILITY.read(s, f"when ~ enters, you may sacrifice a creature. when you do, {text}"),
)


@ABILITY.rule(r"(?s)whenever ~ attacks while saddled, (.+)")
def _saddled(scope: Scope, text: str) -> Abilities:
    gains = a.Change(abilities=ABILITY.read(scope, f"whenever ~ attacks, {text}"))
    cost = crew(some(mentions(scope.face, r"^Saddle (\d+)"))[1])
    return (a.Activated(cost, (a.Become(Ref.SELF, gains),), sorcery=True, once=True),)


@KEYWORD.rule(r"station")
def _station(scope: Scope) -> Abilities:
    charge = fx.AddCounters(t.Power(Ref.IT), name="charge")
    return (a.Activated(Cost(pick=Pick(t.Spend.TAP, _OTHER_CREATURE)), (charge,), sorcery=True),)


@KEYWORD.rule(r"enlist")
def _enlist(scope: Scope) -> Abilities:
    helper = Pick(t.Spend.TAP, Filter.of("creature", "-attacking", "-new|haste"))
    return (a.Triggered(Event.ATTACKS, (a.MayPay(Cost(pick=helper), (fx.Pump(Ref.SELF, t.Power(Ref.IT)),)),)),)


@KEYWORD.rule(r"devour (\d+)")
def _devour(scope: Scope, count: str) -> Abilities:
    need(number(scope.face.toughness or "") and not mentions(scope.face, r"^When .* enters"))  # it eats a little late
    meal = fx.Move(t.Chosen(_OTHER_CREATURE, optional=True, count=t.ALL), Zone.GRAVEYARD)
    return (a.Triggered(Event.ENTERS, (meal, fx.AddCounters(t.Scaled(Stat.THAT_MUCH, int(count))))),)


@KEYWORD.rule(rf"craft with (artifact|creature|island|cave) ({MANA})")
def _craft(scope: Scope, kind: str, mana: str) -> Abilities:
    picks = (
        Pick(t.Spend.EXILE_FROM_GRAVEYARD, ours(scope, kind)),
        Pick(t.Spend.EXILE, ours(scope, f"other {kind}")),
    )
    turn = (fx.Flicker(Ref.SELF, transformed=True),)
    return tuple(a.Activated(Cost(Mana.parse(mana), pick=pick), turn, sorcery=True) for pick in picks)


@KEYWORD.rule(rf"reconfigure ({MANA})")
def _reconfigure(scope: Scope, mana: str) -> Abilities:
    attach = a.Activated(Cost(Mana.parse(mana)), (fx.Attach(t.Target(_OTHER_CREATURE)),), sorcery=True)
    return attach, a.ChangedWhile(t.Matches(Ref.HOST), a.Change(remove=("creature",))), a.Ignored("unattaching it")


# Keywords that use counters.


def _returns_with(name: str) -> Abilities:
    effects = (fx.Put(ITSELF, Zone.GRAVEYARD, Zone.BATTLEFIELD), fx.AddCounters(on=Ref.IT, name=name))
    return (a.Triggered(Event.DIES, effects, when=AtMost(Counters(name))),)


KEYWORD.add(r"persist", lambda s: _returns_with("-1/-1"))
KEYWORD.add(r"undying", lambda s: _returns_with("+1/+1"))
KEYWORD.add(
    rf"level up ({MANA})",
    lambda s, mana: (a.Activated(Cost(Mana.parse(mana)), (fx.AddCounters(name="level"),), sorcery=True),),
)
KEYWORD.add(
    r"sunburst", lambda s: (st.EntersWith(Stat.COLORS_SPENT, "+1/+1" if "creature" in s.face.types else "charge"),)
)
KEYWORD.add(
    r"bloodthirst (\d+)", lambda s, n: (st.EntersWith(t.When(AtLeast(t.ThisTurn(Event.DEALS_DAMAGE)), int(n))),)
)
KEYWORD.add(
    r"ravenous", lambda s: (st.EntersWith(Stat.X), a.Triggered(Event.ENTERS, (fx.Draw(),), when=AtLeast(Stat.X, 5)))
)


@KEYWORD.rule(r"evolve")
def _evolve(scope: Scope) -> Abilities:
    bigger = t.AnyOf((_exceeds(t.Power(Ref.THAT), t.Power()), _exceeds(t.Toughness(Ref.THAT), t.Toughness())))
    return (a.Triggered(Event.ENTERS, (fx.AddCounters(),), _OTHER_CREATURE, bigger),)


@KEYWORD.rule(r"increment")
def _increment(scope: Scope) -> Abilities:
    dearer = t.AnyOf((_exceeds(Stat.THAT_MUCH, t.Power()), _exceeds(Stat.THAT_MUCH, t.Toughness())))
    return (a.Triggered(Event.CAST, (a.If(dearer, (fx.AddCounters(),)),), t.ANY_CARD),)


@KEYWORD.rule(r"mentor")
def _mentor(scope: Scope) -> Abilities:
    pupil = Filter((*_ATTACKER.clauses, (t.Compare(t.Measure.POWER, "<=", t.Scaled(t.Power(), plus=-1)),)))
    return (a.Triggered(Event.ATTACKS, (fx.AddCounters(on=t.Target(pupil)),)),)


@KEYWORD.rule(r"training")
def _training(scope: Scope) -> Abilities:
    teacher = bounded(t.Measure.POWER, t.Scaled(t.Power(), plus=1), _ATTACKER)
    return (a.Triggered(Event.ATTACKS, (fx.AddCounters(),), when=AtLeast(t.Count(teacher))),)


@KEYWORD.rule(r"modular (\d+)")
def _modular(scope: Scope, count: str) -> Abilities:
    heir = t.Target(Filter.of("artifact", "creature"), optional=True)
    return st.EntersWith(int(count)), a.Triggered(Event.DIES, (fx.AddCounters(Counters(), heir),))


@KEYWORD.rule(r"graft (\d+)")
def _graft(scope: Scope, count: str) -> Abilities:
    move = a.May((fx.AddCounters(-1), fx.AddCounters(on=Ref.THAT)))
    return st.EntersWith(int(count)), a.Triggered(Event.ENTERS, (move,), _OTHER_CREATURE, AtLeast(Counters()))


@KEYWORD.rule(r"renown (\d+)")
def _renown(scope: Scope, count: str) -> Abilities:
    effects = (fx.AddCounters(name="renown"), fx.AddCounters(int(count)))
    return (a.Triggered(Event.HITS, effects, condition=AtMost(Counters("renown"))),)


@KEYWORD.rule(rf"echo{PRICE}")
def _echo(scope: Scope, price: str) -> Abilities:
    """A counter remembers that the first upkeep has passed."""
    debt = a.MayPay(read_plain_cost(scope, price), otherwise=(SACRIFICE,))
    return (a.Triggered(Event.UPKEEP, (fx.AddCounters(name="echo"), debt), condition=AtMost(Counters("echo"))),)


@KEYWORD.rule(rf"cumulative upkeep{PRICE}")
def _cumulative_upkeep(scope: Scope, price: str) -> Abilities:
    debt = a.MayPay(read_plain_cost(scope, price), otherwise=(SACRIFICE,))
    return (a.Triggered(Event.UPKEEP, (fx.AddCounters(name="age"), a.Repeat(Counters("age"), (debt,)))),)


@KEYWORD.rule(r"fading (\d+)")
def _fading(scope: Scope, count: str) -> Abilities:
    fade = a.If(AtLeast(Counters("fade")), (fx.AddCounters(-1, name="fade"),), (SACRIFICE,))
    return st.EntersWith(int(count), "fade"), a.Triggered(Event.UPKEEP, (fade,))


@KEYWORD.rule(r"vanishing (\d+)")
def _vanishing(scope: Scope, count: str) -> Abilities:
    effects = (fx.AddCounters(-1, name="time"), a.If(AtMost(Counters("time")), (SACRIFICE,)))
    return st.EntersWith(int(count), "time"), a.Triggered(Event.UPKEEP, effects)


# Keywords that make tokens or last beyond the permanent.


@KEYWORD.rule(r"mobilize (\d+|x)(?:, where x is (.+))?")
def _mobilize(scope: Scope, count: str, value: str) -> Abilities:
    warrior = a.Token("Warrior", "Creature — Warrior", 1, 1, "R")
    made = a.Create(warrior, AMOUNT.read(scope, value) if value else number(count), tapped=True, attacking=True)
    return (a.Triggered(Event.ATTACKS, (made, fx.LeaveAtEnd(Ref.IT, Zone.GRAVEYARD))),)


@KEYWORD.rule(r"myriad")
def _myriad(scope: Scope) -> Abilities:
    fleeting = a.Change(abilities=(a.Triggered(Event.SECOND_MAIN, (fx.Move(Ref.SELF, Zone.EXILE),)),))
    copies = a.CreateCopy(Ref.SELF, t.Scaled(Stat.OPPONENTS, plus=-1), fleeting, tapped=True, attacking=True)
    return (a.Triggered(Event.ATTACKS, (a.May((copies,)),), when=AtLeast(Stat.OPPONENTS, 2)),)


@KEYWORD.rule(r"decayed")
def _decayed(scope: Scope) -> Abilities:
    doomed = a.Change(abilities=(a.Triggered(Event.SECOND_MAIN, (SACRIFICE,)),))
    return (a.Triggered(Event.ATTACKS, (a.Become(Ref.SELF, doomed),)),)


@KEYWORD.rule(r"hideaway (\d+)")
def _hideaway(scope: Scope, count: str) -> Abilities:
    return (a.Triggered(Event.ENTERS, (fx.Reveal(int(count)), fx.Put(t.ANY_CARD, Zone.ASIDE, Zone.LINKED))),)


def _milestone(scope: Scope, mark: str, group: Filter, count: int) -> Abilities:
    reached = t.AllOf((AtLeast(t.Count(group), count), AtMost(Counters(mark, Player.YOU))))
    gain = a.If(reached, (fx.AddCounters(on=Player.YOU, name=mark),))
    if not scope.face.is_permanent:
        return (a.Spell((gain,)),)
    return (a.Triggered(Event.ENTERS, (gain,), t.ANY_CARD, when=reached),)


KEYWORD.add(r"ascend", lambda s: _milestone(s, "blessing", Filter.of("permanent"), 10))
KEYWORD.add(r"storied", lambda s: _milestone(s, "story", Filter.of("artifact|legendary|Saga"), 3))
CONDITION.add(r"you have an enduring story", lambda s: AtLeast(Counters("story", Player.YOU)))


@KEYWORD.rule(r"start your engines!")
def _start_your_engines(scope: Scope) -> Abilities:
    speed, faster = Counters("speed", Player.YOU), fx.AddCounters(on=Player.YOU, name="speed")
    rises = a.Triggered(
        Event.THEIR_LIFE_LOSS, (faster,), once=True, when=t.AllOf((AtLeast(Stat.YOUR_TURN), AtMost(speed, 3)))
    )
    return (a.Triggered(Event.ENTERS, (faster, a.Emblem((rises,), unique=True)), condition=AtMost(speed)),)


def split_keywords(text: str) -> list[str]:
    """ "Flying, haste" is two abilities, but the cost after a dash may hold commas."""
    if re.search(r'[.:"~\n]|, where x', text) or not re.match(r"(?!when|at |as |if |during |enchant |equip \w)", text):
        return [text]
    head, dash, cost = text.partition("—")
    *others, last = re.split(r"[,;] (?:and )?", head)
    return [*others, last + dash + cost]


@ABILITY.rule(r"(?s)(.+)")
def read_keywords(scope: Scope, text: str) -> Abilities:
    return tuple(ability for word in split_keywords(text) for ability in KEYWORD.read(scope, word))
