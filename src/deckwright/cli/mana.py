"""`deckwright mana`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.completion import MULLIGANS, OPPONENTS, SEATS
from deckwright.cli.games import WHOLE, Flag, game_progress
from deckwright.cli.lists import DeckPath, ListOptions, Repeated, load
from deckwright.cli.output import Details, show
from deckwright.cli.saving import ChartFile, save_chart
from deckwright.errors import InputError
from deckwright.examples import locate


def mana(
    deck: DeckPath,
    /,
    *,
    offer: Repeated = (),
    swaps: Annotated[int, WHOLE] = 3,
    on: Annotated[str, SEATS] = "play",
    mulligan: Annotated[str, MULLIGANS] = "london",
    versus: Annotated[str, OPPONENTS] = "nobody",
    players: Annotated[int | None, WHOLE] = None,
    turns: Annotated[int, WHOLE] = 12,
    games: Annotated[int | None, WHOLE] = None,
    seed: Annotated[int, WHOLE] = 1,
    jobs: Annotated[int | None, WHOLE] = None,
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
    goal: Annotated[str | None, Parameter(show=False)] = None,
    pilot: Annotated[str | None, Parameter(show=False)] = None,
    exact: Annotated[Flag, Parameter(show=False)] = False,
    lists: ListOptions | None = None,
) -> None:
    """Can I cast my spells, and which lands should change?

    Args:
        deck: A decklist file, - for standard input, example:burn or example:amulet.
        offer: A land to measure besides basics and the deck's own, as in --offer "Steam Vents". Repeatable.
        swaps: How many land swaps to suggest. With 0 it answers sooner.
        on: play, draw, or both (half each).
        mulligan: london, vancouver, paris or none.
        versus: nobody; removal (our mana creatures die before we untap); spot-removal; discard; sweeper:TURN.
        players: From 2 to 4. With more than 2, we draw on turn 1 and get a free mulligan. Commander has 4 if not given.
        turns: The last turn on which to wait for a spell's mana.
        games: How many games for each cost. If not given, as many as take a few seconds in all.
        seed: The same seed deals the same games.
        jobs: How many cores to use: all if not given.
        json: Print one JSON object.
    """
    from deckwright.studies.mana.study import mana as study

    _pass_over(goal, pilot, exact)
    loaded = load(deck, lists)
    with game_progress(partial=False) as progress:
        result = study(
            loaded,
            offer=offer,
            cards=[locate(path, "toml") for path in lists.cards] if lists else (),
            swaps=swaps,
            on=on,
            mulligan=mulligan,
            versus=versus,
            players=players,
            turns=turns,
            games=games,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    show(result, json=json, details=details)
    save_chart(result, chart)


def _pass_over(goal: str | None, pilot: str | None, exact: bool) -> None:
    """Scripts may give every command that plays games the same options. Only those that promise more are refused."""
    if exact:
        hint = "Leave it out. Its table of sources is always exact, and so is `deckwright odds`."
        raise InputError("mana samples games, and has no --exact", hint=hint)
    if pilot not in (None, "curve", "quick", "careful"):
        hint = "Leave it out; mana has a pilot of its own, which never sees a hidden card."
        raise InputError(f'--pilot cannot be "{pilot}" here', hint=hint)
    if goal is not None or pilot is not None:
        print("Note: mana plays for each spell's cost, so --goal and --pilot change nothing.", file=sys.stderr)
