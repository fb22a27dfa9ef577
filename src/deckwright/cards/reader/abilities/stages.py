"""Permanents that go through stages, kept as counters: Sagas, Classes, Cases, levelers and Spacecraft."""

import re
from contextlib import suppress
from dataclasses import replace

from deckwright.cards import abilities as a
from deckwright.cards import effects as fx
from deckwright.cards import statics as st
from deckwright.cards.reader.abilities.gates import gate
from deckwright.cards.reader.abilities.keywords import SACRIFICE, mentions, separately
from deckwright.cards.reader.abilities.spells import has_targets, is_target
from deckwright.cards.reader.cautions import ignore
from deckwright.cards.reader.clauses import Clause, effects_of, joined, read_paragraph
from deckwright.cards.reader.effects.records import TURNING
from deckwright.cards.reader.grammar import (
    ABILITY,
    CONDITION,
    KEYWORD,
    STATIC,
    Abilities,
    Effects,
    Scope,
    UnreadError,
    need,
    some,
)
from deckwright.cards.reader.phrases.comparisons import NEVER, both, exactly
from deckwright.cards.reader.phrases.costs import MANA, read_plain_cost
from deckwright.cards.reader.phrases.pronouns import OWN_SCOPE
from deckwright.cards.reader.soundness import is_sound
from deckwright.cards.terms import (
    AllOf,
    AnyOf,
    AtLeast,
    AtMost,
    Condition,
    Counters,
    Event,
    Filter,
    Matches,
    Player,
    Ref,
    Scaled,
    Stat,
)
from deckwright.cards.tree import walk

_LORE = Counters("lore")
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
    before = exactly(Counters("mark class"), int(level) - 2)
    effects: Effects = (fx.AddCounters(name="mark class"),)
    rest = stage[1:]
    if rest and (trigger := _ON_LEVEL.fullmatch(rest[0].text)) and (then := effects_of(scope, trigger[1])):
        effects, rest = effects + separately(then), rest[1:]
    effects = (a.If(before, effects),)  # a copy of the ability gains no further level
    step = a.Activated(read_plain_cost(scope, price), effects, condition=before, sorcery=True)
    need(is_sound(scope.face, step))
    return [
        replace(stage[0], abilities=(step,)),
        *_at_stage(scope, rest, AtLeast(Counters("mark class"), int(level) - 1)),
    ]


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
            others += gate(gained, AtLeast(_LORE, numbers[0])) if numbers != [1] else gained
        elif (effects := effects_of(scope, text)) is None:
            others += (ignore(scope.face, clause.text, clause.printed),)
        chapters |= dict.fromkeys(numbers, effects or ())
    abilities = (*_chapters(chapters, bool(mentions(scope.face, "^Read ahead"))), *others)
    whole = joined(clauses)
    if not all(is_sound(scope.face, ability) for ability in abilities):
        abilities = (a.Ignored("its chapters", a.Caution.UNPLAYABLE, whole.printed),)
    return replace(whole, abilities=abilities)


def _final(effects: Effects) -> Effects:
    """The last chapter and the sacrifice, which the lack of a target must not hold up."""
    if any(isinstance(effect, fx.Flicker | fx.Move) and effect.what is Ref.SELF for effect in effects):
        return effects
    needed = has_targets(effects)
    if needed is None:
        return *effects, SACRIFICE
    return (SACRIFICE,) if needed == NEVER else (a.If(needed, separately((*effects, SACRIFICE)), (SACRIFICE,)),)


def _chapters(chapters: dict[int, Effects], read_ahead: bool) -> Abilities:
    last = max(chapters)
    found: list[a.Ability] = [st.EntersWith(1, _LORE.name)]
    if read_ahead:
        found = [a.AsEnters((fx.ChooseNumber(last, 1), fx.AddCounters(Stat.X, name=_LORE.name)))]
    advance: Effects = (fx.AddCounters(name=TURNING), fx.AddCounters(name=_LORE.name), fx.AddCounters(-1, name=TURNING))
    if any(map(is_target, walk(chapters[last], stop=OWN_SCOPE))):  # it may have lost them, and so not have left
        advance = (a.If(AtLeast(_LORE, last), (SACRIFICE,), advance),)
    found.append(a.Triggered(Event.MAIN, advance))
    for number, effects in sorted((chapters | {last: _final(chapters[last])}).items()):
        reached: Condition = AllOf((AtLeast(_LORE, number), AtMost(_LORE, Scaled(Stat.THAT_MUCH, plus=number - 1))))
        if read_ahead:
            reached = both(reached, AnyOf((Matches(Ref.SELF, Filter.of("-new")), AtMost(_LORE, number))))
        if effects and not isinstance(effects[0], fx.NoTarget):
            found.append(a.Triggered(Event.ANY_COUNTERS, effects, when=reached, signal=_LORE.name))
    return tuple(found)


@KEYWORD.rule(r"read ahead")
def _read_ahead(scope: Scope) -> Abilities:
    """The chapters see to it."""
    need("Saga" in scope.face.subtypes)
    return ()


@ABILITY.rule(r"to solve — (.+)")
def _to_solve(scope: Scope, text: str) -> Abilities:
    unsolved = both(AtMost(Counters("mark solved")), CONDITION.read(scope, text))
    return (a.Triggered(Event.END_STEP, (fx.AddCounters(name="mark solved"),), condition=unsolved),)


ABILITY.add(r"(?s)solved — (.+)", lambda s, text: gate(ABILITY.read(s, text), AtLeast(Counters("mark solved"))))
ABILITY.add(
    r"(?s)max speed — (.+)", lambda s, text: gate(ABILITY.read(s, text), AtLeast(Counters("speed", Player.YOU), 4))
)
CONDITION.add(r"(?:~|it) is (monstrous|renowned)", lambda s, word: AtLeast(Counters("mark " + word.removesuffix("ed"))))
