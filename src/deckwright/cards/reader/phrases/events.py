"""What a trigger waits for: the words between "whenever" and the comma."""

import re
from dataclasses import replace

from deckwright.cards.abilities import Triggered
from deckwright.cards.reader.grammar import CONDITION, Rules, Scope, need, some
from deckwright.cards.reader.idle import is_idle_event
from deckwright.cards.reader.phrases.amounts import no_blanks
from deckwright.cards.reader.phrases.comparisons import ALWAYS, NEVER, joined
from deckwright.cards.reader.phrases.conditions import aims, both, compare, exactly
from deckwright.cards.reader.phrases.nouns import cards, either, is_blank, narrowed, noun, number, ours, recalled, scale
from deckwright.cards.terms import (
    ANY_CARD,
    AllOf,
    Amount,
    AnyOf,
    AtLeast,
    AtMost,
    AttachedTo,
    Condition,
    Count,
    Counters,
    Event,
    Filter,
    Is,
    Matches,
    Measure,
    Player,
    Ref,
    Stat,
    ThisTurn,
    Total,
)
from deckwright.cards.tree import walk

# Triggers with no effects yet. Several mean that it triggers on any of them, and none that it can never happen.
Triggers = tuple[Triggered, ...]
EVENT: Rules[Triggers] = Rules()
_A_PLAYER = (
    r"(?:(?:a|defending|another) player|an opponent|(?:one of )?your opponents"
    r"|one or more (?:players|of your opponents|opponents))"
)
_THEIR_WALKER = r"(?:a )?planeswalker(?: they control| an opponent controls)?"
_VERBS: dict[str, Event | str | None] = {  # a plain string is the name of a signal
    r"enters?": Event.ENTERS,
    r"dies?|(?:is|are) put into (?:a|your|a player's) graveyard(?: from the battlefield)?": Event.DIES,
    r"leaves?(?: the battlefield)?": Event.LEAVES,
    rf"attacks?(?: and isn't blocked| {_A_PLAYER}(?: or {_THEIR_WALKER})?)?": Event.ATTACKS,
    rf"deals? combat damage(?: to {_A_PLAYER}(?: or (?:a )?(?:planeswalker|battle))?)?": Event.HITS,
    rf"deals? damage(?: to {_A_PLAYER}(?: or (?:a )?(?:planeswalker|battle))?)?": Event.DEALS_DAMAGE,
    r"(?:is|are) dealt (?:noncombat )?damage": Event.DAMAGED,
    r"(?:is|are) sacrificed": Event.SACRIFICED,
    r"(?:is|are) (?:put into exile|exiled)(?: from the battlefield)?": Event.EXILED,
    r"(?:is|are) returned to (?:your|its owner's|a player's) hand(?: from the battlefield)?": Event.RETURNED,
    r"becomes? tapped": Event.TAPPED,
    r"becomes? untapped": Event.UNTAPPED,
    r"transforms?(?: into ~)?": Event.TRANSFORMED,
    r"becomes? the target of a spell(?: you control)?": Event.TARGETED_BY_SPELL,
    r"becomes? the target of a spell or ability(?: you control)?": Event.TARGETED,
    r"(?:is|are) turned face up": "face up",
    r"becomes? crewed": "crew",
    r"becomes? saddled": "saddle",
    r"becomes? monstrous": "monstrous",
    r"evolves?": "evolve",
    r"blocks?|becomes? blocked(?: by a creature)?|(?:is|are) dealt combat damage"
    r"|deals? combat damage to a (?:creature|planeswalker)"
    r"|becomes? the target of a spell(?: or ability)? an opponent controls": None,
}
_VERB = "|".join(_VERBS)
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL_WORDS.split(), 1)}
_ORDINAL = "|".join(_ORDINALS)
_ATTACKING = Count(Filter.of("attacking", "creature"))
_OUR_TURN, _THEIR_TURN = AtLeast(Stat.YOUR_TURN), AtMost(Stat.YOUR_TURN)
_MEASURED = (Event.HITS, Event.DEALS_DAMAGE, Event.DAMAGED, Event.COUNTERS, Event.ANY_COUNTERS)
_ARTICLE = re.compile(r"(?:an? |(one or more) |(?=another ))(.+)")


