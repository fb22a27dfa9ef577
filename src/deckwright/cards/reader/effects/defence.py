"""Shields against damage and destruction, which here can only be against our own, and ways to hamper the opponent."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.effects.actions import HOW_MUCH, apply, is_plural
from deckwright.cards.reader.effects.pumps import UNTIL, lasting, only_targets, span
from deckwright.cards.reader.grammar import ACTION, AMOUNT, EFFECT, Effects, Scope, need
from deckwright.cards.reader.phrases.nouns import noun
from deckwright.cards.reader.phrases.pronouns import NOTHING_THERE, both, objects
from deckwright.cards.statics import More
from deckwright.cards.terms import ANY_CARD, COLOR_WORDS, Chosen, Each, Filter, Player, Ref, Until
from deckwright.cards.tree import rewrite

_SHIELD = fx.Idle("shields against the opponent")
_PLAIN = r"(?:(?! and | then )[^.,])+"
_ATTACKERS = Filter.of("attacking", "creature")
_ANYONE = r"any target|target (?:creature|permanent) or player"

ACTION.add(
    r"regenerate ([^.]+)", lambda s, who: apply(s, who, lambda what: fx.AddCounters(1, what, "regeneration this turn"))
)


@ACTION.rule(
    r"([^.]*destroy [^.]+)\. (?:it|they|that \w+|those \w+|an? \w+ destroyed this way|\w+ destroyed this way)"
    r" can't be regenerated"
)
def _for_good(scope: Scope, text: str) -> Effects:
    effects = EFFECT.read(scope, text)
    return rewrite(effects, lambda node: replace(node, regenerates=False) if isinstance(node, fx.Destroy) else node)


@ACTION.rule(rf"prevent the next {HOW_MUCH} damage that would be dealt (?:to ([^.]+) this turn|this turn to ([^.]+))")
def _prevent_some(scope: Scope, count: str, first: str, second: str) -> Effects:
    shield = fx.AddCounters(AMOUNT.read(scope, count), Player.YOU, "prevention this turn")
    if re.fullmatch(r"you|target player(?: or planeswalker)?", first + second):
        return (shield,)
    if re.fullmatch(_ANYONE, first + second):
        guarded = apply(scope, "target creature or planeswalker", lambda what: replace(shield, on=what))
        return (a.ChooseOne((a.Mode((shield,)), a.Mode(guarded))),)
    return apply(scope, first + second, lambda what: replace(shield, on=what))


def _sources(scope: Scope, text: str) -> Filter | None:
    """Our sources of that kind; None if they are all the opponent's."""
    text = re.sub(r"^an? | of your choice", "", text).replace("source", "card").replace("cards and ", "or ")
    found = noun(scope, text)
    return None if found.theirs else found.filter


def _spared(scope: Scope, who: str, by: Filter, until: Until) -> Effects:
    first, _, others = who.partition(" and ")
    if first == "you":
        ours = a.Emblem((a.InsteadOfDamage(Player.YOU, by=by),), until)
        return ours, *(_spared(scope, others, by, until) if others else ())
    match objects(scope, who):
        case (Each() as group,) if not is_plural(who):  # which holds for those that come later too
            return (a.Emblem((a.InsteadOfDamage(group, by=by),), until),)
    return lasting(scope, who, (a.InsteadOfDamage(Ref.HOST, by=by),), until)


def _harmless(scope: Scope, who: str, *, combat: bool) -> Effects:
    def stopped(sources: Filter) -> tuple[More]:
        return (More("damage" if combat else "all_damage", 0, 0, both(sources, _ATTACKERS) if combat else sources),)

    if re.search(r"target|^(~|it|that|those|enchanted|equipped)\b", who) or who == "~":
        return lasting(scope, who, stopped(Filter.of("host")), Until.THIS_TURN)
    if chosen := re.fullmatch(r"an? ([\w ]*?)(?:source|(creature)) of your choice", who):
        pick = (fx.Select(Chosen(_sources(scope, f"{chosen[1]}{chosen[2] or 'card'}") or ANY_CARD, optional=True)),)
        return *pick, a.Emblem(stopped(Filter.of("host")), Until.THIS_TURN, on=Ref.IT)
    need("choice" not in who)
    group = _sources(scope, who) if who else ANY_CARD
    return (_SHIELD,) if group is None else (a.Emblem(stopped(group), Until.THIS_TURN),)


@ACTION.rule(r"prevent all (combat |noncombat )?damage (?:that )?([^.]+)")
def _prevent_all(scope: Scope, kind: str, text: str) -> Effects:
    text, spans = re.subn(r" this turn\b", "", text)
    need(spans == 1)
    combat = kind == "combat "
    if both_ways := re.fullmatch(r"would be dealt to and dealt by (.+)", text):
        need(combat)
        return _harmless(scope, both_ways[1], combat=True)
    if passive := re.fullmatch(r"would be dealt(?: to (.+?))?(?: by (.+))?", text):
        to, by = passive.groups("")
    else:
        by, joint, to = text.partition(" would deal")
        need(joint and (not to or to.startswith(" to ")))
        to = to.removeprefix(" to ")
    if not to or (combat and to == "players"):
        need(kind != "noncombat ")
        return _harmless(scope, by, combat=combat)
    sources = _sources(scope, by) if by else ANY_CARD
    if combat or sources is None or "attacking" in by:  # nothing attacks us, and nothing blocks
        return only_targets(objects(scope, to.removeprefix("you and ")) if to != "you" else (), _SHIELD)
    need("choice" not in by)
    return _spared(scope, to, sources, Until.THIS_TURN)


ACTION.add(
    rf"gain protection from ({'|'.join(COLOR_WORDS)}) ({UNTIL})",
    lambda s, color, until: _spared(s, "you", Filter.of(color), span(until)),
)
ACTION.add(rf"gain hexproof(?: from \w+(?: and from \w+)?)? {UNTIL}", lambda s: (_SHIELD,))
ACTION.add(
    rf"gain protection from everything ({UNTIL})",
    lambda s, until: (*_spared(s, "you", ANY_CARD, span(until)), a.Emblem((st.Rule(st.Law.SHROUD),), span(until))),
)
ACTION.add(
    rf"(?:you )?and ((?:permanents|creatures|planeswalkers) you control gain hexproof(?: from \w+(?: and from \w+)?)?"
    rf" {UNTIL})",
    lambda s, text: (_SHIELD,) if " from " in text else ACTION.read(s, text),
)


@ACTION.rule(
    rf"(?:until end of turn, )?({_PLAIN} your opponents control) (?:loses?|can't) "
    rf"(?:{_PLAIN}(?: and (?:shroud|indestructible|can't have [\w ]+))*)"
)
def _hamper(scope: Scope, who: str) -> Effects:
    need(not objects(scope, who))
    return NOTHING_THERE


ACTION.add(
    r"(?:all creatures able to block ([^.]+) this turn do so"
    r"|(target [^.]+?) (?:blocks|can't block) (?:~|it) this (?:turn|combat)(?: if able)?)",
    lambda s, lure, blocker: only_targets(objects(s, lure + blocker)),
)


ACTION.add(r"prevent the next \w+ combat damage that would be dealt to you this turn", lambda s: (_SHIELD,))
