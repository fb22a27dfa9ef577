"""The pilots on every list of the field.

python benchmarks/whole_field.py speed      games a second of the Commander precons, on one core
python benchmarks/whole_field.py defaults   seconds for a run with no options; this takes hours
python benchmarks/whole_field.py ceiling    the clairvoyant pilot's undecided games to turn 4

A number after that, N, takes every Nth list only.
"""

import sys
import time
from statistics import median

from workloads import field, on_one_core

import deckwright


def speed(decks: list[deckwright.Deck]) -> None:
    rates = [2_000 / on_one_core(deck, games=2_000)[1] for deck in decks if deck.commanders]
    print(f"{len(rates)} precons: median {median(rates):,.0f} games/s, from {min(rates):,.0f} to {max(rates):,.0f}.")


def defaults(decks: list[deckwright.Deck]) -> None:
    times = []
    for deck in decks:
        start = time.perf_counter()
        deckwright.goldfish(deck)
        times.append(time.perf_counter() - start)
    print(f"Median {median(times):.1f} s; slowest {max(times):.1f} s, of {len(times)} lists.")


def ceiling(decks: list[deckwright.Deck]) -> None:
    options = {"pilot": "clairvoyant", "mulligan": "none", "turns": 4, "games": 50}
    shares = []
    for deck in decks:
        if not deck.commanders:
            result = deckwright.goldfish(deck, **options)
            shares.append(result.undecided)
            print(f"{deck.format}: {result.undecided:.0%} undecided, {result.seconds:.0f} s", flush=True)
    print(f"Undecided: median {median(shares):.0%}; none in {shares.count(0)} of {len(shares)} tournament lists.")


if __name__ == "__main__":
    part, step = [*sys.argv[1:], *("defaults", "1")[len(sys.argv) - 1 :]]
    {"speed": speed, "defaults": defaults, "ceiling": ceiling}[part](list(field())[:: int(step)])
