"""A few rules by lands and key cards that keep nearly the hands that the full policy keeps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from deckwright.studies.mulligan_hands import Hands
from deckwright.studies.mulligan_signs import LANDS, Sign, held

# What a line of the guide must gain to be worth learning, in standard deviations of the worth of a seven.
_A_LINE, _A_SIGN = 0.003, 0.004
_KNOWN = 0.5
_TIE = 1e-7


@dataclass(frozen=True, slots=True)
class Line:
    """Keep a hand with so many lands, if it shows the signs."""

    fewest: int
    most: int | None  # None for any more
    signs: tuple[Sign, ...] = ()
    join: str = "and"

    @property
    def is_any(self) -> bool:
        return self == Line(0, None)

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
        signs = (", or " if self.join == "or" else " and ").join(sign.words for sign in self.signs)
        if self.most is None:
            lands = f"{self.fewest} or more lands" if self.fewest else "any number of lands"
        elif self.fewest == self.most:
            lands = {0: "no land", 1: "1 land"}.get(self.most, f"{self.most} lands")
        else:
            lands = f"{self.fewest} {'or' if self.most == self.fewest + 1 else 'to'} {self.most} lands"
        return f"{lands} with {signs}" if signs else lands


def query_of(lines: Sequence[Line]) -> str:
    if len(lines) == 1:
        return lines[0].query
    return " or ".join(f"({line.query})" if line.signs else line.query for line in lines) or f"{LANDS} > 7"


def once_learnt(signs: Sequence[Sign], lines: Sequence[Line]) -> list[Sign]:
    """A group that an earlier rule names is little more to remember."""
    known = {sign.group for line in lines for sign in line.signs}
    return [replace(sign, burden=_KNOWN) if sign.group in known else sign for sign in signs]


def fit_lines(hands: Hands, lands: Sequence[bool], signs: Sequence[Sign], price: float) -> list[Line]:
    """The lines that gain most over taking a mulligan, when each line and each sign is charged in units of `price`.

    No two share a land count, so the best set is found by dynamic programming over the counts.
    """
    counts = held(hands.kept, lands)
    gains = hands.weight * (hands.going_on - hands.keeping + _TIE)  # a tie is a keep
    shown = np.array([np.ones(len(counts)), *(sign.shown_by(hands.kept) for sign in signs)], float)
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


def _best_line(
    line: Line, both: NDArray[np.float64], signs: Sequence[Sign], burdens: NDArray[np.float64]
) -> tuple[float, Line]:
    alone = both.diagonal()
    gains = np.stack([both, np.add.outer(alone, alone) - both]) - np.add.outer(burdens, burdens)
    # Rounded, since linear algebra libraries differ in the last digits.
    join, *pair = np.unravel_index(np.argmax(gains.round(10)), gains.shape)
    chosen = tuple(signs[int(at) - 1] for at in pair if at)
    return float(gains[join, *pair]), replace(line, signs=chosen, join="or" if join and len(chosen) > 1 else "and")


def _opened(line: Line, fewest: int, most: int) -> Line:
    """A line that reaches the fewest or the most lands of any hand needs no bound there."""
    return replace(
        line, fewest=0 if line.fewest <= fewest else line.fewest, most=None if line.most == most else line.most
    )
