"""Plays many games in batches, on all cores."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial

import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.records import Totals
from deckwright.pilots.table import Table
from deckwright.studies.threads import in_order

_BATCH_SECONDS = 0.05  # short enough for progress and Ctrl-C, long enough to hide Python's share of the work
_CROWDED = 3  # how much dearer a position is in the long games of a varied deck
_TRIALS = {"curve": 32, "quick": 32, "careful": 8, "clairvoyant": 6}
_PIECES = 16  # for each thread, so that one slow piece idles no core for long


def cost_of(table: Table, jobs: int) -> float:
    """The work in one game, from a few trials. It counts positions, so every machine finds the same."""
    *_, trial = running_totals(table.play, _TRIALS[table.how.pilot], jobs)
    return work_of(table, trial)


def trial_games(table: Table) -> int:
    return _TRIALS[table.how.pilot]


def work_of(table: Table, played: Totals) -> float:
    """The work in the mean game of those."""
    return max(1.0, played.positions / played.games) * (_CROWDED if table.is_varied else 1)


def recorded(table: Table, first: int, count: int, jobs: int) -> NDArray[np.void]:
    """A record of each of these games, in order."""
    step = max(1, min(count // (_PIECES * jobs), 2_000))
    pieces = (partial(table.record, at, min(step, first + count - at)) for at in range(first, first + count, step))
    with closing(in_order(pieces, jobs)) as results:
        return np.concatenate([games for games, _ in results])


def running_totals(play: Callable[[int, int], Totals], games: int, jobs: int) -> Generator[Totals, None, None]:
    """Yield the totals of games 0 to n - 1, for an n that grows to `games`.

    Each is a sample without gaps, so stopping early does not favour the games that are quick to play. The clock
    decides only where batches are cut, which changes no sum.
    """
    done, busy = 0, 0.0

    def timed(first: int, count: int) -> tuple[Totals, float]:
        start = time.perf_counter()
        return play(first, count), time.perf_counter() - start

    def batches() -> Iterator[Callable[[], tuple[Totals, float]]]:
        first = 0
        while first < games:
            # Never more than have been timed: a few fast games say little about the slow ones.
            fits = min(done, int(_BATCH_SECONDS * done / busy)) if busy else done
            count = max(1, min(fits, (games - first) // jobs))
            yield partial(timed, first, count)
            first += count

    totals: Totals | None = None
    with closing(in_order(batches(), jobs)) as results:
        for batch, seconds in results:
            totals = batch if totals is None else totals + batch
            done, busy = totals.games, busy + seconds
            yield totals
