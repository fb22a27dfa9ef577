"""`deckwright goldfish`."""

from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.games import WHOLE, Flag, can_print, game_progress, print_json, refuse_exact
from deckwright.cli.lists import DeckPath, ListOptions, load


def goldfish(
    deck: DeckPath,
    /,
    *,
    goal: str = "kill",
    pilot: str = "quick",
    on: str = "play",
    mulligan: str = "london",
    versus: str = "nobody",
    players: Annotated[int | None, WHOLE] = None,
    turns: Annotated[int, WHOLE] = 12,
    games: Annotated[int | None, WHOLE] = None,
    seed: Annotated[int, WHOLE] = 1,
    jobs: Annotated[int | None, WHOLE] = None,
    budget: Annotated[int | None, WHOLE] = None,
    sample: Annotated[int, WHOLE] = 0,
    json: Flag = False,
    exact: Annotated[Flag, Parameter(show=False)] = False,
    lists: ListOptions | None = None,
) -> None:
    """How fast is this deck, turn by turn?

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        goal: What must happen: kill, "damage >= 12", "mana >= 6", "cast [Name]", "control [t:land] >= 4", and so on.
        pilot: quick never sees a hidden card; clairvoyant knows the order, and gives a ceiling.
        on: play, draw, or both (half each).
        mulligan: london, vancouver, paris or none.
        versus: nobody; removal (all our creatures die before we untap); spot-removal; discard; sweeper:TURN; blocker.
        players: From 2 to 4. With more than 2, we draw on turn 1 and get a free mulligan. Commander has 4 if not given.
        turns: The last turn to play.
        games: How many games. If not given, as many as take some seconds, up to 10,000.
        seed: The same seed deals the same games.
        jobs: How many cores to use: all if not given.
        budget: Positions that one search may visit.
        sample: Also print the first N games in words.
        json: Print one JSON object.
    """
    from deckwright.studies.goldfish import goldfish as study
    from deckwright.views.goldfish import goldfish_json, goldfish_text

    refuse_exact(exact)
    loaded = load(deck, lists)
    with game_progress() as progress:
        result = study(
            loaded,
            goal=goal,
            pilot=pilot,
            on=on,
            mulligan=mulligan,
            versus=versus,
            players=players,
            turns=turns,
            games=games,
            seed=seed,
            jobs=jobs,
            budget=budget,
            sample=sample,
            progress=progress,
            keep_partial=True,
        )
    if json:
        print_json(goldfish_json(result))
    else:
        print(goldfish_text(result, blocks=can_print("█▏")), flush=True)
    if result.interrupted:
        raise KeyboardInterrupt  # scripts must be able to tell a partial result by the exit status
