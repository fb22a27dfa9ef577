"""What the commands that play games share: option types, progress and output."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from cyclopts import Parameter, Token

from deckwright.errors import InputError

_QUIET_SECONDS = 0.5  # a run that is over by then needs no progress bar
_FIRST_LOG_SECONDS = 2.0
_LOG_SECONDS = 10.0


def _whole(_: object, tokens: Sequence[Token]) -> int:
    """Takes 10000, 10,000 and 1e4. The parser's own conversion would round 2.7 without a word."""
    match = re.fullmatch(r"(-?\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9})(?:e(\d{1,2}))?", tokens[0].value.strip().lower())
    if not match:
        raise ValueError(f'"{tokens[0].value}" is not a whole number.')
    return int(match[1].replace(",", "") + "0" * int(match[2] or 0))


WHOLE = Parameter(converter=_whole)
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]


def refuse_exact(exact: bool) -> None:
    if exact:
        raise InputError("--exact is not available in this version", hint="Leave it out; goldfish samples games.")


def print_json(record: dict[str, object]) -> None:
    print(json.dumps(record, allow_nan=False), flush=True)


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


@contextmanager
def game_progress(*, partial: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Progress on standard error: a bar that vanishes on a terminal, and a line now and then in a log.

    `partial` says that Ctrl-C still gives a result.
    """
    with _bar(partial) if sys.stderr.isatty() else _log() as report:
        yield report


@contextmanager
def _log() -> Iterator[Callable[[int, int], None]]:
    due = time.monotonic() + _FIRST_LOG_SECONDS

    def report(done: int, wanted: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            print(f"Played {done:,} of {wanted:,} games.", file=sys.stderr, flush=True)

    yield report


@contextmanager
def _bar(partial: bool) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    bar = Progress(
        "{task.completed:,.0f} of {task.total:,.0f} games",
        BarColumn(),
        TimeRemainingColumn(),
        "Ctrl-C shows the result so far" if partial else "",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("")
    due = time.monotonic() + _QUIET_SECONDS

    def report(done: int, wanted: int) -> None:
        bar.update(task, completed=done, total=wanted)
        if time.monotonic() >= due:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
