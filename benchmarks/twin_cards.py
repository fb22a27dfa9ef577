"""Compares one card under two names, so that any gain is luck, and most of it luck in the learnt mulligans.

python benchmarks/twin_cards.py [GAMES] [SEEDS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import deckwright

CARD = """[[card]]
name = "{0}"
mana_cost = "{{R}}"
type_line = "Instant"
oracle_text = "{0} deals 3 damage to any target."
"""
LIST = "20 Mountain\n26 Goblin Guide\n10 Lightning Bolt\n4 Aardvark Spark | Zebra Spark"


def main(games: int = 300_000, seeds: int = 10) -> None:
    with TemporaryDirectory() as folder:
        cards = Path(folder, "twins.toml")
        cards.write_text("".join(CARD.format(name) for name in ("Aardvark Spark", "Zebra Spark")))
        deck = deckwright.parse_deck(LIST, cards=cards, choices=True)
    print("| Seed | Gain | Margin | Verdict |\n|---|---|---|---|")
    for seed in range(1, seeds + 1):
        gain = deckwright.compare(deck, pilot="curve", games=games, seed=seed).differences[0].gain
        print(f"| {seed} | {gain.value:+.5f} | {gain.interval[1] - gain.value:.5f} | {gain.verdict} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