def on(*events: Event) -> Triggers:
    return tuple(Triggered(event, ()) for event in events)


def signalled(name: str) -> Triggers:
    return (Triggered(Event.SIGNAL, (), ANY_CARD, signal=name),)


def only_when(triggers: Triggers, condition: Condition) -> Triggers:
    return tuple(replace(trigger, when=both(trigger.when, condition)) for trigger in triggers)


def _permanents(scope: Scope, event: Event | str, text: str) -> Triggers:
    if not isinstance(event, Event):
        return tuple(replace(trigger, signal=event) for trigger in _permanents(scope, Event.SIGNAL, text))
    if some_of := re.fullmatch(r"~ and/or (?:one or more other |your )(.+)", text):
        return (Triggered(event, (), either(Filter.of("-other"), ours(scope, some_of[1])), batch=True),)
    if pair := re.fullmatch(r"(~|e\w+ creature) or (an(?:other)? .+|a .+|e\w+ creature)", text):
        first, second = (_permanents(scope, event, part) for part in pair.groups())
        return first + tuple(_not_itself(trigger) for trigger in second)
    if text == "~" or text.startswith(("enchanted ", "equipped ")):
        return (Triggered(event, (), Ref.SELF if some(recalled(scope, text)) is Ref.SELF else Ref.HOST),)
    batch, what = some(_ARTICLE.fullmatch(text.replace("your commander", "a commander"))).groups()
    found = noun(scope, what)
    need(found.kind == "permanent")
    return () if found.theirs else (Triggered(event, (), found.filter, batch=bool(batch)),)


def _not_itself(trigger: Triggered) -> Triggered:
    subject = trigger.subject
    return replace(trigger, subject=narrowed(subject, "other")) if isinstance(subject, Filter) else trigger


def _cards(scope: Scope, event: Event, text: str, *, anyones: bool = False) -> Triggers:
    if text == "~":
        return on(event)
    batch, what = some(_ARTICLE.fullmatch(text)).groups()
    # On a permanent, "another card" says no more than "a card": the permanent is not the one that moves.
    what = what.removeprefix("another ") if event in (Event.CYCLED, Event.DISCARDED) else what
    return (Triggered(event, (), no_blanks(scope, what) if anyones else cards(scope, what), batch=bool(batch)),)


def _spells(scope: Scope, what: str) -> Filter:
    return cards(scope, re.sub(r"^(an? |another )", "", what), "spell")


# Permanents.


@EVENT.rule(rf"(.+?) ({_VERB})(?:(?:,| or) ({_VERB}))?(?:, or ({_VERB}))?")
def _happens(scope: Scope, subject: str, *verbs: str) -> Triggers:
    events = [next(event for wording, event in _VERBS.items() if re.fullmatch(wording, v)) for v in verbs if v]
    _permanents(scope, Event.ENTERS, subject)
    # The side that comes up hears a transformation, which is right only if the text names it.
    need(subject != "~" or not any(re.fullmatch("transforms?", verb) for verb in verbs))
    return tuple(trigger for event in events if event for trigger in _permanents(scope, event, subject))


@EVENT.rule(r"(.+) enters? (tapped|untapped)")
def _enters_tapped(scope: Scope, subject: str, status: str) -> Triggers:
    return only_when(_permanents(scope, Event.ENTERS, subject), Matches(Ref.THAT, ours(scope, status)))


@EVENT.rule(r"~ enters from (?:a|your) graveyard")
def _enters_from_the_graveyard(scope: Scope) -> Triggers:
    # One that was cast from there enters from the stack.
    return only_when(on(Event.ENTERS), both(Matches(Ref.SELF, Filter.of("from_graveyard")), AtMost(Stat.WAS_CAST)))


