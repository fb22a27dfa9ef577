"""Tables as programs and spreadsheets save them: any of four separators, and lines above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from deckwright.errors import InputError

_SEPARATORS = ",;\t|"
_HEADER_LINES = 30
_LONGEST_HEADER = 5_000


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    columns: tuple[str, ...]  # as `column_name` gives them


def column_name(cell: str) -> str:
    """Lower case, with one space between words: "Card_Name" and "cardName" are "card name"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell).lower()))


def find_header(text: str, is_header: Callable[[tuple[str, ...]], bool]) -> Header | None:
    for number, line in enumerate(text.split("\n", _HEADER_LINES)[:_HEADER_LINES], 1):
        for separator in _SEPARATORS:
            if separator in line and len(line) <= _LONGEST_HEADER:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                if is_header(columns := tuple(map(column_name, cells))):
                    return Header(number, separator, columns)
    return None


def rows_under(header: Header, text: str, file: str | None) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on. Empty rows and repeats of the header are passed over."""
    body = "".join(text.split("\n", header.line)[header.line :])
    # Padding after a closing quote is harmless, but the strict reader, which finds unclosed quotes, refuses it.
    body = re.sub(rf'" +(?=[{re.escape(header.separator)}\n]|\Z)', '"', body)
    reader = csv.reader(io.StringIO(body), delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not _repeats(header, cells):
                yield line, [cell.strip() for cell in cells]
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        hint = "Look for a quotation mark that is not closed."
        raise InputError(f"cannot read this row ({error})", file=file, line=line, hint=hint) from None


def _repeats(header: Header, cells: list[str]) -> bool:
    return len(cells) > 1 and all(column_name(cell) == name for cell, name in zip(cells, header.columns, strict=False))
