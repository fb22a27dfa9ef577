"""Permanents that go through stages, kept as counters: Sagas, Classes, Cases, levelers and Spacecraft."""

import re
from contextlib import suppress
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.abilities.gates import gate
from deckwright.cards.reader.abilities.keywords import SACRIFICE
from deckwright.cards.reader.abilities.spells import has_targets
from deckwright.cards.reader.cautions import ignore
from deckwright.cards.reader.clauses import Clause, effects_of, joined, read_paragraph
from deckwright.cards.reader.effects.sentences import untargeted
from deckwright.cards.reader.grammar import (
    ABILITY,
    CONDITION,
    STATIC,
    Abilities,
    Effects,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.phrases.conditions import NEVER, both, exactly
from deckwright.cards.reader.phrases.costs import MANA, read_plain_cost
from deckwright.cards.reader.soundness import is_sound
from deckwright.cards.terms import AllOf, AtLeast, AtMost, Condition, Counters, Event, Player, Ref

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi")
_NUMERAL = "(?:" + "|".join(_NUMERALS) + ")"
_CHAPTER = re.compile(rf"(?s)({_NUMERAL}(?:, {_NUMERAL})*) — (?:(?!choose )[\w' !]+ — )?(.+)")
_CLASS_LEVEL = re.compile(rf"({MANA}): level ([23])")
_ON_LEVEL = re.compile(r"(?s)when ~ becomes level [23], (.+)")
_BAND = re.compile(r"level (\d+)(?:-(\d+)|\+)")
_CHARGE = re.compile(r"(?s)(\d+)\+ \| (.+)")
_STAGE = re.compile(
    "|".join(f"(?:{start.pattern.removeprefix('(?s)')})" for start in (_CLASS_LEVEL, _BAND, _CHARGE)), re.S
)


def read_stages(scope: Scope, clauses: list[Clause]) -> list[Clause]:
    """The paragraphs of a permanent. From the line that starts a stage on, they hold only at that stage."""
    chapters = [clause for clause in clauses if _CHAPTER.fullmatch(clause.text)]
    stages: list[list[Clause]] = [[]]
    for clause in clauses:
        if _STAGE.fullmatch(clause.text):
            stages.append([])
        if clause not in chapters:
            stages[-1].append(clause)
    found = [replace(clause, abilities=read_paragraph(scope, clause)) for clause in stages[0]]
    for stage in stages[1:]:
        first = stage[0].text
        read = _class_level if _CLASS_LEVEL.fullmatch(first) else _band if _BAND.fullmatch(first) else _charged
        try:
            found += read(scope, stage)
        except (UnreadError, ValueError):
            whole = joined(stage)
            found.append(replace(whole, abilities=(a.Ignored("a higher level", text=whole.printed),)))
    return found + ([_saga(scope, chapters)] if chapters else [])


def _at_stage(scope: Scope, clauses: list[Clause], reached: Condition) -> list[Clause]:
    found = []
    for clause in clauses:
        abilities: Abilities = (ignore(scope.face, clause.text, clause.printed),)
        with suppress(UnreadError):
            abilities = gate(read_paragraph(scope, clause), reached)
        found.append(replace(clause, abilities=abilities))
    return found


def _class_level(scope: Scope, stage: list[Clause]) -> list[Clause]:
    """A Class starts at level 1 with no counters."""
    price, level = some(_CLASS_LEVEL.fullmatch(stage[0].text)).groups()
    effects: Effects = (fx.AddCounters(name="class"),)
    rest = stage[1:]
    if rest and (trigger := _ON_LEVEL.fullmatch(rest[0].text)) and (then := effects_of(scope, trigger[1])):
        effects, rest = effects + untargeted(then), rest[1:]
    before = exactly(Counters("class"), int(level) - 2)
    step = a.Activated(read_plain_cost(scope, price), effects, condition=before, sorcery=True)
    need(is_sound(scope.face, step))
    return [replace(stage[0], abilities=(step,)), *_at_stage(scope, rest, AtLeast(Counters("class"), int(level) - 1))]


def _band(scope: Scope, stage: list[Clause]) -> list[Clause]:
    low, high = some(_BAND.fullmatch(stage[0].text)).groups()
    reached: Condition = AtLeast(Counters("level"), int(low))
    reached = AllOf((reached, AtMost(Counters("level"), int(high)))) if high else reached
    need(len(stage) > 1)
    power, toughness = map(int, stage[1].text.split("/"))
    size = a.ChangedWhile(reached, a.Change(power=power, toughness=toughness))
    return [replace(stage[0], abilities=(size,)), *_at_stage(scope, stage[2:], reached)]


def _charged(scope: Scope, stage: list[Clause]) -> list[Clause]:
    """A Spacecraft with a printed power is a creature from its last stage on."""
    count, text = some(_CHARGE.fullmatch(stage[0].text)).groups()
    reached = AtLeast(Counters("charge"), int(count))
    found = _at_stage(scope, [Clause(stage[0].printed.partition("| ")[2], text), *stage[1:]], reached)
    if scope.face.power is not None and re.findall(r"(?m)^(\d+)\+ \|", scope.face.text or "")[-1:] == [count]:
        found.append(Clause(stage[0].printed, "", (a.ChangedWhile(reached, a.Change(("creature",))),)))
    return found


def _saga(scope: Scope, clauses: list[Clause]) -> Clause:
    chapters: dict[int, Effects] = {}
    others: Abilities = ()
    for clause in clauses:
        numerals, text = some(_CHAPTER.fullmatch(clause.text)).groups()
        numbers = [_NUMERALS.index(numeral) + 1 for numeral in numerals.split(", ")]
        effects: Effects | None = ()
        gains = re.fullmatch(r'~ gains ("\d+")', text)
        if gains and len(numbers) == 1 and (gained := STATIC.attempt(scope, f"~ has {gains[1]}")):
            others += gate(gained, AtLeast(Counters("lore"), numbers[0])) if numbers != [1] else gained
        elif (effects := effects_of(scope, text)) is None:
            others += (ignore(scope.face, clause.text, clause.printed),)
        chapters |= dict.fromkeys(numbers, effects or ())
    abilities = (*_chapters(chapters), *others)
    whole = joined(clauses)
    if not all(is_sound(scope.face, ability) for ability in abilities):
        abilities = (a.Ignored("its chapters", a.Caution.UNPLAYABLE, whole.printed),)
    return replace(whole, abilities=abilities)


def _if_it_has_targets(effects: Effects) -> Effects:
    """A chapter with no target does nothing, but must not hold up the lore counter or the sacrifice."""
    if any(isinstance(part, a.ChooseOne | a.Chance | a.If | a.MayPay) and has_targets((part,)) for part in effects):
        return untargeted(effects)  # only some of these are needed
    needed = has_targets(effects)
    return effects if needed is None else () if needed == NEVER else (a.If(needed, effects),)


def _chapters(chapters: dict[int, Effects]) -> Abilities:
    last = max(chapters)
    steps = {number: _if_it_has_targets(effects) for number, effects in chapters.items()}
    if not any(isinstance(effect, fx.Flicker | fx.Move) and effect.what is Ref.SELF for effect in chapters[last]):
        steps[last] += (SACRIFICE,)
    elif isinstance(guarded := steps[last][0], a.If) and guarded.then == chapters[last]:
        steps[last] = (replace(guarded, otherwise=(SACRIFICE,)),)
    later = [a.If(exactly(Counters("lore"), n), steps[n]) for n in sorted(steps) if n > 1 and steps[n]]
    first = [a.Triggered(Event.ENTERS, steps[1])] if steps.get(1) else []
    return st.EntersWith(1, "lore"), *first, a.Triggered(Event.MAIN, (fx.AddCounters(name="lore"), *later))


@ABILITY.rule(r"to solve — (.+)")
def _to_solve(scope: Scope, text: str) -> Abilities:
    unsolved = both(AtMost(Counters("solved")), CONDITION.read(scope, text))
    return (a.Triggered(Event.END_STEP, (fx.AddCounters(name="solved"),), condition=unsolved),)


ABILITY.add(r"(?s)solved — (.+)", lambda s, text: gate(ABILITY.read(s, text), AtLeast(Counters("solved"))))
ABILITY.add(
    r"(?s)max speed — (.+)", lambda s, text: gate(ABILITY.read(s, text), AtLeast(Counters("speed", Player.YOU), 4))
)
CONDITION.add(r"(?:~|it) is (monstrous|renowned)", lambda s, word: AtLeast(Counters(word.removesuffix("ed"))))
