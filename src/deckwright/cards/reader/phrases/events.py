"""What a trigger waits for: the words between "whenever" and the comma."""

import re
from dataclasses import replace

from deckwright.cards.abilities import Triggered
from deckwright.cards.reader.grammar import CONDITION, Rules, Scope, need, some
from deckwright.cards.reader.idle import is_idle_event
from deckwright.cards.reader.phrases.amounts import no_blanks
from deckwright.cards.reader.phrases.conditions import both, compare, exactly
from deckwright.cards.reader.phrases.nouns import cards, narrowed, noun, number, ours, recalled, scale
from deckwright.cards.terms import (
    ANY_CARD,
    AtLeast,
    AtMost,
    Condition,
    Count,
    Event,
    Filter,
    Matches,
    Measure,
    Ref,
    Stat,
    ThisTurn,
    Total,
)

# Triggers with no effects yet. Several mean that it triggers on any of them, and none that it can never happen.
Triggers = tuple[Triggered, ...]
EVENT: Rules[Triggers] = Rules()
_A_PLAYER = r"(?:a player|an opponent|(?:one of )?your opponents|one or more (?:players|of your opponents|opponents))"
_THEIR_WALKER = r"(?:a )?planeswalker(?: they control| an opponent controls)?"
_VERBS = {
    r"enters?": Event.ENTERS,
    r"dies?|(?:is|are) put into (?:a|your) graveyard(?: from the battlefield)?": Event.DIES,
    r"leaves?(?: the battlefield)?": Event.LEAVES,
    rf"attacks?(?: and isn't blocked| {_A_PLAYER}(?: or {_THEIR_WALKER})?)?": Event.ATTACKS,
    rf"deals? combat damage(?: to {_A_PLAYER}(?: or (?:a )?(?:planeswalker|battle))?)?": Event.HITS,
    rf"deals? damage(?: to {_A_PLAYER}(?: or (?:a )?(?:planeswalker|battle))?)?": Event.DEALS_DAMAGE,
    r"(?:is|are) dealt (?:noncombat )?damage": Event.DAMAGED,
    r"(?:is|are) sacrificed": Event.SACRIFICED,
    r"becomes? tapped": Event.TAPPED,
    r"becomes? the target of a spell or ability(?: you control)?": Event.TARGETED,
    r"blocks?|becomes? blocked(?: by a creature)?|(?:is|are) dealt combat damage"
    r"|deals? combat damage to a (?:creature|planeswalker)"
    r"|becomes? the target of a spell(?: or ability)? an opponent controls": None,
}
_VERB = "|".join(_VERBS)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_ORDINAL = "|".join(_ORDINALS)
_ATTACKING = Count(Filter.of("attacking", "creature"))
_OUR_TURN, _THEIR_TURN = AtLeast(Stat.YOUR_TURN), AtMost(Stat.YOUR_TURN)
_ARTICLE = re.compile(r"(?:an? |(one or more) |(?=another ))(.+)")


def on(*events: Event) -> Triggers:
    return tuple(Triggered(event, ()) for event in events)


def only_when(triggers: Triggers, condition: Condition) -> Triggers:
    return tuple(replace(trigger, when=both(trigger.when, condition)) for trigger in triggers)


def _permanents(scope: Scope, event: Event, text: str) -> Triggers:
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
    return tuple(trigger for event in events if event for trigger in _permanents(scope, event, subject))


@EVENT.rule(r"(.+) enters? (tapped|untapped)")
def _enters_tapped(scope: Scope, subject: str, status: str) -> Triggers:
    return only_when(_permanents(scope, Event.ENTERS, subject), Matches(Ref.THAT, ours(scope, status)))


@EVENT.rule(r"(.+) attacks alone")
def _attacks_alone(scope: Scope, subject: str) -> Triggers:
    return only_when(_permanents(scope, Event.ATTACKS, subject), AtMost(_ATTACKING, 1))


@EVENT.rule(r"you attack with (\w+ or more|at least \w+|exactly \w+) (.+)")
def _attack_with(scope: Scope, how_many: str, what: str) -> Triggers:
    if how_many == "one or more":
        return _permanents(scope, Event.ATTACKS, f"{how_many} {what}")
    return only_when(on(Event.ATTACK), compare(Count(narrowed(ours(scope, what), "attacking")), how_many))