@EVENT.rule(r"(.+) transforms into an? (.+)")
def _transforms_into(scope: Scope, subject: str, what: str) -> Triggers:
    need(subject != "~")
    return only_when(_permanents(scope, Event.TRANSFORMED, subject), Matches(Ref.THAT, ours(scope, what)))


EVENT.add(r"~ becomes attached to a creature", lambda s: on(Event.ATTACHED))


@EVENT.rule(r"(an? .+) becomes attached to (.+)")
def _attached_to(scope: Scope, subject: str, holder: str) -> Triggers:
    need(not re.search(r"that (creature|permanent)", scope.face.text or ""))  # THAT is what becomes attached
    group = Filter.of("-other") if holder == "~" else ours(scope, some(re.fullmatch(r"an? (.+)", holder))[1])
    return only_when(_permanents(scope, Event.ATTACHED, subject), AttachedTo(Ref.THAT, group))


@EVENT.rule(r"(.+) (is dealt|deals) (\w+ or more|exactly \d+) ((?:combat )?damage.*)")
def _that_much_damage(scope: Scope, subject: str, verb: str, how_much: str, rest: str) -> Triggers:
    need(verb == "is dealt" or " to " in rest)  # what one source deals to several is told apart
    return only_when(EVENT.read(scope, f"{subject} {verb} {rest}"), compare(Stat.THAT_MUCH, how_much))


EVENT.add(r"a source deals damage to (~|e\w+ creature)", lambda s, what: _permanents(s, Event.DAMAGED, what))
EVENT.add(rf"{_A_PLAYER} (?:is|are) dealt combat damage by (.+)", lambda s, what: _permanents(s, Event.HITS, what))
EVENT.add(r"you fully unlock a room", lambda s: signalled("unlock"))
EVENT.add(r"you activate an exhaust ability(?: that isn't a mana ability)?", lambda s: signalled("exhaust"))


@EVENT.rule(r"(.+ (?:attacks|deals combat damage to)) (?:a player|an opponent) (?:who|that) (.+)")
@EVENT.rule(r"(.+ attacks) the player with (the most life or tied for most life)")
def _aimed_at(scope: Scope, event: str, fact: str) -> Triggers:
    fact = "has the most life or is tied for most life" if fact.startswith("the most") else fact
    test = CONDITION.read(replace(scope, player=Player.OPPONENT), f"that player {fact}")
    return () if test == NEVER else only_when(EVENT.read(scope, f"{event} a player"), test)


@EVENT.rule(r"(.+) attacks alone")
def _attacks_alone(scope: Scope, subject: str) -> Triggers:
    return only_when(_permanents(scope, Event.ATTACKS, subject), AtMost(_ATTACKING, 1))


@EVENT.rule(r"you attack(?: a player)? with (\w+ or more|at least \w+|exactly \w+) (.+)")
def _attack_with(scope: Scope, how_many: str, what: str) -> Triggers:
    if how_many == "one or more":
        return _permanents(scope, Event.ATTACKS, f"{how_many} {what}")
    return only_when(on(Event.ATTACK), compare(Count(narrowed(ours(scope, what), "attacking")), how_many))


@EVENT.rule(r"(?:equipped|enchanted) creature and at least (\w+) other (.+) attack")
def _host_attacks_together(scope: Scope, count: str, what: str) -> Triggers:
    others = Count(narrowed(ours(scope, what), "attacking", "-host"))
    return only_when((Triggered(Event.ATTACKS, (), Ref.HOST),), AtLeast(others, number(count)))


@EVENT.rule(r"you attack with ~ and (?:at least (\w+) other|another) (.+)")
@EVENT.rule(r"~ and (?:at least (\w+)(?: other)?|another) (.+) attack")
def _attack_together(scope: Scope, count: str, what: str) -> Triggers:
    others = Count(narrowed(ours(scope, what), "attacking", "other"))
    return only_when(on(Event.ATTACKS), AtLeast(others, number(count or "one")))


