"""`deckwright check`."""

import sys

from deckwright.cli.games import Flag, print_json
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.errors import InputError


def check(*decks: DeckPath, json: Flag = False, lists: ListOptions | None = None) -> None:
    """How was my list read, and which cards are modelled?

    Args:
        decks: Decklist files, or - for standard input.
        json: Print one JSON object for each list.
    """
    from deckwright.studies.check import check as study
    from deckwright.views.check import check_json, check_text, unknown_lines
    from deckwright.views.text import visible

    if not decks:
        raise InputError("no decklist was given", hint="Try: deckwright check example:burn")
    # All are read before any is printed, so that output lines always pair with inputs.
    results = [study(load(deck, lists)) for deck in decks]
    if not json:
        print("\n\n".join(map(check_text, results)))
        return
    for result in results:
        print_json(check_json(result))
        for line in unknown_lines(result.deck):
            print(visible(line), file=sys.stderr)
