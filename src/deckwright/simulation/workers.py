"""Where games are played: on this machine's cores or on a cluster. The results are the same."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.table import Table
from deckwright.simulation.threads import in_order

T = TypeVar("T")

# `Table.play`, `Table.record`, or another function of this package that a cluster's workers can import.
Player = Callable[[Table, int, int], T]

_LARGEST_ROUND = 1_000_000  # games of all tables, which bounds memory
_BATCHES_A_ROUND = 20  # for each thread, so that progress moves with many tables too


class Batch(NamedTuple):
    table: Table
    first: int
    games: int


class Workers(ABC):
    threads: int
    batch_seconds: float  # short enough for progress and Ctrl-C, long enough to hide the cost of handing it over

    @abstractmethod
    def run(self, play: Player[T], batches: Iterable[Batch]) -> Generator[tuple[T, float], None, None]:
        """Yield each batch's result and the seconds that it took, in order. Closing it drops the rest."""

    def rounds(
        self, play: Player[T], tables: Sequence[Table], first: int, count: int
    ) -> Generator[list[T], None, None]:
        """Every table plays these games. Each round is the next few of them, with a result for each table.

        There are no gaps, so stopping early does not favour the games that are quick to play. The clock decides only
        where rounds are cut.
        """
        done, busy, end = 0, 0.0, first + count
        round_seconds = self.batch_seconds * min(len(tables), _BATCHES_A_ROUND * self.threads)
        sizes: list[int] = []

        def batches() -> Iterator[Batch]:
            at = first
            while at < end:
                # Never more than have been timed: a few fast games say little about the slow ones.
                fits = min(done, int(round_seconds * done / busy)) if busy else done
                share = (end - at) * len(tables) // self.threads
                size = max(1, min(fits, share, end - at, _LARGEST_ROUND // len(tables)))
                sizes.append(size)
                yield from (Batch(table, at, size) for table in tables)
                at += size

        with closing(self.run(play, batches())) as results:
            while played := list(islice(results, len(tables))):
                done, busy = done + sizes.pop(0), busy + sum(seconds for _, seconds in played)
                yield [result for result, _ in played]

    def records(self, tables: Sequence[Table], first: int, count: int) -> list[NDArray[np.void]]:
        """For each table, a record of each of these games, of which there is at least one."""
        with closing(self.rounds(Table.record, tables, first, count)) as rounds:
            return [np.concatenate([games for games, _ in parts]) for parts in zip(*rounds, strict=True)]


class Threads(Workers):
    batch_seconds = 0.05

    def __init__(self, jobs: int) -> None:
        self.threads = jobs

    def run(self, play: Player[T], batches: Iterable[Batch]) -> Generator[tuple[T, float], None, None]:
        return in_order((partial(timed, play, batch) for batch in batches), self.threads)


def timed(play: Player[T], batch: Batch) -> tuple[T, float]:
    start = time.perf_counter()
    return play(*batch), time.perf_counter() - start