@EVENT.rule(rf"an? (.*)(source|spell) you control deals (noncombat )?damage to {_A_PLAYER}(?: or battle)?")
def _source_deals(scope: Scope, kind: str, word: str, noncombat: str) -> Triggers:
    group = cards(scope, f"{kind}card")
    need(word == "source" or group == Filter.of("instant|sorcery"))
    return (Triggered(Event.DEALS_DAMAGE, (), narrowed(group, "-unblocked") if noncombat else group),)


EVENT.add(r"an opponent is dealt noncombat damage", lambda s: _source_deals(s, "", "source", "noncombat"))
EVENT.add(rf"(?:you attack|a player attacks)(?: {_A_PLAYER})?", lambda s: on(Event.ATTACK))
EVENT.add(r"you attack with your commander", lambda s: _permanents(s, Event.ATTACKS, "one or more commanders"))
EVENT.add(
    r"you attack with creatures with total power (\d+) or greater",
    lambda s, n: only_when(on(Event.ATTACK), AtLeast(Total(Measure.POWER, _ATTACKING.filter), int(n))),
)
EVENT.add(r"you attack with (~ and/or .+)", lambda s, what: _permanents(s, Event.ATTACKS, what))
EVENT.add(r"one or more players sacrifice (.+)", lambda s, what: _permanents(s, Event.SACRIFICED, what))
EVENT.add(r"a player attacks with (.+)", lambda s, what: EVENT.read(s, f"you attack with {what}"))
EVENT.add(r"(\w+ or more) (.+?) attack(?: a player)?", _attack_with)
EVENT.add(r"(?:you sacrifice|a player sacrifices) (.+)", lambda s, what: _permanents(s, Event.SACRIFICED, what))
EVENT.add(r"you create (an? |one or more )(.*tokens?)", lambda s, n, what: _permanents(s, Event.ENTERS, n + what))
EVENT.add(
    r"you create or sacrifice (a token)",
    lambda s, what: _permanents(s, Event.ENTERS, what) + _permanents(s, Event.SACRIFICED, what),
)
EVENT.add(
    r"(?:one or more \+1/\+1 counters are put|you put one or more \+1/\+1 counters|a \+1/\+1 counter is put"
    r"|you put a \+1/\+1 counter) on (.+)",
    lambda s, what: _permanents(s, Event.COUNTERS, what),
)


@EVENT.rule(r"(one or more|an?) (?:(\S+) )?counters? (?:is|are) put on (.+)")
@EVENT.rule(r"you put (one or more|an?) (?:(\S+) )?counters? on (.+)")
def _counters_put(scope: Scope, how_many: str, name: str, what: str) -> Triggers:
    triggers = _permanents(scope, Event.ANY_COUNTERS, what)
    # For single counters it triggers once each, unless it does so only once a turn.
    need(not triggers or how_many == "one or more" or "only once each turn" in (scope.face.text or ""))
    return tuple(replace(trigger, signal=name) for trigger in triggers)


@EVENT.rule(rf"the ({_ORDINAL}) (\w+) counter is put on ~")
def _nth_counter(scope: Scope, ordinal: str, name: str) -> Triggers:
    return only_when((Triggered(Event.ANY_COUNTERS, (), signal=name),), _reaches(Counters(name), _ORDINALS[ordinal]))


def _reaches(amount: Amount, mark: int) -> Condition:
    """Whether what has just been added took it to the mark."""
    return AllOf((AtLeast(amount, mark), AtMost(amount, scale(Stat.THAT_MUCH, plus=mark - 1))))


EVENT.add(
    r"(?:you activate|a player activates) an ability that isn't a mana ability",
    lambda s: (Triggered(Event.ACTIVATED, (), ANY_CARD),),
)
EVENT.add(
    r"you activate (?:a loyalty|an) ability of (an? .*planeswalker|enchanted planeswalker)",
    lambda s, what: _permanents(s, Event.ACTIVATED, what),
)
EVENT.add(r"you activate a loyalty ability", lambda s: _permanents(s, Event.ACTIVATED, "a planeswalker"))


