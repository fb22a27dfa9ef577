"""Triggered abilities: "when", "whenever" and "at"."""

import re
from dataclasses import replace

from deckwright.cards.abilities import Triggered
from deckwright.cards.effects import Idle, NoTarget
from deckwright.cards.reader.conditions import NEVER, both, exactly
from deckwright.cards.reader.grammar import ABILITY, CONDITION, Abilities, Rules, Scope, need, some
from deckwright.cards.reader.idle import is_idle_event, missing_target
from deckwright.cards.reader.nouns import cards, number, ours, reference
from deckwright.cards.reader.sentences import read_effects
from deckwright.cards.terms import ANY_CARD, AtLeast, AtMost, Condition, Count, Event, Filter, Is, Player, Ref, Stat

# Triggers with no effects yet. Several mean that the ability triggers on any of them.
_EVENTS: Rules[tuple[Triggered, ...]] = Rules()
_VERBS = {
    "enters": Event.ENTERS,
    "dies": Event.DIES,
    "leaves the battlefield": Event.LEAVES,
    "attacks": Event.ATTACKS,
    "attacks and isn't blocked": Event.ATTACKS,
    "deals combat damage to a player": Event.HITS,
    "deals combat damage to an opponent": Event.HITS,
    "deals combat damage to a player or planeswalker": Event.HITS,
    "deals combat damage to a player or battle": Event.HITS,
    "deals combat damage": Event.HITS,
}
_VERB = "|".join(sorted(_VERBS, key=len, reverse=True))
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_ATTACKING = Count(Filter.of("attacking", "creature"))
_ONCE = ". this ability triggers only once each turn"


def _on(event: Event, condition: Condition | None = None) -> tuple[Triggered, ...]:
    return (Triggered(event, (), condition=condition),)


def _subjects(scope: Scope, event: Event, text: str) -> tuple[Triggered, ...]:
    if pair := re.fullmatch(r"~ or (another .+)", text):
        return _on(event) + _subjects(scope, event, pair[1])
    ref = reference(scope, text) if text != "it" else None
    if ref is Ref.SELF or ref is Ref.HOST:
        return (Triggered(event, (), ref),)
    return (Triggered(event, (), ours(scope, some(re.fullmatch(r"(?:an? |(?=another))(.+)", text))[1])),)


@_EVENTS.rule(rf"(.+?) ({_VERB})(?: or ({_VERB}))?")
def _happens(scope: Scope, subject: str, *verbs: str) -> tuple[Triggered, ...]:
    return tuple(trigger for verb in verbs if verb for trigger in _subjects(scope, _VERBS[verb], subject))


@_EVENTS.rule(r"an? (.+) enters tapped")
def _enters_tapped(scope: Scope, subject: str) -> tuple[Triggered, ...]:
    return (Triggered(Event.ENTERS, (), Filter((*ours(scope, subject).clauses, (Is("tapped"),)))),)


@_EVENTS.rule(r"(.+) attacks alone")
def _attacks_alone(scope: Scope, subject: str) -> tuple[Triggered, ...]:
    return tuple(replace(t, condition=AtMost(_ATTACKING, 1)) for t in _subjects(scope, Event.ATTACKS, subject))


@_EVENTS.rule(r"(?:you cast|a player casts) (?:your|their) (\w+) spell (?:each|in a) turn")
def _nth_spell(scope: Scope, ordinal: str) -> tuple[Triggered, ...]:
    return (Triggered(Event.CAST, (), ANY_CARD, exactly(Stat.SPELLS_CAST, some(_ORDINALS.get(ordinal)))),)


