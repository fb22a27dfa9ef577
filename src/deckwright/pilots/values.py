"""What hands are worth: a regression on played games, and mulligan limits from small hands to large."""

from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.setup import HAND_SIZE
from deckwright.pilots.hands import FAMILIES
from deckwright.pilots.keeping import QUIRK_LIMIT
from deckwright.pilots.lessons import add_games, deal_hands, decide_hands, value_hands
from deckwright.pilots.policies import ByValue, Quirks
from deckwright.pilots.table import Table

SMALLEST_HAND = 4  # always kept

# Before any game, in standard deviations of a game's result. For the first family: what a card fewer, an unusual
# count of lands and being on the draw cost. So with few games the policy stays near the rule of thumb.
_EXPECTED = (0.0, 0.35, 0.8, -0.15)
_SPREADS = (0.5, 0.25, 0.06, 0.08, 0.08, 0.08, 0.04, 0.04, 0.02)  # of the weights in each family
_FIRMNESS = 2.0  # how many weights those spreads count for, against the evidence
_ROUNDS = 6
_DEALS = 3_000
_TELLING = 10  # with so many unusual games, they and the rule of thumb count half each
_TRUSTED = 0.99
_REPEATS = 8  # games with one hand, for it to be given a quirk


def fit(table: Table, games: NDArray[np.void], losses: NDArray[np.int64]) -> tuple[float, ...]:
    """The weights of the features of a hand, as the posterior mean of a Bayesian linear regression.

    The games also say how far each family is to be trusted (MacKay, "Bayesian Interpolation", 1992). Shrinking by
    that much is what keeps the best of many ways to bottom from looking better than it is.
    """
    size = FAMILIES[-1]
    products, sums = np.zeros((size, size), np.int64), np.zeros(size, np.int64)
    add_games(table.policy, games["hand"], games["on_the_draw"], losses, products, sums)
    weights, scale = np.zeros(size), max(float(losses.std()), 0.01)
    weights[: len(_EXPECTED)] = np.array(_EXPECTED) * scale
    weights[0] = losses.mean() - products[0] @ weights / len(losses)
    left = sums - products @ weights
    squares = float(losses @ losses) - weights @ (sums + left)

    used = np.flatnonzero(products.diagonal())
    gram, left = products[np.ix_(used, used)].astype(float), left[used]
    family = np.repeat(np.arange(len(_SPREADS)), [end - start for start, end in pairwise(FAMILIES)])[used]
    usual = (np.array(_SPREADS) * scale) ** 2
    variances, noise = usual, 0.7 * scale**2
    for _ in range(_ROUNDS):
        inverse = np.linalg.inv(gram + np.diag(noise / variances[family]))
        change = inverse @ left
        settled = 1 - inverse.diagonal() * noise / variances[family]
        seen, counted = (np.bincount(family, part, len(usual)) for part in (change**2, settled))
        variances = (seen + _FIRMNESS * usual) / (counted + _FIRMNESS)
        residual = squares - change @ (2 * left - gram @ change)
        noise = max(residual / max(len(losses) - settled.sum(), 1), 0.01 * scale**2)
    weights[used] += change * _trust(losses)
    # Linear algebra libraries differ in the last digits, which must not change a decision.
    return tuple(np.round(weights, 5).tolist())


def _trust(losses: NDArray[np.int64]) -> float:
    """If nearly every game ends alike, the regression finds that no hand matters, and chance would then decide."""
    unusual = len(losses) - int(np.unique(losses, return_counts=True)[1].max())
    return unusual**2 / (unusual**2 + _TELLING**2)


def find_quirks(table: Table, weights: tuple[float, ...], games: NDArray[np.void], losses: NDArray[np.int64]) -> Quirks:
    """A sum of features cannot be right for every hand. In a deck of few cards, hands recur often enough to show it.

    Each hand's mean miss is shrunk as a random effect, by how far the misses differ between hands and within them.
    """
    table, hands = table.but(policy=ByValue(weights)), np.ascontiguousarray(np.sort(games["hand"])[:, ::-1])
    sizes, misses = np.count_nonzero(hands, axis=1), losses.astype(float)
    for size, seat in product(np.unique(sizes).tolist(), (False, True)):
        rows = (sizes == size) & (games["on_the_draw"] == seat)
        misses[rows] -= appraise(table, hands[rows], size, seat)[0]
    keys, which, times = np.unique(hands.view("<u8").ravel(), return_inverse=True, return_counts=True)
    often = np.sort(np.argsort(-times, kind="stable")[: min(QUIRK_LIMIT, np.count_nonzero(times >= _REPEATS))])
    keys, times, sums, squares = (
        part[often] for part in (keys, times, np.bincount(which, misses), np.bincount(which, misses**2))
    )
    within = (squares - sums**2 / times) / (times - 1)
    between = float(np.sum(sums**2 / times - within))
    if between <= 0 or _trust(losses) < _TRUSTED:
        return ()
    quirks = sums / (times + within @ times / between)
    return tuple(zip(keys.tolist(), np.round(quirks, 5).tolist(), strict=True))


def dealt(table: Table, size: int, count: int, seed: int) -> NDArray[np.uint8]:
    """Random hands as they are first seen on the way to `size` cards, in rows that end with zeros."""
    hands = np.zeros((count, HAND_SIZE), np.uint8)
    deal_hands(table.library, HAND_SIZE if table.how.mulligan == "london" else size, seed, hands)
    return hands


def appraise(
    table: Table, hands: NDArray[np.uint8], size: int, on_the_draw: bool
) -> tuple[NDArray[np.float64], NDArray[np.uint8]]:
    """By the table's learnt policy: the value of keeping each hand, and what to bottom, as a bit for each place."""
    values, bottoms = np.zeros(len(hands)), np.zeros(len(hands), np.uint8)
    value_hands(table.policy, hands, size, on_the_draw, values, bottoms)
    return values, bottoms


def decisions(table: Table, hands: NDArray[np.uint8], taken: int, on_the_draw: bool) -> NDArray[np.int8]:
    """By the table's policy: what to bottom from each hand, as a bit for each place, or -1 for a mulligan."""
    bottoms = np.zeros(len(hands), np.int8)
    decide_hands(table.policy, hands, hand_sizes(table, 0)[taken], taken, on_the_draw, bottoms)
    return bottoms


def hand_sizes(table: Table, smallest: int = SMALLEST_HAND) -> list[int]:
    """By mulligans taken."""
    return [HAND_SIZE] * (table.deck.setup.opponents > 1) + list(range(HAND_SIZE, smallest - 1, -1))


def with_limits(table: Table, weights: tuple[float, ...], deals: int = _DEALS, quirks: Quirks = ()) -> ByValue:
    """A mulligan is worth the mean, over the next hands, of the better of keeping and going on."""
    table = table.but(policy=ByValue(weights, quirks=quirks))

    def limits(on_the_draw: bool) -> tuple[float, ...]:
        if table.how.on == ("play" if on_the_draw else "draw"):
            return ()
        worth = [float("inf")]
        for size in reversed(hand_sizes(table)[1:]):
            values, _ = appraise(table, dealt(table, size, deals, size), size, on_the_draw)
            worth.append(round(float(np.minimum(values, worth[-1]).mean()), 6))
        return tuple(reversed(worth[1:]))

    return ByValue(weights, (limits(False), limits(True)), quirks)
