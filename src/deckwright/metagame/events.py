"""Events in which the field shifts, because winners meet winners."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from deckwright.metagame.arrays import Floats


def swiss_records(rates: Floats, field: Floats, rounds: int) -> Floats:
    """For each deck, the chance of 0, 1, ... wins in a very large event that pairs equal records.

    `rates` may be a stack of tables. A deck with no share is followed as one player, who does not move the field.
    """
    chances = np.ones((*rates.shape[:-1], 1))
    for played in range(rounds):
        crowds = field[:, None] * chances
        won = chances * (rates @ (crowds / crowds.sum(axis=-2, keepdims=True)))
        lost = np.maximum(chances - won, 0)
        chances = np.zeros((*rates.shape[:-1], played + 2))
        chances[..., 1:] += won
        chances[..., :-1] += lost
    return chances


def knockout_winners(rates: Floats, entrants: Sequence[int]) -> Floats:
    """The chance that each deck wins a random bracket. `entrants` has the deck of each of 2, 4 or 8 players."""

    @cache
    def winners(decks: tuple[int, ...]) -> Floats:
        total = np.zeros(len(rates))
        if len(decks) == 1:
            total[decks[0]] = 1
            return total
        halves = list(combinations(range(len(decks)), len(decks) // 2))
        # In this order, the other half of the nth choice is the nth from the end.
        for ours, theirs in zip(halves, reversed(halves), strict=True):
            left, right = (winners(tuple(decks[seat] for seat in half)) for half in (ours, theirs))
            total += left * (rates @ right)
        return total * 2 / len(halves)

    return winners(tuple(sorted(entrants)))
