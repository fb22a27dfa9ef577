"""A matchup table, checked: one spelling for each deck, and one result for each pair."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from deckwright.cards.names import fold
from deckwright.errors import InputError
from deckwright.metagame.arrays import Floats
from deckwright.metagame.cells import MAX_DECKS, Cell, look_alikes, read_cells, too_many_decks
from deckwright.metagame.figures import RECORD, Figure, count, figure
from deckwright.metagame.sheets import Sheet
from deckwright.phrases import listed, quoted

_DATE = re.compile(r"(?:19|20)\d\d-\d\d-\d\d.*|\d\d?-\d\d?-(?:19|20)\d\d|\d\d?[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}-\d\d?")
_WITH_SAMPLE = re.compile(r"([^()]*)\((?:n ?= ?)?([^()]*)\)")
_CELL_HINT = "Write a win rate (55% or 0.55), a record (12-8 or 12-8-1), or a rate and its matches: 55% (20)."
_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class Matchups:
    file: str | None
    decks: tuple[str, ...]  # in alphabetical order, so that a table's layout changes no resample
    rates: Floats  # of the row against the column, as observed; NaN where there is no result
    matches: Floats | None  # None for a table of rates alone. The diagonal counts a mirror once for each player
    shares: Sheet | None
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Result:
    cell: Cell
    rate: float
    matches: int | None
    slack: float = 0.0  # how far rounding may have moved the rate


def read_matchups(sheet: Sheet, *, matches: int | None = None, average: bool = False) -> Matchups:
    """`matches` is the sample behind each rate that gives none. `average` settles cells that disagree."""
    read = read_cells(sheet)
    names = [*(cell.deck for cell in read.cells), *(cell.opponent for cell in read.cells)]
    if len(set(names)) > 5 * MAX_DECKS:
        raise too_many_decks(sheet)
    decks, index, merged = _spellings(names)
    if len(decks) > MAX_DECKS:
        raise too_many_decks(sheet)
    results = _results(sheet, [cell for cell in read.cells if cell.text], matches)
    sides: dict[tuple[int, int], list[_Result]] = defaultdict(list)
    for result in results:
        sides[index[result.cell.deck], index[result.cell.opponent]].append(result)
    if all(deck == opponent for deck, opponent in sides):
        raise sheet.error("the table has no result between two different decks", hint=_CELL_HINT)

    notes, warnings = [*dict.fromkeys(read.notes), *merged], list(_odd_entries(decks, sides))
    summed = {pair: _summed(sheet, found) for pair, found in sides.items()}
    rates, samples = np.full((len(decks), len(decks)), np.nan), np.zeros((len(decks), len(decks)))
    np.fill_diagonal(rates, 0.5)
    conflicts = []
    for (deck, opponent), ours in summed.items():
        theirs = summed.get((opponent, deck))
        if deck == opponent:
            samples[deck, deck] = ours.matches or 0
        elif theirs is None or deck < opponent:
            if theirs and _disagree(ours, theirs):
                conflicts.append((ours, theirs))
            rates[deck, opponent], samples[deck, opponent] = _joined(ours, theirs)
            rates[opponent, deck], samples[opponent, deck] = 1 - rates[deck, opponent], samples[deck, opponent]
    if conflicts and not average:
        raise _contradiction(sheet, conflicts)
    if conflicts:
        pairs = (f"{ours.cell.deck} against {ours.cell.opponent}" for ours, _ in conflicts)
        warnings.append(f"Cells that contradict each other are averaged: {listed(pairs)}.")
    counted = results[0].matches is not None
    return Matchups(sheet.file, decks, rates, samples if counted else None, read.shares, tuple(notes), tuple(warnings))


def _spellings(names: list[str]) -> tuple[tuple[str, ...], dict[str, int], list[str]]:
    """The decks, the deck of each spelling, and notes. The first spelling names a deck."""
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[fold(name)].append(name)
    ordered = [groups[key] for key in sorted(groups)]
    index = {name: place for place, group in enumerate(ordered) for name in group}
    notes = [f"{quoted(group)} are read as one deck." for group in ordered if len(group) > 1]
    return tuple(group[0] for group in ordered), index, notes


def _results(sheet: Sheet, cells: list[Cell], matches: int | None) -> list[_Result]:
    results, written = [], []
    for cell in cells:
        with sheet.at(cell.row):
            found, sample = _parse(cell)
        if isinstance(found, Figure):
            written.append((cell, found, sample))
        elif sample:
            results.append(_Result(cell, found, sample))
    if matches is not None and all(sample is not None for *_, sample in written):
        raise sheet.error("--matches is for rates without counts, and this table has its own counts")
    bare = [(cell, number.value) for cell, number, _ in written if not number.percent]
    large = next((cell for cell, value in bare if value > 1), None)
    for cell, number, sample in written:
        if large and not number.percent and 0 < number.value < 1 and not cell.in_percent:
            cause = f'"{cell.text}" could be a fraction or a percentage, since another cell is "{large.text}"'
            raise sheet.error(cause, cell.row, "Write every rate the same way, or add percent signs.")
        scale = 100 if number.percent or large else 1
        sample = matches if sample is None else sample
        if sample != 0:
            results.append(_Result(cell, number.value / scale, sample, min(number.step / scale, 0.01) / 2))
    return _of_one_kind(sheet, results)


def _parse(cell: Cell) -> tuple[Figure | float, int | None]:
    """A rate as it is written, or the rate of a record; and its matches, if it says."""
    text, sample = cell.text, ""
    if both := _WITH_SAMPLE.fullmatch(text):
        text, sample = both[1].strip(), both[2].strip()
    where = f"{cell.deck} against {cell.opponent}"
    if _DATE.fullmatch(text):
        hint = "Spreadsheets turn records such as 12-8 into dates. Format the cells as text, and type them again."
        raise InputError(f'"{text}", for {where}, is a date', hint=hint)
    if record := RECORD.fullmatch(text) or RECORD.fullmatch(sample):
        wins, losses, draws = (count(part or "0") for part in record.groups())
        return (wins + draws / 2) / (wins + losses + draws or 1), wins + losses + draws
    try:
        number = figure(text)
    except InputError:
        raise InputError(f'cannot read "{cell.text[:40]}", for {where}', hint=_CELL_HINT) from None
    if not 0 <= number.value <= 100:
        raise InputError(f'"{text}", for {where}, is not a win rate from 0% to 100%', hint=_CELL_HINT)
    return number, count(sample) if sample else None


def _of_one_kind(sheet: Sheet, results: list[_Result]) -> list[_Result]:
    counted = next((result.cell for result in results if result.matches), None)
    if counted is None:
        return results
    for cell in (result.cell for result in results if not result.matches):
        if fold(cell.deck) != fold(cell.opponent):
            cause = f'"{cell.text}" does not say how many matches it rests on, and "{counted.text}" does'
            raise sheet.error(cause, cell.row, "Write it as 55% (20), or give --matches for all such cells.")
    return [result for result in results if result.matches]


def _summed(sheet: Sheet, results: list[_Result]) -> _Result:
    """Rows for one pair add up, as when two events are pasted together."""
    first, *others = results
    if not others:
        return first
    if first.matches is None:
        for other in others:
            if other.rate != first.rate:
                cause = f"two cells contradict each other: {_said(first.cell)}, and {_said(other.cell)}"
                raise sheet.error(cause, other.cell.row, "Keep one of them.")
        return first
    total = sum(result.matches or 0 for result in results)
    rate = sum(result.rate * (result.matches or 0) for result in results) / total
    text = " + ".join(result.cell.text for result in results[:_MOST_NAMED]) + " + ..." * (len(results) > _MOST_NAMED)
    cell = Cell(first.cell.row, first.cell.deck, first.cell.opponent, text)
    return _Result(cell, rate, total, max(result.slack for result in results))


def _disagree(ours: _Result, theirs: _Result) -> bool:
    return ours.matches != theirs.matches or abs(ours.rate + theirs.rate - 1) > ours.slack + theirs.slack + 1e-9


def _joined(ours: _Result, theirs: _Result | None) -> tuple[float, float]:
    """The two sides of a pair describe the same matches, so they are averaged and not added."""
    if theirs is None:
        return ours.rate, ours.matches or 0
    weight, other = ours.matches or 1, theirs.matches or 1
    return (weight * ours.rate + other * (1 - theirs.rate)) / (weight + other), (weight + other) / 2


def _odd_entries(decks: tuple[str, ...], sides: dict[tuple[int, int], list[_Result]]) -> Iterable[str]:
    repeated = (
        f"{decks[deck]} against {decks[opponent]}"
        for (deck, opponent), found in sides.items()
        if deck < opponent or (opponent, deck) not in sides
        if found[0].matches and len({(each.cell.deck, each.cell.opponent) for each in found}) < len(found)
    )
    if names := listed(repeated):
        yield f"Several rows are added up for {names}."
    mirrors = [found[0] for (deck, opponent), found in sides.items() if deck == opponent and len(found) == 1]
    if names := listed(_said(each.cell) for each in mirrors if abs(each.rate - 0.5) > each.slack + 1e-9):
        yield f"A mirror match is taken as 50%, though {names}."
    yield from _similar(decks)


def _similar(decks: tuple[str, ...]) -> Iterator[str]:
    by_key = {fold(deck): deck for deck in decks}
    keys = list(by_key)
    close = [(key, other) for place, key in enumerate(keys) for other in look_alikes(key, keys[place + 1 :])]
    pairs = (f'"{by_key[one]}" beside "{by_key[other]}"' for one, other in close)
    if names := listed(pairs):
        yield f"These names look alike, but are read as different decks: {names}."


def _said(cell: Cell) -> str:
    return f"{cell.deck} against {cell.opponent} is {cell.text}" + (f" (line {cell.row.line})" if cell.row.line else "")


def _contradiction(sheet: Sheet, conflicts: list[tuple[_Result, _Result]]) -> InputError:
    lines = [f"{_said(ours.cell)}, but {_said(theirs.cell)}" for ours, theirs in conflicts[:_MOST_NAMED]]
    if len(conflicts) > _MOST_NAMED:
        lines.append(f"and {len(conflicts) - _MOST_NAMED:,} more pairs")
    rule = "show the same matches from each side" if conflicts[0][0].matches else "add up to 100%"
    hint = f"The two cells of a pair must {rule}. Correct one, leave one empty, or pass --average."
    return sheet.error("\n  ".join(["cells contradict each other:", *lines]), hint=hint)
