"""`deckwright mulligans`."""

from deckwright.cli.games import Flag, GameOptions, game_progress, keywords, print_json
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.cli.saving import ChartFile, save_chart


def mulligans(
    deck: DeckPath,
    /,
    *,
    json: Flag = False,
    chart: ChartFile = None,
    play: GameOptions | None = None,
    lists: ListOptions | None = None,
) -> None:
    """Which hands should this deck keep?

    A rule of your own, given with --keep, is measured beside the guide.

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        json: Print one JSON object.
    """
    from deckwright.studies.mulligans import mulligans as study
    from deckwright.views.mulligans import mulligans_json, mulligans_text

    loaded = load(deck, lists)
    with game_progress(partial=False) as progress:
        result = study(loaded, **keywords(play), progress=progress)
    if json:
        print_json(mulligans_json(result))
    else:
        print(mulligans_text(result), flush=True)
    save_chart(result, chart)
