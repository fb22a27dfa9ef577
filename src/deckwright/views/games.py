"""The parts that every view of played games shares: lines of play, and gaps in the model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from deckwright.engine.codes import Max
from deckwright.phrases import counted
from deckwright.pilots.records import Step
from deckwright.simulation.setting import Gap, Inert
from deckwright.views.layout import wrapped

OUTGREW = f"outgrew the engine's limits, such as by an endless loop or by over {Max.PERMANENTS:d} permanents"
WHY_UNDECIDED = f"Such a game {OUTGREW}, or a search in it ran out of budget; goldfish tells which."


def step_lines(steps: Iterable[Step]) -> Iterator[str]:
    for turn, moves in groupby(steps, lambda step: step.turn):
        label = f"Turn {turn}" if turn else "Start"
        for step in moves:
            yield from wrapped(step.text, f"  {label:<9}", " " * 13)
            label = ""


def gap_lines(gaps: Sequence[Gap], inert: Sequence[Inert]) -> Iterator[str]:
    if gaps:
        yield from _ignored_lines(gaps)
    if gaps and inert:
        yield ""
    if inert:
        copies = counted(sum(card.copies for card in inert), "card")
        yield from wrapped(f"Of no use against this opponent, except as a card, a spell or a permanent: {copies}.")
        for card in inert:
            yield from wrapped(f"{card.name} {card.reason}.", f"  {card.copies} ")
    if not gaps:
        yield f"Every {'other ' * bool(inert)}card is fully modelled."


def _ignored_lines(gaps: Sequence[Gap]) -> Iterator[str]:
    copies = sum(gap.copies for gap in gaps)
    yield from wrapped(f"Not fully modelled: {counted(copies, 'card')}. The games ignore these clauses.")
    for gap in gaps:
        yield from wrapped(f"{gap.copies} {gap.name} ({gap.support})", "  ")
        for clause in gap.ignored:
            yield from wrapped(clause, "      - ")


def gaps_json(gaps: Iterable[Gap]) -> dict[str, object]:
    return {gap.name: {"copies": gap.copies, "support": gap.support, "ignored": list(gap.ignored)} for gap in gaps}


def inert_json(cards: Iterable[Inert]) -> dict[str, object]:
    return {card.name: {"copies": card.copies, "reason": card.reason} for card in cards}
