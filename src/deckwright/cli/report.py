"""`deckwright report`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.games import Flag, GameOptions, game_progress, keywords, print_json
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.cli.saving import REPORT, writable, write


def report(
    deck: DeckPath,
    /,
    *,
    output: Annotated[str, Parameter(alias="-o")],
    ceiling: Flag = False,
    json: Flag = False,
    play: GameOptions | None = None,
    lists: ListOptions | None = None,
) -> None:
    """All of it as one HTML file.

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        output: The .html file to write. It needs no other file and no network.
        ceiling: Also let the clairvoyant pilot play the same shuffles. It is slow, and so leaves fewer games.
        json: Print one JSON object in place of the findings.
    """
    from deckwright.studies.report import report as study
    from deckwright.views.layout import wrapped
    from deckwright.views.panels import panel_of
    from deckwright.views.report import report_html
    from deckwright.views.text import visible

    file = writable(output, REPORT, reads=[deck, *(lists.cards if lists else ())])
    loaded = load(deck, lists)
    with game_progress(partial=False) as progress:
        panel = panel_of(study(loaded, **keywords(play), ceiling=ceiling, progress=progress))
    write(file, report_html(panel).encode())
    if json:
        print_json(dict(panel.data))
    else:
        said = [*(f"Warning: {warning}" for warning in panel.warnings), *(part.finding for part in panel.parts)]
        print("\n".join(line for sentence in said for line in wrapped(sentence, "- ")), flush=True)
    print(visible(f"Wrote {output}."), file=sys.stderr)
