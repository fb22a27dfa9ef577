"""The search for the list that meets an `odds` query most often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckwright.checks import Progress
from deckwright.draws.conditions import kinds, tally_tests
from deckwright.draws.pile import Pile
from deckwright.draws.work import Work
from deckwright.studies.odds.question import Question
from deckwright.studies.optimize.exact import ExactSearch, ranked
from deckwright.studies.optimize.findings import RUNNERS_UP, TIE, Findings, Measured
from deckwright.studies.optimize.journal import Journal
from deckwright.studies.optimize.nearest import middle, nearest
from deckwright.studies.optimize.ranges import Brief
from deckwright.studies.optimize.space import Build, Line, Space

WORK = 20_000_000  # steps
_OVERHEAD = 300  # steps that take as long as setting up one question
_FEWEST, _BATCH = 200, 100  # lists


class Pooled:
    """Ranges of cards that nothing tells apart, as one under the first card's name. That leaves far fewer lists."""

    def __init__(self, space: Space, question: Question) -> None:
        tallies = {*question.tallies, *(test.tally for test in tally_tests(space.condition))}
        in_slots = {name for line in space.lines if line.least == line.most for name in line.names}
        self._ranges = {line.names[0]: line for line in space.lines if line.least < line.most}
        alone = [[name] for name in self._ranges if name in in_slots]
        self._pools = [*kinds(self._ranges.keys() - in_slots, tallies), *alone]
        pooled = (Line(self._total(pool, "least"), self._total(pool, "most"), (pool[0],)) for pool in self._pools)
        self._whole = space
        self.space = replace(space, lines=(*pooled, *(line for line in space.lines if line.least == line.most)))

    def _total(self, pool: list[str], end: str) -> int:
        return sum(getattr(self._ranges[name], end) for name in pool)

    def build(self, whole: Build) -> Build:
        counts = list(zip(self._whole.columns, self._whole.owners.tolist(), whole, strict=True))
        is_range = [line.least < line.most for line in self._whole.lines]
        ranged = {name: count for name, line, count in counts if is_range[line]}
        rest = (count for _, line, count in counts if not is_range[line])
        return (*(sum(ranged[name] for name in pool) for pool in self._pools), *rest)

    def cards(self, build: Build, near: Build) -> Counter[str]:
        """The list that `build` stands for, with the fewest changes from a build of the whole space."""
        cards = self.space.cards((*[0] * len(self._pools), *build[len(self._pools) :]))
        lines = (self._whole.lines[line] for line in self._whole.owners)
        counts = {line.names[0]: count for line, count in zip(lines, near, strict=True) if line.least < line.most}
        for pool, wanted in zip(self._pools, build, strict=False):
            for name in pool:
                line, short = self._ranges[name], wanted - sum(counts[each] for each in pool)
                counts[name] = min(max(counts[name] + short, line.least), line.most)
        return cards + Counter(counts)

    def extremes(self, build: Build) -> Iterator[dict[str, int]]:
        """The fewest copies of each card in the lists that `build` stands for, and the most."""
        rest = self.space.cards((*[0] * len(self._pools), *build[len(self._pools) :]))
        fewest, most = Counter(rest), Counter(rest)
        for pool, pooled, wanted in zip(self._pools, self.space.lines, build, strict=False):
            for name in pool:
                line = self._ranges[name]
                fewest[name] += max(line.least, wanted - (pooled.most - line.most))
                most[name] += min(line.most, wanted - (pooled.least - line.least))
        yield from (fewest, most)


def search_odds(brief: Brief, question: Question, journal: Journal, progress: Progress | None) -> Findings:
    space, first, start = brief.space, brief.first, brief.start

    def losses(lists: Sequence[Counter[str]]) -> list[float]:
        return [-float(question.chance(Pile(cards), Work())) for cards in lists]

    pooled, work = Pooled(space, question), Work()
    near, centre = pooled.build(first), nearest(space, middle(space)) or first
    question.chance(Pile(space.cards(centre)), work)
    most = max(_FEWEST, WORK // (work.steps + _OVERHEAD + 10 * len(space.fixed)))
    search = ExactSearch(pooled.space, losses, most, _BATCH, journal, progress)
    if not (proved := search.try_all()):
        # A list that lacks two pieces gains nothing by any one swap, so the middle of the ranges is tried too.
        for build in dict.fromkeys((near, pooled.build(centre))):
            search.climb_from(build, far=True)
    order = ranked(search.losses, near)
    winner, *rivals = (Measured(pooled.cards(build, first), search.losses[build]) for build in order[: 1 + RUNNERS_UP])
    ties = (build for build in order if search.losses[build] <= winner.loss + TIE)
    notes = ["Lists that differ only in cards that the query and the constraints treat alike count as one."]
    return Findings(
        winner=winner,
        rivals=rivals,
        start=None if start is None else Measured(start, losses([start])[0]),
        considered=len(order),
        notes=notes * (len(pooled.space.lines) < len(space.lines)),
        proved=proved,
        settled=search.settled,
        ties=[counts for build in ties for counts in pooled.extremes(build)],
    )
