"""How far apart the pilots are, on the same shuffles.

python benchmarks/pilot_gaps.py amulet     careful and quick against the ceiling, on 4,000 shuffles
python benchmarks/pilot_gaps.py five       quick against best play, on the five-card deck
python benchmarks/pilot_gaps.py modern     careful against quick, on four Modern lists
python benchmarks/pilot_gaps.py ceiling    quick against clairvoyant by turn 4, on those lists
"""

import sys
from collections.abc import Iterator

from workloads import AMULET_GAME, amulet, five_cards, on_one_core, tournament

import deckwright

LISTS = ("burn", "hammer-time", "ruby-storm", "tron")


def modern_lists() -> Iterator[tuple[str, deckwright.Deck]]:
    for name in LISTS:
        yield name, tournament(f"modern-{name}")


def on_amulet() -> None:
    deck = amulet("Arboreal Grazer", "Explore", "Ancient Stirrings")
    print("| Pilot | Titan by turn 3 | Of the ceiling | Games/s |\n|---|---|---|---|")
    ceiling = 0.0
    for pilot in ("clairvoyant", "careful", "quick"):
        result, seconds = on_one_core(deck, **AMULET_GAME | {"pilot": pilot, "games": 4_000})
        share, ceiling = result.by_turn[3], ceiling or result.by_turn[3]
        print(f"| {pilot} | {share:.1%} | {share / ceiling:.3f} | {result.games / seconds:,.1f} |", flush=True)


def on_five_cards() -> None:
    best = deckwright.goldfish(five_cards(), mulligan="paris", exact=True)
    quick = deckwright.goldfish(five_cards(), mulligan="paris", games=5_000_000)
    margin = quick.mean_turn_interval[1] - quick.mean_turn
    print(f"Best play {best.mean_turn:.4f} in {best.seconds:.1f} s; quick {quick.mean_turn:.4f} ± {margin:.4f}")


def on_modern() -> None:
    print("| List | Quick | Careful | Turns gained, 95% interval |\n|---|---|---|---|")
    for name, deck in modern_lists():
        result = deckwright.skill(deck, games=200)
        quick, careful = (result.pilots[pilot].mean_turn for pilot in ("quick", "careful"))
        low, high = result.duels[-1].turns_gained_interval
        print(f"| {name} | {quick:.2f} | {careful:.2f} | {low:.2f} to {high:.2f} |", flush=True)


def under_the_ceiling() -> None:
    print("| List | Quick, by turn 4 | Clairvoyant | Undecided |\n|---|---|---|---|")
    for name, deck in modern_lists():
        quick = deckwright.goldfish(deck, pilot="quick", keep="lands", turns=4, games=30, ceiling=True)
        assert quick.ceiling
        cells = (quick.by_turn[4], quick.ceiling.by_turn[4], quick.ceiling.undecided)
        print(f"| {name} | {' | '.join(f'{cell:.0%}' for cell in cells)} |", flush=True)


if __name__ == "__main__":
    parts = {"amulet": on_amulet, "five": on_five_cards, "modern": on_modern, "ceiling": under_the_ceiling}
    for part in sys.argv[1:] or parts:
        parts[part]()
