"""Tables of figures in which each may stand beside its shift from an earlier value."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deckwright.query.syntax import columns
from deckwright.views.layout import percent, width, wrapped
from deckwright.views.text import visible

_LONGEST_BAR = 24
_SHORTEST_BAR = 8
_NARROWEST_LABEL = 18


@dataclass(frozen=True, slots=True)
class Figure:
    text: str
    shift: str = ""  # empty if it has not moved

    def __str__(self) -> str:
        return f"{self.text} ({self.shift})" if self.shift else self.text


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    figures: Sequence[Figure]
    bar: float = 0  # on any scale; the longest bar fills the room


def count(now: int, was: int) -> Figure:
    return Figure(str(now), f"{now - was:+}" * (now != was))


def number(now: float | None, was: float | None) -> Figure:
    return _figure(now, was, "{:.2f}".format, "{:+.2f}".format)


def chance(now: float | None, was: float | None) -> Figure:
    """Its shift is in percentage points."""
    return _figure(now, was, percent, lambda gain: f"{100 * gain:+.1f}")


def _figure(
    now: float | None, was: float | None, text: Callable[[float], str], shift: Callable[[float], str]
) -> Figure:
    if now is None:
        return Figure("-")
    moved = "" if was is None else shift(now - was)
    return Figure(text(now), moved if moved.strip("+-0.") else "")


def figure_table(header: Sequence[str], rows: Sequence[Row], block: str = "", *, label_width: int = 0) -> Iterator[str]:
    """In a narrow terminal the bars go first, then long labels get their own line, and then the last columns go."""
    cells = [_column(title, [row.figures[index] for row in rows]) for index, title in enumerate(header[1:]) if rows]
    labels = [header[0], *(visible(row.label) for row in rows)]
    wanted = max(label_width, *map(columns, labels))
    while len(cells) > 2 and sum(len(column[0]) for column in cells) + min(wanted, _NARROWEST_LABEL) > width():
        cells.pop()
    figures = ["".join(line) for line in zip(*cells, strict=True)]
    size = max(0, min(wanted, width() - len(figures[0])))
    room = min(_LONGEST_BAR, width() - size - len(figures[0]) - 2)
    scale = room / (max(row.bar for row in rows) or 1) if room >= _SHORTEST_BAR else 0
    for label, line, bar in zip(labels, figures, [0, *(row.bar for row in rows)], strict=True):
        if columns(label) > size:
            yield from wrapped(label)
            label = ""
        yield f"{label}{' ' * (size - columns(label))}{line}  {block * round(bar * scale)}".rstrip()


def _column(title: str, figures: Sequence[Figure]) -> list[str]:
    """The title and each cell, all of one width."""
    shifts = max(len(figure.shift) for figure in figures)
    cells = [title, *(f"{figure.text} {figure.shift:>{shifts}}" if shifts else figure.text for figure in figures)]
    return [cell.rjust(max(map(len, cells)) + 2) for cell in cells]