@EVENT.rule(r"you activate an ability()")
@EVENT.rule(r"an ability of (e\w+ creature) is activated")
def _activates(scope: Scope, holder: str) -> Triggers:
    need("if it isn't a mana ability" in (scope.face.text or ""))
    return (Triggered(Event.ACTIVATED, (), Ref.HOST if holder else ANY_CARD),)


CONDITION.add(r"it isn't a mana ability", lambda s: ALWAYS)  # those set off no trigger
EVENT.add(r"a player or permanent becomes the target of an ability you control", lambda s: on(Event.ABILITY_TARGETS))
EVENT.add(r"~ enters and when you sacrifice it", lambda s: on(Event.ENTERS, Event.SACRIFICED))
EVENT.add(r"you unlock this door", lambda s: on(Event.ENTERS))

# Spells and cards.


@EVENT.rule(rf"(?:you cast|a player casts) (?:your|their) ({_ORDINAL}) (.+?) (each turn|in a turn|during .+)")
def _nth_spell(scope: Scope, ordinal: str, what: str, turn: str) -> Triggers:
    group = _spells(scope, what)
    count = Stat.SPELLS_CAST if group == ANY_CARD else ThisTurn(Event.CAST, group)
    triggers = (Triggered(Event.CAST, (), group, when=exactly(count, _ORDINALS[ordinal])),)
    return only_when(triggers, _during(turn)) if turn.startswith("during") else triggers


EVENT.add(r"you cast an? (.+) you don't own", lambda s, what: ())
EVENT.add(r"you cast ~", lambda s: on(Event.CAST))
EVENT.add(r"you cast or cycle ~", lambda s: on(Event.CAST, Event.CYCLED))
EVENT.add(
    r"you cast ~ (from .+)", lambda s, where: only_when(on(Event.CAST), Matches(Ref.SELF, _spells(s, f"spell {where}")))
)
EVENT.add(r"you cast your commander", lambda s: (Triggered(Event.CAST, (), Filter.of("commander")),))
EVENT.add(r"(?:you kick|a player kicks) a spell", lambda s: (Triggered(Event.CAST, (), Filter.of("kicked")),))
EVENT.add(r"you expend (\d+)", lambda s, n: only_when(_casts(s, "cast", "a spell"), _reaches(Stat.EXPENDED, int(n))))


@EVENT.rule(r"(?:you|a player) (cast or copy|casts?|copy) (an? .+|another .+)")
def _casts(scope: Scope, verb: str, what: str) -> Triggers:
    events = [event for word, event in (("cast", Event.CAST), ("copy", Event.COPIED)) if word in verb]
    return tuple(Triggered(event, (), _spells(scope, what)) for event in events)


EVENT.add(r"(an? .*spell) is cast", lambda s, what: _casts(s, "cast", what))


@EVENT.rule(r"(?:you cast|a player casts) (an? .*spell.*?) that targets (.+)")
def _casts_at(scope: Scope, what: str, target: str) -> Triggers:
    if (what, target) == ("a spell", "~") and not re.search(r"that spell|copy", scope.face.text or ""):
        return on(Event.TARGETED_BY_SPELL)
    return only_when(_casts(scope, "cast", what), aims(scope, target))


@EVENT.rule(r"(you cast an? .*spell.*) other than your first spell (?:each|that) turn")
def _later_spell(scope: Scope, event: str) -> Triggers:
    return only_when(EVENT.read(scope, event), AtLeast(Stat.SPELLS_CAST, 2))


