"""Learns a deck's mulligans from games that no result is measured on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.policies import ByValue, EverySize
from deckwright.pilots.table import Places, Table
from deckwright.pilots.values import find_quirks, fit, with_limits
from deckwright.studies.sampling import cost_of, recorded

WORK = 3_000_000  # positions
_FEWEST, _ENOUGH, MOST_GAMES = 64, 300, 50_000  # games
# Positions for one plan. On decks with rich turns this gives some seven times the games, which teach more than the
# better play would.
_HASTY_BUDGET = 300
_OWN_STREAM = 0x6C65_6172_6E69_6E67

Loss = Callable[[NDArray[np.void]], NDArray[np.int64]]


@dataclass(frozen=True, slots=True)
class Learnt:
    policy: ByValue
    games: int


def losses(table: Table, games: NDArray[np.void]) -> NDArray[np.int64]:
    """What the table's objective makes of each game, lower being better: its turn, or 1 if it missed the deadline."""
    turns = np.where(games["turn"] > 0, games["turn"], table.turns + 1).astype(np.int64)
    return turns if table.how.by is None else (turns > table.how.by).astype(np.int64)


def apprentice(table: Table, stream: int, jobs: int) -> tuple[Table, float]:
    """A cheap stand-in for the table's pilot, on shuffles of its own; and the work in one of its games."""
    how = table.how
    budget = None if how.pilot == "clairvoyant" else how.budget
    cheap = table.but(
        pilot="curve" if how.pilot == "curve" else "quick",
        budget=budget if budget or how.pilot == "curve" or table.is_varied else _HASTY_BUDGET,
        seed=how.seed ^ stream,
        turns=how.by or how.turns,
        sight=0,
    )
    return cheap, cost_of(cheap, jobs)


def learn(
    table: Table,
    jobs: int,
    *,
    work: int = WORK,
    most: int | None = None,
    loss: Loss | None = None,
    libraries: Sequence[Places] = (),
) -> Learnt:
    """The curve pilot learns from its own games, and every other pilot from a hasty quick pilot's.

    It plays as many as `work` allows, but not many more than `most`. With `libraries`, the games are shared out
    among those builds, and the one policy is for them all.
    """
    pupil, cost = apprentice(table.but(policy=EverySize(), taken=0), _OWN_STREAM, jobs)
    count = max(_FEWEST, min(MOST_GAMES, max(most or MOST_GAMES, _ENOUGH), int(work / cost)))
    pupils = [pupil.with_library(library) for library in libraries] or [pupil]
    each = -(-count // len(pupils))
    games = np.concatenate([recorded(one, number * each, each, jobs) for number, one in enumerate(pupils)])
    lost = (loss or partial(losses, pupil))(games)
    weights = fit(pupil, games, lost)
    quirks = find_quirks(pupil, weights, games, lost)
    return Learnt(_between([with_limits(one, weights, quirks=quirks) for one in pupils]), len(games))


def _between(policies: Sequence[ByValue]) -> ByValue:
    """They differ only in their limits."""
    play, draw = (
        tuple(round(fmean(limits), 6) for limits in zip(*(each.limits[seat] for each in policies), strict=True))
        for seat in (0, 1)
    )
    return replace(policies[0], limits=(play, draw))
