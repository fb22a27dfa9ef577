"""Runs the application on this computer's own address."""

import errno
import os
import signal
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from threading import Thread

import uvicorn

from deckwright.cards.lookup import Lookup
from deckwright.checks import whole
from deckwright.errors import InputError
from deckwright.views.charts import Curve, columns, curves
from deckwright.views.render.chart import ChartError, inline_svg
from deckwright.web.app import create_app
from deckwright.web.jobs import Jobs, Limits
from deckwright.web.questions import Shuffle

HOST = "127.0.0.1"
# A browser keeps saved lists by port, so the same one is tried first every time.
_PORTS = range(8473, 8493)
_CLOSING_SECONDS = 5


def serve(port: int | None, *, browser: bool, cards: tuple[str, ...]) -> None:
    """Until Ctrl-C."""
    with Lookup(cards) as lookup:  # a mistake in a card file is told now, and not on the page
        has_catalogue = lookup.has_catalogue
    # Uvicorn raises a signal again once it has closed, and the default for this one would skip the clean-up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(port) as listener, closing(Jobs(cards, Limits())) as jobs, suppress(KeyboardInterrupt):
        server = build_server(jobs)
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print(f"Deckwright is at {address}", flush=True)
        if not has_catalogue:
            print("Only some Magic cards are built in. `deckwright cards update` gets the rest.", file=sys.stderr)
        print("Ctrl-C stops it.", file=sys.stderr, flush=True)
        if browser:
            _open(address)
        server.run([listener])


def build_server(jobs: Jobs) -> uvicorn.Server:
    """It returns once the workers and the chart renderer are warm, so that the first list is answered at once."""
    first = jobs.start(Shuffle(command="shuffle", size=2, below="0.5"))
    app = create_app(jobs)
    for chart in (curves("", "", [Curve("", {1: 0.5}, {1: (0, 1)})]), columns("", "", {1: 0.5})):
        with suppress(ChartError):  # each answer will say so
            inline_svg(chart)
    first.outcome.result()
    jobs.drop(first)
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=256,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            jobs.drop_all()  # so that requests which wait for a job get their answer first
            await super().shutdown(sockets)

    return Server(config)


def _open(address: str) -> None:
    Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # some browsers do not return


def _listen(port: int | None) -> socket.socket:
    for each in _PORTS if port is None else [whole("port", port, 0, 65_535)]:
        try:
            return socket.create_server((HOST, each))
        except OSError as error:
            reason = os.strerror(error.errno or errno.EADDRINUSE).lower()
    raise InputError(f"cannot listen on port {each}: {reason}", hint="Give another with --port, or --port 0 for any.")
