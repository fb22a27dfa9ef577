"""`deckwright race`."""

from dataclasses import replace
from typing import Annotated

from deckwright.cli.completion import MULLIGANS
from deckwright.cli.games import WHOLE, Flag, game_progress
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.cli.output import Details, show
from deckwright.cli.saving import ChartFile, save_chart
from deckwright.errors import InputError


def race(
    deck: DeckPath,
    other: DeckPath,
    /,
    *,
    goal: str = "kill",
    other_goal: str = "kill",
    mulligan: Annotated[str, MULLIGANS] = "london",
    turns: Annotated[int, WHOLE] = 12,
    games: Annotated[int | None, WHOLE] = None,
    seed: Annotated[int, WHOLE] = 1,
    jobs: Annotated[int | None, WHOLE] = None,
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
    lists: ListOptions | None = None,
) -> None:
    """Which of two lists wins first, if neither interferes?

    --commander, --cut and --add change the first list only.

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        other: The list that it races.
        goal: What counts as a win for the first list, such as kill or "cast [Name]".
        other_goal: What counts as a win for the second.
        mulligan: london, vancouver, paris or none.
        turns: The last turn to play.
        games: How many games each list plays in each seat. If not given, as many as take some seconds.
        seed: The same seed deals the same games.
        jobs: How many cores to use: all if not given.
        json: Print one JSON object.
    """
    from deckwright.studies.race import race as study

    if deck == other == "-":
        raise InputError("only one list can come from standard input")
    options = lists or ListOptions()
    first, second = load(deck, options), load(other, replace(options, commander=(), cut=(), add=()))
    with game_progress(partial=False, unit="runs") as progress:
        result = study(
            first, second, goal=goal, other_goal=other_goal, mulligan=mulligan, turns=turns, games=games, seed=seed,
            jobs=jobs, progress=progress,
        )  # fmt: skip
    show(result, json=json, details=details)
    save_chart(result, chart)
