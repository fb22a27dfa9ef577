"""What a permanent lastingly gives to itself or to others: size, keywords and whole abilities."""

import re
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards import terms as t
from deckwright.cards.reader.abilities.casting import cascade
from deckwright.cards.reader.effects.shapes import CHANGE
from deckwright.cards.reader.effects.tokens import granted
from deckwright.cards.reader.grammar import (
    AMOUNT,
    EACH,
    KEYWORD,
    STATIC,
    Abilities,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.idle import IDLE_PREDICATE
from deckwright.cards.reader.phrases.amounts import scale, signed
from deckwright.cards.reader.phrases.conditions import ALWAYS
from deckwright.cards.reader.phrases.nouns import cards, permanents
from deckwright.cards.terms import Amount, Each, Event, Keyword, Ref

_VERB = r"(?:gets?|ha(?:s|ve)|gains?|is|are|can't|can|must|attacks?|blocks?|loses?|doesn't|assigns?)"
_NEXT_VERB = re.compile(rf"(?:,? and|,) (?={_VERB} )")
_SIZE = re.compile(r"gets? (?:an additional )?([+-](?:\d+|x))/([+-](?:\d+|x))(?: for each (.+))?")
_SHUNS_US = r"can't attack you(?: or planeswalkers you control)?|(?:is|are) goaded"  # our creatures attack anyway
_KEYWORD_PHRASES = {
    "can't attack": Keyword.CANT_ATTACK,
    "can't attack or block": Keyword.CANT_ATTACK,
    "can't be blocked": Keyword.UNBLOCKABLE,
    "attacks each combat if able": Keyword.MUST_ATTACK,
    "attack each combat if able": Keyword.MUST_ATTACK,
    "attacks or blocks each combat if able": Keyword.MUST_ATTACK,
}


def _size(scope: Scope, match: re.Match[str]) -> tuple[Amount, Amount]:
    if not match[3]:
        return signed(scope, match[1]), signed(scope, match[2])
    each = EACH.read(scope, match[3])
    power, toughness = (scale(each, int(half)) if int(half) else 0 for half in (match[1], match[2]))
    return power, toughness


def _given(scope: Scope, what: st.Affected, predicate: str) -> Abilities:
    own = what is Ref.SELF
    it = Ref.THAT if isinstance(what, Each) else what
    inner = replace(scope, it=it, that=None if own else it)
    power: Amount = 0
    toughness: Amount = 0
    gained: Abilities = ()
    for part in _NEXT_VERB.split(predicate):
        if size := _SIZE.fullmatch(part):
            need(power == toughness == 0)
            power, toughness = _size(inner, size)
        elif part in _KEYWORD_PHRASES:
            gained += (st.Has(_KEYWORD_PHRASES[part]),)
        elif has := re.fullmatch(r"(?:ha(?:s|ve)|gains?) (.+)", part):
            gained += granted(scope, has[1], scope.face.type_line if own else "Creature")
        elif not own and re.fullmatch(r"(is|are) an? [\w ]+ in addition to (its|their) other types", part):
            need("Aura" not in scope.face.subtypes)
            gained += (a.Ignored("a type that it gives"),)
        else:
            need(re.fullmatch(IDLE_PREDICATE, part) or re.fullmatch(_SHUNS_US, part))
    keywords = tuple(ability.keyword for ability in gained if isinstance(ability, st.Has))
    need(Keyword.FLASH not in keywords)
    found: Abilities = (st.Boost(what, power, toughness, keywords),) if power != 0 or toughness != 0 or keywords else ()
    others = tuple(ability for ability in gained if not isinstance(ability, st.Has | fx.Idle))
    if own:
        return found + others
    found += tuple(replace(b, what=what) for b in others if isinstance(b, st.Protection))
    others = tuple(b for b in others if not isinstance(b, st.Protection))
    lent = tuple(ability for ability in others if not isinstance(ability, a.Ignored))
    need(all(isinstance(b, a.Activated | a.Triggered) and b.zone is t.Zone.BATTLEFIELD for b in lent))
    need(not any(isinstance(b, a.Triggered) and (b.event, b.subject) == (Event.CAST, Ref.SELF) for b in lent))
    return found + ((a.Grants(what, lent),) if lent else ()) + tuple(b for b in others if b not in lent)


@STATIC.rule(rf"([^.]+? {_VERB} [^.]+)")
def _gives(scope: Scope, text: str) -> Abilities:
    need(scope.face.is_permanent)
    for verb in list(re.finditer(rf" (?:also |each )?(?={_VERB} )", text))[:3]:
        try:
            return _gives_to(scope, text[: verb.start()], text[verb.end() :])
        except UnreadError:
            continue
    raise UnreadError


def _gives_to(scope: Scope, subject: str, predicate: str) -> Abilities:
    found: Abilities = ()
    subjects = permanents(scope, subject)
    for what in subjects:
        if not (what is Ref.SELF or what is Ref.HOST or isinstance(what, Each)):
            raise UnreadError
        found += _given(scope, what, predicate)
    if not subjects:
        _given(scope, Ref.HOST, predicate)
    return found or (fx.Idle("evasion or defence" if subjects else "acts on the opponent's permanents"),)


@STATIC.rule(r"~'s (power and toughness are each|power is|toughness is) equal to (.+?)( and its toughness is .+)?")
def _defined_size(scope: Scope, which: str, value: str, rest: str) -> Abilities:
    amount = AMOUNT.read(scope, value)
    power, toughness = (amount if half in which else None for half in ("power", "toughness"))
    if rest:
        need(rest.endswith("equal to that number plus 1"))
        toughness = scale(amount, plus=1)
    return (st.Boost(Ref.SELF, _above(power, scope.face.power), _above(toughness, scope.face.toughness)),)


def _above(amount: Amount | None, printed: str | None) -> Amount:
    """The "1" of a printed "1+*" is already counted."""
    star = some(re.fullmatch(r"(?:(\d)\+)?\*(?:\+(\d))?", printed or "")) if amount is not None else None
    return scale(some(amount), plus=-int(star[1] or star[2] or 0)) if star else 0


def _while(change: a.Change) -> Abilities:
    """It holds always, until a gate narrows it."""
    return (a.ChangedWhile(ALWAYS, change),)


STATIC.add(r"~ (?:isn't|is not) a creature", lambda s: _while(a.Change(remove=("creature",))))


@STATIC.rule(r"~ ((?:is an?|has base) [^.]+)")
def _is_different(scope: Scope, text: str) -> Abilities:
    return _while(CHANGE.read(replace(scope, it=Ref.SELF), text))


@STATIC.rule(r"enchanted \w+ (?:(gets [^ ,]+),? (?:and )?)?((?:is|has|loses) [^.]+)")
def _reshapes(scope: Scope, size: str, text: str) -> Abilities:
    """An Aura stays where it is, so its host is changed once and for all."""
    need("Aura" in scope.face.subtypes)
    change = CHANGE.read(replace(scope, it=None), text)
    need(change != a.Change(abilities=change.abilities))
    lasting = a.Triggered(Event.ENTERS, (a.Become(Ref.HOST, change, forever=True),))
    return *(_given(scope, Ref.HOST, size) if size else ()), lasting


@STATIC.rule(
    r"(?:each )?([^.]*spells?[^.]*?) ha(?:s|ve) (convoke|delve|improvise|cascade|storm|flash|affinity for [^.]+)"
)
def _spells_have(scope: Scope, subject: str, keyword: str) -> Abilities:
    need(" you cast" in subject)
    spells = cards(scope, subject.replace(" you cast", ""), "spell")
    if keyword == "cascade":
        return (a.Triggered(Event.CAST, cascade(t.Scaled(t.ManaValue(Ref.THAT), plus=-1)), spells),)
    match KEYWORD.read(scope, keyword):
        case (st.Helped() | st.Discount() as ability,):
            return (replace(ability, spells=spells),)
        case (a.Triggered() as trigger,):
            return (replace(trigger, subject=spells),)
    return (st.MayPlay(spells, flash=True),)
