"""One face: each paragraph becomes abilities, or is reported as ignored."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards.card import Face
from deckwright.cards.limits import check_counters
from deckwright.cards.reader import kicker, stages
from deckwright.cards.reader.cautions import CAVEATS, UPSIDE, ignore, keyword_name
from deckwright.cards.reader.grammar import ABILITY, KEYWORD, Abilities, Effects, Scope, Source, UnreadError, need, some
from deckwright.cards.reader.keywords import split_keywords
from deckwright.cards.reader.sentences import read_effects
from deckwright.cards.reader.soundness import is_sound
from deckwright.cards.reader.text import normalise, paragraphs
from deckwright.cards.terms import Ref, Stat

_MAX_TEXT = 2000  # the longest printed face has about 800 characters outside its reminders
_MAX_PARAGRAPH = 700
# From such a line on, abilities hold only at some level or charge.
_THRESHOLD = re.compile(r"level \d|\d+\+ \||station \d|\d+ ?[-—] ?\d+ \|")
_OWN_ABILITY = re.compile(
    r"when you (cast|cycle|discard) ~|(cast ~|as an additional cost|spend only)|[^.]*(~ costs|cast ~|~'s mana cost)"
    r"|[^.:]+: |[^.]*~ from your graveyard|if ~ is (in your opening hand|the first spell)"
    r"|(when|at |as long as|while|if ~ (is|would))[^.]*(~ is (in|put|suspended|exiled)|discard ~|~ would|from ~)"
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
    clauses = [_Clause(printed, normalise(source, printed)) for printed in paragraphs(text)]
    if face.types & {"instant", "sorcery"}:
        whole, merge = [c for c in clauses if _is_instruction(scope, c)], _spell
    else:
        whole, merge = [c for c in clauses if stages.CHAPTER.fullmatch(c.text)], _saga
    separate = _paragraphs(scope, [clause for clause in clauses if clause not in whole])
    return _finish(face, separate + ([merge(scope, whole)] if whole else []))


def _paragraphs(scope: Scope, clauses: list[_Clause]) -> list[_Clause]:
    found = []
    level: int | None = 1  # None past a threshold that we cannot follow
    for index, clause in enumerate(clauses):
        abilities: Abilities = (a.Ignored("a higher level", text=clause.printed),)
        level = None if _THRESHOLD.match(clause.text) else level
        with suppress(UnreadError, ValueError):
            need(level)
            if step := stages.LEVEL.fullmatch(clause.text):
                level = int(step[2])
                then = _on_level(scope, clauses[index + 1].text) if index + 1 < len(clauses) else None
                abilities = (stages.level_up(scope, step[1], level, then or ()),)
            elif level == 1:
                abilities = _paragraph(scope, clause)
            elif stages.LEVEL.fullmatch(clauses[index - 1].text) and _on_level(scope, clause.text):
                abilities = ()
            else:
                abilities = stages.at_level(_paragraph(scope, clause), some(level))
        found.append(replace(clause, abilities=abilities))
    return found


def _on_level(scope: Scope, text: str) -> Effects | None:
    trigger = stages.ON_LEVEL.fullmatch(text)
    return _effects(scope, trigger[1]) if trigger else None


def _saga(scope: Scope, clauses: list[_Clause]) -> _Clause:
    chapters: dict[int, Effects] = {}
    omissions = []
    for clause in clauses:
        numerals, text = some(stages.CHAPTER.fullmatch(clause.text)).groups()
        effects = _effects(scope, text)
        chapters |= dict.fromkeys(stages.chapter_numbers(numerals), effects or ())
        if effects is None:
            omissions.append(ignore(scope.face, clause.text, clause.printed))
    abilities = (*stages.saga(chapters), *omissions)
    whole = _joined(clauses)
    if not all(is_sound(scope.face, ability) for ability in abilities):
        abilities = (a.Ignored("its chapters", a.Caution.UNPLAYABLE, whole.printed),)
    return replace(whole, abilities=abilities)


def _joined(clauses: list[_Clause]) -> _Clause:
    return _Clause("\n".join(c.printed for c in clauses), ". ".join(c.text for c in clauses))


def _effects(scope: Scope, text: str) -> Effects | None:
    if len(text) <= _MAX_PARAGRAPH:
        with suppress(UnreadError, ValueError):
            return read_effects(replace(scope, x=None) if scope.face.is_permanent else replace(scope, it=None), text)
    return None


def _is_instruction(scope: Scope, clause: _Clause) -> bool:
    """Whether a paragraph of an instant or sorcery says what it does as it resolves."""
    text = clause.text
    if text == "~ can't be countered" or keyword_name(text) or _OWN_ABILITY.match(text):
        return False
    if len(text.split()) <= 4 and not clause.printed.endswith("."):
        return _effects(scope, text) is not None  # or else a keyword, known or not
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
    """The clause without a closing sentence that is no price."""
    head, _, last = clause.text.rpartition(". ")
    if not head or "\n" in clause.text or not UPSIDE.fullmatch(last):
        return []
    printed = clause.printed if '"' in last else re.split(r"(?<=\.)\s", clause.printed)[-1]
    return [(head, a.Ignored("part of an effect", text=printed))]


def _ability(scope: Scope, text: str) -> Abilities | None:
    found = ABILITY.attempt(scope, text) if len(text) <= _MAX_PARAGRAPH else None
    return found if found is not None and all(is_sound(scope.face, ability) for ability in found) else None


def _spell(scope: Scope, clauses: list[_Clause]) -> _Clause:
    """All of a spell's instructions or none, since an unread one may be its price."""
    whole = _joined(clauses)
    attempts: list[tuple[str, Abilities]] = [(whole.text, ())]
    attempts += [(text, (omitted,)) for text, omitted in _shortenings(whole)]
    attempts += _fewer_modes(scope, whole)
    for text, omissions in attempts:
        if spell := _instructions(scope, text):
            return replace(whole, abilities=(spell, *omissions))
    return replace(whole, abilities=(a.Ignored("what the spell does", a.Caution.UNPLAYABLE, whole.printed),))


def _instructions(scope: Scope, text: str) -> a.Spell | None:
    effects = _effects(scope, text)
    return a.Spell(effects) if effects and is_sound(scope.face, a.Spell(effects)) else None


def _fewer_modes(scope: Scope, clause: _Clause) -> list[tuple[str, Abilities]]:
    head, *modes = clause.text.split("\n• ")
    printed = clause.printed.split("\n• ")[1:]
    if len(modes) != len(printed) or any("\n" in mode for mode in printed):
        return []
    kept = [mode for mode in modes if _instructions(scope, mode.removesuffix("."))]
    omitted = tuple(a.Ignored("a mode", text=p) for p, mode in zip(printed, modes, strict=True) if mode not in kept)
    return [("\n• ".join([head, *kept]), omitted)] if kept else []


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
            lower = clause.printed.lower()
            found += [a.Ignored(kind, text=clause.printed) for wording, kind in CAVEATS if wording.search(lower)]
    abilities: list[a.Ability] = []
    for ability in found:
        if isinstance(ability, a.AlternativeCost) and kicker.is_kicker(ability):
            abilities += [replace(ability, then=kicked)] if kicked else []
        elif not isinstance(ability, fx.Idle) or ability not in abilities:
            abilities.append(ability)
    return tuple(abilities)
