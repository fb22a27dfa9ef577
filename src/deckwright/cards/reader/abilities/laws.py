"""Static abilities that change the rules: replacements, permissions, bans and extra mana."""

import re
from dataclasses import replace
from typing import Literal

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.reader.grammar import ABILITY, ACTION, STATIC, Abilities, Scope, UnreadError, need, some
from deckwright.cards.reader.phrases.nouns import cards, narrowed, noun, number, ours
from deckwright.cards.reader.text import paragraphs
from deckwright.cards.statics import Law
from deckwright.cards.terms import ANY_CARD, AtLeast, Event, Filter, Ref, Stat, Zone

_SPELL = Filter.of("-land")
_LAWS = {
    r"(?:you have|players have) no maximum hand size": Law.NO_MAX_HAND,
    r"skip your draw step": Law.SKIP_DRAW,
    r"you can't gain life": Law.NO_LIFE_GAIN,
    r"(?:your opponents|each opponent|opponents) can't gain life": Law.THEY_GAIN_NO_LIFE,
    r"creatures entering don't cause abilities to trigger": Law.NO_ENTERS_TRIGGERS,
    r"you can't lose the game and your opponents can't win the game": Law.CANT_LOSE,
    r"if you would draw a card while your library has no cards in it, you win the game instead": Law.WIN_ON_EMPTY,
    r"you may activate abilities of creatures you control as though those creatures had haste": Law.ABILITY_HASTE,
    r"if a card (?:or token )?would be put into (?:a|your) graveyard from anywhere, exile (?:it|that card) instead": (
        Law.NO_GRAVEYARD
    ),
    r"each creature (?:you control )?assigns combat damage equal to its toughness rather than its power": (
        Law.TOUGHNESS_DAMAGE
    ),
    r"each spell that would cost less than three mana to cast costs three mana to cast": Law.THREE_MANA,
    r"(?:you|players) don't lose unspent mana as steps and phases end": Law.KEEP_MANA,
}
for _pattern, _law in _LAWS.items():
    STATIC.add(_pattern, lambda s, law=_law: (st.Rule(law),))
STATIC.add(r"players can't gain life", lambda s: (st.Rule(Law.NO_LIFE_GAIN), st.Rule(Law.THEY_GAIN_NO_LIFE)))


@STATIC.rule(r'the "(\d+)" doesn\'t apply(?: to permanents you control)?')
def _no_legend_rule(scope: Scope, quote: str) -> Abilities:
    need(scope.source.quotes[int(quote) :][:1] == ["legend rule"])
    return (st.Rule(Law.NO_LEGEND_RULE),)


STATIC.add(r"~ doesn't untap during your untap step", lambda s: (st.StaysTapped(),))
STATIC.add(r"you may play (\w+) additional lands? on each of your turns", lambda s, n: (st.ExtraLands(number(n)),))
STATIC.add(r"each player may play an additional land on each of their turns", lambda s: (st.ExtraLands(),))
STATIC.add(r"lands you control are every basic land type in addition to their other types", lambda s: (st.LandTypes(),))
STATIC.add(
    r"each land is an? (\w+) in addition to its other land types",
    lambda s, kind: (st.LandTypes(some(t.BASIC_LAND_TYPES.get(kind.title()))),),
)
STATIC.add(
    r"untap ([^.]+) during each other player's untap step",
    lambda s, what: (a.Triggered(Event.THEIR_UPKEEP, ACTION.read(s, f"untap {what}")),),
)


def _keeps_tapped(what: Ref) -> a.Triggered:
    return a.Triggered(Event.EACH_END_STEP, (fx.Tap(what, stays=True),), condition=t.Matches(what, Filter.of("tapped")))


STATIC.add(r"e\w+ed \w+ doesn't untap during its controller's untap step", lambda s: (_keeps_tapped(Ref.HOST),))


@STATIC.rule(r"you may choose not to untap ~ during your untap step")
def _may_stay_tapped(scope: Scope) -> Abilities:
    trigger = _keeps_tapped(Ref.SELF)
    return (replace(trigger, event=Event.END_STEP, effects=(a.May(trigger.effects),)),)


@STATIC.rule(
    r"nonbasic lands are (?:mountains|islands)|creatures lose all abilities"
    r"|activated abilities of [\w ,]+ can't be activated|(?:[\w ]+ )?entering don't cause abilities to trigger"
)
def _lock(scope: Scope) -> Abilities:
    """An enchantment that does nothing else would hinder only us, so we keep it in hand."""
    need(scope.face.types == {"enchantment"} and len(paragraphs(scope.face.text or "")) == 1)
    return fx.Idle("a lock that we do not cast against ourselves"), st.CastOnly(t.AnyOf(()))


# Replacements.

