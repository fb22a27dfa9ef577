"""Chooses where a run's games are played."""

from collections.abc import Iterator
from contextlib import contextmanager

from deckwright.errors import InputError
from deckwright.simulation.workers import Threads, Workers


@contextmanager
def open_workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` threads here, or the workers of the Dask scheduler at that address."""
    if scheduler is None:
        yield Threads(jobs)
        return
    try:
        from deckwright.simulation.cluster import connect
    except ImportError:
        hint = 'Install the cluster extra. In a checkout: pip install ".[cluster]"'
        raise InputError("--scheduler needs Dask, which is not installed", hint=hint) from None
    with connect(scheduler) as cluster:
        yield cluster
