"""Print random `full` cards beside our notation, to be judged: python tools/audit_sample.py TABLE --seed N

TABLE holds Scryfall card objects as JSON Lines, gzipped or not. The same table, reader and seed give the same sample.
With --field, a card is drawn in proportion to its copies in those decks, half from Commander and half from the rest.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from build_pool import read_table
from survey_support import read_field

from deckwright.cards.card import Card, Support
from deckwright.cards.notation import print_abilities
from deckwright.cards.reader import read_card
from deckwright.cards.reader.text import paragraphs


def sample(weights: Mapping[Card, float], size: int, seed: int) -> list[Card]:
    """The first `full` cards of a weighted shuffle, so that the rest need not be read."""
    rng = random.Random(seed)
    cards = sorted(sorted(weights, key=lambda card: card.name), key=lambda card: rng.expovariate(weights[card]))
    return list(islice((card for card in map(read_card, cards) if card.support is Support.FULL), size))


def shares_of_play(field: Path, table: list[Card]) -> Mapping[Card, float]:
    groups: defaultdict[bool, Counter[Card]] = defaultdict(Counter)
    for format, main, commanders in read_field(field, table):
        groups[format == "commander"].update(main + Counter(commanders))
    shares: defaultdict[Card, float] = defaultdict(float)
    for copies in groups.values():
        total = copies.total()
        for card, n in copies.items():
            shares[card] += n / total
    return shares


def side_by_side(card: Card) -> Iterator[str]:
    for face in card.faces:
        size = f"{face.power}/{face.toughness}" if face.power else face.loyalty
        yield " ".join(str(fact) for fact in (face.name, face.mana_cost, face.type_line, size) if fact)
        yield from (f"  {line}" for paragraph in paragraphs(face.text or "") for line in paragraph.splitlines())
        yield from (f"  > {print_abilities((ability,))}" for ability in face.abilities)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--seed", type=int, required=True, help="take a new one after every change to the reader")
    parser.add_argument("--size", type=int, default=150)
    parser.add_argument("--field", type=Path, help="decks, as survey_support.py takes them")
    options = parser.parse_args()
    if options.size < 1:
        parser.error("--size must be at least 1")
    if not options.table.is_file():
        parser.error(f"there is no file {options.table}")

    table = list(read_table(options.table))
    weights = shares_of_play(options.field, table) if options.field else dict.fromkeys(table, 1.0)
    for number, card in enumerate(sample(weights, options.size, options.seed), 1):
        print(f"{number}.", "\n".join(side_by_side(card)))


if __name__ == "__main__":
    main()
