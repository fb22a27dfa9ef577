"""Plays many games in batches, on all cores."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial

from deckwright.pilots.records import Totals
from deckwright.studies.threads import in_order

_BATCH_SECONDS = 0.05  # short enough for progress and Ctrl-C, long enough to hide Python's share of the work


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
