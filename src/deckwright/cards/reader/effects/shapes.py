"""Permanents that become something else, gain abilities, or are copied."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.reader.effects.actions import about, apply
from deckwright.cards.reader.effects.library import choose_cards
from deckwright.cards.reader.effects.pumps import UNTIL, WHILE, held, lasting, only_targets, span
from deckwright.cards.reader.effects.records import (
    NO_BASE_POWER,
    NUMBER_NOTED,
    SIZE,
    SIZE_THIS_TURN,
    keeps_its_size,
    marked,
    set_to,
    steady,
)
from deckwright.cards.reader.effects.targets import brings_in
from deckwright.cards.reader.effects.tokens import granted
from deckwright.cards.reader.grammar import ACTION, AMOUNT, Effects, Rules, Scope, UnreadError, need, some
from deckwright.cards.reader.phrases.nouns import NUMBER, cards, scale, subtypes, without_other
from deckwright.cards.reader.phrases.pronouns import ITSELF, after, both, is_linked, linked_cards, objects
from deckwright.cards.reader.phrases.references import size, whose
from deckwright.cards.statics import Boost, EntersWith, GoesInstead, Has, StaysTapped
from deckwright.cards.terms import (
    ANY_CARD,
    BASIC_LAND_TYPES,
    CARD_TYPES,
    COLOR_WORDS,
    SUPERTYPES,
    AtLeast,
    AtMost,
    Chosen,
    Counters,
    Each,
    Keyword,
    ManaValue,
    Matches,
    Ref,
    Stat,
    Target,
    Until,
    Zone,
)

# One thing said of a permanent: "has base power and toughness 4/4", "is a Zombie in addition to its other types".
CHANGE: Rules[a.Change] = Rules()
_EVERY_TYPE = "every creature type"
_PERMANENT_TYPES = ("artifact", "creature", "enchantment", "land", "planeswalker")
_STILL = r"(?:\. it's|\. they're| that's| that are) still (?:an? )?\w+"
_PART = r"(?:becomes?|is|are|has|have|gains?|loses?|isn't|it|it's|they|they're|the token|enters|can't)\b"
_ALSO = re.compile(
    r" in addition to (?:its|their) other (colors and types|types and colors|(?:creature |land )?types|colors)"
)
_LEAVES_FOR_EXILE = a.Change(abilities=(GoesInstead(ITSELF, leaving=True),))


def _merge(first: a.Change, second: a.Change) -> a.Change:
    sized = first if second.power is None else second
    return replace(
        sized,
        add=first.add + second.add,
        remove=tuple(
            word for word in dict.fromkeys(first.remove + second.remove) if word not in first.add + second.add
        ),
        abilities=first.abilities + second.abilities,
    )


def _word(text: str) -> str:
    for word in (text, text.removesuffix("s")):
        if word in (*CARD_TYPES, *SUPERTYPES, *COLOR_WORDS):
            return word
    return some(subtypes().get(text) or subtypes().get(text.removesuffix("s")))


@CHANGE.rule(rf"(?:becomes?|is|are|'s|'re) ([^.]+?)({_STILL})?")
def _is(scope: Scope, text: str, still: str) -> a.Change:
    also = "".join(_ALSO.findall(text))
    shape = r"(?:an? )?(legendary )?(?:(\d+)/(\d+) ?)?([\w ,-]*?)(?: with ([^.]+))?"
    legend, power, toughness, kinds, has = some(re.fullmatch(shape, _ALSO.sub("", text))).groups("")
    listed = [word for word in (legend + kinds).replace(",", "").split() if word != "and"]
    words = tuple(_word(word) for word in listed if word != "colorless")
    need(listed or power)
    remove: tuple[str, ...] = ()
    if "colors" not in also and ("colorless" in listed or set(words) & set(COLOR_WORDS)):
        remove += ("colors",)
    types = set(words) & set(CARD_TYPES)
    if "types" not in also and not still:
        if types and not {"artifact", "creature"} <= types:
            remove += tuple(kind for kind in _PERMANENT_TYPES if kind not in types)
        if set(words) & set(BASIC_LAND_TYPES):
            remove += ("subtypes", "abilities")
        elif any(word[0].isupper() for word in words) and (scope.it is not Ref.SELF or "creature" in scope.face.types):
            remove += ("creature types",)
    change = a.Change(words, remove, *((int(power), int(toughness)) if power else ()))
    return _merge(change, CHANGE.read(scope, f"has {has}")) if has else change


@CHANGE.rule(r"loses? ([\w ,]+)")
def _loses(scope: Scope, text: str) -> a.Change:
    lost = granted(scope, text)
    need(all(isinstance(ability, Has | fx.Idle) for ability in lost) and not re.search("shadow|horseman", text))
    keywords = tuple(ability.keyword.value for ability in lost if isinstance(ability, Has))
    return a.Change(remove=keywords) if keywords else a.Change(abilities=lost)


CHANGE.add(r"(?:becomes?|is|are|'s) all colors", lambda s: a.Change(tuple(COLOR_WORDS)))
CHANGE.add(r"loses? all creature types", lambda s: a.Change(remove=("creature types",)))
CHANGE.add(r"(?:isn't|is not|'s not) an? (\w+)", lambda s, kind: a.Change(remove=(_word(kind),)))
CHANGE.add(
    r"(?:has|have|gains?) protection from (?:each of your opponents|creatures your opponents control)",
    lambda s: a.Change(abilities=(fx.Idle("shields against the opponent"),)),
)
CHANGE.add(r"can't be blocked", lambda s: a.Change(abilities=(Has(Keyword.UNBLOCKABLE),)))
CHANGE.add(
    r"loses? all other card types(?: and (abilities))?",
    lambda s, more: a.Change(remove=(*CARD_TYPES, *filter(None, [more]))),
)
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
CHANGE.add(r"(?:it|they|the tokens?|those creatures) ?(.+)", CHANGE.read)


@CHANGE.rule(r"(.+(?:,| and) .+)")
def _several(scope: Scope, text: str) -> a.Change:
    for joint in re.finditer(r",? and |, ", text):
        head, tail = text[: joint.start()], text[joint.end() :]
        tail = tail if re.match(_PART, tail) else f"has {tail}"
        if (first := CHANGE.attempt(scope, head)) and (second := CHANGE.attempt(scope, tail)):
            return _merge(first, second)
    return some(None)


_VERB = r"((?:becomes?|has|have|gains?|loses?) [^.]+?)"


@ACTION.rule(rf"({UNTIL}), ([^.]+?) {_VERB}({_STILL})")
def _become_for_now(scope: Scope, until: str, who: str, text: str, still: str) -> Effects:
    return _become(scope, who, text, until, still)


@ACTION.rule(rf"([^.]+?) {_VERB}( {UNTIL})?({_STILL})?")
def _become(scope: Scope, who: str, text: str, until: str, still: str) -> Effects:
    need(not re.search(r"until|this turn|as long as", text))
    # Without a span, "has" is a lasting ability of its own, except for what was just made.
    need(until or text.startswith(("become", "gain", "lose")) or brings_in(scope.last) or "target" in who)
    if sized := re.search(
        r" x/x| with (?:base )?power and (?:base )?toughness each equal to (?!its mana value)(.+)", text
    ):
        return _become_sized(scope, who, text, sized, until, still)
    subjects = objects(scope, who)
    own = subjects == (Ref.SELF,)
    if still and " and gains " in text:
        text, still = text.replace(" and gains ", " that's still itself and gains ", 1), ""
    change = CHANGE.read(replace(scope, it=Ref.SELF if own else None), text + still)
    if not until and change == a.Change(abilities=(EntersWith(1, "finality"),)):
        return apply(scope, who, lambda what: fx.AddCounters(1, what, "finality"))
    need(not any(isinstance(ability, EntersWith) for ability in change.abilities))  # it has entered already
    if change == a.Change(abilities=tuple(ability for ability in change.abilities if isinstance(ability, fx.Idle))):
        return only_targets(subjects)
    if span(until) not in (Until.THIS_TURN, Until.FOREVER):
        return lasting(scope, who, (a.Changes(Ref.HOST, change),), span(until))
    if not until and text.startswith("ha") and subjects == (Ref.IT,):
        return (a.AsEnters((a.Become(Ref.IT, change, forever=True),)),)
    loose = (fx.Unattach(),) if own and "Equipment" in scope.face.subtypes and "creature" in change.add else ()
    return apply(scope, who, lambda what: a.Become(what, change, forever=not until)) + loose


@ACTION.rule(rf"([^.]+?) ((?:is|are|becomes?|has|have|gains?|loses?) [^.]+?) ({WHILE})({_STILL})?")
def _become_while(scope: Scope, who: str, text: str, words: str, still: str) -> Effects:
    change = CHANGE.read(replace(scope, it=None), text + still)
    return held(scope, who, lambda test: (a.Changes(Ref.HOST, change, test),), words)


@ACTION.rule(
    rf"([^.]+?) (?:doesn't|don't) untap during (?:its controller's|their controllers'|your) untap steps? ({WHILE})"
)
def _frozen_while(scope: Scope, who: str, words: str) -> Effects:
    return held(scope, who, lambda test: (a.Changes(Ref.HOST, a.Change(abilities=(StaysTapped(),)), test),), words)


@ACTION.rule(rf"(its|their|[^.]+'s) activated abilities can't be activated (this turn|{UNTIL})")
def _silence(scope: Scope, whose: str, until: str) -> Effects:
    who = {"its": "it", "their": "them"}.get(whose, whose.removesuffix("'s"))
    silent = a.Change(remove=("activated",))
    if span(until) is Until.THIS_TURN:
        return apply(scope, who, lambda what: a.Become(what, silent))
    return lasting(scope, who, (a.Changes(Ref.HOST, silent),), span(until))


def _become_sized(scope: Scope, who: str, text: str, sized: re.Match[str], until: str, still: str) -> Effects:
    """A base size is a plain number, so this one is 0/0 with a bonus."""
    need(span(until) in (Until.THIS_TURN, Until.FOREVER))
    plain = " 0/0" if sized[1] is None else " with base power and toughness 0/0"

    def build(inner: Scope, it: Ref) -> Effects:
        amount = AMOUNT.read(inner, sized[1]) if sized[1] else some(scope.x)
        shaped = _become(inner, "~" if it is Ref.SELF else "it", text.replace(sized[0], plain), until, still)
        if isinstance(amount, int):
            return _become(
                inner,
                "~" if it is Ref.SELF else "it",
                text.replace(sized[0], plain.replace("0", str(amount))),
                until,
                still,
            )
        had = Counters(SIZE_THIS_TURN if until else SIZE, it)
        if until:
            more = scale(Counters(had.name, Ref.THAT), plus=-1)
            bonus = Boost(Each(both(marked(had.name), NO_BASE_POWER)), more, more)
            rule = a.Emblem((bonus,), Until.THIS_TURN, unique=True)
            return set_to(NUMBER_NOTED, amount), rule, *shaped, set_to(had, scale(NUMBER_NOTED, plus=1))
        own, known = Counters(had.name), Counters("mark sized", it)
        bonus = Boost(Ref.SELF, own, own, condition=keeps_its_size(Ref.SELF))
        grown = a.Become(it, a.Change(abilities=(bonus,)), forever=True)
        return set_to(had, amount), *shaped, a.If(AtMost(known), (grown, set_to(known, 1)))

    return about(scope, who, build)


ACTION.add(
    rf"(?:have )?(~|[\w ]+?)'s base power and toughness (?:each )?becomes? (\w+/\w+) ({UNTIL})",
    lambda s, who, size, until: _become(s, who, f"has base power and toughness {size}", until, ""),
)


@ACTION.rule(r"(it|that creature|that permanent|they|each of them|those creatures)(?:'s|'re| is| are) ([^.]+)")
def _arrives_as(scope: Scope, who: str, text: str) -> Effects:
    """Said of what has just been put onto the battlefield."""
    need(scope.last is not None and scope.it is Ref.IT and not scope.gone and "still" not in text)
    need(brings_in(scope.last) or isinstance(scope.last, fx.AddCounters))
    own = isinstance(scope.last, fx.Put) and scope.last.filter == ITSELF
    changed = (a.Become(Ref.IT, CHANGE.read(replace(scope, it=Ref.SELF if own else None), f"is {text}"), forever=True),)
    return (a.AsEnters(changed),) if brings_in(scope.last) else changed


@ACTION.rule(r"(?:it|that \w+|they|each of them) enters? with ([^.]+ counters?) on (?:it|them)")
def _arrives_with(scope: Scope, counters: str) -> Effects:
    need(brings_in(scope.last))
    return (a.AsEnters(ACTION.read(scope, f"put {counters} on them")),)


@ACTION.rule(r"if (it|that \w+) would leave the battlefield, exile it instead(?: of putting it anywhere else)?")
def _never_comes_back(scope: Scope, who: str) -> Effects:
    return apply(scope, who, lambda what: a.Become(what, _LEAVES_FOR_EXILE, forever=True))


def _original(scope: Scope, text: str) -> tuple[Effects, Ref | Target | Chosen]:
    """What is copied, and what must run first to choose it."""
    if found := re.fullmatch(r"(target )(.+ card.*?) in (your graveyard|a graveyard)( with .+)?", text):
        return (choose_cards(scope, "", found[1], found[2] + (found[4] or ""), found[3]),), Ref.IT
    if linked := re.fullmatch(r"(?:an?|target) (.*card) exiled with ~", text):
        return (fx.Put(cards(scope, linked[1]), linked_cards(scope), Zone.LINKED),), Ref.IT  # type: ignore[arg-type]
    if text == "the exiled card" and scope.last is None and not scope.gone and is_linked(scope):
        return (fx.Put(ANY_CARD, linked_cards(scope), Zone.LINKED),), Ref.IT  # type: ignore[arg-type]
    if re.fullmatch(r"the (sacrificed|discarded|exiled) \w+", text) and scope.last is None:
        return (), whose(scope, text)
    if re.fullmatch(r"it|that \w+|the exiled card", text) and scope.gone:
        need(text != "the exiled card" or scope.last is not None)
        return (), some(scope.that if text.startswith("that") and "card" not in text and scope.that else scope.it)
    [what] = objects(scope, text)
    return (), some(what if isinstance(what, Ref | Target | Chosen) and size(what) == 1 else None)


def _if_found(first: Effects, effects: Effects) -> Effects:
    if first and isinstance(first[0], fx.Put) and not first[0].targeted:
        return *first, a.If(AtLeast(Stat.THAT_MUCH), effects)
    return first + effects


@ACTION.rule(rf"([^.,]+?) becomes? (?:a copy|copies) of ([^.]+?)( {UNTIL})?(?:, except ([^.]+?))?( {UNTIL})?")
def _become_copy(scope: Scope, who: str, what: str, until: str, but: str, late: str) -> Effects:
    need(span(until + late) in (Until.THIS_TURN, Until.FOREVER))
    forever = not until + late
    but, keeps = re.subn(r"(?:,? and |^)(?:it has )?this ability$", "", but)
    change = CHANGE.read(replace(scope, it=None), but) if but else None

    def copy(original: Ref | Target | Chosen, it: Ref) -> Effects:
        return fx.BecomeCopy(original, forever, it, bool(keeps)), *([a.Become(it, change, forever)] if change else [])

    what = what.replace("a second target", "another target")
    match objects(scope, who):
        case (Ref() as it,) if (it := steady(scope, it)) is not Ref.IT:
            first, original = _original(scope, what)
            if isinstance(original, Target) and original.optional:
                return fx.Select(original), a.If(Matches(Ref.IT), copy(Ref.IT, it))
            return _if_found(first, copy(original, it))
        case (Target(count=1, optional=False) as target,) if scope.first is None and not re.match(r"it|that", what):
            first, original = _original(after(scope, (fx.Select(target),)), what)
            return fx.Select(target), *_if_found(first, copy(original, Ref.FIRST))
        case (Each(group),):
            first, original = _original(scope, what)
            chosen = () if isinstance(original, Ref) else (fx.Select(original),)
            name = steady(after(scope, chosen), original if isinstance(original, Ref) else Ref.IT)
            need(not first and name is not Ref.IT)
            return *chosen, a.ForEach(without_other(group) if name is not Ref.SELF else group, copy(name, Ref.IT))
    raise UnreadError


@ACTION.rule(
    rf"create ({NUMBER}|that many) (tapped (?:and attacking )?)?tokens? that(?:'s| are) (?:a copy|copies) of ([^.]+?)"
    r"((?: and that(?:'s| are))? tapped and attacking(?: that (?:player|opponent))?)?(?:,? except ([^.]+))?"
)
def _create_copy(scope: Scope, count: str, state: str, what: str, late: str, but: str) -> Effects:
    first, original = _original(scope, what)
    change = CHANGE.read(replace(scope, it=Ref.SELF if original is Ref.SELF else None), but) if but else None
    state += late
    made = a.CreateCopy(original, AMOUNT.read(scope, count), change, "tapped" in state, "attacking" in state)
    return _if_found(first, (made,))
