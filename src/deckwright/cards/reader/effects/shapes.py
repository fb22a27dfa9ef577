"""Permanents that become something else, gain abilities, or are copied."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.actions import UNTIL, apply, apply_all, bonus
from deckwright.cards.reader.effects.library import choose_cards
from deckwright.cards.reader.effects.tokens import granted
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Rules, Scope, need, some
from deckwright.cards.reader.phrases.nouns import NUMBER, subtypes
from deckwright.cards.reader.phrases.pronouns import ITSELF, objects, size, subject
from deckwright.cards.statics import Boost, EntersWith
from deckwright.cards.terms import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    COLOR_WORDS,
    SUPERTYPES,
    Chosen,
    ManaValue,
    Ref,
    Stat,
    Target,
)

# One thing said of a permanent: "has base power and toughness 4/4", "is a Zombie in addition to its other types".
CHANGE: Rules[a.Change] = Rules()
_EVERY_TYPE = "every creature type"
_STILL = r"(?:\. it's|\. they're| that's| that are) still (?:an? )?\w+"
_PART = r"(?:becomes?|is|are|has|have|gains?|loses?|isn't|it|it's|they|they're|the token)\b"


def _merge(first: a.Change, second: a.Change) -> a.Change:
    sized = first if second.power is None else second
    return replace(
        sized,
        add=first.add + second.add,
        remove=first.remove + second.remove,
        abilities=first.abilities + second.abilities,
    )


def _word(text: str) -> str:
    for word in (text, text.removesuffix("s")):
        if word in (*CARD_TYPES, *SUPERTYPES, *COLOR_WORDS):
            return word
    return some(subtypes().get(text) or subtypes().get(text.removesuffix("s")))


@CHANGE.rule(
    r"(?:becomes?|is|are|'s|'re) (?:an? )?(legendary )?(?:(\d+)/(\d+) ?)?([\w ,-]*?)(?: with ([^.]+?))??"
    r"( in addition to (?:its|their) other (?:colors and types|types|creature types|colors))?(?: with ([^.]+?))?"
    rf"({_STILL})?"
)
def _is(
    scope: Scope, legend: str, power: str, toughness: str, kinds: str, has: str, also: str, more: str, still: str
) -> a.Change:
    listed = [word for word in (legend + kinds).replace(",", "").split() if word != "and"]
    words = tuple(_word(word) for word in listed if word != "colorless")
    need((words or power) and not set(words) & set(BASIC_LAND_TYPES))  # a land type would bring its mana
    remove: tuple[str, ...] = ()
    if "colors" not in also and ("colorless" in listed or set(words) & set(COLOR_WORDS)):
        own = scope.it is Ref.SELF
        remove += tuple(w for w, c in COLOR_WORDS.items() if w not in words and (not own or c in scope.face.colors))
    types = set(words) & set(CARD_TYPES)
    if "types" not in also and not still:
        if types and not {"artifact", "creature"} <= types:
            had = scope.face.types if scope.it is Ref.SELF else ("artifact", "creature", "enchantment", "land")
            remove += tuple(kind for kind in CARD_TYPES if kind in had and kind not in types)
        if any(word[0].isupper() for word in words) and (scope.it is not Ref.SELF or "creature" in scope.face.types):
            remove += (_EVERY_TYPE,)
    change = a.Change(words, remove, *((int(power), int(toughness)) if power else ()))
    return _merge(change, CHANGE.read(scope, f"has {has or more}")) if has or more else change


CHANGE.add(
    r"(?:has|have) base power and toughness (\d+)/(\d+)", lambda s, p, t: a.Change(power=int(p), toughness=int(t))
)
CHANGE.add(r"(?:has|have|gains?) all creature types", lambda s: a.Change((_EVERY_TYPE,)))
CHANGE.add(r"loses? all (?:other )?abilities", lambda s: a.Change(remove=("abilities",)))
CHANGE.add(r"(?:isn't|is not|'s not|aren't|'re not) legendary", lambda s: a.Change(remove=("legendary",)))
CHANGE.add(
    r"(?:has|have) (?:base )?power and (?:base )?toughness each equal to its mana value",
    lambda s: a.Change(power=0, toughness=0, abilities=(Boost(Ref.SELF, ManaValue(), ManaValue()),)),
)
CHANGE.add(r"(?:has|have|gains?) ([^.]+)", lambda s, text: a.Change(abilities=granted(s, text)))
CHANGE.add(r"(?:it|they|the tokens?) ?(.+)", CHANGE.read)


@CHANGE.rule(r"(.+(?:,| and) .+)")
def _several(scope: Scope, text: str) -> a.Change:
    for joint in re.finditer(r",? and |, ", text):
        head, tail = text[: joint.start()], text[joint.end() :]
        tail = tail if re.match(_PART, tail) else f"has {tail}"
        if (first := CHANGE.attempt(scope, head)) and (second := CHANGE.attempt(scope, tail)):
            return _merge(first, second)
    return some(None)


_VERB = r"((?:becomes?|has|have|gains?|loses?) [^.]+?)"


@ACTION.rule(rf"({UNTIL}), ([^.]+?) {_VERB}({_STILL})?")
def _become_for_now(scope: Scope, until: str, who: str, text: str, still: str) -> Effects:
    return _become(scope, who, text, until, still)


@ACTION.rule(rf"([^.]+?) {_VERB}( {UNTIL})?({_STILL})?")
def _become(scope: Scope, who: str, text: str, until: str, still: str) -> Effects:
    need(not re.search(r"until|this turn|as long as", text))
    # Without a span, "has" is a lasting ability of its own, except for what was just made.
    need(until or text.startswith(("become", "gain")) or isinstance(scope.last, a.Create | a.CreateCopy))
    if until and " x/x" in text:
        # Paying twice adds up, but for no less mana than paying once.
        need(scope.x is Stat.X)
        first = _become(scope, who, text.replace(" x/x", " 0/0"), until, still)
        what = some(subject(first[0]))
        return *first, fx.Pump(Ref.IT if isinstance(what, Target) else what, Stat.X, Stat.X)
    own = objects(scope, who) == (Ref.SELF,)
    if still and " and gains " in text:
        text, still = text.replace(" and gains ", " that's still itself and gains ", 1), ""
    change = CHANGE.read(replace(scope, it=Ref.SELF if own else None), text + still)
    need(not (own and "Equipment" in scope.face.subtypes and "creature" in change.add))  # it would stay attached
    if not until and change == a.Change(abilities=(EntersWith(1, "finality"),)):
        return apply(scope, who, lambda what: fx.AddCounters(1, what, "finality"))
    need(not any(isinstance(ability, EntersWith) for ability in change.abilities))  # it has entered already
    if all(isinstance(ability, fx.Idle) for ability in change.abilities) and change == a.Change(
        abilities=change.abilities
    ):
        return apply(scope, who, fx.Select) if "target" in who else (fx.Idle("evasion or defence"),)
    return apply(scope, who, lambda what: a.Become(what, change, forever=not until))


@ACTION.rule(rf"{UNTIL}, ([^.]+?) (gets? \S+?),? (?:and )?{_VERB}")
@ACTION.rule(rf"([^.]+?) (gets? \S+?),? (?:and )?{_VERB} {UNTIL}")
def _pump_and_change(scope: Scope, who: str, bigger: str, text: str) -> Effects:
    power, toughness, _ = bonus(scope, bigger)
    change = CHANGE.read(replace(scope, it=Ref.SELF if who == "~" else None), text)
    return apply_all(scope, who, lambda what: fx.Pump(what, power, toughness), lambda what: a.Become(what, change))


@ACTION.rule(r"(it|that creature|they|each of them|those creatures)(?:'s|'re| is| are) ([^.]+)")
def _arrives_as(scope: Scope, who: str, text: str) -> Effects:
    """Said of what has just been put onto the battlefield."""
    need(scope.last is not None and scope.it is Ref.IT and not scope.gone and "still" not in text)
    need(isinstance(scope.last, fx.Put | fx.Search | fx.Flicker | fx.AddCounters))
    own = isinstance(scope.last, fx.Put) and scope.last.filter == ITSELF
    change = CHANGE.read(replace(scope, it=Ref.SELF if own else None), f"is {text}")
    return (a.Become(Ref.IT, change, forever=True),)


def _original(scope: Scope, text: str) -> tuple[Effects, Ref | Target | Chosen]:
    """What is copied, and what must run first to choose it."""
    if found := re.fullmatch(r"(target )(.+ card.*?) in (your graveyard|a graveyard)", text):
        return (choose_cards(scope, "", *found.groups()),), Ref.IT
    if text in ("it", "that card", "that creature", "the exiled card") and scope.gone:
        need(text != "the exiled card" or scope.last is not None)
        return (), some(scope.that if text == "that creature" and scope.that else scope.it)
    [what] = objects(scope, text)
    return (), some(what if isinstance(what, Ref | Target | Chosen) and size(what) == 1 else None)


@ACTION.rule(rf"(~|it) becomes a copy of ([^.]+?)( {UNTIL})?")
def _become_copy(scope: Scope, who: str, what: str, until: str) -> Effects:
    need(who == "~" or scope.it is Ref.SELF)
    first, original = _original(scope, what)
    return *first, fx.BecomeCopy(original, forever=not until)


@ACTION.rule(
    rf"create ({NUMBER}|that many) (tapped (?:and attacking )?)?tokens? that(?:'s| are) (?:a copy|copies) of ([^.]+?)"
    r"( and that's tapped and attacking)?(?:,? except ([^.]+))?"
)
def _create_copy(scope: Scope, count: str, state: str, what: str, late: str, but: str) -> Effects:
    first, original = _original(scope, what)
    change = CHANGE.read(replace(scope, it=Ref.SELF if original is Ref.SELF else None), but) if but else None
    state += late
    return *first, a.CreateCopy(original, AMOUNT.read(scope, count), change, "tapped" in state, "attacking" in state)
