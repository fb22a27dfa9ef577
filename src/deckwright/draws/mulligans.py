"""The chance of a condition after mulligans, over every hand and the best choice of cards to put on the bottom."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, perm

from deckwright.draws.conditions import ALWAYS, Condition, kinds, tally_tests
from deckwright.draws.tracker import FAILED, MET, Remainder, Tracker
from deckwright.draws.work import Work
from deckwright.errors import InputError

MAX_HANDS = 40_000
MAX_DRAWS = 100

_Cards = tuple[int, ...]  # a count for each kind
_State = tuple[Remainder, int]


@dataclass(frozen=True, slots=True)
class Attempt:
    """One hand in a run of mulligans. Cards that are dealt and not kept go to the bottom."""

    dealt: int
    size: int
    keep: Condition = ALWAYS
    prefer: Condition = ALWAYS  # narrows the choice of cards to keep, where the hand allows
    scry: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    kept: Fraction  # the share of all games that start with this attempt's hand
    met: Fraction  # the share of all games that do so and meet the condition


def outcomes(cards: Mapping[str, int], condition: Condition, attempts: Sequence[Attempt], work: Work) -> list[Outcome]:
    """One outcome for each attempt. Every test's deadline is a number of cards drawn after the hand is kept."""
    reached, found = Fraction(1), []
    solved: dict[Attempt, Outcome] = {}
    for attempt in attempts:
        if attempt not in solved:
            solved[attempt] = _Hands(cards, condition, attempt, work).outcome()
        found.append(Outcome(reached * solved[attempt].kept, reached * solved[attempt].met))
        reached -= found[-1].kept
    return found


class _Follower:
    """A condition, followed one draw at a time."""

    def __init__(self, condition: Condition, names: Sequence[str], work: Work) -> None:
        self._tracker = tracker = Tracker(condition)
        self._work = work
        self.draws = max((test.by or 0 for test in tracker.tests), default=0)
        self._gains = [tracker.pack(tracker.values(name)) for name in names]
        self._due = [self._due_by(drawn) for drawn in range(self.draws + 1)]
        self._ways: dict[tuple[Remainder, int, _Cards, int, int], int] = {}

    def holding(self, hand: _Cards) -> _State:
        state = (self._tracker.whole, self._tracker.start)
        for gain, count in zip(self._gains, hand, strict=True):
            for _ in range(count):
                state = self._add(state, gain, 0)
        return self._add(state, 0, self._due[0])

    def ways(self, state: _State, library: _Cards, size: int, drawn: int = 0) -> int:
        """How many orders of the remaining draws, from `size` cards, meet the condition."""
        remainder, progress = state
        if remainder is MET:
            return perm(size, self.draws - drawn)
        if remainder is FAILED:
            return 0
        library = tuple([n if gain & remainder.fields else 0 for n, gain in zip(library, self._gains, strict=True)])
        key = (remainder, progress, library, size, drawn)
        self._work.spend(2)
        if (ways := self._ways.get(key)) is None:
            self._work.spend(len(library))
            ways = 0
            if others := size - sum(library):
                ways = others * self.ways(self._add(state, 0, self._due[drawn + 1]), library, size - 1, drawn + 1)
            for kind, count in enumerate(library):
                if count:
                    ways += count * self.ways(self.draw(state, kind, drawn), _less(library, kind), size - 1, drawn + 1)
            self._ways[key] = ways
        return ways

    def draw(self, state: _State, kind: int, drawn: int) -> _State:
        return self._add(state, self._gains[kind], self._due[drawn + 1])

    def _add(self, state: _State, gain: int, due: int) -> _State:
        remainder, progress = state
        progress += gain & remainder.fields
        left = self._tracker.settle(remainder, progress, due & ~progress)
        return left, progress & left.fields

    def _due_by(self, drawn: int) -> int:
        return self._tracker.bits(lambda test: (test.by or 0) <= drawn)


