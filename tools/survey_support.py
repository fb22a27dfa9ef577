"""Measure how much the reader models: python tools/survey_support.py TABLE [FIELD]

TABLE holds Scryfall card objects, and FIELD holds decks as {"format": ..., "main": {name: copies}}; both are
gzipped JSON Lines.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from pathlib import Path

from deckwright.cards.abilities import Spell
from deckwright.cards.card import Card, Support
from deckwright.cards.effects import Idle, NoTarget
from deckwright.cards.reader import read_card
from deckwright.cards.scryfall import card_from_json


def is_inert(card: Card) -> bool:
    """Whether it is neither a creature nor a land, and does nothing against an opponent who does nothing."""
    if any(face.types & {"creature", "land"} for face in card.faces):
        return False
    abilities = [ability for face in card.faces for ability in face.abilities]
    spells = [ability for ability in abilities if isinstance(ability, Spell)]
    parts = [effect for spell in spells for effect in spell.effects] or abilities
    return all(isinstance(part, Idle | NoTarget) for part in parts)


def report(label: str, cards: Counter[Card]) -> None:
    shares = {level.value: sum(n for card, n in cards.items() if card.support is level) for level in Support}
    shares["full but inert"] = sum(n for card, n in cards.items() if card.support is Support.FULL and is_inert(card))
    print(f"{label} ({cards.total():,}):", ", ".join(f"{n / cards.total():.1%} {name}" for name, n in shares.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("field", type=Path, nargs="?")
    options = parser.parse_args()

    with gzip.open(options.table, "rt", encoding="utf-8") as lines:
        cards = [read_card(card) for card in map(card_from_json, map(json.loads, lines)) if card]
    report("all cards", Counter(cards))
    if options.field:
        by_name = {card.front.name: card for card in cards} | {card.name: card for card in cards}
        copies: defaultdict[str, Counter[Card]] = defaultdict(Counter)
        with gzip.open(options.field, "rt", encoding="utf-8") as lines:
            for deck in map(json.loads, lines):
                group = "Commander copies" if deck["format"] == "commander" else "tournament copies"
                copies[group].update({by_name[name]: n for name, n in deck["main"].items() if name in by_name})
        for group, counts in copies.items():
            report(group, counts)


if __name__ == "__main__":
    main()
