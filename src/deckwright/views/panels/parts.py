"""What several panels share: ways to print a figure, lines of play, and gaps in the model."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from deckwright.phrases import counted
from deckwright.views.panel import Game, Section, tabulate
from deckwright.views.rates import interval

if TYPE_CHECKING:  # these load the engine, which not every panel needs
    from deckwright.pilots.records import Step
    from deckwright.simulation.setting import Gap, Inert

SEATS = {"play": "on the play", "draw": "on the draw", "both": "half on the play"}
_NEARLY_ALL = 0.995

whole = "{:,.0f}".format
tenths = "{:.1f}".format
hundredths = "{:.2f}".format
signed = "{:+.2f}".format


def span(ends: tuple[float, float]) -> str:
    """An interval of shares."""
    return interval(ends).replace("-", "–")


def between(ends: tuple[float, float]) -> str:
    return "{:.2f} to {:.2f}".format(*ends)


def signed_between(ends: tuple[float, float]) -> str:
    return "{:+.2f} to {:+.2f}".format(*ends)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def present(*texts: str | None) -> list[str]:
    return [text for text in texts if text]


def last_turn(*curves: Mapping[int, float]) -> int:
    """After this turn, no curve has anything more to show."""
    return max(next((turn for turn, share in curve.items() if share >= _NEARLY_ALL), max(curve)) for curve in curves)


def until(turn: int, curve: Mapping[int, float]) -> dict[int, float]:
    return {each: share for each, share in curve.items() if each <= turn}


def told(title: str, steps: Iterable["Step"]) -> Game:
    turns = groupby(steps, lambda step: step.turn)
    return Game(title, tuple((f"Turn {n}" if n else "Start", tuple(step.text for step in moves)) for n, moves in turns))


def gap_sections(gaps: Sequence["Gap"], inert: Sequence["Inert"] = (), whose: str = "") -> list[Section]:
    rows = [(gap.name, gap.copies, f"Ignored: {'; '.join(gap.ignored)}") for gap in gaps]
    rows += [(card.name, card.copies, f"It {card.reason}.") for card in inert]
    parts: dict[str, Sequence[Gap | Inert]] = {"not fully modelled": gaps, "of no use against this opponent": inert}
    title = ", and ".join(
        f"{counted(sum(card.copies for card in cards), 'card')} {words}" for words, cards in parts.items() if cards
    )
    table = tabulate({"Card": str, "Copies": str, "What the games leave out": str}, rows)
    return [Section(f"{whose}: {title}" if whose else title, table=table, folded=True)] if rows else []
