"""How the builds of a comparison did: played on the same shuffles, or solved exactly."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckwright.checks import Progress
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.pilots.table import Table
from deckwright.simulation.checkpoints import Checkpoint, State, require_no_more
from deckwright.simulation.pairing import Paired
from deckwright.simulation.sampling import losses
from deckwright.simulation.workers import Batch, Workers


@dataclass(frozen=True, slots=True)
class Standings:
    """Against one opponent, with a row for each build. Exact standings hold chances, and sampled ones count games."""

    ends: NDArray[Any]  # by the turn of the goal, with the unfinished last
    undecided: NDArray[Any]
    doubt: NDArray[Any]  # how far the losses would be off if every undecided game went the other way
    paired: Paired | None  # the losses

    @classmethod
    def empty(cls, builds: int, turns: int) -> "Standings":
        undecided, doubt = np.zeros((2, builds), np.int64)
        return cls(np.zeros((builds, turns + 1), np.int64), undecided, doubt, Paired(builds))

    @classmethod
    def restored(cls, state: State) -> "Standings":
        ends, undecided, doubt = (np.array(state[key], np.int64) for key in ("ends", "undecided", "doubt"))
        return cls(ends, undecided, doubt, Paired.restored(state["paired"]))

    def state(self) -> State:
        assert self.paired
        counts = {"ends": self.ends.tolist(), "undecided": self.undecided.tolist(), "doubt": self.doubt.tolist()}
        return counts | {"paired": self.paired.state()}

    @property
    def games(self) -> int:
        """An exact result counts as one game."""
        return self.paired.games if self.paired else 1

    def losses(self, by: int | None) -> list[float]:
        """Each build's mean turn, or its share of games that miss turn `by`."""
        turns = np.arange(1, self.ends.shape[1] + 1)
        return list(map(float, self.ends @ (turns if by is None else turns > by) / self.games))

    def add(self, table: Table, records: Sequence[NDArray[np.void]]) -> None:
        assert self.paired
        lost = [losses(table, games) for games in records]
        self.paired.add(lost)
        for build, games in enumerate(records):
            self.ends[build] += np.roll(np.bincount(games["turn"], minlength=table.turns + 1), -1)
            undecided = lost[build][games["undecided"] > 0]
            self.undecided[build] += len(undecided)
            self.doubt[build] += (undecided - (table.how.by is None)).sum()


def play(
    tables: Sequence[Sequence[Table]], games: int, workers: Workers, checkpoint: Checkpoint, progress: Progress
) -> None:
    """Brings the checkpoint's state up to `games`, in whole rounds. `tables` has a row for each opponent."""
    builds, cells = len(tables[0]), [table for row in tables for table in row]
    standings = played(checkpoint) or [Standings.empty(builds, row[0].turns) for row in tables]
    done = standings[0].games
    require_no_more(done, games)
    start = time.perf_counter() - checkpoint.get("seconds", 0.0)
    with closing(workers.rounds(Table.record, cells, done, games - done)) as rounds:
        for results in rounds:
            for number, (row, standing) in enumerate(zip(tables, standings, strict=True)):
                standing.add(row[0], [records for records, _ in results[number * builds : (number + 1) * builds]])
            states = [standing.state() for standing in standings]
            checkpoint.keep({"standings": states, "seconds": time.perf_counter() - start})
            progress(standings[0].games * len(cells), games * len(cells))


def played(checkpoint: Checkpoint) -> list[Standings]:
    """As of the last whole round, whenever Ctrl-C came."""
    return [Standings.restored(state) for state in checkpoint.get("standings", ())]


def solve(
    tables: Sequence[Sequence[Table]], optimal: bool, workers: Workers, checkpoint: Checkpoint, progress: Progress
) -> list[Standings]:
    """With the best mulligans if `optimal`, or else with the tables' own."""
    cells = [table for row in tables for table in row]
    rows: list[list[float]] = list(checkpoint.get("solved", ()))
    start = time.perf_counter() - checkpoint.get("seconds", 0.0)
    batches = (Batch(table, 0, 0) for table in cells[len(rows) :])
    with closing(workers.run(partial(_solved, optimal), batches)) as results:
        for row, _ in results:
            rows.append(row)
            checkpoint.keep({"solved": rows[:], "seconds": time.perf_counter() - start})
            progress(len(rows), len(cells))
    return [Standings(part[:, :-2], part[:, -2], part[:, -1], None) for part in np.split(np.array(rows), len(tables))]


def _solved(optimal: bool, table: Table, *_: int) -> list[float]:
    """A row of `ends`, then the undecided and their doubt: games past the solver's horizon count as the turn after."""
    seats = [seat == "play" for seat in ("play", "draw") if table.how.on in (seat, "both")]
    row = np.zeros(table.turns + 3)
    for on_the_play in seats:
        solved = solve_game(table, on_the_play, optimal=optimal)
        row[: solved.horizon + 1] += solved.ends
        if solved.horizon < table.turns:
            row[-2:] += solved.ends[-1] * np.array([1, 0 if table.how.by else table.turns - solved.horizon])
    return list(map(float, row / len(seats)))
