"""Tables as CSV that a spreadsheet can open without running anything."""

import csv
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from deckwright.views.figures import card_list
from deckwright.views.text import visible

if TYPE_CHECKING:
    from deckwright.studies.mulligans.result import HandRow, MulligansResult

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_COLUMNS = ("taken", "size", "on", "cards", "lands", "chance", "decision", "keep_value", "mulligan_value", "bottom")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons or tabs cannot find a formula inside a name.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe makes a spreadsheet take the cell as text."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(_STARTS_A_FORMULA) + visible(cell)


def hands_csv(result: "MulligansResult") -> str:
    """Each card has a column too, so that a spreadsheet can filter by it."""
    names = sorted({name for row in result.hands for name in row.cards})

    def cells(row: "HandRow") -> list[object]:
        figures = float(f"{row.chance:.9g}"), row.decision, round(row.keep_value, 6), round(row.mulligan_value, 6)
        start = row.taken, row.size, row.on, card_list(row.cards), row.lands
        return [*start, *figures, card_list(row.bottom), *map(row.cards.count, names)]

    return csv_text([[*_COLUMNS, *names], *map(cells, result.hands)])
