"""Prints a result."""

import sys
from collections.abc import Iterable
from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.games import Flag, can_print, print_json

Details = Annotated[Flag, Parameter(help="Also print the rest: the assumptions, and any further tables.")]


def show(result: object, *, json: bool, details: bool = False) -> None:
    from deckwright.views.panels import panel_of
    from deckwright.views.render.json import json_of
    from deckwright.views.render.terminal import SYMBOLS, panel_text

    if json:
        print_json(json_of(result))
    else:
        print(panel_text(panel_of(result), details=details, symbols=can_print(SYMBOLS)), flush=True)


def warn(warnings: Iterable[str]) -> None:
    """On standard error, where they do not spoil JSON."""
    from deckwright.views.render.terminal import wrapped

    for line in wrapped(*warnings, first="Warning: "):
        print(line, file=sys.stderr)
