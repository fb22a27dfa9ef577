"""`deckwright serve`."""

from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.games import WHOLE
from deckwright.cli.lists import Repeated


def serve(
    *,
    port: Annotated[int | None, WHOLE] = None,
    browser: Annotated[bool, Parameter(show_default=False)] = True,
    cards: Repeated = (),
) -> None:
    """All of it in a browser.

    Only this computer can reach the page. Ctrl-C stops it.

    Args:
        port: 8473 if not given, or the next that is free. 0 takes any free port.
        browser: Whether to open the page at once.
        cards: A TOML file of your own cards, for every list. Repeatable.
    """
    from deckwright.examples import locate
    from deckwright.web.server import serve as start

    start(port, browser=browser, cards=tuple(locate(path, "toml") for path in cards))