EVENT.add(
    r"(?:you play|a player plays) (an? |another )(.*land)",
    lambda s, article, what: _permanents(s, Event.PLAYED, article + what),
)
EVENT.add(r"you (?:cycle or )?discard (.+)", lambda s, what: _cards(s, Event.DISCARDED, what))  # cycling discards
EVENT.add(r"a player discards (an? .+)", lambda s, what: _cards(s, Event.DISCARDED, what) + _they_discard(s, what))
EVENT.add(r"(?:you cycle|a player cycles) (.+)", lambda s, what: _cards(s, Event.CYCLED, what))
EVENT.add(r"you mill (.+)", lambda s, what: _cards(s, Event.MILLED, what))
EVENT.add(r"a player mills (.+)", lambda s, what: _cards(s, Event.MILLED, what, anyones=True))
EVENT.add(r"(.+) leaves? your graveyard", lambda s, what: _cards(s, Event.UNBURIED, what))


@EVENT.rule(r"an opponent discards (an? .+|one or more .+)")
def _they_discard(scope: Scope, text: str) -> Triggers:
    batch, what = some(_ARTICLE.fullmatch(text)).groups()
    return (Triggered(Event.THEIR_DISCARD, (), batch=bool(batch)),) if is_blank(cards(scope, what)) else ()


@EVENT.rule(r"(.+) (?:is|are) put into (a|your) graveyard from (anywhere|your library|a library)")
def _buried(scope: Scope, what: str, whose: str, source: str) -> Triggers:
    return _cards(scope, Event.BURIED if source == "anywhere" else Event.MILLED, what, anyones=whose == "a")


# Players.


@EVENT.rule(
    rf"(you|an opponent|a player) draws? (?:your|their) ({_ORDINAL})(?: or ({_ORDINAL}))? card (?:each|in a) turn"
)
def _nth_card(scope: Scope, who: str, *ordinals: str) -> Triggers:
    def counted(event: Event, drawn: Stat) -> Triggers:
        return only_when(on(event), joined("or", *(exactly(drawn, _ORDINALS[word]) for word in ordinals if word)))

    mine, theirs = counted(Event.DRAW, Stat.CARDS_DRAWN), counted(Event.THEIR_DRAW, Stat.OPPONENT_DRAWS)
    return mine if who == "you" else theirs if who == "an opponent" else mine + theirs


EVENT.add(r"you draw a card", lambda s: on(Event.DRAW))
EVENT.add(r"an opponent draws a card", lambda s: on(Event.THEIR_DRAW))
EVENT.add(r"a player draws a card", lambda s: on(Event.DRAW, Event.THEIR_DRAW))
EVENT.add(
    r"an opponent draws a card except the first one they draw in each of their draw steps",
    lambda s: only_when(on(Event.THEIR_DRAW), AnyOf((_OUR_TURN, AtLeast(Stat.OPPONENT_DRAWS, 2)))),
)
EVENT.add(r"you gain life", lambda s: on(Event.GAIN_LIFE))
EVENT.add(r"you lose life", lambda s: on(Event.LOSE_LIFE))
EVENT.add(r"you gain or lose life", lambda s: on(Event.GAIN_LIFE, Event.LOSE_LIFE))
EVENT.add(r"an opponent loses life", lambda s: on(Event.THEIR_LIFE_LOSS))
EVENT.add(r"one or more opponents lose life", lambda s: (Triggered(Event.THEIR_LIFE_LOSS, (), batch=True),))
EVENT.add(r"an opponent gains life", lambda s: on(Event.THEIR_LIFE_GAIN))
EVENT.add(r"a player gains life", lambda s: on(Event.GAIN_LIFE, Event.THEIR_LIFE_GAIN))
EVENT.add(r"a player loses life", lambda s: on(Event.LOSE_LIFE, Event.THEIR_LIFE_LOSS))
EVENT.add(r"you commit a crime", lambda s: signalled("crime"))
EVENT.add(r"you get one or more \{e\}", lambda s: signalled("energy"))
EVENT.add(r"you scry", lambda s: on(Event.SCRY))
EVENT.add(r"you surveil", lambda s: on(Event.SURVEIL))
EVENT.add(r"you scry or surveil", lambda s: on(Event.SCRY, Event.SURVEIL))

