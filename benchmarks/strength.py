"""The default pilot on real lists, beside earlier pilots and the scripts that experts wrote for one deck.

python benchmarks/strength.py lists [NAME...]      mean turn with no mulligans, games a second, and the wait
python benchmarks/strength.py experts [NAME...]    needs the full catalogue
python benchmarks/strength.py hindsight            Necro Storm, with the expert's script's way to mulligan

Each list is learnt afresh, on every core. Games a second are for one core.
"""

import csv
import json
import math
import sys
import time
from statistics import fmean, median

from workloads import SHARED, fresh_pilots, on_one_core

import deckwright
from deckwright.pilots.mulligan.policies import ByValue
from deckwright.simulation.lineup import line_up

GAMES = 8_000
CLEARLY_BEHIND = 0.1  # turns


def lists(names: list[str]) -> None:
    rows = csv.DictReader((SHARED / "cases" / "strength.csv").read_text().splitlines())
    groups: dict[str, list[tuple[float, ...]]] = {}
    print("| List | Mean turn | 0.1.0 | Trial | Games/s | Wait, s | Still improving |\n|---|---|---|---|---|---|---|")
    for row in rows:
        if names and not any(name in row["list"] for name in names):
            continue
        deck, start = deckwright.read_deck(SHARED / row["list"]), time.perf_counter()
        deckwright.goldfish(deck, mulligan="none")
        wait = time.perf_counter() - start
        result, seconds = on_one_core(deck, mulligan="none", games=GAMES)
        earlier = float(row["released_mean_turn"]), float(row["learner_mean_turn"])
        _, group, name = row["list"].split("/")
        groups.setdefault(group, []).append((result.mean_turn, min(earlier), GAMES / seconds, wait))
        turns = " | ".join(f"{turn:.2f}" for turn in (result.mean_turn, *earlier))
        doubt = "yes" if result.pilot_doubt else ""
        print(f"| {name} | {turns} | {GAMES / seconds:,.0f} | {wait:.1f} | {doubt} |", flush=True)
    print("\n| Lists | Mean turn | Behind | Median games/s | Median wait, s | Longest |\n|---|---|---|---|---|---|")
    for group, figures in groups.items():
        ours, best, speeds, waits = zip(*figures, strict=True)
        behind = sum(turn > other + CLEARLY_BEHIND for turn, other in zip(ours, best, strict=True))
        times = f"{median(speeds):,.0f} | {median(waits):.1f} | {max(waits):.1f}"
        print(f"| {len(ours)} {group} | {fmean(ours):.2f} | {behind} | {times} |")


def experts(names: list[str]) -> None:
    cases = SHARED / "cases"
    print("| Case | Figure | 95% interval | Expert's | Games/s | Expert's | Learnt in, s |")
    print("|---|---|---|---|---|---|---|")
    for row in map(json.loads, (cases / "experts.jsonl").read_text().splitlines()):
        if names and not any(name in row["id"] for name in names):
            continue
        deck = deckwright.read_deck(cases / row["list"])
        options = {key: row.get(key) for key in ("goal", "on", "mulligan", "turns", "by")}
        learning = deckwright.goldfish(deck, games=1, **options).training_seconds
        result, seconds = on_one_core(deck, games=5 * GAMES, **options)
        if by := row.get("by"):
            figures = (result.by_turn[by], *result.by_turn_interval[by], row["share"])
            figure = "{:.1%} | {:.1%} to {:.1%} | {:.1%}".format(*figures)
        else:
            figures = (result.mean_turn, *(result.mean_turn_interval or ()), row["mean_turn"])
            figure = "{:.2f} | {:.2f} to {:.2f} | {:.2f}".format(*figures)
        speeds = f"{result.games / seconds:,.0f} | {row.get('games_per_second', '')}"
        print(f"| {row['id']} | {figure} | {speeds} | {learning:.1f} |", flush=True)


def hindsight(_: list[str]) -> None:
    """That script plays the turn, and takes a mulligan only if it has failed to cast its engine. No player can."""
    deck = deckwright.read_deck(SHARED / "cases" / "experts" / "necro-storm.txt")
    table = line_up(deck, goal="kill", on="play", mulligan="london", turns=1, by=1).prepared().table
    share = 0.0
    for taken in range(4, -1, -1):
        keeping = table.but(taken=taken, policy=ByValue(((math.inf,) * 7, ())))
        stories = [keeping.story(game) for game in range(GAMES)]
        kept = fmean(any("Cast Necrodominance" in step.text for step in s.steps) or bool(s.turn) for s in stories)
        share = fmean(bool(story.turn) for story in stories) + (1 - kept) * share
    print(f"Turn 1: {share:.1%}")


if __name__ == "__main__":
    with fresh_pilots():
        {"lists": lists, "experts": experts, "hindsight": hindsight}[sys.argv[1]](sys.argv[2:])