_INSTEAD = {
    r"exile (?:it|~|that \w+)": Zone.EXILE,
    r"(?:reveal ~ and )?shuffle (?:it|~) into its owner's library": Zone.LIBRARY,
    r"return (?:it|~) to its owner's hand": Zone.HAND,
    r"put (?:it|~|that card) on top of its owner's library": Zone.TOP,
    r"put (?:it|~|that card) on the bottom of its owner's library": Zone.BOTTOM,
}


@STATIC.rule(
    r"if (~|an? [^,]+|another [^,]+) would (die|leave the battlefield|be put into (?:a|your) graveyard from anywhere), "
    r"(?:instead ([^.]+)|([^.]+) instead(?: of putting it anywhere else)?)"
)
def _goes_instead(scope: Scope, subject: str, event: str, *action: str) -> Abilities:
    to = some(next((zone for wording, zone in _INSTEAD.items() if re.fullmatch(wording, "".join(action))), None))
    kind = re.sub(r"^an? ", "", subject)
    group = Filter.of("self") if subject == "~" else cards(scope, kind) if "anywhere" in event else ours(scope, kind)
    need(group != ANY_CARD)
    return (st.GoesInstead(group, to, dying=event == "die", leaving=event.startswith("leave")),)  # type: ignore[arg-type]


def _more(
    what: Literal["tokens", "counters", "damage", "noncombat_damage", "draws", "life"], wording: str, group: Filter
) -> Abilities:
    much = r"(?:that (?:many|much|damage))(?: cards| damage| life)?"
    if plus := re.fullmatch(rf"{much} plus (\w+)", wording):
        return (st.More(what, plus=number(plus[1]), filter=group),)
    factor = some(re.fullmatch(rf"(twice|double|triple|three times) {much}", wording))[1]
    return (st.More(what, times=2 if factor in ("twice", "double") else 3, filter=group),)


def _tokens(scope: Scope, kind: str, wording: str) -> Abilities:
    return _more("tokens", wording, ours(scope, kind) if kind else ANY_CARD)


STATIC.add(
    r"if one or more (?:(\w+) )?tokens would be created(?: under your control)?, "
    r"(.+) of those tokens are created instead",
    _tokens,
)
STATIC.add(
    r"if an effect would create one or more ()tokens under your control, it creates (.+) of those tokens instead",
    _tokens,
)
STATIC.add(
    r"if you would create one or more (\w+) tokens, instead create those tokens plus an additional \1 token",
    lambda s, kind: _tokens(s, kind, "that many plus one"),
)


@STATIC.rule(
    r"if (?:one or more (\+1/\+1 )?counters would be put"
    r"|(?:you|an effect) would put one or more (\+1/\+1 )?counters)"
    r" on (?:an? )?([^,]+), (?:(?:it )?puts? )?(.+?) (?:\+1/\+1|of (?:each of )?those(?: kinds of)?) counters "
    r"(?:are put )?on (?:it|~|that [\w ]+) instead"
)
def _counters(scope: Scope, plus: str, same: str, holder: str, wording: str) -> Abilities:
    found = _more("counters", wording, Filter.of("self") if holder == "~" else ours(scope, holder))
    return found if plus or same else (*found, a.Ignored("more of other kinds of counter"))


@STATIC.rule(
    r"if (?:an?|(?=another)) ?([^.]+?) would deal (noncombat )?damage"
    r"( to an opponent| to an opponent or a permanent an opponent controls| to a permanent or player| to a player)?, "
    r"(?:instead )?(?:it|that source|that spell) deals (.+?)(?: to that [\w ]+?)?(?: instead)?"
)
def _damage(scope: Scope, source: str, noncombat: str, victim: str, wording: str) -> Abilities:
    """Where the wording takes in damage to us too, that half is missing, and so it is said."""
    source = re.sub(r" ?\b(source|spell)\b", " card", source).replace(" you control", "").strip()
    other = source.startswith("another ")
    found = noun(scope, source.removeprefix("another "))
    need(not found.theirs)
    more = _more("noncombat_damage" if noncombat else "damage", wording, narrowed(found.filter, *["other"] * other))
    return more if "opponent" in victim else (*more, a.Ignored("more damage to us and our permanents"))


STATIC.add(
    r"if you would gain life, you gain (.+?)(?: life)? instead", lambda s, wording: _more("life", wording, ANY_CARD)
)
STATIC.add(
    r"if you would draw one or more cards, you draw (.+) instead", lambda s, wording: _more("draws", wording, ANY_CARD)
)
STATIC.add(r"if you would draw a card, draw two cards instead", lambda s: (st.More("draws", times=2),))
_AGAIN = r", (?:it|that ability) triggers an additional time"


@STATIC.rule(rf"if (?:a triggered|an) ability of (?:an? )?([^.]+) triggers{_AGAIN}")
def _triggers_again(scope: Scope, holder: str) -> Abilities:
    need("equipped" not in holder)
    return (st.More("triggers", 1, filter=ours(scope, holder)),)