# Steps. An opponent does nothing between their draw and their end step, so the draw step stands for those between.

_STEPS = {
    r"your upkeep|each of your upkeeps|the upkeep of enchanted \w+'s controller": on(Event.UPKEEP),
    r"each (?:player's )?upkeep": on(Event.UPKEEP, Event.THEIR_UPKEEP),
    r"each (?:opponent's|other player's) upkeep": on(Event.THEIR_UPKEEP),
    r"each (?:opponent's|other player's) draw step|combat on each opponent's turn": on(Event.THEIR_DRAW_STEP),
    r"your draw step|the draw step of enchanted \w+'s controller": on(Event.DRAW_STEP),
    r"each player's draw step": on(Event.DRAW_STEP, Event.THEIR_DRAW_STEP),
    r"(?:your|each of your) (?:first|precombat) main phases?": on(Event.MAIN),
    r"each player's (?:first|precombat) main phase": on(Event.MAIN, Event.THEIR_DRAW_STEP),
    r"(?:your|each of your) (?:second|postcombat) main phases?": on(Event.SECOND_MAIN),
    r"each of your main phases": on(Event.MAIN, Event.SECOND_MAIN),
    r"(?:each )?combat on your turn|your combat step": on(Event.COMBAT),
    r"each combat|combat on each player's turn": on(Event.COMBAT, Event.THEIR_DRAW_STEP),
    r"your end step|the end step of enchanted \w+'s controller": on(Event.END_STEP),
    r"(?:the|each) end step": on(Event.EACH_END_STEP),
    r"each player's end step": on(Event.END_STEP) + only_when(on(Event.EACH_END_STEP), _THEIR_TURN),
    r"each opponent's end step": only_when(on(Event.EACH_END_STEP), _THEIR_TURN),
}
for _step, _triggers in _STEPS.items():
    EVENT.add(rf"the beginning of (?:{_step})", lambda s, triggers=_triggers: triggers)
EVENT.add(r"(?:the )?end of combat on your turn", lambda s: on(Event.SECOND_MAIN))

# Events put together, or narrowed.


def _during(turn: str) -> Condition:
    if re.fullmatch(r"during (your turn|each of your turns)", turn):
        return _OUR_TURN
    if turn == "during your main phase":
        return AtLeast(Stat.MAIN_PHASE)
    need(re.fullmatch(r"during ((an|each) opponent's turn|a turn other than yours)", turn))
    return _THEIR_TURN


@EVENT.rule(r"(.+) for the first time (each turn|during each of your turns)")
def _first_time(scope: Scope, event: str, turn: str) -> Triggers:
    triggers = EVENT.read(scope, event)
    if not triggers:
        return ()
    [trigger] = triggers
    need("each turn" in turn or trigger.subject is Ref.SELF)
    subject = trigger.subject
    if trigger.event in (Event.GAIN_LIFE, Event.LOSE_LIFE, Event.SCRY, Event.SURVEIL) or (
        subject == ANY_CARD and not trigger.batch
    ):
        triggers = only_when(triggers, AtMost(ThisTurn(trigger.event, signal=trigger.signal), 1))
    elif isinstance(subject, Filter):
        # For "a creature ... for the first time", each creature has a first time of its own.
        need(trigger.batch and trigger.event not in _MEASURED and Is("other") not in walk(subject))
        triggers = only_when(triggers, AtMost(ThisTurn(trigger.event, subject), Stat.THAT_MUCH))
    else:
        triggers = (replace(trigger, once=True),)
    return triggers if turn == "each turn" else only_when(triggers, _OUR_TURN)


EVENT.add(r"(.+) (during [\w' ]+)", lambda s, event, turn: only_when(EVENT.read(s, event), _during(turn)))
EVENT.add(r"(.+) while (.+)", lambda s, event, test: only_when(EVENT.read(s, event), CONDITION.read(s, test)))


