"""Many lists on the same shuffles, each with mulligans that suit it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.setup import MAX_DECK_SIZE
from deckwright.pilots.policies import ByValue, Quirks
from deckwright.pilots.table import Table
from deckwright.pilots.values import with_limits
from deckwright.studies.learning import learn, losses
from deckwright.studies.lineup import Lineup
from deckwright.studies.optimizing.journal import Journal
from deckwright.studies.optimizing.space import swaps_between
from deckwright.studies.pairing import Paired, lay_out
from deckwright.studies.threads import in_order
from deckwright.studies.workers import Workers

_DILUTION = 20  # cards of a list for each candidate that is mixed into it
_FEWEST_DEALS, _MOST_DEALS, _GAMES_A_DEAL = 200, 6_000, 8


@dataclass(frozen=True, slots=True)
class Heat:
    paired: Paired
    undecided: int  # of the first list's games


class Track:
    """`played` hears of every batch of games, with those that a checkpoint had."""

    def __init__(
        self, lineup: Lineup, for_mana: bool, workers: Workers, journal: Journal, played: Callable[[int], object]
    ) -> None:
        self.lineup, self._for_mana, self._workers, self._journal = lineup, for_mana, workers, journal
        self._played, self._next_game = played, 0
        self.learnt_from = 0

    def table_near(self, cards: Mapping[str, int]) -> Table:
        """Its pilot judges cards as in this list, and it can hold any candidate.

        The candidates that the list lacks are mixed in thinly, so that lessons on mulligans meet them too.
        """
        lineup = self.lineup
        missing = [name for name in lineup.deck.main if not cards.get(name)]
        size = sum(cards.values())
        times = max(1, min(-(-_DILUTION * len(missing) // size), (MAX_DECK_SIZE - len(missing)) // size))
        names = sorted([*missing, *list(Counter(cards).elements()) * times])
        how = lineup.table.how
        table = Table(
            replace(lineup.table.deck.setup, library=tuple(lineup.deck.cards[name] for name in names)),
            replace(how, turns=how.by),
        )
        return replace(lineup, table=table, learns=False).prepared().table

    def taught(self, table: Table, games: int) -> Table:
        """With what hands are worth learnt from about so many games.

        Near lists share this, since lessons of their own would differ by more than the lists do.
        """
        if not self.lineup.learns:
            return table

        def lessons() -> tuple[Sequence[float], Quirks, int]:
            learnt = learn(table, self.lineup.jobs, most=games, loss=partial(self._losses, table))
            return learnt.policy.weights, learnt.policy.quirks, learnt.games

        weights, quirks, self.learnt_from = self._journal.recall(lessons)
        return table.but(policy=ByValue(tuple(weights), quirks=tuple((hand, miss) for hand, miss in quirks)))

    def entrants(self, tables: Sequence[Table], lists: Sequence[Counter[str]], games: int) -> list["Entrant"]:
        """Each list works out what a mulligan is worth to it, unless it is one swap from the first.

        Those gain far less by a figure of their own than its error would add to their small differences.
        """
        deals = min(max(games // _GAMES_A_DEAL, _FEWEST_DEALS), _MOST_DEALS)
        found: list[Entrant] = []
        for table, cards, places in zip(tables, lists, lay_out(lists), strict=True):
            like = found[0] if found and swaps_between(cards, lists[0]) <= 1 else None
            found.append(Entrant(table.with_library(places), deals, like))
        return found

    def heat(self, entrants: Sequence["Entrant"], games: int) -> Heat:
        """On shuffles that no earlier heat had."""
        first, saved = self._next_game, self._journal.next()
        self._next_game += games + games % 2  # the lowest bit of a game's number is its seat
        paired, undecided = (Paired.restored(saved), saved["undecided"]) if saved else (Paired(len(entrants)), 0)
        self._played(paired.games * len(entrants))
        if paired.games == games:
            return Heat(paired, undecided)
        entrants[0].ready()  # before the threads, since others wait on it
        with closing(in_order((entrant.ready for entrant in entrants), self.lineup.jobs)) as stream:
            tables = list(stream)
        with closing(self._workers.rounds(Table.record, tables, first + paired.games, games - paired.games)) as rounds:
            for results in rounds:
                paired.add([self._losses(tables[0], records) for records, _ in results])
                undecided += int(results[0][0]["undecided"].sum())
                self._journal.write(paired.state() | {"undecided": undecided})
                self._played(len(results[0][0]) * len(entrants))
        return Heat(paired, undecided)

    def _losses(self, table: Table, games: NDArray[np.void]) -> NDArray[np.int64]:
        return -games["mana"].astype(np.int64) if self._for_mana else losses(table, games)


class Entrant:
    """A list whose mulligans are worked out only when it plays, which in a resumed run it may not."""

    def __init__(self, table: Table, deals: int, like: "Entrant | None") -> None:
        self._table, self._deals, self._like = table, deals, like

    def ready(self) -> Table:
        table, policy = self._table, self._table.how.policy
        if isinstance(policy, ByValue) and not any(policy.limits):
            if self._like:
                policy = self._like.ready().how.policy
            else:
                policy = with_limits(table, policy.weights, self._deals, policy.quirks)
            self._table = table.but(policy=policy)
        return self._table
