"""Effects that outlast their spell or ability: emblems, delayed triggers, and rules for a turn."""

import re
from dataclasses import replace
from typing import Any

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.effects.actions import NEXT_END, about, apply
from deckwright.cards.reader.effects.pumps import UNTIL, span
from deckwright.cards.reader.effects.records import enters_bigger
from deckwright.cards.reader.effects.targets import settle
from deckwright.cards.reader.effects.tokens import granted, read_abilities
from deckwright.cards.reader.grammar import (
    ABILITY,
    ACTION,
    PASSAGE,
    Abilities,
    Effects,
    Scope,
    Source,
    T,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.phrases.nouns import cards, number, scale
from deckwright.cards.reader.phrases.pronouns import NOTHING_THERE, OWN_SCOPE, both
from deckwright.cards.reader.phrases.references import size, subject
from deckwright.cards.reader.text import normalise, paragraphs
from deckwright.cards.terms import (
    AtLeast,
    AtMost,
    Count,
    Counters,
    Event,
    Filter,
    Is,
    Named,
    Player,
    Ref,
    Stat,
    Until,
    Zone,
)
from deckwright.cards.tree import rewrite, walk

_RULES = (
    *(st.Discount, st.MayPlay, st.CantPlay, st.More, st.Rule, st.ExtraMana, st.OthersEnter, st.Helped, fx.Idle),
    *(st.GoesInstead, st.AnyColor, st.AbilityDiscount, a.SpellsHave, a.MoreTokens, a.InsteadOfDraw),
    *(a.InsteadOfDamage, st.ColorDiscount),
)
_PRONOUN = re.compile(
    r"\b(?:it|them|the tokens?|(?:that|those) (?:token|creature|permanent|artifact|land|equipment|aura|vehicle)s?)\b"
)
_RETURNED = re.compile(r"return (it|that card) (to (?:the battlefield|its owner's hand|your hand)(?!.* attached).*)")
_SPENT = (fx.Idle("that was the next spell"),)
_GONE = (fx.Idle("the card has left"),)
_END_OF_COMBAT = r"at (?:the )?end of (?:this )?combat"


def _needs_its_card(node: object) -> bool:
    """An emblem is no permanent, and does not know the card that made it. It can deal that card's damage, though."""

    def aside(part: Any) -> Any:
        if isinstance(part, fx.Damage) and part.source is Ref.SELF:
            return replace(part, source=Ref.THAT)
        return replace(part, what=Ref.THAT) if isinstance(part, fx.Signal) else part

    own = (Ref.SELF, Is("self"), Is("other"), Is("attached"))
    return any(part in own for part in walk(rewrite(node, aside), stop=OWN_SCOPE))


def _one_paragraph(scope: Scope, text: str) -> bool:
    """A spell's paragraphs are read as one passage, but a delayed trigger ends with its own."""
    later = {normalise(Source(scope.face), p).partition(". ")[0] for p in paragraphs(scope.face.text or "")[1:]}
    return later.isdisjoint(text.split(". ")[1:])


def _emblem(abilities: Abilities, until: Until = Until.FOREVER, *, single: bool = False) -> Effects:
    if all(isinstance(ability, fx.Idle) for ability in abilities):
        return tuple(ability for ability in abilities[:1] if isinstance(ability, fx.Idle))
    for ability in abilities:
        inside = getattr(ability, "effects", ability)
        need(not _needs_its_card(inside) and Ref.HOST not in walk(inside, stop=OWN_SCOPE))
        need(not isinstance(ability, st.Discount | st.Helped) or ability.spells is not None)
    return (a.Emblem(abilities, until, single),)


def _later(scope: Scope, text: str) -> Effects:
    if returning := re.fullmatch(r"return (~|it) (to (?:the battlefield|its owner's hand|your hand).*)", text):
        need(scope.gone and scope.zone is not Zone.ASIDE and (returning[1] == "~" or scope.it is Ref.SELF))
        text = f"return a card named ~ from your graveyard {returning[2]}"
        need(scope.zone in (None, Zone.GRAVEYARD))
    effects = settle(
        PASSAGE.read(Scope(scope.source), re.sub(r"(?<=return )~ (?=from your gr)", "a card named ~ ", text))
    )
    need(not _needs_its_card(effects) and Stat.X not in walk(effects, stop=OWN_SCOPE))
    return effects


def _as_host(node: T) -> T:
    """What a permanent would say of itself, as an emblem on that permanent says it."""
    apart = (part for part in walk(node, stop=OWN_SCOPE) if isinstance(part, OWN_SCOPE))
    originals = {rewrite(part, _host_for_self): part for part in apart}
    return rewrite(
        rewrite(node, _host_for_self), lambda part: originals.get(part, part) if isinstance(part, OWN_SCOPE) else part
    )


def _host_for_self(part: object) -> object:
    return Ref.HOST if part is Ref.SELF else Is("host", negated=True) if part == Is("other") else part


def _left_the_graveyard(card: Filter, effects: Effects = _GONE) -> a.Triggered:
    """Copies of a card are alike, so the one that is to return is the last of them to leave."""
    return a.Triggered(Event.UNBURIED, effects, card, when=AtMost(Count(card, Zone.GRAVEYARD)))


def _own_return(scope: Scope, trigger: a.Triggered, card: Filter, until: Until) -> Effects:
    if scope.gone:
        return _emblem((trigger, _left_the_graveyard(card)), until, single=True)
    # One that waits in the graveyard may trigger many times, but stands for no copy that arrives later.
    due = Counters(f"mark {scope.face.name} due", Player.YOU)
    more, fewer = (fx.AddCounters(step, Player.YOU, due.name) for step in (1, -1))
    endings = (replace(trigger, effects=(fewer, *trigger.effects)), _left_the_graveyard(card, (fewer,)))
    spare = AtLeast(Count(card, Zone.GRAVEYARD), scale(due, plus=1))
    return (a.If(spare, (more, *_emblem(endings, until, single=True))),)


def _delayed(scope: Scope, trigger: a.Triggered, text: str, until: Until = Until.FOREVER) -> Effects:
    """A trigger for one later moment, which may act on the permanent that the words point to."""
    if (pronoun := _PRONOUN.search(text)) and not scope.gone and "target" not in text[: pronoun.start()]:
        words = _PRONOUN.sub("it", text)
        effects = settle(PASSAGE.read(Scope(scope.source, it=Ref.HOST, that=Ref.HOST), words))
        who = pronoun[0]
        need(who in ("it", "that token", "that creature", "the token") or re.fullmatch(r"\w+ it[^,]*", words))
    elif scope.gone and scope.it not in (None, Ref.SELF) and (card := _RETURNED.fullmatch(text)):
        need(scope.zone in (None, Zone.GRAVEYARD, Zone.EXILE))
        need(scope.last is None or size(subject(scope.last) or scope.last) == 1)
        zone: Any = scope.zone or Zone.GRAVEYARD
        found = ACTION.read(Scope(scope.source), f"return a card from your graveyard {card[2]}")
        put = some(found[0] if isinstance(found[0], fx.Put) else None)
        back = (replace(put, filter=Filter.of("host"), source=zone), *found[1:])
        ending = (_left_the_graveyard(Filter.of("host")),) if zone is Zone.GRAVEYARD else ()
        return (a.Emblem((replace(trigger, effects=settle(back)), *ending), until, True, on=scope.it),)
    elif "~" in text and scope.face.is_permanent and not scope.gone and "graveyard" not in text:
        effects, who = _as_host(settle(PASSAGE.read(Scope(scope.source, it=Ref.SELF), text))), "~"
    else:
        trigger, namesake = replace(trigger, effects=_later(scope, text)), Filter(((Named(scope.face.name),),))
        if "card named" not in text and namesake in walk(trigger.effects):
            return _own_return(scope, trigger, namesake, until)
        return _emblem((trigger,), until, single=True)
    need(not _needs_its_card(effects))
    return about(scope, who, lambda _, it: (a.Emblem((replace(trigger, effects=effects),), until, True, on=it),))


ACTION.add(r'get an emblem with ("\d+"(?:,? and "\d+")?)', lambda s, text: _emblem(granted(s, text, "Enchantment")))


@ACTION.rule(rf"({NEXT_END}), ([^.]+)")
def _at_the_end_step(scope: Scope, moment: str, text: str) -> Effects:
    event = Event.END_STEP if "your" in moment else Event.EACH_END_STEP
    match ACTION.attempt(scope, text) if re.match("sacrifice|exile|return", text) else None:
        case (fx.Move(Ref() as what, Zone.GRAVEYARD | Zone.HAND | Zone.EXILE as to),):
            return (fx.LeaveAtEnd(what, to),)
        case found if found == NOTHING_THERE:
            return NOTHING_THERE
    return _delayed(scope, a.Triggered(event, ()), text)


ACTION.add(rf"((?:(?! and |, )[^.])+) ({NEXT_END})", lambda s, text, moment: _at_the_end_step(s, moment, text))
ACTION.add(
    rf"((?:(?! and |, )[^.])+) {NEXT_END} (unless [^.]+)",
    lambda s, text, price: _delayed(s, a.Triggered(Event.EACH_END_STEP, ()), f"{text} {price}"),
)


@ACTION.rule(rf"{_END_OF_COMBAT}, ([^.]+)")
@ACTION.rule(rf"((?:(?! and |, )[^.])+) {_END_OF_COMBAT}")
def _at_end_of_combat(scope: Scope, text: str) -> Effects:
    if scope.last == NOTHING_THERE[0] and ACTION.attempt(scope, text) == NOTHING_THERE:
        return NOTHING_THERE
    return _delayed(scope, a.Triggered(Event.SECOND_MAIN, ()), text, Until.THIS_TURN)


ACTION.add(
    r"at the beginning of the next combat(?: phase)? this turn, ([^.]+)",
    lambda s, text: _delayed(s, a.Triggered(Event.COMBAT, ()), text, Until.THIS_TURN),
)


@ACTION.rule(r"at the beginning of your next upkeep, (.+)")
@ACTION.rule(r"((?:(?! and |, )[^.])+) at the beginning of your next upkeep")
def _at_our_upkeep(scope: Scope, text: str) -> Effects:
    need(_one_paragraph(scope, text))
    match effects := _delayed(scope, a.Triggered(Event.UPKEEP, ()), text):
        case (a.Emblem((a.Triggered(effects=later),), on=None),):
            return (a.NextUpkeep(later),)
    return effects


@ACTION.rule(r"((?:(?! and |, )[^.])+) at the beginning of the next (?:turn's )?upkeep")
@ACTION.rule(r"at the beginning of the next (?:turn's )?upkeep, ([^.]+)")
def _in_the_next_upkeep(scope: Scope, text: str) -> Effects:
    match _delayed(scope, a.Triggered(Event.UPKEEP, ()), text):
        case (a.Emblem((a.Triggered() as ours,)) as made,):
            return (replace(made, abilities=(replace(ours, event=Event.THEIR_UPKEEP), ours)),)
    raise UnreadError


@ACTION.rule(r"(take an extra turn after this one)\. at the beginning of that turn's end step, (you lose the game)")
def _last_turn(scope: Scope, turn: str, text: str) -> Effects:
    """The trigger is made in the next upkeep, which is that turn's."""
    doom = _emblem((a.Triggered(Event.END_STEP, _later(scope, text)),), single=True)
    return *ACTION.read(scope, turn), a.NextUpkeep(doom)


@ACTION.rule(r"at the beginning of your next (?:first |precombat )?main phase, ([^.]+)")
def _at_the_main_phase(scope: Scope, text: str) -> Effects:
    return _emblem((a.Triggered(Event.MAIN, _later(scope, text)),), single=True)


def _trigger(scope: Scope, event: str, text: str, until: str = "this turn", *, single: bool = False) -> Effects:
    need(not re.search(r"\bx\b", event) and _one_paragraph(scope, text))
    if (
        "~" in event
        or (event.startswith("another ") and scope.face.is_permanent and not scope.gone)
        or re.search(r"~(?! deals)", text)
    ):
        need(scope.face.is_permanent and not scope.gone)
        own = ABILITY.read(replace(scope, it=Ref.SELF), f"whenever {event}, {text}")
        need(
            all(isinstance(b, a.Triggered) and b.zone is Zone.BATTLEFIELD for b in own) and Is("self") not in walk(own)
        )
        return (a.Emblem(_as_host(own), span(until), single, on=Ref.SELF),)
    return _emblem(read_abilities(scope, f"whenever {event}, {text}", "Enchantment"), span(until), single=single)


ACTION.add(r"whenever ([^.]+?) this turn, (.+)", _trigger)
ACTION.add(rf"({UNTIL}), whenever ([^.,]+), (.+)", lambda s, until, event, text: _trigger(s, event, text, until))
ACTION.add(
    r"when you cast your next ([^.]+?) this turn, (.+)",
    lambda s, what, text: _trigger(s, f"you cast a {what}", text, single=True),
)
ACTION.add(
    r"when you next ([^.]+?) this turn, (.+)", lambda s, event, text: _trigger(s, f"you {event}", text, single=True)
)


@ACTION.rule(r"when you next cast an? ([^.]+) this turn, (?:it|that creature) enters with ([^.]+ counters?) on it")
def _next_creature(scope: Scope, what: str, counters: str) -> Effects:
    wanted = cards(scope, what, "spell")
    plus = number(some(re.fullmatch(r"(\w+) (?:additional )?\+1/\+1 counters?", counters))[1])
    return (a.Emblem((a.Triggered(Event.CAST, enters_bigger(plus), wanted),), Until.THIS_TURN, single=True),)


@ACTION.rule(
    r"when(?:ever)? (it|that \w+|the creature|target [\w ]+?|(?:any|either) of those creatures) "
    r"(dies|deals (?:combat )?damage[\w ]*?|attacks[\w ']*?|leaves the battlefield)"
    r"(?: under your control)? this turn, (.+)"
)
def _watch(scope: Scope, who: str, event: str, text: str) -> Effects:
    need(not re.search(r"~(?! deals)", text) and _one_paragraph(scope, text))
    text = re.sub(r"\bthat card\b", "it", text)
    change = a.Change(abilities=read_abilities(scope, f"whenever ~ {event}, {text}", "Creature"))
    return apply(scope, re.sub(r"^\w+ of ", "", who), lambda what: a.Become(what, change))


@ACTION.rule(
    r"the next ([^.]*spell[^.]*?) you cast this turn "
    r"(?:costs \{(\d+)\} less to cast|(can be cast) as though it had flash)"
)
def _next_spell(scope: Scope, what: str, less: str, flash: str) -> Effects:
    wanted = cards(scope, what, "spell")
    rule = st.MayPlay(both(wanted, Filter.of("-land")), flash=True) if flash else st.Discount(int(less), wanted)
    return _for_the_next(rule, wanted)


@ACTION.rule(r"the next ([^.]*spell) you cast this turn has ([\w ]+)")
def _next_spell_has(scope: Scope, what: str, keyword: str) -> Effects:
    [ability] = read_abilities(scope, f"{what}s you cast have {keyword}", "Enchantment")
    if isinstance(ability, a.Triggered):
        return _emblem((ability,), Until.THIS_TURN, single=True)
    need(isinstance(ability, _RULES))
    return _for_the_next(ability, cards(scope, what, "spell"))


def _for_the_next(rule: a.Ability, spells: Filter) -> Effects:
    ending = a.Triggered(Event.CAST, _SPENT, spells)
    return _emblem((rule, ending), Until.THIS_TURN, single=True)


@ACTION.rule(r"copy the next ([^.]+) you cast this turn when you cast it(\. you may choose new targets for the copy)?")
def _copy_the_next(scope: Scope, what: str, retarget: str) -> Effects:
    return _trigger(scope, f"you cast a {what}", f"copy that spell{retarget}", single=True)


def _rule(scope: Scope, text: str, until: Until) -> Effects:
    need("~" not in text and not re.search(r"\bx\b|\bnext\b|target", text))
    abilities = read_abilities(scope, text, "Enchantment")
    need(all(isinstance(ability, _RULES) for ability in abilities))
    return _emblem(abilities, until)


ACTION.add(
    rf"({UNTIL}), ((?:you|if|[\w ]*spells|players|your|each|creatures can't)\b[^.]+)",
    lambda s, until, text: _rule(s, text, span(until)),
)
ACTION.add(
    r"((?:you (?:may|can't)|if|[\w ]*spells|players)\b[^.]*?) this turn([^.]*)",
    lambda s, head, tail: _rule(s, head + tail, Until.THIS_TURN),
)
ACTION.add(r"([^.,]+) for the rest of the game", lambda s, text: _rule(s, text, Until.FOREVER))


@ACTION.rule(r"the next time you would draw a card this turn, ([^.]+) instead")
def _next_draw(scope: Scope, text: str) -> Effects:
    need("target" not in text and scope.face.name)
    waiting = Counters(f"mark {scope.face.name} this turn", Player.YOU)
    instead = a.InsteadOfDraw((fx.AddCounters(-1, Player.YOU, waiting.name), *_later(scope, text)), AtLeast(waiting))
    return fx.AddCounters(1, Player.YOU, waiting.name), a.Emblem((instead,), Until.THIS_TURN, unique=True)
