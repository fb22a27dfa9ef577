"""Charles Fyfe's Tron, Neobrand and Titan Breach lists of 2019, against the figures that he published.

python benchmarks/fyfe_decks.py [GAMES]
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import deckwright

# His model has cards that are only a colour, and lands that are only mana.
STAND_INS = """
[[card]]
name = "Green Blank"
type_line = "Sorcery"
colors = ["G"]
oracle_text = ""

[[card]]
name = "Any-Colour Land"
type_line = "Land"
abilities = "activated(cost(tap), add_mana(WUBRG))"
"""


class Study(NamedTuple):
    name: str
    cards: dict[str, int]
    goal: str
    published: dict[int, int]  # per cent by turn, ±2


def fours(*names: str) -> dict[str, int]:
    return dict.fromkeys(names, 4)


def swapped(study: Study, out: str, card: str, published: dict[int, int]) -> Study:
    cards = study.cards | {out: study.cards[out] - 4, card: 4}
    return Study(f"{study.name}, {card} for {out}", cards, study.goal, published)


URZA = ("Urza's Mine", "Urza's Power Plant", "Urza's Tower")
TRON = Study(
    "Tron",
    fours(
        *URZA, "Forest", "Ancient Stirrings", "Expedition Map", "Sylvan Scrying", "Chromatic Sphere", "Chromatic Star"
    )
    | {"Wastes": 3, "Blank": 21},
    " and ".join(f"control [{land}]" for land in URZA),
    {3: 16, 4: 53},
)
NEOBRAND = Study(
    "Neobrand",
    fours("Allosaurus Rider", "Chancellor of the Tangle", "Eldritch Evolution", "Manamorphose", "Neoform")
    | fours("Serum Visions", "Simian Spirit Guide", "Summoner's Pact", "Griselbrand")
    | {"Wild Cantor": 1, "Green Blank": 9, "Any-Colour Land": 14},
    "control [Griselbrand]",
    {1: 11, 2: 38, 3: 55},
)
BREACH = Study(
    "Titan Breach",
    fours("Explore", "Primeval Titan", "Sakura-Tribe Elder", "Search for Tomorrow", "Simian Spirit Guide")
    | fours("Summoner's Pact", "Through the Breach", "Valakut, the Molten Pinnacle")
    | {"Mountain": 7, "Taiga": 14, "Blank": 7},
    "control [Primeval Titan]",
    {3: 15, 4: 59},
)
STUDIES = (
    TRON,
    swapped(TRON, "Blank", "Once Upon a Time", {3: 22, 4: 66}),
    NEOBRAND,
    swapped(NEOBRAND, "Green Blank", "Once Upon a Time", {1: 14, 2: 45, 3: 67}),
    BREACH,
    swapped(BREACH, "Blank", "Desperate Ritual", {3: 35, 4: 70}),
    swapped(BREACH, "Blank", "Once Upon a Time", {3: 29, 4: 77}),
)


def main(games: int) -> None:
    print("| Deck | Turns | Ours | Published | Undecided |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        stand_ins = Path(folder, "cards.toml")
        stand_ins.write_text(STAND_INS, encoding="utf-8")
        for name, cards, goal, published in STUDIES:
            deck = deckwright.parse_deck("\n".join(f"{n} {card}" for card, n in cards.items() if n), cards=[stand_ins])
            options = {"pilot": "clairvoyant", "on": "both", "mulligan": "none"}
            result = deckwright.goldfish(deck, goal=goal, turns=max(published), games=games, **options)
            columns = (published, [f"{100 * result.by_turn[turn]:.0f}" for turn in published], published.values())
            cells = (name, *(" / ".join(map(str, column)) for column in columns), f"{result.undecided:.1%}")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2_000)