@EVENT.rule(r"~ and (?:at least (\w+) other|another) (.+) attack")
def _attack_together(scope: Scope, count: str, what: str) -> Triggers:
    others = Count(narrowed(ours(scope, what), "attacking", "other"))
    return only_when(on(Event.ATTACKS), AtLeast(others, number(count or "one")))


@EVENT.rule(rf"an? (.*)(source|spell) you control deals (noncombat )?damage to {_A_PLAYER}")
def _source_deals(scope: Scope, kind: str, word: str, noncombat: str) -> Triggers:
    group = cards(scope, f"{kind}card")
    need(word == "source" or group == Filter.of("instant|sorcery"))
    return (Triggered(Event.DEALS_DAMAGE, (), narrowed(group, "-attacking") if noncombat else group),)


EVENT.add(r"an opponent is dealt noncombat damage", lambda s: _source_deals(s, "", "source", "noncombat"))
EVENT.add(rf"(?:you attack|a player attacks)(?: {_A_PLAYER})?", lambda s: on(Event.ATTACK))
EVENT.add(r"you attack with your commander", lambda s: _permanents(s, Event.ATTACKS, "one or more commanders"))
EVENT.add(
    r"you attack with creatures with total power (\d+) or greater",
    lambda s, n: only_when(on(Event.ATTACK), AtLeast(Total(Measure.POWER, _ATTACKING.filter), int(n))),
)
EVENT.add(r"a player attacks with (.+)", lambda s, what: EVENT.read(s, f"you attack with {what}"))
EVENT.add(r"(\w+ or more) (.+ you control) attack(?: a player)?", _attack_with)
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


@EVENT.rule(r"you put (?:one or more |an? )(?:\S+ )?counters? on (.+)")
def _counters_on_theirs(scope: Scope, what: str) -> Triggers:
    need(not _permanents(scope, Event.COUNTERS, what))
    return ()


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
EVENT.add(
    r"(?:you cast(?: or copy)?|a player casts) (an? .+|another .+)",
    lambda s, what: (Triggered(Event.CAST, (), _spells(s, what)),),
)
EVENT.add(
    r"(?:you play|a player plays) (an? |another )(.*land)",
    lambda s, article, what: _permanents(s, Event.PLAYED, article + what),
)
EVENT.add(r"you (?:cycle or )?discard (.+)", lambda s, what: _cards(s, Event.DISCARDED, what))  # cycling discards
EVENT.add(r"a player discards (.+)", lambda s, what: _cards(s, Event.DISCARDED, what, anyones=True))
EVENT.add(r"(?:you cycle|a player cycles) (.+)", lambda s, what: _cards(s, Event.CYCLED, what))
EVENT.add(r"you mill (.+)", lambda s, what: _cards(s, Event.MILLED, what))
EVENT.add(r"(.+) leaves? your graveyard", lambda s, what: _cards(s, Event.UNBURIED, what))


@EVENT.rule(r"(.+) (?:is|are) put into (a|your) graveyard from (anywhere|your library)")
def _buried(scope: Scope, what: str, whose: str, source: str) -> Triggers:
    return _cards(scope, Event.BURIED if source == "anywhere" else Event.MILLED, what, anyones=whose == "a")


# Players.


@EVENT.rule(rf"you draw your ({_ORDINAL}) card (?:each|in a) turn")
def _nth_card(scope: Scope, ordinal: str) -> Triggers:
    return only_when(on(Event.DRAW), exactly(Stat.CARDS_DRAWN, _ORDINALS[ordinal]))


@EVENT.rule(r"an opponent draws their second card each turn")
def _their_second_card(scope: Scope) -> Triggers:
    # Draws are counted for all opponents together, so only one more than their number proves that one drew twice.
    return only_when(on(Event.THEIR_DRAW), AtLeast(ThisTurn(Event.THEIR_DRAW), scale(Stat.OPPONENTS, plus=1)))


