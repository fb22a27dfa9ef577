"""The search by exact games: a proof over every list for the curve pilot, or lists solved one by one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from deckwright.checks import Progress
from deckwright.phrases import Caveat
from deckwright.pilots.exact.every_deck import prove_best
from deckwright.pilots.exact.mulligans import solve_game
from deckwright.pilots.exact.play import TooLargeError
from deckwright.pilots.table import Table
from deckwright.simulation.lineup import Lineup
from deckwright.simulation.threads import in_order
from deckwright.simulation.workers import Batch, Workers
from deckwright.studies.optimize.exact import ExactSearch, ranked
from deckwright.studies.optimize.findings import RUNNERS_UP, Findings, Measured
from deckwright.studies.optimize.journal import Journal
from deckwright.studies.optimize.ranges import Brief
from deckwright.studies.optimize.space import Build, builds

MAX_PROVED = 5_000_000  # lists
WORK = 60_000_000  # states, of the lists that are solved one by one
_FEWEST_SOLVED, _MOST_SOLVED = 40, 5_000
_POSITION = 10  # states that take as long
_BATCH = 8


def _solve(optimal: bool, table: Table, _first: int, _games: int) -> tuple[float, int, int]:
    """The mean loss, the work, and the last turn that was followed. A cluster's workers run it too."""
    seats = [seat == "play" for seat in ("play", "draw") if table.how.on in (seat, "both")]
    solutions = [solve_game(table, seat, optimal=optimal) for seat in seats]
    work = sum(solved.play.states + _POSITION * solved.play.positions for solved in solutions)
    loss = sum(solved.stages[0].value for solved in solutions) / len(seats)
    return loss, work, min(solved.horizon for solved in solutions)


class Solver:
    def __init__(
        self, brief: Brief, lineup: Lineup, workers: Workers, journal: Journal, progress: Progress | None
    ) -> None:
        self._space, self._lineup, self._workers = brief.space, lineup, workers
        self._first, self._start = brief.first, brief.start
        self._journal, self._progress = journal, progress
        self._table = lineup.table
        self._notes: list[str] = []

    def run(self) -> Findings:
        first, start = self._first, self._start
        space, by_curve = self._space, self._lineup.pilot == "curve"
        losses, considered, proved, settled = self._search(first, by_curve)
        finalists = [Measured(space.cards(build), losses[build]) for build in ranked(losses, first)[: 1 + RUNNERS_UP]]
        measured = list(finalists)
        if start is not None and all(start != each.cards for each in measured):
            measured.append(Measured(start, self._journal.recall(partial(self._losses, self._table, [start]))[0]))
        _, _, horizon = self._journal.recall(lambda: self._solved(self._table, [finalists[0].cards])[0])
        if horizon < self._table.turns:
            self._notes.append(f"The rare games that go past turn {horizon} count as turn {horizon + 1}.")
        if self._lineup.rules and self._table.how.mulligan == "london":
            self._notes.append("Where your rule leaves a choice of cards to bottom, every list chooses alike.")
        if by_curve:
            measured = self._under_best_play(measured)
        return Findings(
            winner=measured[0],
            rivals=measured[1 : len(finalists)],
            start=next((each for each in measured if each.cards == start), None),
            considered=considered,
            notes=self._notes,
            proved=proved,
            settled=settled,
        )

    def _search(self, first: Build, by_curve: bool) -> tuple[dict[Build, float], int, bool, bool]:
        """The losses of the best lists, the lists considered, and whether the best is proved and settled."""
        proof = self._journal.recall(self._prove) if by_curve else {}
        if "best" in proof:
            return {tuple(build): loss for build, loss in proof["best"]}, proof["lists"], True, True
        _, work, _ = self._journal.recall(lambda: self._solved(self._table, [self._space.cards(first)])[0])
        most = min(max(WORK // max(work, 1), _FEWEST_SOLVED), _MOST_SOLVED)
        search = ExactSearch(
            self._space, partial(self._losses, self._table), most, _BATCH, self._journal, self._progress
        )
        proved = search.try_all()
        if not proved:
            # The curve pilot's best list is seldom far from best play's, and far cheaper to find.
            proof = proof or self._journal.recall(self._prove)
            search.climb_from(tuple(proof["best"][0][0]) if "best" in proof else first, far="best" not in proof)
            cause = proof["refusal"] if by_curve else "there are too many lists to solve each under best play"
            self._notes.append(Caveat(f"Nothing is proved, because {cause}."))
        return search.losses, len(search.losses), proved, search.settled

    def _prove(self) -> dict[str, Any]:
        rows = self._space.every(MAX_PROVED)
        if rows is None:
            return {"refusal": "the ranges allow too many lists"}
        table = self._table.but(pilot="curve")
        counts = self._space.counts(rows, sorted(table.deck.kinds))
        spread = partial(in_order, jobs=self._lineup.jobs)
        try:
            proof = prove_best(
                table, counts, optimal=self._lineup.learns, keep=1 + RUNNERS_UP, progress=self._progress, spread=spread
            )
        except TooLargeError as error:
            return {"refusal": error.cause}
        return {"best": [[builds(rows[[row]])[0], loss] for row, loss in proof.best], "lists": len(rows)}

    def _under_best_play(self, measured: list[Measured]) -> list[Measured]:
        def solve() -> list[float]:
            try:
                return self._losses(self._table.but(pilot="quick"), [each.cards for each in measured])
            except TooLargeError:
                return []

        if losses := self._journal.recall(solve):
            return [replace(each, best_play=loss) for each, loss in zip(measured, losses, strict=True)]
        self._notes.append("These lists have too many games to solve under best play as well.")
        return measured

    def _solved(self, table: Table, lists: Sequence[Counter[str]]) -> list[tuple[float, int, int]]:
        batches = (Batch(table.with_library(sorted(cards.elements())), 0, 0) for cards in lists)
        with closing(self._workers.run(partial(_solve, self._lineup.learns), batches)) as results:
            return [solution for solution, _ in results]

    def _losses(self, table: Table, lists: Sequence[Counter[str]]) -> list[float]:
        return [loss for loss, _, _ in self._solved(table, lists)]
