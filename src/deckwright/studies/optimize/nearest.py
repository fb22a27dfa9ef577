"""The allowed list that is nearest to some cards, as an integer programme. It also shows when there is none."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from deckwright.draws.conditions import AllOf, AtLeast, Condition, Distinct, Not
from deckwright.errors import InputError
from deckwright.studies.optimize.space import Build, Constraint, Space, as_rows

_MOST_NODES = 20_000
_INFEASIBLE = 2  # a status of `milp`


def middle(space: Space) -> Counter[str]:
    """Every range filled to the same share of its width, and the first card of each slot. It ignores constraints."""
    counts, widths = space.least.copy(), space.most - space.least
    for _ in range(space.room - counts.sum()):
        counts[np.argmax(np.where(counts < space.most, widths / (counts - space.least + 0.5), -1))] += 1
    cards = Counter(space.fixed)
    for line, count in zip(space.lines, counts.tolist(), strict=True):
        cards[line.names[0]] += count
    return +cards


def nearest(space: Space, cards: Mapping[str, int]) -> Build | None:
    """The fewest swaps away."""
    wanted = {name: cards.get(name, 0) - space.fixed.get(name, 0) for name in space.columns}
    left = dict(wanted)
    as_given = tuple(left.pop(name, 0) for name in space.columns)
    if space.allows(as_rows([as_given]))[0]:  # the usual case, which need not load the solver
        return as_given
    programme = _Programme(space)
    programme.require(space.condition, True, programme.variable(1, 1))
    for place, (name, count) in enumerate(wanted.items()):
        # Unequal costs break ties, which solvers would break in their own ways.
        gap = programme.variable(0, np.inf, cost=1 + place / len(wanted) / (4 * space.size))
        columns = [column for column, other in enumerate(space.columns) if other == name]
        programme.row({**dict.fromkeys(columns, 1), gap: 1}, least=count)
        programme.row({**dict.fromkeys(columns, 1), gap: -1}, most=count)
    return programme.solve()


def clash(space: Space) -> tuple[Constraint, ...]:
    """Of a space with no lists: constraints that cannot all hold, though without any one of them the rest can."""
    kept = space.constraints
    for constraint in space.constraints:
        others = tuple(other for other in kept if other is not constraint)
        if nearest(replace(space, constraints=others), {}) is None:
            kept = others
    return kept


class _Programme:
    """Its first variables are the columns of the space."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.variables: list[tuple[float, float, float]] = [(0, most, 0) for most in space.most[space.owners]]
        self.rows: list[tuple[Mapping[int, int], float, float]] = []
        self.row(dict.fromkeys(range(len(space.columns)), 1), space.room, space.room)
        for number, line in enumerate(space.lines):
            chosen = {column: self.variable(0, 1) for column in np.flatnonzero(space.owners == number).tolist()}
            self.row(dict.fromkeys(chosen, 1), line.least, line.most)
            self.row(dict.fromkeys(chosen.values(), 1), 1, 1)
            for column, switch in chosen.items():
                self.row({column: 1, switch: -line.most}, most=0)

    def variable(self, least: float, most: float, cost: float = 0) -> int:
        self.variables.append((least, most, cost))
        return len(self.variables) - 1

    def row(self, terms: Mapping[int, int], least: float = -np.inf, most: float = np.inf) -> None:
        self.rows.append((terms, least, most))

    def require(self, condition: Condition, truth: bool, switch: int) -> None:
        """The condition has this truth if the variable `switch` is 1."""
        assert not isinstance(condition, Distinct)
        if isinstance(condition, Not):
            self.require(condition.part, not truth, switch)
        elif isinstance(condition, AtLeast):
            weights = self.space.weights(condition.tally)
            highest = int(weights.max()) * self.space.room
            needed, terms = min(max(self.space.needed(condition), 0), highest + 1), dict(enumerate(weights.tolist()))
            if truth:
                self.row({**terms, switch: -needed}, least=0)
            else:
                self.row({**terms, switch: highest - needed + 1}, most=highest)
        elif isinstance(condition, AllOf) == truth:
            for part in condition.parts:
                self.require(part, truth, switch)
        else:
            switches = [self.variable(0, 1) for _ in condition.parts]
            self.row({**dict.fromkeys(switches, 1), switch: -1}, least=0)
            for part, own in zip(condition.parts, switches, strict=True):
                self.require(part, truth, own)

    def solve(self) -> Build | None:
        from scipy.optimize import Bounds, LinearConstraint, milp  # slow to load

        terms, low, high = zip(*self.rows, strict=True)
        matrix = np.zeros((len(terms), len(self.variables)))
        for row, entries in zip(matrix, terms, strict=True):
            row[list(entries)] = list(entries.values())
        least, most, costs = zip(*self.variables, strict=True)
        found = milp(
            costs,
            integrality=1,
            bounds=Bounds(least, most),
            constraints=LinearConstraint(matrix, low, high),
            options={"node_limit": _MOST_NODES, "mip_rel_gap": 0},
        )
        if found.status == _INFEASIBLE:
            return None
        if found.x is not None:
            build = tuple(round(count) for count in found.x[: len(self.space.columns)].tolist())
            if self.space.allows(as_rows([build]))[0]:
                return build
        raise InputError("the constraints are too hard to meet all at once", hint="Use fewer, or simpler ones.")
