"""Fyfe's twelve Amulet Titan builds of March 2020, against the figures of a solver written for those cards.

python benchmarks/amulet_builds.py [GAMES]
"""

import sys
from itertools import product

from workloads import AMULET_GAME, amulet

import deckwright

SLOTS = (
    ("Arboreal Grazer", "Sakura-Tribe Scout"),
    ("Azusa, Lost but Seeking", "Explore"),
    ("Oath of Nissa", "Ancient Stirrings", "Once Upon a Time"),
)
# Per cent of games with a Titan by turn 3, each from 20,000 games, in the order of `product(*SLOTS)`.
REFERENCE = {
    "nobody": (31.2, 34.4, 38.5, 33.0, 36.5, 40.3, 31.3, 34.4, 38.6, 32.5, 35.4, 40.6),
    "removal": (27.6, 31.0, 34.2, 30.0, 33.7, 36.6, 15.0, 18.6, 18.2, 12.5, 16.2, 15.3),
}


def main(games: int) -> None:
    print("| Build | Versus | Turn 3 | Reference | Difference | Undecided |\n|---|---|---|---|---|---|")
    for number, build in enumerate(product(*SLOTS)):
        for versus, figures in REFERENCE.items():
            result = deckwright.goldfish(amulet(*build), **AMULET_GAME, versus=versus, games=games)
            ours, theirs = 100 * result.by_turn[3], figures[number]
            name = ", ".join(card.split(",")[0] for card in build)
            cells = (name, versus, f"{ours:.1f}", theirs, f"{ours - theirs:+.1f}", f"{result.undecided:.2%}")
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