class _Hands:
    """Every hand of one attempt."""

    def __init__(self, cards: Mapping[str, int], condition: Condition, attempt: Attempt, work: Work) -> None:
        conditions = (condition, attempt.keep, attempt.prefer)
        alike = kinds(cards, (test.tally for each in conditions for test in tally_tests(each)))
        self._deck = tuple(sum(cards[name] for name in names) for names in alike)
        self._attempt, self._work = attempt, work
        self._goal, self._keep, self._prefer = (_Follower(c, [names[0] for names in alike], work) for c in conditions)
        self._choices = cache(self._best_choices)

    def outcome(self) -> Outcome:
        attempt, deck, draws = self._attempt, self._deck, self._goal.draws
        hands = _number_of_hands(deck, attempt.dealt)
        if hands > MAX_HANDS:
            raise InputError(
                f"the groups make {hands:,} different hands; with mulligans the limit is {MAX_HANDS:,}",
                hint="Use fewer groups, or groups that overlap less.",
            )
        self._work.spend(hands * len(deck))
        size = sum(deck) - attempt.dealt
        scries = attempt.scry and draws > 0
        kept = met = 0
        for hand, weight in _hands(deck, attempt.dealt):
            (keeps, _), states = self._choices(hand)
            if keeps:
                library = tuple(count - held for count, held in zip(deck, hand, strict=True))
                value = self._after_scry if scries else self._goal.ways
                kept += weight
                met += weight * max(value(state, library, size) for state in states)
        deals = comb(sum(deck), attempt.dealt)
        orders = perm(size, draws + 1) if scries else perm(size, draws)
        return Outcome(Fraction(kept, deals), Fraction(met, deals * orders))

    def _best_choices(self, hand: _Cards) -> tuple[tuple[bool, bool], frozenset[_State]]:
        """Whether the hand can be cut to one that is kept, and one that is preferred; and where those leave us."""
        self._work.spend(2 * len(hand))
        if sum(hand) == self._attempt.size:
            if self._keep.holding(hand)[0] is not MET:
                return (False, False), frozenset()
            return (True, self._prefer.holding(hand)[0] is MET), frozenset([self._goal.holding(hand)])
        smaller = [self._choices(_less(hand, kind)) for kind, count in enumerate(hand) if count]
        best = max(rank for rank, _ in smaller)
        states = frozenset(state for rank, states in smaller if rank == best for state in states)
        return best, frozenset([(MET, 0)]) if (MET, 0) in states else states

    def _after_scry(self, state: _State, library: _Cards, size: int) -> int:
        """Counts orders of one card more than is drawn, so that both choices are in the same units."""
        goal, ways = self._goal, 0
        for kind, count in enumerate(library):
            if count:
                rest = _less(library, kind)
                on_top = goal.ways(goal.draw(state, kind, 0), rest, size - 1, 1) * (size - goal.draws)
                ways += count * max(on_top, goal.ways(state, rest, size - 1))
        return ways


def _less(cards: _Cards, kind: int) -> _Cards:
    return (*cards[:kind], cards[kind] - 1, *cards[kind + 1 :])


def _hands(deck: _Cards, size: int) -> Iterator[tuple[_Cards, int]]:
    """Each hand, with the number of ways to deal it."""
    hands: list[tuple[_Cards, int, int]] = [((), size, 1)]
    left = sum(deck)
    for count in deck:
        left -= count
        hands = [
            ((*hand, taken), wanted - taken, ways * comb(count, taken))
            for hand, wanted, ways in hands
            for taken in range(max(0, wanted - left), min(count, wanted) + 1)
        ]
    return ((hand, ways) for hand, _, ways in hands)


def _number_of_hands(deck: _Cards, size: int) -> int:
    by_size = [1] + [0] * size
    for count in deck:
        by_size = [sum(by_size[max(0, cards - count) : cards + 1]) for cards in range(size + 1)]
    return by_size[size]
