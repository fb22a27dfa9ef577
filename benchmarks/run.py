"""Games a second on one core, peak memory, scaling, and start-up time.

python benchmarks/run.py
"""

import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from workloads import on_one_core, workloads

import deckwright

SIZES = ((20_000, 1), (200_000, 1), (200_000, 2))  # games, cores
ROUNDS = 7


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(number: int) -> str:
    name, deck, options = list(workloads())[number]
    result, seconds = on_one_core(deck, **options)
    figures = (result.games / seconds, result.positions / result.games, peak_megabytes())
    return f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |"


def scale(games: int, jobs: int) -> tuple[float, float]:
    *_, last = workloads()
    result = deckwright.goldfish(last.deck, games=games, jobs=jobs)
    return result.seconds, peak_megabytes()


def help_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "deckwright", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    print("| Work | Games/s | Positions a game | Peak MB |\n|---|---|---|---|")
    # A process each, so that peak memory is that workload's own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for row in pool.map(measure, range(len(list(workloads())))):
            print(row, flush=True)
        print("\n| Games of the last row | Cores | Median seconds | Peak MB |\n|---|---|---|---|")
        # The sizes take turns, so that a slow spell of the machine falls on all of them.
        rounds = [[pool.submit(scale, *size).result() for size in SIZES] for _ in range(ROUNDS)]
    for (games, jobs), runs in zip(SIZES, zip(*rounds, strict=True), strict=True):
        seconds, peaks = zip(*runs, strict=True)
        spread = f"{median(seconds):.2f} ({min(seconds):.2f} to {max(seconds):.2f})"
        print(f"| {games:,} | {jobs} | {spread} | {max(peaks):.0f} |")
    print(f"\n`deckwright --help`: {min(help_seconds() for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
