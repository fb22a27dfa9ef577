"""How training scales over cores and vectors, its memory, and the wait for a first and a second answer.

python benchmarks/training.py [waits] [scaling]
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from workloads import SHARED, fresh_pilots, tournament

import deckwright
from deckwright.pilots.learnt.native import limit_vectors

ROUNDS = 3
WAYS = ((1, 512), (2, 512), (1, 0))  # cores, and the most bits of a vector


def seconds_to_learn(jobs: int, bits: int) -> float:
    limit_vectors(bits)
    with fresh_pilots(), patch.dict(os.environ, DECKWRIGHT_PRACTICE="0.15"):
        return deckwright.goldfish(tournament("legacy-doomsday"), games=1, jobs=jobs).training_seconds


def command(deck: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(
        subprocess.Popen([sys.executable, "-m", "deckwright", "goldfish", deck], **quiet).pid, 0
    )
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def scaling() -> None:
    # The ways take turns, so that a slow spell of the machine falls on all of them.
    rounds = [[seconds_to_learn(*way) for way in WAYS] for _ in range(ROUNDS)]
    print(f"Two cores against one: {median(one / two for one, two, _ in rounds):.2f} times as fast")
    print(f"The widest vectors against the narrowest: {median(plain / one for one, _, plain in rounds):.2f}")


def waits() -> None:
    print("| `goldfish` on | First answer, s | Peak MB | Again, s |\n|---|---|---|---|")
    names = ("*/legacy-doomsday*", "*/modern-amulet-titan*", "*/precon-quandrix*", "../cases/lists/kinnan*")
    for deck in ("example:burn", *(str(next((SHARED / "decks").glob(name))) for name in names)):
        with fresh_pilots():
            (first, peak), (again, _) = command(deck), command(deck)
        print(f"| {Path(deck).name} | {first:.1f} | {peak:.0f} | {again:.1f} |", flush=True)


if __name__ == "__main__":
    # The waits come first, since a child's peak memory starts from this process's.
    for part in sys.argv[1:] or ("waits", "scaling"):
        {"waits": waits, "scaling": scaling}[part]()
