"""How far the careful pilot can afford to search its samples, and whether that pays."""

from deckwright.engine.codes import Cut
from deckwright.pilots.policies import ByLands
from deckwright.pilots.table import Table

_TRIALS, _ROUND = 64, 8  # games
_MOST_POSITIONS = 4_000  # in the mean game
_BUDGET = 20_000
_GAP = 4  # games that the search must win and the quick pilot not


def find_sight(table: Table) -> int:
    """The last turn to which a search is cheap, if by then it does clearly better than the quick pilot; else 0."""
    cuts = table.how.cuts & ~Cut.DAMAGE  # the careful pilot's searches use no sketches
    probe = table.but(policy=ByLands(), taken=0, seed=0, budget=None, sight=0, cuts=cuts)
    sight, found = 0, 0
    for turn in range(1, (table.how.by or table.turns) + 1):
        search, positions, reached = probe.but(pilot="clairvoyant", turns=turn, budget=_BUDGET), 0, 0
        for first in range(0, _TRIALS, _ROUND):
            totals = search.play(first, _ROUND)
            positions, reached = positions + totals.positions, reached + sum(totals.reached)
            if positions > _MOST_POSITIONS * (first + 2 * _ROUND):
                return sight if _pays(probe, sight, found) else 0
        sight, found = turn, reached
    return sight if _pays(probe, sight, found) else 0


def _pays(probe: Table, sight: int, found: int) -> bool:
    return found >= _GAP and found - sum(probe.but(pilot="quick", turns=sight).play(0, _TRIALS).reached) >= _GAP
