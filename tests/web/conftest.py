import socket
import threading
from contextlib import closing

import httpx
import pytest

from deckwright.web.jobs import Jobs, Limits
from deckwright.web.server import HOST, build_server


@pytest.fixture(scope="package")
def address():
    """A real server, on a port of its own."""
    with socket.create_server((HOST, 0)) as listener, closing(Jobs((), Limits())) as jobs:
        server = build_server(jobs)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://{HOST}:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def api(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client
