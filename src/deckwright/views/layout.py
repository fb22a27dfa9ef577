"""Text laid out for a terminal: its width, paragraphs, tables and percentages."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator

from deckwright.views.text import visible

_WIDEST = 100


def width() -> int:
    return max(40, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 24)).columns))


def wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    """Any text, made safe and folded to the terminal, with `first` before its first line."""
    indent = " " * len(first) if rest is None else rest
    return textwrap.wrap(visible(text), width(), initial_indent=first, subsequent_indent=indent, break_on_hyphens=False)


def percent(share: float) -> str:
    """Never rounds "rarely" to 0.0% or "nearly always" to 100.0%."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def assumption_lines(assumptions: Iterable[str]) -> Iterator[str]:
    yield "Assumptions"
    for sentence in assumptions:
        yield from wrapped(sentence, "  - ")


def table(header: list[str], rows: Iterable[list[str]], *, labels: bool = False) -> Iterator[str]:
    """Columns align right; with `labels`, the first aligns left."""
    lines = [header, *rows]
    sizes = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *rest in lines:
        cells = (cell.rjust(size) for cell, size in zip(rest, sizes[1:], strict=True))
        yield "  ".join([first.ljust(sizes[0]) if labels else first.rjust(sizes[0]), *cells])
