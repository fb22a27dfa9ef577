"""One face: each paragraph becomes abilities, or is reported as ignored."""

import re
from dataclasses import dataclass, replace

from deckwright.cards import abilities as a
from deckwright.cards.card import Face
from deckwright.cards.limits import check_ability, check_counters
from deckwright.cards.reader import kicker
from deckwright.cards.reader.cautions import CAVEATS, UPSIDE, ignore, keyword_name
from deckwright.cards.reader.grammar import ABILITY, KEYWORD, Abilities, Scope, Source, UnreadError, need
from deckwright.cards.reader.keywords import split_keywords
from deckwright.cards.reader.sentences import read_effects
from deckwright.cards.reader.text import normalise, paragraphs
from deckwright.cards.terms import Counters, Power, Ref, Stat, Zone
from deckwright.cards.tree import walk

_MAX_TEXT = 2000  # the longest printed face has about 800 characters outside its reminders
_MAX_PARAGRAPH = 700
# From such a line on, abilities hold only at some level or charge.
_THRESHOLD = re.compile(r"level \d|\S+: level \d|\d+\+ \||station \d|\d+ ?[-—] ?\d+ \|")
_ABOUT_CASTING = re.compile(
    r"when you (cast|cycle|discard) ~|(cast ~|as an additional cost|spend only)|[^.]*(~ costs|cast ~|~'s mana cost)"
    r"|[^.:]+: |[^.]*~ from your graveyard|if ~ is (in your opening hand|the first spell)"
)


@dataclass(frozen=True, slots=True)
class _Clause:
    printed: str
    text: str
    abilities: Abilities = ()


def read_face(face: Face) -> Abilities:
    text = face.text or ""
    if len(text) > _MAX_TEXT:
        return (a.Ignored("text too long to read", a.Caution.UNPLAYABLE, text[:200] + "..."),)
    source = Source(face)
    has_x = face.mana_cost is not None and "X" in face.mana_cost.symbols
    scope = Scope(source, it=Ref.SELF, x=Stat.X if has_x else None)
    is_spell = bool(face.types & {"instant", "sorcery"})
    clauses: list[_Clause] = []
    instructions: list[_Clause] = []
    locked = False
    for printed in paragraphs(text):
        clause = _Clause(printed, normalise(source, printed))
        if locked := locked or bool(_THRESHOLD.match(clause.text)):
            clauses.append(replace(clause, abilities=(a.Ignored("a higher level", text=printed),)))
        elif is_spell and _is_instruction(scope, clause.text):
            instructions.append(clause)
        else:
            clauses.append(replace(clause, abilities=_paragraph(scope, clause)))
    if instructions:
        clauses.append(_spell(scope, instructions))
    return _finish(face, clauses)


def _is_instruction(scope: Scope, text: str) -> bool:
    if text == "~ can't be countered" or keyword_name(text) or _ABOUT_CASTING.match(text):
        return False
    return KEYWORD.attempt(scope, split_keywords(text)[0]) is None


def _paragraph(scope: Scope, clause: _Clause) -> Abilities:
    if (found := _ability(scope, clause.text)) is not None:
        return found
    words, printed = split_keywords(clause.text), re.split(r"[,;] ", clause.printed)
    if 1 < len(words) == len(printed) and all(keyword_name(w) or _ability(scope, w) is not None for w in words):
        return sum((_paragraph(scope, _Clause(*pair)) for pair in zip(printed, words, strict=True)), ())
    for text, omitted in _shortenings(clause):
        if found := _ability(scope, text):
            return (*found, omitted)
    return (ignore(scope.face, clause.text, clause.printed),)


def _shortenings(clause: _Clause) -> list[tuple[str, a.Ignored]]:
    """The clause without a closing sentence that can only help."""
    head, _, last = clause.text.rpartition(". ")
    if not head or "\n" in clause.text or not UPSIDE.fullmatch(last):
        return []
    printed = clause.printed if '"' in last else re.split(r"(?<=\.)\s", clause.printed)[-1]
    return [(head, a.Ignored("part of an effect", text=printed))]


def _ability(scope: Scope, text: str) -> Abilities | None:
    found = ABILITY.attempt(scope, text) if len(text) <= _MAX_PARAGRAPH else None
    return found if found is not None and all(_is_sound(scope.face, ability) for ability in found) else None


