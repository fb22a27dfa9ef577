"""`deckwright skill`."""

from deckwright.cli.games import Flag, GameOptions, game_progress, keywords
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.cli.output import Details, show
from deckwright.cli.saving import ChartFile, save_chart
from deckwright.errors import InputError


def skill(
    deck: DeckPath,
    /,
    *,
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
    play: GameOptions | None = None,
    lists: ListOptions | None = None,
) -> None:
    """How much of this deck's result is the draw, and how much the pilot?

    A random, the quick and the careful pilot play the same shuffles, so --pilot, --exact and --by do not apply.

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        json: Print one JSON object.
    """
    from deckwright.studies.skill import skill as study

    options = keywords(play)
    for name in ("pilot", "exact", "by"):
        if options.pop(name) is not getattr(GameOptions, name):
            raise InputError(f"skill compares the mean turns of three pilots, so it takes no --{name}")
    loaded = load(deck, lists)
    with game_progress(partial=False) as progress:
        result = study(loaded, **options, progress=progress)
    show(result, json=json, details=details)
    save_chart(result, chart)
