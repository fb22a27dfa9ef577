"""`deckwright cards`, and the offer of a download."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from cyclopts import App

from deckwright.cli.completion import KNOWN_CARDS
from deckwright.cli.games import Flag, print_json
from deckwright.cli.lists import CardFiles, DeckPath
from deckwright.errors import InputError
from deckwright.views.text import visible

if TYPE_CHECKING:
    from deckwright.cards.importer import Progress
    from deckwright.cards.storing import ImportResult

app = App(name="cards", help="Download, import and look up card data.")

_offered = False  # a command that reads many lists asks only once


@app.command
def update(*, game: str = "magic", json: Flag = False) -> None:
    """Download every card of a game into the catalogue.

    Args:
        game: magic (about 25 MB, from Scryfall) or fab (about 1 MB, from the-fab-cube).
        json: Print one JSON object.
    """
    _report(_download(_game_with_cards(game)), json)


@app.command(name="import")
def import_(file: DeckPath, /, *, json: Flag = False) -> None:
    """Add the cards in a file to the catalogue. Cards that are already there stay.

    Args:
        file: Scryfall card objects or a table of Flesh and Blood cards, gzipped or not; - for standard input.
        json: Print one JSON object.
    """
    from deckwright.cards.importer import import_cards

    with _progress_bar("Importing") as progress:
        result = import_cards(file, progress=progress)
    _report(result, json)


@app.command
def show(
    *name: Annotated[str, KNOWN_CARDS], game: str | None = None, cards: CardFiles = (), json: Flag = False
) -> None:
    """Say how a card is understood.

    Args:
        name: The card's name.
        game: magic or fab. A name that both games have is Magic's, unless it has a pitch.
        cards: A TOML file of your own cards. Repeatable.
        json: Print one JSON object.
    """
    from deckwright.studies.cards import find_card
    from deckwright.views.cards import card_json, card_text, fab_json, fab_text

    written = " ".join(name).strip()
    if not written:
        raise InputError("no card was named", hint='Try: deckwright cards show "Lightning Bolt"')
    found = find_card(written, game=game and _game_with_cards(game), cards=cards, fetch=offer_download)
    if found.game == "fab":
        print_json(fab_json(found.versions)) if json else print(fab_text(found.versions))
    else:
        print_json(card_json(*found.versions[0])) if json else print(card_text(*found.versions[0]))
    for note in found.notes:
        print(visible(note), file=sys.stderr)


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


def _game_with_cards(name: str) -> str:
    from deckwright.decks.games import FAB, MAGIC, game_option

    game = game_option(name)
    if game not in (MAGIC, FAB):
        hint = "Only magic and fab have card data. Lists of other games work through names and tags."
        raise InputError(f'there is no card data for "{name}"', file="--game", hint=hint)
    return game


def _download(game: str = "magic") -> "ImportResult":
    from deckwright.cards.download import update_cards, update_fab_cards

    with _progress_bar("Downloading") as progress:
        return (update_fab_cards if game == "fab" else update_cards)(progress=progress)


def _report(result: "ImportResult", json: bool) -> None:
    from deckwright.views.cards import import_text
    from deckwright.views.render.json import json_of

    if json:
        print_json(json_of(result))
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
