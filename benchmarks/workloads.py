"""The decks and options that the benchmarks play."""

import gzip
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import deckwright
from deckwright.examples import locate
from deckwright.files import data_folder

SHARED = Path(__file__).resolve().parents[2] / "shared"
AMULET_GAME: dict[str, Any] = {
    "goal": "cast [Primeval Titan]",
    "pilot": "clairvoyant",
    "on": "both",
    "mulligan": "none",
    "turns": 3,
}
# What Charles Fyfe's builds have in common.
_AMULET_CORE = {
    5: ["Bojuka Bog"],
    4: [
        *("Amulet of Vigor", "Dryad of the Ilysian Grove", "Primeval Titan", "Summoner's Pact"),
        *("Breeding Pool", "Castle Garenbrig", "Forest", "Radiant Fountain", "Simic Growth Chamber"),
    ],
    3: ["Selesnya Sanctuary"],
    2: ["Blank", "Tolaria West"],
}


class Workload(NamedTuple):
    name: str
    deck: deckwright.Deck
    options: dict[str, Any]


def amulet(*slots: str) -> deckwright.Deck:
    core = [f"{count} {name}" for count, names in _AMULET_CORE.items() for name in names]
    return deckwright.parse_deck("\n".join([*core, *(f"4 {name}" for name in slots)]))


def workloads() -> Iterator[Workload]:
    grazer = amulet("Arboreal Grazer", "Explore", "Ancient Stirrings")
    yield Workload("Clairvoyant, Amulet to turn 3", grazer, AMULET_GAME | {"games": 4_000})
    yield Workload("Careful, the same", grazer, AMULET_GAME | {"pilot": "careful", "games": 200})
    yield Workload("Quick, five-card deck", five_cards(), {"games": 200_000})
    yield Workload("Quick, `modern-burn`", tournament("modern-burn"), {"games": 50_000})


def five_cards() -> deckwright.Deck:
    """Frank Karsten's best deck of one-drops, two-drops, burn and lands."""
    lines = "16 One-Drop\n11 Two-Drop\n13 Burn Spell\n20 Plain Land"
    return deckwright.parse_deck(lines, cards=locate("example:plain", "toml"))


def field() -> Iterator[deckwright.Deck]:
    """300 tournament main decks and 77 Commander precons."""
    with gzip.open(SHARED / "decks" / "field.jsonl.gz", "rt", encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            commanders = row.get("commander") or ()
            cards = {**row["main"], **dict.fromkeys(commanders, 1)}
            text = "\n".join(f"{count} {name}" for name, count in cards.items())
            yield deckwright.parse_deck(text, format=row["format"], commanders=commanders)


def tournament(name: str) -> deckwright.Deck:
    return deckwright.read_deck(next(SHARED.glob(f"decks/tournament/{name}-2*")))


@contextmanager
def fresh_pilots() -> Iterator[None]:
    """The block has a data folder with the user's cards and none of their pilots."""
    with TemporaryDirectory() as home:
        for path in data_folder().glob("*.*"):
            Path(home, path.name).symlink_to(path)
        with patch.dict(os.environ, DECKWRIGHT_HOME=home):
            yield


def on_one_core(deck: deckwright.Deck, **options: Any) -> tuple[deckwright.GoldfishResult, float]:
    """A result, and the processor time of its games, which other work on the machine stretches less than the clock."""
    deckwright.goldfish(deck, **options | {"games": 1})  # learning is not what is timed
    clock, processor = time.perf_counter(), time.process_time()
    result = deckwright.goldfish(deck, jobs=1, **options)
    return result, result.seconds * (time.process_time() - processor) / (time.perf_counter() - clock)
