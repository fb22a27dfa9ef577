"""The soonest line for a library in a known order."""

from dataclasses import replace

from deckwright.engine.codes import Cut
from deckwright.engine.setup import Setup
from deckwright.pilots.learnt.training import learn
from deckwright.pilots.records import Story
from deckwright.pilots.table import ALL_CUTS, Play, Table

STACK_BUDGET = 20_000_000  # positions


def search_stack(setup: Setup, *, on_the_play: bool, budget: int | None = None, cuts: Cut = ALL_CUTS) -> Story:
    """Top card first."""
    return _table(setup, on_the_play).but(budget=budget or STACK_BUDGET, cuts=cuts).story(0, stacked=True)


def solve_stack(setup: Setup, *, on_the_play: bool, budget: int | None, jobs: int) -> Story:
    """If the search gives up with no line, the quick pilot learns the cards and plays the stack."""
    searched = search_stack(setup, on_the_play=on_the_play, budget=budget)
    if searched.turn or searched.proved:
        return searched
    table = _table(setup, on_the_play)
    played = table.but(weights=learn(table, jobs).weights, budget=1).story(0, stacked=True)
    proved = played.turn == searched.cleared + 1
    return replace(
        searched, turn=played.turn, steps=played.steps, proved=proved, outgrew=searched.outgrew and not proved
    )


def _table(setup: Setup, on_the_play: bool) -> Table:
    return Table(setup, Play(pilot="clairvoyant", on="play" if on_the_play else "draw", mulligan="none"))
