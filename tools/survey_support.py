"""Measure how much the reader models: python tools/survey_support.py TABLE [FIELD]

TABLE holds Scryfall card objects, and FIELD holds decks as {"format": ..., "main": {name: copies}}; both are
gzipped JSON Lines.
"""

import argparse
import gzip
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

from deckwright.cards.abilities import Ability, Activated, ChooseOne, Effect, If, May, Spell, Triggered
from deckwright.cards.card import Card, Support
from deckwright.cards.effects import Idle, NoTarget
from deckwright.cards.reader import read_card
from deckwright.cards.scryfall import card_from_json
from deckwright.cards.tree import walk
from deckwright.cards.words import describe


def is_inert(card: Card) -> bool:
    """Whether it is neither a creature nor a land, and does nothing against an opponent who does nothing."""
    if any(face.types & {"creature", "land"} for face in card.faces):
        return False
    abilities = [ability for face in card.faces for ability in face.abilities]
    spells = [ability for ability in abilities if isinstance(ability, Spell)]
    if spells:  # ways to cast it, such as kicker, count for nothing by themselves
        abilities = [ability for ability in abilities if isinstance(ability, Spell | Activated | Triggered)]
    return all(map(_does_nothing, abilities))


def _does_nothing(ability: Ability) -> bool:
    if not isinstance(ability, Spell | Activated | Triggered):
        return isinstance(ability, Idle)
    if any(isinstance(effect, NoTarget) for effect in ability.effects):
        return True
    verbs = (node for node in walk(ability.effects) if isinstance(node, Effect))
    return all(isinstance(verb, Idle | NoTarget | ChooseOne | If | May) for verb in verbs)


def report(label: str, cards: Counter[Card]) -> None:
    shares = {level.value: sum(n for card, n in cards.items() if card.support is level) for level in Support}
    shares["full but inert"] = sum(n for card, n in cards.items() if card.support is Support.FULL and is_inert(card))
    print(f"{label} ({cards.total():,}):", ", ".join(f"{n / cards.total():.1%} {name}" for name, n in shares.items()))


def list_unread(cards: Counter[Card], limit: int) -> None:
    unread = [(card, copies) for card, copies in cards.most_common() if card.ignored]
    for card, copies in unread[:limit]:
        print(f"{copies:6} {card.name}: {' | '.join(card.ignored)}".replace("\n", " "))


def show_sample(cards: list[Card], size: int, seed: int) -> None:
    full = [card for card in cards if card.support is Support.FULL]
    for card in random.Random(seed).sample(full, min(size, len(full))):
        for face in card.faces:
            print(f"\n{face.name} {face.mana_cost or ''} {face.type_line}\n{face.text}")
            for ability in face.abilities:
                print(f"  > {describe(ability)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("field", type=Path, nargs="?")
    parser.add_argument("--unread", type=int, default=0, metavar="N", help="list FIELD's N most played unread cards")
    parser.add_argument("--sample", type=int, default=0, metavar="N", help="show N random full cards, for an audit")
    parser.add_argument("--seed", type=int, default=0, help="for the sample")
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
            list_unread(counts, options.unread)
    show_sample(cards, options.sample, options.seed)


if __name__ == "__main__":
    main()
