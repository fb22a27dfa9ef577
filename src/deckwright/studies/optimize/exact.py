"""Searches in which every value is exact: of all the lists if they are few enough, and else by climbing."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from deckwright.checks import Progress
from deckwright.studies.optimize.climbing import climb, leaps, stride_for
from deckwright.studies.optimize.findings import TIE
from deckwright.studies.optimize.journal import Journal
from deckwright.studies.optimize.space import Build, Space, builds

# The loss of each list, in order.
Valuer = Callable[[Sequence[Counter[str]]], list[float]]


class ExactSearch:
    """It values about `most` lists at the most, `batch` at a time."""

    def __init__(
        self, space: Space, valuer: Valuer, most: int, batch: int, journal: Journal, progress: Progress | None
    ) -> None:
        self._space, self._valuer, self._most, self._batch = space, valuer, most, batch
        self._journal, self._progress = journal, progress
        self.losses: dict[Build, float] = {}
        self.settled = True

    def try_all(self) -> bool:
        rows = self._space.every(self._most)
        if rows is not None:
            self._most = len(rows)
            self._value(builds(rows))
        return rows is not None

    def climb_from(self, start: Build, *, far: bool) -> None:
        space = self._space
        self._value([start])
        top = climb(space, start, self._contest, stride_for(int((space.most - space.least).max()) * far))
        for leap in leaps(space, top):
            self._value([leap])
            climb(space, leap, self._contest, 1)

    def _contest(self, leader: Build, rivals: Sequence[Build]) -> Build:
        if len(self.losses) >= self._most:
            self.settled = False
            return leader
        self._value(rivals)
        best = min(rivals, key=self.losses.__getitem__)
        return best if self.losses[best] < self.losses[leader] - TIE else leader

    def _value(self, wanted: Sequence[Build]) -> None:
        new = [build for build in wanted if build not in self.losses]
        for at in range(0, len(new), self._batch):
            batch = new[at : at + self._batch]
            losses = self._journal.recall(partial(self._valuer, list(map(self._space.cards, batch))))
            self.losses.update(zip(batch, losses, strict=True))
            if self._progress:
                self._progress(len(self.losses), max(len(self.losses), self._most))


def ranked(losses: dict[Build, float], near: Build) -> list[Build]:
    """Best first. Of equal lists, the one with fewest changes from `near`."""
    least = min(losses.values())

    def rank(build: Build) -> tuple[float, int, Build]:
        loss = least if losses[build] <= least + TIE else losses[build]
        return loss, sum(abs(ours - theirs) for ours, theirs in zip(build, near, strict=True)), build

    return sorted(losses, key=rank)
