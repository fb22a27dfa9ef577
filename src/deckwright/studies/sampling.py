"""Plays many games in batches, on all cores."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial

from deckwright.pilots.records import Pilot, Totals
from deckwright.pilots.table import Table
from deckwright.studies.threads import in_order

_BATCH_SECONDS = 0.05  # short enough for progress and Ctrl-C, long enough to hide Python's share of the work
_COUNTS = (10_000, 5_000, 3_000, 2_000, 1_000, 500, 300, 200, 100, 50, 30)
# For each pilot: games to try, the most to play, and the positions that they may take.
_ALLOWANCES = {"quick": (40, 10_000, 5_000_000), "clairvoyant": (6, 1_000, 20_000_000)}
_CROWDED = 3  # how much dearer a position is in the long games of a varied deck


def affordable_games(table: Table, pilot: Pilot, jobs: int) -> int:
    """A number of games that takes some seconds. It counts positions, so every machine picks the same."""
    tried, most, allowed = _ALLOWANCES[pilot]
    *_, trial = running_totals(table.play, tried, jobs)
    each = trial.positions / tried * (_CROWDED if table.is_varied else 1)
    return next((games for games in _COUNTS if games <= most and games * each <= allowed), _COUNTS[-1])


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
