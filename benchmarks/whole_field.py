"""The quick pilot on every list of the field.

python benchmarks/whole_field.py speed      games a second on one core
python benchmarks/whole_field.py defaults   seconds for a run with no options; this takes about half an hour
"""

import sys
import time
from statistics import median

from workloads import field, on_one_core

import deckwright


def speed() -> None:
    rates: dict[str, list[float]] = {"Tournament, twelve turns": [], "Commander, ten turns": []}
    for deck in field():
        options = {"games": 300, "turns": 10} if deck.commanders else {"games": 40}
        result, seconds = on_one_core(deck, **options)
        list(rates.values())[bool(deck.commanders)].append(result.games / seconds)
    print("| Lists | Slowest | Median | Fastest |\n|---|---|---|---|")
    for name, speeds in rates.items():
        print(f"| {len(speeds)} {name} | {min(speeds):,.0f} | {median(speeds):,.0f} | {max(speeds):,.0f} |")


def defaults() -> None:
    times = []
    for deck in field():
        start = time.perf_counter()
        deckwright.goldfish(deck)
        times.append(time.perf_counter() - start)
    print(f"Median {median(times):.1f} s; slowest {max(times):.1f} s, for list {times.index(max(times))}.")


if __name__ == "__main__":
    defaults() if sys.argv[1:] == ["defaults"] else speed()
