"""Riffle distances as terminal text. Their JSON is the result's own fields."""

from collections.abc import Iterator

from deckwright.phrases import counted
from deckwright.studies.shuffle import ShuffleResult
from deckwright.views.layout import assumption_lines, table, width, wrapped
from deckwright.views.rates import page

_MARKS = (0.1, 0.01)
_LAST = 0.005
_BAR = 24


def shuffle_text(result: ShuffleResult, *, blocks: bool = True) -> str:
    """With `blocks` off, the bars are plain ASCII."""
    closer = [f"{_first_below(result, mark)} below {mark}" for mark in _MARKS if mark < result.below]
    bar = f"{result.below:.10f}".rstrip("0")
    heading = f"{result.size:,} cards: {counted(result.enough, 'riffle')} for a distance below {bar}"
    return page(
        wrapped(", ".join([heading, *closer])),
        _chart(result, "█" if blocks else "#"),
        assumption_lines(result.assumptions),
    )


def _first_below(result: ShuffleResult, mark: float) -> int:
    return next(riffles for riffles, distance in result.distance.items() if distance < mark)


def _chart(result: ShuffleResult, block: str) -> Iterator[str]:
    shown = range(1, max(result.enough, _first_below(result, _LAST)) + 1)
    digits = 4 if result.below > 0.001 else 7
    rows = [[f"{'> ' * (n == result.enough)}{n}", f"{result.distance[n]:.{digits}f}"] for n in shown]
    head, *lines = table(["Riffles", "Distance"], rows)
    size = min(_BAR, width() - len(head) - 2)
    yield head
    for riffles, line in zip(shown, lines, strict=True):
        yield f"{line}  {block * round(result.distance[riffles] * size)}".rstrip()
    yield from wrapped("The distance is the most by which any chance can differ from that in a perfectly random deck.")
