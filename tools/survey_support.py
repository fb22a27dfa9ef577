"""Measure how much the reader models: python tools/survey_support.py TABLE [FIELD]

TABLE holds Scryfall card objects, and FIELD holds decks as {"format": ..., "main": {name: copies}}, with
"commander": [names] where there is one; both are gzipped JSON Lines.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from deckwright.cards.abilities import Ability, Activated, Spell, Triggered
from deckwright.cards.card import Card, Support
from deckwright.cards.inert import does_nothing, why_inert
from deckwright.cards.reader import read_card
from deckwright.cards.scryfall import card_from_json
from deckwright.cards.statics import Has
from deckwright.cards.terms import Keyword

_NEED_AN_OPPONENT = (
    *(Keyword.FLYING, Keyword.TRAMPLE, Keyword.MENACE, Keyword.UNBLOCKABLE),
    *(Keyword.FIRST_STRIKE, Keyword.DEATHTOUCH, Keyword.HEXPROOF),
)


def is_all_idle(card: Card) -> bool:
    """Whether it has clauses, and none of them does anything against an opponent who does nothing."""
    abilities = [ability for face in card.faces for ability in face.abilities]
    if not any(face.is_permanent for face in card.faces):  # ways to cast it count for nothing by themselves
        abilities = [ability for ability in abilities if isinstance(ability, Spell | Activated | Triggered)]
    return bool(abilities) and all(map(_does_nothing, abilities))


def _does_nothing(ability: Ability) -> bool:
    if isinstance(ability, Has):
        return ability.keyword in _NEED_AN_OPPONENT
    return does_nothing(ability)


def report(label: str, cards: Counter[Card]) -> None:
    shares = {level.value: sum(n for card, n in cards.items() if card.support is level) for level in Support}
    idle = [card for card in cards if card.support is Support.FULL and is_all_idle(card)]
    shares["full with every clause idle"] = sum(cards[card] for card in idle)
    shares["full but inert"] = sum(n for card, n in cards.items() if why_inert(card))
    print(f"{label} ({cards.total():,}):", ", ".join(f"{n / cards.total():.1%} {name}" for name, n in shares.items()))


def list_unread(cards: Counter[Card], limit: int) -> None:
    unread = [(card, copies) for card, copies in cards.most_common() if card.ignored]
    for card, copies in unread[:limit]:
        print(f"{copies:6} {card.name}: {' | '.join(card.ignored)}".replace("\n", " "))


def read_field(path: Path, cards: list[Card]) -> Iterator[tuple[str, Counter[Card], list[Card]]]:
    """Each deck's format, main deck and commanders, without the names that the table lacks."""
    by_name = {card.front.name: card for card in cards} | {card.name: card for card in cards}
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for deck in map(json.loads, lines):
            main = Counter({by_name[name]: n for name, n in deck["main"].items() if name in by_name})
            yield deck["format"], main, [by_name[name] for name in deck.get("commander", ()) if name in by_name]


def survey_field(path: Path, cards: list[Card], unread: int) -> None:
    copies: defaultdict[str, Counter[Card]] = defaultdict(Counter)
    whole = []
    for format, main, commanders in read_field(path, cards):
        if format == "commander":
            copies["Commander copies"].update(main)
            copies["commanders"].update(commanders)
        else:
            copies["tournament copies"].update(main)
            whole.append(all(card.support is Support.FULL for card in main))
    for group, counts in copies.items():
        report(group, counts)
        list_unread(counts, unread)
    if whole:
        print(f"tournament main decks ({len(whole):,}): {sum(whole) / len(whole):.1%} wholly full")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("field", type=Path, nargs="?")
    parser.add_argument("--unread", type=int, default=0, metavar="N", help="list FIELD's N most played unread cards")
    options = parser.parse_args()

    with gzip.open(options.table, "rt", encoding="utf-8") as lines:
        cards = [read_card(card) for card in map(card_from_json, map(json.loads, lines)) if card]
    report("all cards", Counter(cards))
    if options.field:
        survey_field(options.field, cards, options.unread)


if __name__ == "__main__":
    main()
