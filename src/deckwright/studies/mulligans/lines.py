"""The lines of a keep rule, and the few that best tell hands to keep from hands to throw back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from deckwright.query.syntax import MAX_LENGTH
from deckwright.studies.mulligans.hands import Rows
from deckwright.studies.mulligans.signs import LANDS, Sign, held, merge, showing

# What a line of the guide must gain to be worth learning, in standard deviations of the worth of a seven.
_A_LINE, _A_SIGN = 0.003, 0.004
_TRIED, _MOST_LINES = 80, 4
_KNOWN = 0.5
_OVERLAPPING = 2.0  # how much harder a line is to learn if another speaks of the same land count


@dataclass(frozen=True, slots=True)
class Line:
    """Keep a hand with so many lands, if it shows the signs."""

    fewest: int
    most: int | None  # None for any more
    signs: tuple[Sign, ...] = ()
    join: str = "and"

    @property
    def query(self) -> str:
        signs = f" {self.join} ".join(sign.query for sign in self.signs)
        if self.most is None:
            lands = f"{LANDS} >= {self.fewest}"
        else:
            lands = f"{LANDS} = {self.most}" if self.fewest == self.most else f"{self.fewest} <= {LANDS} <= {self.most}"
        if not signs or (self.fewest, self.most) == (0, None):
            return signs or lands
        return f"{lands} and ({signs})" if self.join == "or" else f"{lands} and {signs}"

    @property
    def words(self) -> str:
        signs = "either " * (self.join == "or") + f" {self.join} ".join(sign.words for sign in self.signs)
        if self.most is None:
            lands = f"{self.fewest} or more lands" if self.fewest else "any number of lands"
        elif self.fewest == self.most:
            lands = {0: "no land", 1: "1 land"}.get(self.most, f"{self.most} lands")
        else:
            lands = f"{self.fewest} {'or' if self.most == self.fewest + 1 else 'to'} {self.most} lands"
        return f"{lands} with {signs}" if signs else lands

    @property
    def burden(self) -> float:
        return _A_LINE + _A_SIGN * sum(sign.burden for sign in self.signs)

    def met_by(self, kept: Rows, lands: NDArray[np.intp]) -> NDArray[np.bool_]:
        join = np.any if self.join == "or" else np.all
        shown = join(showing(kept, self.signs), axis=0)
        return np.asarray((self.fewest <= lands) & (self.most is None or lands <= self.most) & shown)


def query_of(lines: Sequence[Line]) -> str:
    if len(lines) == 1:
        return lines[0].query
    return " or ".join(f"({line.query})" if line.signs else line.query for line in lines) or f"{LANDS} > 7"


def once_learnt(signs: Sequence[Sign], lines: Sequence[Line]) -> list[Sign]:
    """A group that an earlier rule names is little more to remember."""
    known = {sign.group for line in lines for sign in line.signs}
    return [replace(sign, burden=_KNOWN) if sign.group in known else sign for sign in signs]


def fit_lines(
    kept: Rows, gains: NDArray[np.float64], lands: Sequence[bool], signs: Sequence[Sign], price: float
) -> list[Line]:
    """The lines that gain most, when their burden is charged at `price`. A deck may have two kinds of good hand."""
    counts = held(kept, lands)
    lines = _fit_apart(kept, gains, counts, signs, price)
    if lines:
        left = ~np.any([line.met_by(kept, counts) for line in lines], axis=0)
        lines += _fit_apart(kept, gains * left, counts, once_learnt(signs, lines), _OVERLAPPING * price)
    else:
        lines = _best_range(gains, counts)
    if len(lines) > _MOST_LINES or len(f"free: {query_of(lines)}") > MAX_LENGTH:
        return fit_lines(kept, gains, lands, signs, 2 * price)
    return sorted(lines, key=lambda line: line.fewest)


def _best_range(gains: NDArray[np.float64], counts: NDArray[np.intp]) -> list[Line]:
    """For when no line earns its price. "Never keep" is no easier to learn, and is absurd before a free mulligan."""
    by_count = np.bincount(counts, gains)
    ranges = combinations_with_replacement(range(len(by_count)), 2)
    totals = {Line(fewest, most): round(by_count[fewest : most + 1].sum(), 12) for fewest, most in ranges}
    best = max(totals, key=totals.__getitem__)
    return [_opened(best, int(counts.min()), int(counts.max()))] if totals[best] > 0 else []


def _fit_apart(
    kept: Rows, gains: NDArray[np.float64], counts: NDArray[np.intp], signs: Sequence[Sign], price: float
) -> list[Line]:
    """No two of these lines share a land count, so the best set is found by dynamic programming over the counts."""
    shown = showing(kept, signs)
    telling = _most_telling(shown, gains, counts)
    signs, shown = [signs[at] for at in telling], np.vstack([np.ones(len(counts)), shown[telling]])
    # For each land count, what is gained by keeping the hands that show two signs. The first sign is no demand at all.
    both = [(shown[:, counts == n] * gains[counts == n]) @ shown[:, counts == n].T for n in range(counts.max() + 1)]
    burdens = price * _A_SIGN * np.array([0, *(sign.burden for sign in signs)])

    best: list[tuple[float, list[Line]]] = [(0.0, [])]  # for the land counts below each
    for most in range(len(both)):
        options = [best[most]]
        for fewest in range(most + 1):
            gain, line = _best_line(Line(fewest, most), np.sum(both[fewest : most + 1], axis=0), signs, burdens)
            before, lines = best[fewest]
            options.append((round(before + gain - price * _A_LINE, 12), [*lines, line]))
        best.append(max(options, key=lambda option: option[0]))
    return [_opened(line, int(counts.min()), int(counts.max())) for line in best[-1][1]]


def _most_telling(shown: NDArray[np.bool_], gains: NDArray[np.float64], counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The signs that go with hands better than others of their land count. Only these are tried in pairs."""
    live = gains != 0
    usual = np.bincount(counts, gains) / np.maximum(1, np.bincount(counts, live))
    common = shown[:, live].sum(axis=1)
    scores = shown @ (gains - usual[counts] * live) / np.sqrt(1 + common * (1 - common / max(1, live.sum())))
    return np.sort(np.argsort(-scores.round(12), kind="stable")[:_TRIED])


def _best_line(
    line: Line, both: NDArray[np.float64], signs: Sequence[Sign], burdens: NDArray[np.float64]
) -> tuple[float, Line]:
    alone = both.diagonal()
    gains = np.stack([both, np.add.outer(alone, alone) - both]) - np.add.outer(burdens, burdens)
    # Rounded, since linear algebra libraries differ in the last digits.
    join, *pair = np.unravel_index(np.argmax(gains.round(10)), gains.shape)
    chosen = tuple(signs[int(at) - 1] for at in pair if at)
    either = bool(join) and len(chosen) > 1
    if either and (merged := merge(*chosen)):
        chosen, either = (merged,), False
    return float(gains[join, *pair]), replace(line, signs=chosen, join="or" if either else "and")


def _opened(line: Line, fewest: int, most: int) -> Line:
    """A line that reaches the fewest or the most lands of any hand needs no bound there."""
    return replace(
        line, fewest=0 if line.fewest <= fewest else line.fewest, most=None if line.most == most else line.most
    )