EVENT.add(r"you draw a card", lambda s: on(Event.DRAW))
EVENT.add(r"an opponent draws a card", lambda s: on(Event.THEIR_DRAW))
EVENT.add(r"a player draws a card", lambda s: on(Event.DRAW, Event.THEIR_DRAW))
EVENT.add(
    r"an opponent draws a card except the first one they draw in each of their draw steps",
    lambda s: only_when(on(Event.THEIR_DRAW), _OUR_TURN),
)
EVENT.add(r"you gain life", lambda s: on(Event.GAIN_LIFE))
EVENT.add(r"you lose life", lambda s: on(Event.LOSE_LIFE))
EVENT.add(r"you gain or lose life", lambda s: on(Event.GAIN_LIFE, Event.LOSE_LIFE))
EVENT.add(r"an opponent loses life", lambda s: on(Event.THEIR_LIFE_LOSS))
EVENT.add(r"one or more opponents lose life", lambda s: (Triggered(Event.THEIR_LIFE_LOSS, (), batch=True),))
EVENT.add(r"you scry", lambda s: on(Event.SCRY))
EVENT.add(r"you surveil", lambda s: on(Event.SURVEIL))
EVENT.add(r"you scry or surveil", lambda s: on(Event.SCRY, Event.SURVEIL))

# Steps. An opponent does nothing between their upkeep and their draw, so the one stands for the other.

_STEPS = {
    r"your upkeep|each of your upkeeps|the upkeep of enchanted \w+'s controller": on(Event.UPKEEP),
    r"each (?:player's )?upkeep": on(Event.UPKEEP, Event.THEIR_UPKEEP),
    r"each (?:opponent's|other player's) (?:upkeep|draw step)": on(Event.THEIR_UPKEEP),
    r"your draw step": on(Event.DRAW_STEP),
    r"each player's draw step": on(Event.DRAW_STEP, Event.THEIR_UPKEEP),
    r"(?:your|each of your) (?:first|precombat) main phases?": on(Event.MAIN),
    r"(?:your|each of your) (?:second|postcombat) main phases?": on(Event.SECOND_MAIN),
    r"(?:each )?combat on your turn|each combat": on(Event.COMBAT),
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
    need(re.fullmatch(r"during ((an|each) opponent's turn|a turn other than yours)", turn))
    return _THEIR_TURN


@EVENT.rule(r"(.+) for the first time (each turn|during each of your turns)")
def _first_time(scope: Scope, event: str, turn: str) -> Triggers:
    triggers = EVENT.read(scope, event)
    if not triggers:
        return ()
    [trigger] = triggers
    need("each turn" in turn or trigger.subject is Ref.SELF)
    if trigger.event in (Event.GAIN_LIFE, Event.LOSE_LIFE, Event.SCRY, Event.SURVEIL):
        triggers = only_when(triggers, AtMost(ThisTurn(trigger.event), 1))
    else:
        # For "a creature ... for the first time", each creature has a first time of its own.
        need(not isinstance(trigger.subject, Filter) or trigger.batch)
        triggers = (replace(trigger, once=True),)
    return triggers if turn == "each turn" else only_when(triggers, _OUR_TURN)


EVENT.add(r"(.+) (during [\w' ]+)", lambda s, event, turn: only_when(EVENT.read(s, event), _during(turn)))
EVENT.add(r"(.+) while (.+)", lambda s, event, test: only_when(EVENT.read(s, event), CONDITION.read(s, test)))


@EVENT.rule(r"(.+?) (?:and|or) (?:whenever|when|at) (.+)")
@EVENT.rule(r"(.+?),? or ((?:you|an?|another|one or more|~) .+)")
def _either(scope: Scope, *events: str) -> Triggers:
    return tuple(trigger for event in events for trigger in EVENT.read(scope, event))


EVENT.add(r"(you .+?) or ((?:cast|play|sacrifice|discard) .+)", lambda s, one, other: _either(s, one, f"you {other}"))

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
    r"you(?:'re| are) (?:attacked|dealt combat damage)",
    r"(?:~|e\w+ creature|an? [\w ]+) (?:blocks|blocks or becomes blocked by|becomes blocked by)"
    r" (?:an?|one or more|two or more) (?:(?! or (?:attack|die|enter|you))[\w -])+",
    r"(?:an?|one or more) [\w ]+ (?:is|are) put into an opponent's graveyard from the battlefield",
)
for _pattern in _NEVER:
    EVENT.add(_pattern, lambda s: ())


@EVENT.rule(r"an opponent (?:discards|mills) (?:an?|one or more) (.+)")
@EVENT.rule(r"(?:an?|one or more) (.+) (?:is|are) put into an opponent's graveyard from (?:anywhere|their library)")
def _no_such_card(scope: Scope, what: str) -> Triggers:
    no_blanks(scope, what)
    return ()


@EVENT.rule(r"(.+)")
def _idle(scope: Scope, event: str) -> Triggers:
    need(is_idle_event(event) and not re.search(r"\b(or|and) (when|at the|you )", event))
    return ()
