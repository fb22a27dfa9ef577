"""The soonest line for a library in a known order."""

from dataclasses import replace

from deckwright.engine.codes import Cut
from deckwright.engine.setup import Setup
from deckwright.pilots.learnt.training import learn
from deckwright.pilots.records import Story
from deckwright.pilots.table import ALL_CUTS, Play, Table

STACK_BUDGET = 20_000_000  # positions


def solve_stack(
    setup: Setup, *, on_the_play: bool, budget: int | None = None, cuts: Cut = ALL_CUTS, jobs: int = 1
) -> Story:
    """Top card first. If the search gives up with no line, the quick pilot learns the cards and plays the stack."""
    seat = "play" if on_the_play else "draw"
    table = Table(setup, Play(pilot="clairvoyant", on=seat, mulligan="none", budget=budget or STACK_BUDGET, cuts=cuts))
    searched = table.story(0, stacked=True)
    if searched.turn or searched.proved:
        return searched
    played = table.but(weights=learn(table, jobs).weights, budget=1).story(0, stacked=True)
    proved = played.turn == searched.cleared + 1
    return replace(
        searched, turn=played.turn, steps=played.steps, proved=proved, outgrew=searched.outgrew and not proved
    )