_EVENTS.add(r"you cast ~", lambda s: _on(Event.CAST))
_EVENTS.add(
    r"(?:you cast(?: or copy)?|a player casts) an? (.+)",
    lambda s, what: (Triggered(Event.CAST, (), cards(s, what, "spell")),),
)
_EVENTS.add(r"(?:you sacrifice|a player sacrifices) (.+)", lambda s, what: _subjects(s, Event.SACRIFICED, what))
_EVENTS.add(r"you unlock this door", lambda s: _on(Event.ENTERS))
_EVENTS.add(r"you attack|one or more creatures you control attack", lambda s: _on(Event.ATTACK))
_EVENTS.add(
    r"you attack with (\w+) or more (.+)",
    lambda s, n, what: _on(Event.ATTACK, AtLeast(Count(ours(s, f"attacking {what}")), number(n))),
)
_EVENTS.add(
    r"~ and at least (\w+) other creatures attack", lambda s, n: _on(Event.ATTACKS, AtLeast(_ATTACKING, number(n) + 1))
)
_EVENTS.add(
    r"one or more (.+) deal combat damage to a player",
    lambda s, what: (Triggered(Event.HITS, (), ours(s, what), once=True),),
)
_EVENTS.add(
    r"you draw your (second|third) card (?:each|in a) turn",
    lambda s, ordinal: (Triggered(Event.DRAW, (), condition=exactly(Stat.CARDS_DRAWN, _ORDINALS[ordinal]), once=True),),
)
_EVENTS.add(r"you draw a card", lambda s: _on(Event.DRAW))
_EVENTS.add(r"you gain life", lambda s: _on(Event.GAIN_LIFE))
_EVENTS.add(r"the beginning of your upkeep", lambda s: _on(Event.UPKEEP))
_EVENTS.add(r"the beginning of combat on your turn", lambda s: _on(Event.COMBAT))
_EVENTS.add(r"the beginning of your end step", lambda s: _on(Event.END_STEP))
_EVENTS.add(r"the beginning of (?:the|each) end step", lambda s: _on(Event.EACH_END_STEP))


@_EVENTS.rule(r"(.+?) (?:and whenever|and when|and at|or when|or whenever) (.+)")
def _either(scope: Scope, *events: str) -> tuple[Triggered, ...]:
    return tuple(trigger for event in events for trigger in _EVENTS.read(scope, event))


def _scope_of(scope: Scope, trigger: Triggered, event: str) -> Scope:
    """What the pronouns in a trigger's effects point to."""
    it: Ref | None = None
    if trigger.event in (*_VERBS.values(), Event.SACRIFICED):
        it = Ref.IT if isinstance(trigger.subject, Filter) else Ref(trigger.subject)
    hits = trigger.event is Event.HITS
    return Scope(
        scope.source,
        it=it,
        that=it,
        gone=trigger.event in (Event.DIES, Event.LEAVES, Event.SACRIFICED),
        player=Player.OPPONENT if hits else Player.YOU if event.startswith("a player ") else None,
        that_much=hits or trigger.event is Event.GAIN_LIFE,
    )


def _complete(scope: Scope, trigger: Triggered, event: str, text: str) -> Triggered | Idle:
    scope = _scope_of(scope, trigger, event)
    if event.startswith("one or more"):
        scope = replace(scope, it=None, that=None, that_much=False)
    if event == "~ dies" and text == "return it to its owner's hand":
        text = "return a card named ~ from your graveyard to your hand"
    if clause := re.fullmatch(r"if ([^.,]+), (.+)", text, re.DOTALL):
        condition, text = CONDITION.read(scope, clause[1]), clause[2]
        if condition == NEVER:
            return Idle("a trigger whose condition never holds")
        need(". otherwise" not in text)
        trigger = replace(trigger, condition=both(trigger.condition, condition))
        scope = replace(scope, it=Ref.SELF) if clause[1].startswith("~ ") else scope
    effects = read_effects(scope, text)
    if isinstance(effects[0], NoTarget):
        return Idle("a trigger with no target")
    if all(isinstance(effect, Idle) for effect in effects) and isinstance(effects[0], Idle):
        return effects[0]
    return replace(trigger, effects=effects)


@ABILITY.rule(r"(?s)(?:when|whenever|at) (.+)")
def _triggered(scope: Scope, text: str) -> Abilities:
    once = text.endswith(_ONCE)
    text = text.removesuffix(_ONCE)
    for comma in re.finditer(", ", text.partition(". ")[0]):
        event, rest = text[: comma.start()], text[comma.end() :]
        if once and (batch := re.fullmatch(r"one or more (.+) (enter|die)", event)):
            need("that m" not in rest and not re.search(r"\b(it|them|those)\b", rest))
            event = f"a {batch[1]} {batch[2]}s"
        if triggers := _EVENTS.attempt(scope, event):
            need(len(triggers) == 1 or not once)
            return tuple(
                dict.fromkeys(_complete(scope, replace(t, once=once or t.once), event, rest) for t in triggers)
            )
    event, _, rest = text.partition(", ")
    if is_idle_event(event) and not re.search(r"\b(or|and) (when|at the|you )", event):
        return (Idle("a trigger that needs the opponent to act"),)
    need(missing_target(replace(scope, player=Player.OPPONENT if "an opponent" in event else None), rest))
    return (Idle("a trigger with no target"),)
