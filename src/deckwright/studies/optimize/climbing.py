"""Local search: from a list to the best of its neighbours, in long strides first."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from deckwright.draws.conditions import Not, holds, tests
from deckwright.errors import InputError
from deckwright.studies.optimize.nearest import nearest
from deckwright.studies.optimize.space import Build, Constraint, Rows, Space, as_rows, builds

_MOST_BLOCKED, _MOST_DOUBLES, _MOST_LEAPS = 60, 24, 12

# The best of a leader and its challengers. The leader stays unless one is better.
Contest = Callable[[Build, Sequence[Build]], Build]


def climb(space: Space, start: Build, contest: Contest, stride: int, others: Iterable[Build] = ()) -> Build:
    """Ends at a list that no single swap improves. `others` join the first contest."""
    leader, former, others = start, {start}, list(others)
    while stride:
        # Sampled contests can go round in a circle, so a leader that was beaten stays out.
        rivals = [
            build for build in dict.fromkeys([*neighbours(space, leader, stride), *others]) if build not in former
        ]
        best = contest(leader, rivals) if rivals else leader
        leader, stride, others = best, stride // 2 if best == leader else stride, []
        former.add(leader)
    return leader


def stride_for(cards: int) -> int:
    """The first stride, for a search that may have to move this many cards."""
    return 1 << max(0, cards.bit_length() - 3)


def neighbours(space: Space, build: Build, stride: int) -> list[Build]:
    """The lists that swap up to `stride` copies of one card for another, or fill a slot otherwise."""
    here, owners = as_rows([build])[0], space.owners
    totals = np.bincount(owners, here).astype(np.int64)
    spare, room = (totals - space.least)[owners], (space.most - totals)[owners]
    amounts = np.minimum(stride, np.minimum.outer(np.minimum(spare, here), room))
    amounts = np.where(owners[:, None] == owners, here[:, None], amounts)
    np.fill_diagonal(amounts, 0)
    cut, added = np.nonzero(amounts)
    rows = here + _moves(space, cut, added, amounts[cut, added])
    allowed = space.allows(rows)
    found = rows[allowed]
    if stride == 1:
        blocked = np.flatnonzero(space.in_range(rows) & ~allowed)
        blocked = blocked[:: len(blocked) // _MOST_BLOCKED + 1]
        found = np.concatenate([found, _doubles(space, here, cut[blocked], added[blocked], amounts)])
    return builds(space.distinct(np.vstack([here, found]))[1:])


def _moves(space: Space, cut: np.ndarray, added: np.ndarray, amounts: np.ndarray) -> Rows:
    unit = np.eye(len(space.columns), dtype=np.int16)
    return np.asarray((unit[added] - unit[cut]) * amounts.astype(np.int16)[:, None])


def _doubles(space: Space, here: Rows, cut: np.ndarray, added: np.ndarray, amounts: np.ndarray) -> Rows:
    """Pairs of swaps that constraints allow only together, as `sum(mv) = 80` does."""
    singles = _moves(space, cut, added, amounts[cut, added])
    first, second = np.triu_indices(len(singles), 1)
    rows = here + singles[first] + singles[second]
    wanted = space.allows(rows)
    for one, other in ((first, second), (second, first)):  # the same four cards may pair off in an allowed way
        wanted &= ~space.allows(here + _moves(space, cut[one], added[other], np.ones(len(one))))
    found = np.unique(rows[wanted], axis=0)
    return found[:: len(found) // _MOST_DOUBLES + 1]


def leaps(space: Space, build: Build) -> list[Build]:
    """The nearest lists that meet the constraints in another way. No run of swaps may lead across an `or`."""
    cards, found = space.cards(build), []
    for test in list(dict.fromkeys(tests(space.condition)))[:_MOST_LEAPS]:
        flipped = Constraint("", Not(test) if holds(test, cards) else test)
        with suppress(InputError):  # too hard to find, and the user did not ask for it
            found.append(nearest(replace(space, constraints=(*space.constraints, flipped)), cards))
    return [other for other in dict.fromkeys(found) if other is not None]
