"""Two-player zero-sum tables, by linear programming. The row player wants more."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import block_diag

from deckwright.metagame.arrays import Floats

_NOTHING = 1e-9  # a smaller share, or a smaller gap between payoffs that span 1, is rounding
_SAME_MIX = 1e-6
_SLACKS = (1e-14, 1e-9, 1e-8)  # the solver may need room to find a set of best mixes that is very thin
_CELLS_AT_ONCE = 10_000  # scipy's set-up costs more than a small table does, so tables are solved side by side


@dataclass(frozen=True, slots=True)
class Strategy:
    mix: Floats
    unique: bool  # if not, this is the most even of the best mixes


def best_mix(payoffs: Floats) -> Strategy:
    """The row player's mix with the best worst case. The column player's is `best_mix(-payoffs.T)`."""
    table = _scaled(payoffs)
    (mix,) = any_best_mixes(payoffs[None])
    value = (mix @ table).min()
    for slack in _SLACKS:
        with suppress(ArithmeticError):
            if _is_one_point(table, value - slack):
                return Strategy(mix, unique=True)
            return Strategy(_tidy(_most_even(table, value - slack, slack)), unique=False)
    # Only payoffs that tie to within rounding get here. This mix is still a best one.
    return Strategy(mix, unique=False)


def any_best_mixes(tables: Floats) -> Floats:
    """One best mix for the row player of each table in a stack."""
    _, rows, columns = tables.shape
    step = max(1, _CELLS_AT_ONCE // (rows * columns))
    found = []
    for first in range(0, len(tables), step):
        # With positive payoffs, the least total weight that earns 1 against every column is a best mix.
        blocks = block_diag([-(_scaled(table) + 1).T for table in tables[first : first + step]], format="csc")
        weights = _minimize(np.ones(blocks.shape[1]), A_ub=blocks, b_ub=np.full(blocks.shape[0], -1.0)).x
        found.append(weights.reshape(-1, rows))
    return _tidy(np.concatenate(found))


def exploitability(payoffs: Floats, rows: Floats, columns: Floats) -> float:
    """What the two players would gain in all, if each switched to the best reply. It is 0 at an equilibrium."""
    return max(0.0, float((payoffs @ columns).max() - (rows @ payoffs).min()))


def saddle_points(payoffs: Floats) -> list[tuple[int, int]]:
    """The cells that are the least of their row and the greatest of their column."""
    found = (payoffs == payoffs.min(axis=1, keepdims=True)) & (payoffs == payoffs.max(axis=0))
    return [(int(row), int(column)) for row, column in np.argwhere(found)]


def dominated_rows(payoffs: Floats) -> dict[int, int]:
    """Each row that another beats somewhere and trails nowhere, with the best such row."""
    table = _scaled(payoffs)
    found = {}
    for index, row in enumerate(table):
        lead = table - row
        better = (lead.min(axis=1) > -1e-12) & (lead.max(axis=1) > 1e-12)
        if better.any():
            found[index] = int(np.where(better, lead.sum(axis=1), -np.inf).argmax())
    return found


def _is_one_point(table: Floats, value: float) -> bool:
    """If several mixes earn `value`, they differ along any direction that is unrelated to the table."""
    direction = np.random.default_rng(0).uniform(-1, 1, len(table))
    limits = {"A_ub": -table.T, "b_ub": np.full(table.shape[1], -value), "A_eq": np.ones((1, len(table))), "b_eq": [1]}
    one, other = (_minimize(sign * direction, **limits).x for sign in (1, -1))
    return bool(np.abs(one - other).max() < _SAME_MIX)


def _most_even(table: Floats, value: float, slack: float) -> Floats:
    """The best mix whose least share is greatest, then its next least, and so on. The order of rows cannot matter."""
    rows, columns = table.shape
    floors, free = np.zeros(rows), np.ones(rows, dtype=bool)
    while True:
        # The last variable is a level that every free share must reach.
        holds_value = np.hstack([-table.T, np.zeros((columns, 1))])
        above_level = np.hstack([-np.eye(rows)[free], np.ones((free.sum(), 1))])
        solved = _minimize(
            np.append(np.zeros(rows), -1),
            A_ub=np.vstack([holds_value, above_level]),
            b_ub=np.append(np.full(columns, -value), np.zeros(free.sum())),
            A_eq=np.append(np.ones(rows), 0)[None],
            b_eq=[1],
            bounds=[(floor, None) for floor in (*floors, 0)],
        )
        prices = -solved.ineqlin.marginals[columns:]
        stuck = np.flatnonzero(free)[prices >= min(_SAME_MIX, prices.max())]
        floors[stuck], free[stuck] = max(0.0, solved.x[-1] - slack), False
        if not free.any():
            return np.asarray(solved.x[:-1])


def _scaled(payoffs: Floats) -> Floats:
    return (payoffs - float(payoffs.min())) / (float(np.ptp(payoffs)) or 1.0)


def _tidy(weights: Floats) -> Floats:
    kept = np.where(weights > _NOTHING, weights, 0.0)
    return np.asarray(kept / kept.sum(axis=-1, keepdims=True))


def _minimize(costs: Floats, **limits: object) -> Any:
    for tolerance in (_NOTHING, 1e-8, 1e-7):
        # Presolve can call a problem infeasible when its only solution is one point, as it is for most tables here.
        options = {
            "presolve": False,
            "primal_feasibility_tolerance": tolerance,
            "dual_feasibility_tolerance": tolerance,
        }
        solved = linprog(costs, method="highs-ds", options=options, **limits)
        if solved.success:
            return solved
    raise ArithmeticError(solved.message)
