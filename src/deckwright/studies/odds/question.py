"""A question about draws, which can be put to any pile of cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from deckwright.draws.conditions import Condition, Tally, count_of, with_deadlines
from deckwright.draws.mulligans import Outcome, outcomes
from deckwright.draws.pile import Pile
from deckwright.draws.tutors import with_tutors
from deckwright.draws.work import Work
from deckwright.query.hands import Query
from deckwright.query.keep_rules import Mulligans
from deckwright.query.timing import Timing


@dataclass(frozen=True, slots=True)
class Question:
    query: Query
    timing: Timing
    tutors: Mapping[str, frozenset[str]]
    mulligans: Mulligans | None

    @property
    def tallies(self) -> set[Tally]:
        """Every way in which the question tells cards apart."""
        queries = [self.query, *(self.mulligans.queries if self.mulligans else ())]
        targets = set(self.tutors.values())
        return {
            *(measure.tally for query in queries for measure in query.measures),
            *map(count_of, targets),
            *(count_of(name for name, finds in self.tutors.items() if finds == target) for target in targets),
        }

    def condition(self, pile: Pile, work: Work) -> Condition:
        plain = self.query.condition
        return with_tutors(plain, self.tutors, pile.everything, work) if self.tutors else plain

    def chance(self, pile: Pile, work: Work) -> Fraction:
        if self.mulligans:
            return sum((hand.met for hand in self.hands(pile, work)), Fraction(0))
        timed = self._for_each_seat(self.condition(pile, work), 0)
        return sum((pile.chance(condition, 0, work) for condition in timed), Fraction(0)) / len(timed)

    def hands(self, pile: Pile, work: Work) -> list[Outcome]:
        """What comes of each hand in the run of mulligans."""
        assert self.mulligans
        condition = self.condition(pile, work)
        attempts = self.mulligans.attempts(condition)
        runs = [
            outcomes(pile.shuffled, timed, attempts, work)
            for timed in self._for_each_seat(condition, self.timing.opening)
        ]
        return [
            Outcome(seats[0].kept, sum((seat.met for seat in seats), Fraction(0)) / len(seats))
            for seats in zip(*runs, strict=True)
        ]

    def _for_each_seat(self, condition: Condition, skipped: int) -> set[Condition]:
        """With deadlines in cards, not counting the first `skipped`. Seats that draw alike give one condition."""

        def cards(turn: int | None, seat: str) -> int:
            return self.timing.seen(turn, seat) - skipped

        return {with_deadlines(condition, partial(cards, seat=seat)) for seat in self.timing.seats}
