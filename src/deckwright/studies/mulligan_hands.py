"""The hands that a deck can see after each number of mulligans, and what the best policy makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.setup import HAND_SIZE
from deckwright.pilots.exact_mulligans import Solved, count_hands, hands_of
from deckwright.pilots.policies import ByValue
from deckwright.pilots.table import Table
from deckwright.pilots.values import appraise, dealt, hand_sizes

ALL_HANDS = 20_000  # with more different hands than this, a sample stands for them
SAMPLE = 10_000
_OWN_STREAM = 0x6775_6964_65


@dataclass(frozen=True, slots=True)
class Hands:
    """After so many mulligans. A row is one hand in one seat, and a column is a card of `card_names`."""

    taken: int
    size: int
    is_sample: bool
    on_the_play: NDArray[np.bool_]
    seen: NDArray[np.uint8]  # copies
    kept: NDArray[np.uint8]  # after the best bottoming
    weight: NDArray[np.float64]  # these sum to 1
    keeping: NDArray[np.float64]  # mean losses
    going_on: NDArray[np.float64]

    @property
    def keeps(self) -> NDArray[np.bool_]:
        return self.keeping <= self.going_on


def card_names(table: Table) -> list[str]:
    return list(table.deck.kinds)


def chances(table: Table, seen: NDArray[np.uint8]) -> NDArray[np.float64]:
    """Of being dealt each hand."""
    copies = [table.copies[kind] for kind in table.deck.kinds.values()]
    ways = np.array([[comb(most, held) for held in range(HAND_SIZE + 1)] for most in copies], float)
    found: NDArray[np.float64] = ways[np.arange(len(copies)), seen].prod(axis=1) / comb(sum(copies), int(seen[0].sum()))
    return found


def solved_hands(table: Table, seats: Sequence[bool], solutions: Sequence[Solved]) -> Iterator[Hands]:
    """For every size but the empty hand."""
    kinds = list(table.deck.kinds.values())
    for taken, size in enumerate(hand_sizes(table, 1)):
        rows = [
            (seat, verdict.seen, verdict.bottom, verdict.chance, verdict.value, solved.stages[taken + 1].value)
            for seat, solved in zip(seats, solutions, strict=True)
            for verdict in solved.stages[taken].verdicts
        ]
        seat, seen, bottom, chance, keeping, going_on = map(np.array, zip(*rows, strict=True))
        seen, kept = (counts[:, kinds].astype(np.uint8) for counts in (seen, seen - bottom))
        yield Hands(taken, size, False, seat, seen, kept, chance / len(seats), keeping, going_on)


def learnt_hands(table: Table, seats: Sequence[bool]) -> Iterator[Hands]:
    """For every size at which the learnt policy may take a mulligan."""
    policy = table.how.policy
    assert isinstance(policy, ByValue)
    for taken, size in enumerate(hand_sizes(table)[:-1]):
        cards, times = _listed(table, size)
        seen = _counts(table, cards)
        weight = chances(table, seen) if times is None else times / SAMPLE
        columns = []
        for seat in seats:
            keeping, bottoms = appraise(table, cards, size, not seat)
            stays = np.unpackbits(bottoms[:, None], axis=1, bitorder="little")[:, :HAND_SIZE] == 0
            going_on = np.full(len(cards), policy.limits[not seat][taken])
            kept = _counts(table, cards * stays)
            columns.append((np.full(len(cards), seat), seen, kept, weight / len(seats), keeping, going_on))
        yield Hands(taken, size, times is not None, *map(np.concatenate, zip(*columns, strict=True)))


def _listed(table: Table, size: int) -> tuple[NDArray[np.uint8], NDArray[np.intp] | None]:
    """Every hand as a row of kinds; or those of a sample, and how often each came up."""
    seen = HAND_SIZE if table.how.mulligan == "london" else size
    if count_hands(seen, table.copies) > ALL_HANDS:
        sample = np.sort(dealt(table, size, SAMPLE, table.how.seed ^ _OWN_STREAM), axis=1)[:, ::-1]
        return np.unique(sample, axis=0, return_counts=True)
    counts = np.array(list(hands_of(seen, table.copies)))
    cards = np.zeros((len(counts), HAND_SIZE), np.uint8)
    cards[:, :seen] = np.repeat(np.indices(counts.shape)[1], counts.ravel()).reshape(-1, seen)
    return cards, None


def _counts(table: Table, cards: NDArray[np.uint8]) -> NDArray[np.uint8]:
    kinds = np.array(list(table.deck.kinds.values()), np.uint8)
    counts: NDArray[np.uint8] = (cards[:, :, None] == kinds).sum(axis=1, dtype=np.uint8)
    return counts
