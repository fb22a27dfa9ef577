"""Effects that outlast their spell or ability: emblems, delayed triggers, and rules for a turn."""

import re

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.effects.actions import NEXT_END, UNTIL, apply
from deckwright.cards.reader.effects.tokens import granted, read_abilities
from deckwright.cards.reader.grammar import ACTION, PASSAGE, Abilities, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import cards
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE, both
from deckwright.cards.terms import Event, Filter, Is, Ref, Scaled, Stat, Until, Zone
from deckwright.cards.tree import walk

_RULES = (st.Discount, st.MayPlay, st.CantPlay, st.More, st.Rule, st.ExtraMana, st.OthersEnter, st.Helped, fx.Idle)


def _emblem(abilities: Abilities, until: Until = Until.FOREVER, *, single: bool = False) -> Effects:
    if all(isinstance(ability, fx.Idle) for ability in abilities):
        return tuple(ability for ability in abilities[:1] if isinstance(ability, fx.Idle))
    for ability in abilities:
        # An emblem is no permanent, and does not know the card that made it.
        inside = getattr(ability, "effects", ability)
        need(not any(part in (Ref.SELF, Ref.HOST, Is("self"), Is("other")) for part in walk(inside, stop=OWN_SCOPE)))
        need(not isinstance(ability, st.Discount | st.Helped) or ability.spells is not None)
    return (a.Emblem(abilities, until, single),)


def _later(scope: Scope, text: str) -> Effects:
    if returning := re.fullmatch(r"return (~|it) (to (?:the battlefield|its owner's hand|your hand).*)", text):
        need(scope.gone and scope.zone is not Zone.ASIDE and (returning[1] == "~" or scope.it is Ref.SELF))
        text = f"return a card named ~ from your graveyard {returning[2]}"
        need(scope.zone in (None, Zone.GRAVEYARD))
    effects = PASSAGE.read(Scope(scope.source), text)
    need(not any(part in (Ref.SELF, Is("self"), Stat.X) for part in walk(effects, stop=OWN_SCOPE)))
    return effects


ACTION.add(r'get an emblem with ("\d+"(?:,? and "\d+")?)', lambda s, text: _emblem(granted(s, text, "Enchantment")))
ACTION.add(r"at the beginning of your next upkeep, (.+)", lambda s, text: (a.NextUpkeep(_later(s, text)),))
ACTION.add(
    r"((?:you )?draw \w+ cards?) at the beginning of the next turn's upkeep",
    lambda s, text: (a.NextUpkeep(_later(s, text)),),
)


@ACTION.rule(rf"{NEXT_END}, ([^.]+)")
@ACTION.rule(rf"((?:(?! and |, )[^.])+) {NEXT_END}")
def _at_the_end_step(scope: Scope, text: str) -> Effects:
    event = Event.END_STEP if "your next end step" in (scope.face.text or "") else Event.EACH_END_STEP
    return _emblem((a.Triggered(event, _later(scope, text)),), single=True)


@ACTION.rule(r"at the beginning of your next (?:first |precombat )?main phase, ([^.]+)")
def _at_the_main_phase(scope: Scope, text: str) -> Effects:
    return _emblem((a.Triggered(Event.MAIN, _later(scope, text)),), single=True)


def _trigger(scope: Scope, event: str, text: str, *, single: bool = False) -> Effects:
    need("~" not in event and not re.search(r"\bx\b", event))
    return _emblem(read_abilities(scope, f"whenever {event}, {text}", "Enchantment"), Until.THIS_TURN, single=single)


ACTION.add(r"whenever ([^.]+?) this turn, (.+)", _trigger)
ACTION.add(rf"{UNTIL}, whenever ([^.,]+), (.+)", _trigger)
ACTION.add(
    r"when you next ([^.]+?) this turn, (.+)", lambda s, event, text: _trigger(s, f"you {event}", text, single=True)
)


@ACTION.rule(r"when you next cast an? ([^.]+) this turn, that creature enters with ([^.]+ counters?) on it")
def _next_creature(scope: Scope, what: str, counters: str) -> Effects:
    wanted = cards(scope, what, "spell")
    grow = ACTION.read(Scope(scope.source, it=Ref.THAT), f"put {counters} on it")
    arrival = _emblem(
        (a.Triggered(Event.ENTERS, grow, Filter((*wanted.clauses, (Is("token", True),)))),),
        Until.THIS_TURN,
        single=True,
    )
    return _emblem((a.Triggered(Event.CAST, arrival, wanted),), Until.THIS_TURN, single=True)


@ACTION.rule(
    r"when(?:ever)? (it|that creature|target [\w ]+?) "
    r"(dies|deals combat damage to a player(?: or planeswalker)?|attacks) this turn, ([^.]+)"
)
def _watch(scope: Scope, who: str, event: str, text: str) -> Effects:
    need("~" not in text)
    change = a.Change(abilities=read_abilities(scope, f"whenever ~ {event}, {text}", "Creature"))
    return apply(scope, who, lambda what: a.Become(what, change))


@ACTION.rule(
    r"the next ([^.]*spell[^.]*?) you cast this turn "
    r"(?:costs \{(\d+)\} less to cast|(can be cast) as though it had flash)"
)
def _next_spell(scope: Scope, what: str, less: str, flash: str) -> Effects:
    wanted = cards(scope, what, "spell")
    rule = st.MayPlay(both(wanted, Filter.of("-land")), flash=True) if flash else st.Discount(int(less), wanted)
    return _for_the_next(rule, wanted)


@ACTION.rule(r"the next ([^.]*spell) you cast this turn has (storm|convoke|improvise)")
def _next_spell_has(scope: Scope, what: str, keyword: str) -> Effects:
    wanted = cards(scope, what, "spell")
    if keyword == "storm":
        storm = a.Triggered(Event.CAST, (fx.CopySpell(Scaled(Stat.SPELLS_CAST, plus=-1)),), wanted)
        return _emblem((storm,), Until.THIS_TURN, single=True)
    return _for_the_next(st.Helped("convoke" if keyword == "convoke" else "improvise", wanted), wanted)


def _for_the_next(rule: a.Ability, spells: Filter) -> Effects:
    ending = a.Triggered(Event.CAST, (fx.Idle("that was the next spell"),), spells)
    return _emblem((rule, ending), Until.THIS_TURN, single=True)


ACTION.add(
    r"copy the next ([^.]+) you cast this turn when you cast it",
    lambda s, what: _trigger(s, f"you cast a {what}", "copy that spell", single=True),
)


def _rule(scope: Scope, text: str, until: Until) -> Effects:
    need("~" not in text and not re.search(r"\bx\b|\bnext\b|target", text))
    abilities = read_abilities(scope, text, "Enchantment")
    need(all(isinstance(ability, _RULES) for ability in abilities))
    return _emblem(abilities, until)


ACTION.add(rf"{UNTIL}, ((?:you|if|\w* ?spells|players|your)\b[^.]+)", lambda s, text: _rule(s, text, Until.THIS_TURN))
ACTION.add(
    r"((?:you (?:may|can't)|if|[\w ]*spells|players)\b[^.]*?) this turn([^.]*)",
    lambda s, head, tail: _rule(s, head + tail, Until.THIS_TURN),
)
ACTION.add(r"([^.,]+) for the rest of the game", lambda s, text: _rule(s, text, Until.FOREVER))


@ACTION.rule(r"prevent all combat damage that would be dealt this turn")
def _fog(scope: Scope) -> Effects:
    ours = st.More("damage", times=0, filter=Filter.of("attacking", "creature"))
    return _emblem((ours,), Until.THIS_TURN)
