"""The soonest line for a library in a known order."""

from dataclasses import replace

from deckwright.engine.codes import Cut
from deckwright.engine.setup import Setup
from deckwright.pilots.learnt.training import learn
from deckwright.pilots.records import Story
from deckwright.pilots.table import ALL_CUTS, Play, Table

STACK_BUDGET = 20_000_000  # positions
_PRACTICE = 0.25  # of the usual, since each stack has one core


def search_stack(setup: Setup, *, on_the_play: bool, budget: int | None = None, cuts: Cut = ALL_CUTS) -> Story:
    """Top card first."""
    return _table(setup, on_the_play).but(budget=budget or STACK_BUDGET, cuts=cuts).story(0, stacked=True)


def solve_stack(setup: Setup, *, on_the_play: bool, budget: int | None) -> Story:
    """If the search gives up, the quick pilot learns the cards and leads a second one."""
    searched = search_stack(setup, on_the_play=on_the_play, budget=budget)
    if searched.proved:
        return searched
    table = _table(setup, on_the_play)
    table = table.but(weights=learn(table, 1, scale=_PRACTICE).weights, budget=(budget or STACK_BUDGET) // 4 + 1)
    led = table.story(0, stacked=True)
    if not led.turn or (searched.turn and searched.turn <= led.turn) or led.turn <= searched.cleared:
        return searched
    proved = led.turn == searched.cleared + 1 and led.is_sure
    return replace(searched, turn=led.turn, steps=led.steps, proved=proved, outgrew=searched.outgrew and not proved)


def _table(setup: Setup, on_the_play: bool) -> Table:
    return Table(setup, Play(pilot="clairvoyant", on="play" if on_the_play else "draw", mulligan="none"))
