"""Runs work that releases the GIL on several cores, and stays responsive to Ctrl-C."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

_AHEAD = 32  # tasks queued per thread: enough that one slow task idles no core, and a bound on memory


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(tasks: Iterable[Callable[[], T]], jobs: int) -> Generator[T, None, None]:
    """Yield each task's result in the tasks' own order. Closing the generator drops those not yet started.

    The threads are daemons, unlike those of `ThreadPoolExecutor`: compiled code cannot be interrupted, and a
    long search must not keep the process alive after Ctrl-C.
    """
    queue: SimpleQueue[tuple[Callable[[], T], Future[T]] | None] = SimpleQueue()
    pending: deque[Future[T]] = deque()
    threads = 0
    try:
        for task in tasks:
            pending.append(Future())
            queue.put((task, pending[-1]))
            if threads < jobs:
                threads += 1
                Thread(target=_work, args=(queue,), daemon=True).start()
            while pending and (pending[0].done() or len(pending) >= _AHEAD * jobs):
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        for future in pending:
            future.cancel()
        for _ in range(threads):
            queue.put(None)


def _work(queue: SimpleQueue[tuple[Callable[[], T], Future[T]] | None]) -> None:
    while item := queue.get():
        task, future = item
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(task())
            except BaseException as error:
                future.set_exception(error)


def _result(future: Future[T]) -> T:
    while not future.done():
        wait([future], timeout=0.1)  # on Windows a wait without a timeout does not see Ctrl-C
    return future.result()
