"""From one win rate to many results: games to a match, matches to a record, and records to a cut."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb


def match_scores(rates: Sequence[tuple[float, float]], *, on_the_play: bool) -> dict[tuple[int, int], float]:
    """The chance of each final score. `rates` has our win rate on the play and on the draw, for each game.

    The loser of a game goes first in the next.
    """
    needed = len(rates) // 2 + 1
    going = {(0, 0, on_the_play): 1.0}
    final: dict[tuple[int, int], float] = defaultdict(float)
    for play, draw in rates:
        after: dict[tuple[int, int, bool], float] = defaultdict(float)
        for (wins, losses, first), chance in going.items():
            rate = play if first else draw
            after[wins + 1, losses, False] += chance * rate
            after[wins, losses + 1, True] += chance * (1 - rate)
        going = {}
        for (wins, losses, first), chance in after.items():
            if needed in (wins, losses):
                final[wins, losses] += chance
            else:
                going[wins, losses, first] = chance
    return dict(sorted(final.items(), key=lambda item: item[0][1] - item[0][0]))


def record_chances(rate: float, rounds: int) -> list[float]:
    """The chance of 0, 1, ... wins."""
    return [comb(rounds, wins) * rate**wins * (1 - rate) ** (rounds - wins) for wins in range(rounds + 1)]


def cut_chances(rounds: int, players: int, top: int) -> list[float]:
    """The share of the players with 0, 1, ... wins who make the cut.

    Swiss pairing splits each record in half every round, so the size of a record does not depend on the decks.
    """
    places = top * 2**rounds  # in units of 1 / 2**rounds of a player, to stay in whole numbers
    shares = []
    for losses in range(rounds + 1):
        there = players * comb(rounds, losses)
        shares.append(min(places, there) / there)
        places = max(0, places - there)
    return shares[::-1]
