"""The parts that every view of played games shares: lines of play, assumptions and gaps in the model."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from deckwright.pilots.records import Step
from deckwright.studies.games import Gap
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


def step_lines(steps: Iterable[Step]) -> Iterator[str]:
    for turn, moves in groupby(steps, lambda step: step.turn):
        label = f"Turn {turn}" if turn else "Start"
        for step in moves:
            yield from wrapped(step.text, f"  {label:<9}", " " * 13)
            label = ""


def assumption_lines(assumptions: Iterable[str]) -> Iterator[str]:
    yield "Assumptions"
    for sentence in assumptions:
        yield from wrapped(sentence, "  - ")


def gap_lines(gaps: Sequence[Gap]) -> Iterator[str]:
    if not gaps:
        yield "Every card is fully modelled."
        return
    copies = sum(gap.copies for gap in gaps)
    yield from wrapped(f"Not fully modelled: {copies} card{'s' * (copies > 1)}. The games ignore these clauses.")
    for gap in gaps:
        yield from wrapped(f"{gap.copies} {gap.name} ({gap.support})", "  ")
        for clause in gap.ignored:
            yield from wrapped(clause, "      - ")


def gaps_json(gaps: Iterable[Gap]) -> dict[str, object]:
    return {gap.name: {"copies": gap.copies, "support": gap.support, "ignored": list(gap.ignored)} for gap in gaps}
