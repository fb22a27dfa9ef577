"""The time of the exact table of sources, and of `mana` with no options.

python benchmarks/mana.py         the table, and each five-colour Commander list of the field as a whole process
python benchmarks/mana.py field   also the function on every fifth list of the field; this takes some minutes
"""

import json
import os
import resource
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from workloads import field

import deckwright
from deckwright.draws.sources import Colours, deals

DECKS = ((40, 17), (60, 25), (80, 35), (99, 41), (60, 20), (60, 30))
DEAREST = {1: 6, 2: 7, 3: 7, 4: 5}  # mana value in the published table, by pips
BASICS = {"Plains", "Island", "Swamp", "Mountain", "Forest"}


def table() -> None:
    start, cells = time.process_time(), []
    for size, lands in DECKS:
        model = Colours(size, lands, deals("london", free=size == 99), [int(size == 99)])
        cells += (model.needed(pips, value) for pips, most in DEAREST.items() for value in range(pips, most + 1))
    print(f"{len(cells)} cells of the table of sources take {time.process_time() - start:.2f} s.\n")


def whole_process(deck: deckwright.Deck) -> tuple[float, float, int]:
    lines = ["Commander", *(f"1 {name}" for name in deck.commanders), "", "Deck"]
    lines += (f"{copies} {name}" for name, copies in deck.main.items())
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "deckwright", "mana", "-", "--json"]
    done = subprocess.run(command, input="\n".join(lines), encoding="utf-8", check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.perf_counter() - start, processor, json.loads(done.stdout)["games"]


def five_colours(decks: list[deckwright.Deck]) -> None:
    print("| Commander | Games for each cost | Seconds | Processor seconds |\n|---|---|---|---|")
    for deck in decks:
        if deck.commanders and deck.main.keys() >= BASICS:
            seconds, processor, games = min(whole_process(deck) for _ in range(3))
            print(
                f"| {deck.commanders[0].partition(' // ')[0]} | {games} | {seconds:.1f} | {processor:.1f} |", flush=True
            )


def many_lists(decks: list[deckwright.Deck]) -> None:
    times = []
    for deck in decks:
        start = time.process_time()
        deckwright.mana(deck)
        times.append(time.process_time() - start)
    print(f"\n{len(times)} lists: median {median(times):.1f} s; slowest {max(times):.1f} s.")


if __name__ == "__main__":
    table()
    lists = list(field())
    with TemporaryDirectory() as folder:
        # An installed package has its bytecode, whatever this shell says about writing it.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        five_colours(lists)
    if sys.argv[1:] == ["field"]:
        many_lists(lists[::5])