def _spell(scope: Scope, clauses: list[_Clause]) -> _Clause:
    """All of a spell's instructions or none, since an unread one may be its price."""
    whole = _Clause("\n".join(c.printed for c in clauses), ". ".join(c.text for c in clauses))
    attempts: list[tuple[str, Abilities]] = [(whole.text, ())]
    attempts += [(text, (omitted,)) for text, omitted in _shortenings(whole)]
    attempts += _fewer_modes(scope, whole)
    for text, omissions in attempts:
        if spell := _instructions(scope, text):
            return replace(whole, abilities=(spell, *omissions))
    return replace(whole, abilities=(a.Ignored("what the spell does", a.Caution.UNPLAYABLE, whole.printed),))


def _instructions(scope: Scope, text: str) -> a.Spell | None:
    try:
        need(len(text) <= _MAX_PARAGRAPH)
        spell = a.Spell(read_effects(replace(scope, it=None), text))
    except (UnreadError, ValueError):
        return None
    return spell if _is_sound(scope.face, spell) else None


def _fewer_modes(scope: Scope, clause: _Clause) -> list[tuple[str, Abilities]]:
    head, *modes = clause.text.split("\n• ")
    printed = clause.printed.split("\n• ")[1:]
    if len(modes) != len(printed) or any("\n" in mode for mode in printed):
        return []
    kept = [mode for mode in modes if _instructions(scope, mode.removesuffix("."))]
    omitted = tuple(a.Ignored("a mode", text=p) for p, mode in zip(printed, modes, strict=True) if mode not in kept)
    return [("\n• ".join([head, *kept]), omitted)] if kept else []


def _is_sound(face: Face, ability: a.Ability) -> bool:
    """Whether the tree would run the ability as it reads."""
    try:
        check_ability(ability)
    except ValueError:
        return False
    parts = list(walk(getattr(ability, "effects", ()), stop=a.Token))
    match ability:
        case a.Activated(cost, zone=zone):
            gone = cost.self_to is not None or zone is not Zone.BATTLEFIELD
        case a.Triggered(event, subject=Ref.SELF, condition=condition):
            gone = event in (a.Event.DIES, a.Event.LEAVES, a.Event.SACRIFICED, a.Event.CAST)
            parts += walk(condition)
        case _:
            gone = isinstance(ability, a.Spell)
    for part in parts:
        # Off the battlefield, the card has no power or counters to read, and nothing can be done to it.
        if gone and (part is Ref.SELF or (isinstance(part, Counters) and part.name != "kicked")):
            return False
        if isinstance(part, a.Move) and part.what is Ref.SELF:
            later = parts[parts.index(part) :]
            if any(isinstance(node, Counters | Power) for node in later):
                return False
    if isinstance(ability, a.Triggered) and not face.is_permanent:
        return ability.event is a.Event.CAST and ability.subject is Ref.SELF
    return True


def _finish(face: Face, clauses: list[_Clause]) -> Abilities:
    """What depends on the face as a whole: kicker, counters, and wordings read only in part."""
    found: list[a.Ability] = []
    kicked: tuple[a.Effect, ...] = ()
    has_kicker = sum(kicker.is_kicker(ability) for clause in clauses for ability in clause.abilities) == 1
    for clause in clauses:
        for ability in clause.abilities:
            plain, extra = kicker.separate(ability)
            try:
                check_counters((*found, *plain, a.Spell(extra or ())))
            except ValueError:
                found.append(ignore(face, clause.text, clause.printed))
                continue
            found += plain
            if extra is None or (extra and not has_kicker):
                found.append(a.Ignored("what kicker adds", text=clause.printed))
            else:
                kicked += extra
        if not any(isinstance(ability, a.Ignored) for ability in clause.abilities):
            found += [a.Ignored(kind, text=clause.printed) for wording, kind in CAVEATS if wording.search(clause.text)]
    abilities: list[a.Ability] = []
    for ability in found:
        if isinstance(ability, a.AlternativeCost) and kicker.is_kicker(ability):
            abilities += [replace(ability, then=kicked)] if kicked else []
        elif not isinstance(ability, a.Idle) or ability not in abilities:
            abilities.append(ability)
    return tuple(abilities)
