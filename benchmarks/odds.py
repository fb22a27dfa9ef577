"""Processor time of hard draw questions, and of an ordinary `odds` command as a whole process.

python benchmarks/odds.py
"""

import os
import random
import resource
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import deckwright

GROUPS = [f"[#{tag}]" for tag in "abcdefgh"]
QUERIES = {
    "each at least 1": " and ".join(GROUPS),
    "each at least 2": " and ".join(f"{group} >= 2" for group in GROUPS),
    "each at least 3": " and ".join(f"{group} >= 3" for group in GROUPS),
    "each at least 4": " and ".join(f"{group} >= 4" for group in GROUPS),
    "each at least 8": " and ".join(f"{group} >= 8" for group in GROUPS),
    "each from 2 to 4": " and ".join(f"2 <= {group} <= 4" for group in GROUPS),
    "and, or, not": "[#a]>=3 and [#b]>=2 and not [#c]>=4 or [#d]>=3 and ([#e]>=4 or not [#f]>=2) "
    "or [#g]=3 and [#h]>=2 and not [#a]>=5",
    "two `distinct` of four": f"distinct({', '.join(GROUPS[:4])}) and distinct({', '.join(GROUPS[4:])})",
    "`distinct` of eight": f"distinct({', '.join(GROUPS)})",
    "`distinct` of eight, and a count": f"distinct({', '.join(GROUPS)}) and {GROUPS[0]} >= 2",
}
SIZES = (15, 30, 50)


def tagged_deck(size: int) -> deckwright.Deck:
    rng = random.Random(1)
    members = {tag: set(rng.sample(range(99), size)) for tag in "abcdefgh"}
    lines = (f"1 Card{n}" + "".join(f" #{tag}" for tag in members if n in members[tag]) for n in range(99))
    return deckwright.parse_deck("\n".join(lines), game="other")


def query_seconds(deck: deckwright.Deck, query: str) -> str:
    start = time.process_time()
    try:
        deckwright.odds(deck, query, draw=20)
    except deckwright.InputError:
        return f"refused in {time.process_time() - start:.2f}"
    return f"{time.process_time() - start:.2f}"


def process_seconds(environment: dict[str, str], *arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "deckwright", *arguments], check=True, capture_output=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    decks = [tagged_deck(size) for size in SIZES]
    query_seconds(decks[0], GROUPS[0])  # loads the code
    print("| Eight groups, 20 of 99 cards seen |", " | ".join(f"{size} cards a group" for size in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, query in QUERIES.items():
        print(f"| {name} |", " | ".join(query_seconds(deck, query) for deck in decks), "|", flush=True)
    with TemporaryDirectory() as folder:
        # An installed package has its bytecode, whatever this shell says about writing it.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        command = ("odds", "example:burn", "[t:land] >= 3", "--turn", "3")
        runs = sorted(process_seconds(environment, *command) for _ in range(7))
    print(f"\nAn ordinary command takes {runs[3]:.2f} s as a whole process.")


if __name__ == "__main__":
    main()