@EVENT.rule(r"(.+?) (?:and|or) (?:whenever|when|at) (.+)")
@EVENT.rule(r"(.+?),? or ((?:you|an?|another|one or more|~) .+)")
def _either(scope: Scope, *events: str) -> Triggers:
    return tuple(trigger for event in events for trigger in EVENT.read(scope, event))


EVENT.add(
    r"((you|a player) .+?) or ((?:cast|play|sacrifice|discard|cycle|copy)s? .+)",
    lambda s, one, who, other: _either(s, one, f"{who} {other}"),
)


@EVENT.rule(
    r"((?:you (?:don't )?control|you have|there are|no \w+ are|~ has|(?:an opponent|a player) (?:has|controls)) [^,]+)"
)
def _state(scope: Scope, text: str) -> Triggers:
    test = CONDITION.read(scope, text)
    need(test != ALWAYS)
    return () if test == NEVER else (Triggered(Event.STATE, (), when=test),)


# What needs an opponent to do something, or to have something.

_NEVER = (
    r"an opponent (?:attacks|casts|plays|activates|sacrifices|creates|scries|surveils|commits) (?:(?! or you ).)+",
    r"a (?:spell or ability|source|spell) an opponent controls (?:(?! or you ).)+",
    r"you become the target of a spell(?: or ability)? an opponent controls",
    r"you or a permanent you control becomes the target of a spell or ability an opponent controls",
    r"(?:a player|an opponent) attacks (?:you|one of your planeswalkers)[\w /]*",
    r"(?:an?|one or more) [\w ]+ (?:attacks?|deals? combat damage to) you(?: (?:and/)?or [\w ]+ you control)?",
    r"(?:a creature|a permanent|a source an opponent controls) deals combat damage to you",
    r"you tap an untapped creature an opponent controls|another player (?:casts|attacks) (?:(?! or you ).)+",
    r"(?:an?|one or more) [\w ]+ enters? under an opponent's control(?: without being played)?",
    r"combat damage is dealt to you|(?:~|e\w+ creature) attacks a battle",
    r"you and/or at least one permanent you control becomes the target of a spell or ability an opponent controls",
    r"(?:an?|one or more) [\w ]+ blocks or becomes blocked by ~|an opponent gains control of a permanent from you",
    r"(?:~|e\w+ creature) deals (?:combat )?damage to (?:a blocking creature|one or more blocking creatures)",
    r"a creature deals combat damage to ~|\w+ or more creatures your opponents control attack",
    r"(?:~|e\w+ creature|an? [\w ]+|you) attacks? the (?:monarch|player who has the initiative)",
    r"you tap one or more untapped creatures your opponents control",
    r"(?:an?|one or more) [\w ]+ (?:an opponent controls|your opponents control) (?:is|are) "
    r"(?:dealt excess (?:noncombat )?damage|tapped for mana)",
    r"you(?:'re| are) (?:attacked|dealt combat damage)",
    r"(?:~|e\w+ creature|an? [\w ]+) (?:blocks|blocks or becomes blocked by|becomes blocked by)"
    r" (?:an?|one or more|two or more) (?:(?! or (?:attack|die|enter|you))[\w /-])+",
    r"(?:an?|one or more) [\w ]+ (?:is|are) put into an opponent's graveyard from the battlefield",
)
for _pattern in _NEVER:
    EVENT.add(_pattern, lambda s: ())


@EVENT.rule(r"(?:an?|one or more) (.+) leaves? an opponent's graveyard")
@EVENT.rule(r"an opponent mills (?:an?|one or more) (.+)")
@EVENT.rule(r"(?:an?|one or more) (.+) (?:is|are) put into an opponent's graveyard from (?:anywhere|their library)")
def _no_such_card(scope: Scope, what: str) -> Triggers:
    no_blanks(scope, what)
    return ()


@EVENT.rule(r"(.+)")
def _idle(scope: Scope, event: str) -> Triggers:
    need(is_idle_event(event) and not re.search(r"\b(or|and) (when|at the|you )", event))
    return ()
