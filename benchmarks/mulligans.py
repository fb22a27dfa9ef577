"""Learnt mulligans against the best on a small deck, and against "keep two to five lands" on ten real lists.

python benchmarks/mulligans.py [SHUFFLES]
"""

import sys
import time

from workloads import SHARED

import deckwright
from deckwright.pilots.exact_mulligans import solve_game
from deckwright.pilots.mulligan.policies import ByLands
from deckwright.studies.lineup import line_up
from deckwright.studies.mulligan_costs import Trial
from deckwright.studies.opening_hand import deal_hand

LISTS = (
    "tournament/standard-landfall",
    "tournament/pioneer-phoenix",
    "tournament/modern-burn",
    "tournament/modern-tron",
    "tournament/modern-amulet-titan",
    "tournament/modern-ruby-storm",
    "tournament/modern-belcher",
    "tournament/legacy-reanimator",
    "tournament/pauper-elves",
    "commander/precon-quandrix",
)


def against_the_best(seeds: int = 10) -> None:
    cards = SHARED / "cases" / "five-card-pools.toml"
    deck = deckwright.parse_deck("16 Lion\n11 Leech\n13 Bolt\n20 Land", cards=cards)
    best = deckwright.goldfish(deck, exact=True, mulligan="paris").mean_turn
    tables = (line_up(deck, mulligan="paris", seed=seed).prepared().table for seed in range(1, seeds + 1))
    gaps = [solve_game(table, True, optimal=False).stages[0].value - best for table in tables]
    print(f"Over {seeds} seeds, {min(gaps):.4f} to {max(gaps):.4f} turns behind the best, {best:.4f}.\n", flush=True)


def against_lands(shuffles: int) -> None:
    print("| List | Learnt from | Turns gained | 95% interval | `keep`: games | Processor seconds | Seconds |")
    print("|---|---|---|---|---|---|---|")
    for name in LISTS:
        deck = deckwright.read_deck(next(SHARED.glob(f"decks/{name}*")))
        lineup = line_up(deck).prepared()  # as `goldfish` does
        _, lands = Trial(lineup.table, [ByLands()]).run(shuffles, lineup.jobs, None)
        clock, processor = time.perf_counter(), time.process_time()
        games = deckwright.keep(deck, deal_hand(deck, 1), taken=2).games
        times = f"{time.process_time() - processor:.1f} | {time.perf_counter() - clock:.1f}"
        gain = "{:.2f} | {:.2f} to {:.2f}".format(lands.cost, *lands.interval)
        print(f"| {name.split('/')[1]} | {lineup.learnt_from:,} | {gain} | {games:,} | {times} |", flush=True)


if __name__ == "__main__":
    against_the_best()
    against_lands(int(sys.argv[1]) if sys.argv[1:] else 1_000)
