"""`deckwright cards`, and the offer of a download."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cyclopts import App

from deckwright.cli.games import Flag, print_json
from deckwright.cli.lists import DeckPath, Repeated
from deckwright.errors import InputError
from deckwright.views.text import visible

if TYPE_CHECKING:
    from deckwright.cards.importer import ImportResult, Progress

app = App(name="cards", help="Download, import and look up card data.")

_offered = False  # a command that reads many lists asks only once


@app.command
def update(*, json: Flag = False) -> None:
    """Download every Magic card from Scryfall into the catalogue (about 25 MB).

    Args:
        json: Print one JSON object.
    """
    _report(_download(), json)


@app.command(name="import")
def import_(file: DeckPath, /, *, json: Flag = False) -> None:
    """Add the cards in a file to the catalogue. Cards that are already there stay.

    Args:
        file: Scryfall card objects as JSON or JSON Lines, gzipped or not; - for standard input.
        json: Print one JSON object.
    """
    from deckwright.cards.importer import import_cards

    with _progress_bar("Importing") as progress:
        result = import_cards(file, progress=progress)
    _report(result, json)


@app.command
def show(*name: str, cards: Repeated = (), json: Flag = False) -> None:
    """Say how a card is understood.

    Args:
        name: The card's name.
        cards: A TOML file of your own cards. Repeatable.
        json: Print one JSON object.
    """
    from deckwright.cards.lookup import Lookup
    from deckwright.views.cards import card_json, card_text

    written = " ".join(name).strip()
    if not written:
        raise InputError("no card was named", hint='Try: deckwright cards show "Lightning Bolt"')
    with Lookup(cards) as lookup:
        if not lookup.has_catalogue and not lookup.find(written) and offer_download([written]):
            return show(written, cards=cards, json=json)
        match = lookup.require(written)
        card = lookup.card(match)
    return print_json(card_json(card, match.source)) if json else print(card_text(card, match.source))


def offer_download(unknown: Sequence[str]) -> bool:
    """Ask whether to download the catalogue, if there is someone to ask. True if it was downloaded."""
    global _offered
    if _offered or not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    from deckwright.cards.download import is_offline
    from deckwright.views.cards import import_text

    if is_offline():
        return False
    _offered = True
    names = f'"{unknown[0]}"' + (f" and {len(unknown) - 1} more are" if len(unknown) > 1 else " is")
    question = f"{names} not among the built-in cards.\nDownload every card from Scryfall (about 25 MB)? [y/N] "
    print(visible(question), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        return False
    try:
        print(import_text(_download()), file=sys.stderr)
    except InputError as error:
        # The command may still have an answer without the cards.
        print(visible(f"No download: {error}"), file=sys.stderr)
        return False
    return True


def _download() -> "ImportResult":
    from deckwright.cards.download import update_cards

    with _progress_bar("Downloading") as progress:
        return update_cards(progress=progress)


def _report(result: "ImportResult", json: bool) -> None:
    from deckwright.views.cards import import_json, import_text

    if json:
        print_json(import_json(result))
    else:
        print(import_text(result))


@contextmanager
def _progress_bar(label: str) -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    columns = (label, progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
