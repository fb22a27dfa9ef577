"""What the views of `keep` and `mulligans` share: values in turns or as chances, and what was assumed."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from deckwright.phrases import SEATS
from deckwright.studies.start_values import Asked, Interval
from deckwright.views.games import gap_lines, gaps_json, inert_json
from deckwright.views.layout import assumption_lines, percent, wrapped
from deckwright.views.rates import interval, warning_lines


@dataclass(frozen=True, slots=True)
class Scale:
    """Writes a result's values, and differences between them."""

    result: Asked

    @property
    def titles(self) -> list[str]:
        title = f"By turn {self.result.by}" if self.result.by else "Mean turn"
        return [title] if self.result.exact else [title, "95% interval"]

    @property
    def unit(self) -> str:
        return "percentage points" if self.result.by else "turns"

    def cells(self, value: float, ends: Interval) -> list[str]:
        if self.result.exact:
            return [self.value(value)]
        return [self.value(value), interval(ends) if self.result.by else "{}-{}".format(*self.ends(ends))]

    def value(self, value: float) -> str:
        if self.result.by:
            return f"{value:.2%}" if self.result.exact else percent(value)
        return self._number(value)

    def with_doubt(self, value: float, ends: Interval) -> str:
        figure, *doubt = self.cells(value, ends)
        return f"{figure} (95% interval {doubt[0]})" if doubt else figure

    def gap(self, gap: float) -> str:
        return f"{self._number(gap)} {self.unit}"

    def gap_cells(self, gap: float, ends: Interval) -> list[str]:
        return [self._number(gap), *["{} to {}".format(*self.ends(ends))] * (not self.result.exact)]

    def doubt(self, ends: Interval) -> str:
        """A difference's interval, to follow it."""
        return "" if self.result.exact else " (95% interval {} to {})".format(*self.ends(ends))

    def _number(self, value: float) -> str:
        digits = (2 if self.result.exact else 1) if self.result.by else (4 if self.result.exact else 2)
        return f"{value * (100 if self.result.by else 1):z.{digits}f}"

    def ends(self, ends: Interval) -> tuple[str, str]:
        """Rounded outwards."""
        steps = 1000 if self.result.by else 100
        low, high = (round(end * steps, 6) for end in ends)
        return self._number(math.floor(low) / steps), self._number(math.ceil(high) / steps)


def outlook_json(result: Asked) -> dict[str, object]:
    return asdict(result) | {"not_modelled": gaps_json(result.not_modelled), "inert": inert_json(result.inert)}


def heading(result: Asked) -> list[str]:
    deadline = f" by turn {result.by}" if result.by else ""
    return wrapped(f"{result.deck}, {SEATS[result.on]}, goal: {result.goal}{deadline}")


def warning_section(result: Asked) -> Iterable[str]:
    return warning_lines(filter(None, [result.warning]))


def closing_sections(result: Asked) -> list[Iterable[str]]:
    return [assumption_lines(result.assumptions), gap_lines(result.not_modelled, result.inert)]
