"""Who finishes first, when two decks play without touching each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True, slots=True)
class Clock:
    """A sample of games: the share that ended on turn 1, 2, ..., and last the share that never did."""

    shares: Sequence[float]
    games: int

    @classmethod
    def from_cumulative(cls, by_turn: Sequence[float], games: int) -> "Clock":
        return cls([after - before for before, after in zip([0, *by_turn], [*by_turn, 1], strict=True)], games)


@dataclass(frozen=True, slots=True)
class Heat:
    first_wins: float  # with half of the unsettled games
    variance: float  # of `first_wins`, from sampling
    unsettled: float  # neither deck finished


def heat(first: Clock, second: Clock) -> Heat:
    """`first` is on the play, and so wins when both need the same number of turns."""
    *slower, never = list(accumulate(reversed(second.shares)))[::-1]
    *faster, _ = accumulate(first.shares)
    # What each deck's finishing turn is worth to `first`, over all of the other deck's games.
    by_first = [*slower, never / 2]
    by_second = [*faster, faster[-1] + first.shares[-1] / 2]
    rate = min(1.0, sum(share * worth for share, worth in zip(first.shares, by_first, strict=True)))
    variance = sum(
        sum(share * (worth - rate) ** 2 for share, worth in zip(clock.shares, worths, strict=True)) / clock.games
        for clock, worths in ((first, by_first), (second, by_second))
    )
    return Heat(rate, variance, first.shares[-1] * never)
