"""A table of payoffs: our options down the side, theirs along the top."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from deckwright.errors import InputError
from deckwright.metagame.arrays import Floats
from deckwright.metagame.figures import Figure, figure, may_be_grouped
from deckwright.metagame.sheets import TITLE_ROWS, Row, Sheet, checked_name, is_figure, is_total

MAX_OPTIONS = 100
MAX_PAYOFF = 1_000_000
_HINT = "Put your options down the side, theirs along the top, and what you get in each cell."


@dataclass(frozen=True, slots=True)
class Payoffs:
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: Floats
    percent: bool  # the cells had percent signs, and `values` are fractions


def read_payoffs(sheet: Sheet) -> Payoffs:
    sheet, header = _with_header(sheet)
    rows = sheet.under(header)
    if not rows:
        raise sheet.error("the table has no rows", header, _HINT)
    if max(len(rows), len(header.cells) - 1) > MAX_OPTIONS:
        raise sheet.error(f"a player has more than the limit of {MAX_OPTIONS} options")
    if header[0] and all(is_figure(row[0]) for row in rows):
        hint = f"{_HINT} If your options are numbers, leave the corner cell empty."
        raise sheet.error("the first column holds numbers and not names", rows[0], hint)
    columns = header.cells[1:]
    for named in ([(header, name) for name in columns], [(row, row[0]) for row in rows]):
        seen = set()
        for row, name in named:
            with sheet.at(row):
                if checked_name(name) in seen:
                    raise InputError(f'two options are called "{name}"', hint="Rename one.")
                if is_total(name):
                    raise InputError(f'"{name}" looks like a total and not an option', hint="Remove it, or rename it.")
            seen.add(name)
    cells: list[list[Figure]] = []
    percent, commas = (any(mark in cell for row in rows for cell in row.cells[1:]) for mark in "%,")
    for row in rows:
        with sheet.at(row):
            cells.append([_payoff(row[place], column, percent, commas) for place, column in enumerate(columns, 1)])
    values = np.array([[cell.value for cell in row] for row in cells])
    return Payoffs(tuple(row[0] for row in rows), columns, values / 100 if percent else values, percent)


def _with_header(sheet: Sheet) -> tuple[Sheet, Row]:
    widths = Counter(len(row.cells) for row in sheet.rows if row.figures)
    if not widths:
        raise sheet.error("the table has no payoffs", hint=_HINT)
    usual = max(widths, key=lambda width: (widths[width], width))
    first = next((row for row in sheet.rows[:TITLE_ROWS] if len(row.cells) >= usual), sheet.rows[0])
    if all(map(is_figure, first.cells)):  # bare numbers
        header = Row(None, ("", *(f"Column {place}" for place in range(1, len(first.cells) + 1))))
        rows = sheet.rows[sheet.rows.index(first) :]
        named = (Row(row.line, (f"Row {place}", *row.cells)) for place, row in enumerate(rows, 1))
        return Sheet(sheet.file, (header, *named)), header
    if first[0] and first.figures == len(first.cells) - 1:
        hint = f"{_HINT} If their options are numbers, leave the corner cell empty."
        raise sheet.error("there is no header row", first, hint)
    return sheet, first


def _payoff(cell: str, column: str, percent: bool, commas: bool) -> Figure:
    if not cell:
        raise InputError(f'there is no payoff under "{column}"', hint="Fill in every cell.")
    if may_be_grouped(cell) and (commas or "." not in cell):
        raise InputError(
            f'"{cell}" could be a decimal or thousands', hint="Write 1234 or 1.234, with no comma in any number."
        )
    number = figure(cell)
    if percent and number.value and not number.percent:
        raise InputError(f'"{cell}" has no percent sign, and other cells do', hint="Write them all the same way.")
    if abs(number.value) > MAX_PAYOFF:
        raise InputError(f'"{cell}" is beyond the limit of {MAX_PAYOFF:,}', hint="Use larger units.")
    return number
