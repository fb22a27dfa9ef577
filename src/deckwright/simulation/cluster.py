"""Games on the workers of a Dask scheduler. Only `dispatch.py` imports this, since Dask is optional."""

import logging
import pickle
import re
import time
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import lru_cache
from threading import Thread
from typing import Any, TypeVar

from distributed import Client, KilledWorker

import deckwright
from deckwright.errors import InputError
from deckwright.pilots.table import Compiled, Play, Table
from deckwright.simulation.workers import Batch, Player, Workers, timed

T = TypeVar("T")

CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 15.0
NEXT_WORKER_SECONDS = 120.0  # after the last one is lost
_POLL_SECONDS = 1.0
_AHEAD = 4  # batches queued for each thread
_KEPT_DECKS = 256
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})/?")
_SAME_VERSIONS = "Install the same Python, Deckwright and Dask for the scheduler, the workers and this command."


class Cluster(Workers):
    """Each batch carries its whole set-up, so the scheduler can give it to any worker, and again if that one dies."""

    batch_seconds = 0.5

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._packed = lru_cache(_KEPT_DECKS)(_pack)
        self._await_workers(FIRST_WORKER_SECONDS)

    def run(self, play: Player[T], batches: Iterable[Batch]) -> Generator[tuple[T, float], None, None]:
        pending: deque[Any] = deque()
        with self._failures_told():
            try:
                for table, first, games in batches:
                    work = pickle.dumps((play, self._packed(table.deck), table.how, first, games))
                    pending.append(self._client.submit(_play, deckwright.__version__, work, pure=False))
                    while pending and (pending[0].done() or len(pending) >= _AHEAD * self.threads):
                        yield self._result(pending.popleft())
                while pending:
                    yield self._result(pending.popleft())
            finally:
                for future in pending:
                    future.release()

    def _result(self, future: Any) -> Any:
        if time.monotonic() > self._counted + _POLL_SECONDS:
            self._await_workers(NEXT_WORKER_SECONDS)
        while True:
            try:
                future.exception(timeout=_POLL_SECONDS)
            except TimeoutError:
                self._await_workers(NEXT_WORKER_SECONDS)
            else:
                return future.result()

    def _await_workers(self, seconds: float) -> None:
        """Also counts their threads, since workers come and go."""
        deadline = time.monotonic() + seconds
        with self._failures_told():
            while not (threads := sum(self._client.nthreads().values())):
                if time.monotonic() > deadline:
                    hint = f"Start one with: dask worker {self._address}"
                    raise InputError(f"the scheduler at {self._address} has no workers", hint=hint)
                time.sleep(0.1)
        self.threads, self._counted = threads, time.monotonic()

    @contextmanager
    def _failures_told(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except KilledWorker:
            hint = "Their logs say why. They may be short of memory."
            raise InputError("one batch of games was lost with several workers in a row", hint=hint) from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                hint = "Start it again. With --checkpoint, a run goes on where it stopped."
                raise InputError(f"lost the scheduler at {self._address}", hint=hint) from error
            cause = f"the cluster could not play the games: {type(error).__name__}: {str(error).strip()[:300]}"
            raise InputError(cause, hint=_SAME_VERSIONS) from error


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    found = _ADDRESS.fullmatch(str(address))
    if not found or not 0 < int(found[1]) < 2**16:
        raise InputError(f'--scheduler cannot be "{address}"', hint="Give a host and a port, as in tcp://host:8786.")
    address = address.removesuffix("/")
    with _quiet():
        try:
            client = _client(address)
        except Exception as error:  # what answers at a wrong port can make Dask raise anything
            hint = "Check the address, and that `dask scheduler` is running there."
            raise InputError(f"cannot reach a Dask scheduler at {address}", hint=hint) from error
        with client:
            yield Cluster(client, address)


def _client(address: str) -> Any:
    """Dask's own timeout leaves out the handshake, so a port that accepts and then says nothing would hang it."""
    answer: Future[Any] = Future()

    def call() -> None:
        try:
            answer.set_result(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=call, daemon=True).start()
    try:
        return answer.result(timeout=1.5 * CONNECT_SECONDS)
    except BaseException:
        answer.add_done_callback(lambda late: late.exception() or late.result().close())
        raise


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for the failures that we put in words."""
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _pack(deck: Compiled) -> bytes:
    return zlib.compress(pickle.dumps(deck.setup))


@lru_cache(_KEPT_DECKS)
def _compiled(packed: bytes) -> Compiled:
    return Compiled(pickle.loads(zlib.decompress(packed)))


@lru_cache(_KEPT_DECKS)
def _table(packed: bytes, how: Play) -> Table:
    return Table(_compiled(packed), how)


def _play(version: str, work: bytes) -> tuple[object, float]:
    """Runs on a worker. Every version keeps this name and signature, so that a mismatch can be told."""
    if version != deckwright.__version__:
        raise InputError(f"a worker has Deckwright {deckwright.__version__}, and this is {version}\n{_SAME_VERSIONS}")
    play, packed, how, first, games = pickle.loads(work)
    return timed(play, Batch(_table(packed, how), first, games))
