"""Write the built-in Flesh and Blood cards from tables that `deckwright cards import` reads. Later tables win.

    python tools/build_fab_cards.py card.csv fab-cards.jsonl.gz

Only facts are kept: the rules text belongs to Legend Story Studios.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from deckwright.cards.bulk import read_objects
from deckwright.cards.fab import table
from deckwright.cards.fab.importer import merge, read_cards


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=table.BUILT_IN)
    arguments = parser.parse_args()
    lines: dict[table.Key, str] = {}
    for path in arguments.tables:
        cards, _ = read_cards(read_objects(iter([path.read_bytes()]), str(path)), str(path), strict=True)
        merge(lines, (replace(card, faces=(replace(card.front, text=None),)) for card in cards), behind={})
    table.write_lines(arguments.output, lines.values())
    print(f"Wrote {len(lines):,} cards to {arguments.output}.")


if __name__ == "__main__":
    main()
