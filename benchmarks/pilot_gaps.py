"""The quick pilot against the clairvoyant on the same shuffles of nine Modern lists.

python benchmarks/pilot_gaps.py [GAMES]
"""

import sys

from workloads import SHARED

import deckwright

LISTS = (
    "amulet-titan",
    "tron",
    "izzet-prowess",
    "hammer-time",
    "ruby-storm",
    "belcher",
    "neobrand",
    "affinity",
    "energy",
)


def main(games: int) -> None:
    print("| List | Quick: mean turn | By turn 4 | Clairvoyant: mean turn | By turn 4 | Undecided |")
    print("|---|---|---|---|---|---|")
    for name in LISTS:
        deck = deckwright.read_deck(next(SHARED.glob(f"decks/tournament/modern-{name}-2*")))
        quick, best = (deckwright.goldfish(deck, pilot=pilot, games=games) for pilot in ("quick", "clairvoyant"))
        cells = (f"{result.mean_turn:.2f} | {result.by_turn[4]:.0%}" for result in (quick, best))
        print(f"| {name} | {' | '.join(cells)} | {best.undecided:.0%} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
