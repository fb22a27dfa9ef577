"""`deckwright solve`."""

from contextlib import closing
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from deckwright.cli.completion import OPPONENTS, offering
from deckwright.cli.games import WHOLE, Flag
from deckwright.cli.lists import DeckPath, ListOptions, load
from deckwright.cli.output import Details, show
from deckwright.errors import InputError

_HIDDEN = Parameter(show=False)


def solve(
    *stacks: DeckPath,
    goal: str = "kill",
    on: Annotated[str, offering("play", "draw")] = "play",
    versus: Annotated[str, OPPONENTS] = "nobody",
    players: Annotated[int | None, WHOLE] = None,
    turns: Annotated[int, WHOLE] = 12,
    jobs: Annotated[int | None, WHOLE] = None,
    budget: Annotated[int | None, WHOLE] = None,
    details: Details = False,
    json: Flag = False,
    # Every command that plays games takes these, though a stack leaves nothing for them to choose.
    pilot: Annotated[str, _HIDDEN] = "clairvoyant",
    mulligan: Annotated[str, _HIDDEN] = "none",
    games: Annotated[int | None, WHOLE, _HIDDEN] = None,
    seed: Annotated[int | None, WHOLE, _HIDDEN] = None,
    exact: Annotated[Flag, _HIDDEN] = False,
    lists: ListOptions | None = None,
) -> None:
    """With the cards in this order, how soon can it be done, and how?

    Args:
        stacks: Lists read in order, top card first, with the first seven as the hand: files, - or example:stack.
        goal: What must happen: kill, "damage >= 12", "mana >= 6", "cast [Name]", "control [t:land] >= 4", and so on.
        on: play or draw.
        versus: nobody; removal (all our creatures die before we untap); spot-removal; discard; sweeper:TURN; blocker.
        players: From 2 to 4. With more than 2, we draw on turn 1 and get a free mulligan. Commander has 4 if not given.
        turns: The last turn to try.
        jobs: How many stacks to solve at once: one for each core if not given.
        budget: Positions that the search may visit.
        json: Print one JSON object for each stack, one a line.
    """
    from deckwright.simulation.setting import checked_jobs, prepare
    from deckwright.simulation.threads import in_order
    from deckwright.studies.solve import solve as study

    if exact:
        raise InputError("solve knows the order of the cards, so it has no use for --exact")
    if not stacks:
        raise InputError("solve needs a stack to read", hint="Try: deckwright solve example:stack")
    if stacks.count("-") > 1:
        raise InputError("standard input can be read only once")
    if pilot != "clairvoyant":
        raise InputError("solve always knows the order, so its only pilot is clairvoyant")
    if mulligan != "none":
        raise InputError("solve keeps the first seven cards, so its only mulligan rule is none")
    threads = checked_jobs(jobs)
    decks = [load(stack, lists) for stack in stacks]
    for deck in decks:  # find every mistake before any answer is printed
        try:
            prepare(deck, goal=goal, versus=versus, players=players, turns=turns, stacked=True)
        except InputError as error:
            if len(decks) == 1 or error.file:
                raise
            raise InputError(error.cause, file=deck.file, hint=error.hint) from None

    searches = (
        partial(study, deck, goal=goal, on=on, versus=versus, players=players, turns=turns, budget=budget)
        for deck in decks
    )
    with closing(in_order(searches, threads)) as results:
        for index, result in enumerate(results):
            if index and not json:
                print()
            show(result, json=json, details=details)