STATIC.add(
    rf"if a permanent entering causes a triggered ability of a permanent you control to trigger{_AGAIN}",
    lambda s: (st.More("enters_triggers", 1),),
)

# Mana.


@ABILITY.rule(
    r"whenever (?:(?:you tap|a player taps) (?:an? )?([^,]+) for mana|(?:an? )?([^,]+) is tapped for mana), "
    r"(?:its controller |that player )?adds? (?:an additional )?([^.]+)"
)
def _extra_mana(scope: Scope, tapped: str, is_tapped: str, mana: str) -> Abilities:
    subject = tapped or is_tapped
    what: st.Affected = Ref.HOST if subject.startswith("enchanted ") else t.Each(ours(scope, subject))
    if re.fullmatch(r"one mana of any type that (land|permanent) produced", mana):
        return (st.ExtraMana(what),)
    if re.fullmatch(r"one (additional )?mana of (the chosen|that) color", mana):
        return (st.ExtraMana(what, "N"),)
    match ACTION.read(scope, f"add {mana}"):
        case (fx.AddMana(units, int(times), False, None),) if times * len(units) <= 3:
            return tuple(st.ExtraMana(what, unit) for unit in units * times)
    raise UnreadError


STATIC.add(
    r"if you tap a permanent for mana, it produces twice as much of that mana instead",
    lambda s: (st.ExtraMana(t.Each(ANY_CARD)), a.Ignored("twice the mana of a source that makes several")),
)

# What may be played.


def _playable(scope: Scope, text: str) -> list[Filter]:
    """ "Play lands and cast creature spells"."""
    if text == "play cards":
        return [ANY_CARD]
    if pair := re.fullmatch(r"(play .+) and (cast .+)", text):
        return _playable(scope, pair[1]) + _playable(scope, pair[2])
    verb, _, what = text.partition(" ")
    if verb == "play":
        return [narrowed(ours(scope, what), "land")]
    need(verb == "cast")
    return [narrowed(cards(scope, re.sub(r"spells and (?=.* spells)", "or ", what), "spell"), "-land")]


@STATIC.rule(r"you may ((?:play|cast) [^.]+?) from (the top of your library|your graveyard)")
def _may_play(scope: Scope, text: str, zone: str) -> Abilities:
    groups = _playable(scope, text)
    if zone != "your graveyard":
        return tuple(st.MayPlay(group, Zone.TOP) for group in groups)
    return tuple(st.MayPlay(group, Zone.GRAVEYARD) for group in groups)


@STATIC.rule(r"once during each of your turns, you may (cast an? [^.]+) from your graveyard")
def _once_from_graveyard(scope: Scope, text: str) -> Abilities:
    [group] = _playable(scope, re.sub(r"^cast an? ", "cast ", text))
    cast = fx.Cast(group, Zone.GRAVEYARD, Zone.GRAVEYARD, free=False)
    there = AtLeast(t.Count(group, Zone.GRAVEYARD))
    return (a.Activated(t.Cost(), (cast,), condition=there, sorcery=True, once=True),)


@STATIC.rule(
    r"(?:you|any player) may (cast [^.]+?)( from your hand)?( without paying their mana costs)?"
    r"(?:(?: and)? (as though they had flash))?"
)
def _may_cast(scope: Scope, text: str, from_hand: str, free: str, flash: str) -> Abilities:
    need(free or flash)
    return tuple(st.MayPlay(group, free=bool(free), flash=bool(flash)) for group in _playable(scope, text))


_SEES_THE_TOP = r"you may look at the top card of your library any time|play with the top card of your library revealed"


@STATIC.rule(rf"(?:{_SEES_THE_TOP})(?:, and (you may .+))?")
def _sees_the_top(scope: Scope, rest: str) -> Abilities:
    """A permission to play from the top shows the card anyway; alone, this is one that no card meets."""
    if rest:
        return STATIC.read(scope, rest)
    permitted = re.search(r"(?m)^You may [^.]*from the top of your library\.", scope.face.text or "")
    return () if permitted else (st.MayPlay(Filter.of("land", "-land"), Zone.TOP),)


STATIC.add(
    r"(?:each player|you) can't cast more than (\w+) spells? each turn",
    lambda s, n: (st.CantPlay(_SPELL, AtLeast(Stat.SPELLS_CAST, number(n))),),
)
STATIC.add(
    r"each player can't cast more than one (\w+ spell) each turn",
    lambda s, what: (st.CantPlay(g := narrowed(cards(s, what, "spell"), "-land"), AtLeast(t.ThisTurn(Event.CAST, g))),),
)
STATIC.add(r"(?:you|players) can't ((?:play|cast) [^.]+)", lambda s, text: tuple(map(st.CantPlay, _playable(s, text))))
STATIC.add(
    r"(?:you|players) can cast spells only during (?:your|their own) turns?",
    lambda s: (st.CantPlay(_SPELL, t.AtMost(Stat.YOUR_TURN)),),
)
