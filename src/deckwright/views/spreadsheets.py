"""Tables as CSV that a spreadsheet can open without running anything."""

import csv
import io
from collections.abc import Iterable

from deckwright.views.text import visible

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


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
