"""Which pilot and how many games, when the user does not say. The rules count positions and never read the clock."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.pilots.sight import find_sight
from deckwright.pilots.table import EFFORT, Table
from deckwright.studies.lineup import Lineup
from deckwright.studies.sampling import cost_of

WORK = 12_000_000  # positions: with learning, about ten seconds on two cores
_COUNTS = (50_000, 30_000, 20_000, 10_000, 5_000, 3_000, 2_000, 1_000, 500, 300, 200, 100, 50, 30)
_SEARCH_SPEED = 2.5  # the positions of a search cost this much less than those of a plan
# The careful pilot is worth wide intervals only where a search shows that the quick one falls far short.
_FEWEST_CAREFUL, _FEWEST_WITH_SIGHT = 2_000, 100
_CAREFUL_COST = 30  # times the quick pilot's, at the least


def _work(table: Table, jobs: int) -> float:
    searches = table.how.pilot == "clairvoyant" or (table.how.pilot == "careful" and table.how.sight)
    return cost_of(table, jobs) / (_SEARCH_SPEED if searches else 1)


def affordable_games(tables: Iterable[Table], jobs: int, work: int = WORK) -> int:
    """How many games each of the tables can play, in a round number."""
    each = sum(_work(table, jobs) for table in tables)
    return next((games for games in _COUNTS if games * each <= work), _COUNTS[-1])


def pick_pilot(lineup: Lineup) -> Lineup:
    """The careful pilot, at the most effort that leaves it enough games; else the quick one."""
    table, jobs = lineup.table, lineup.jobs
    sight = find_sight(table)
    games = _FEWEST_WITH_SIGHT if sight else _FEWEST_CAREFUL
    careful = table.but(pilot="careful", sight=sight, effort=1)
    if games * _CAREFUL_COST * _work(table, jobs) <= WORK:
        effort = min(EFFORT, int(WORK / (games * _work(careful.but(seed=0), jobs))))
        if effort >= (1 if sight else EFFORT):
            note = "It was picked as the strongest that answers in seconds; --pilot quick plays more games."
            return replace(lineup, table=careful.but(effort=effort), notes=(note,))
    note = "It was picked because the careful pilot would be slow here; --pilot careful is stronger"
    return replace(lineup, notes=(f"{note}, and on this deck by far." if sight else f"{note}.",))
