"""Adding Flesh and Blood cards to their catalogue, which is a file apart from Magic's."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from deckwright.cards.card import Card
from deckwright.cards.catalogue import DamagedCatalogueError
from deckwright.cards.fab import table
from deckwright.cards.fab.records import card_from_record
from deckwright.cards.storing import ImportResult, drafting, swap_in
from deckwright.errors import InputError

_HINT = "Each card needs a name, types, pitch, cost, power and defense. A file holds the cards of one game."


def store_fab(objects: Iterable[tuple[int, Any]], source: str, *, strict: bool = True) -> ImportResult:
    """Unless `strict`, as for a download that the user cannot mend, a malformed row is reported and passed over."""
    path = table.fab_path()
    with drafting(path) as draft:
        try:
            old, damaged = table.imported(), False
            for line in old.values():
                table.from_line(line)
        except DamagedCatalogueError:
            old, damaged = {}, True
        cards, malformed = read_cards(objects, source, strict=strict)
        lines = dict(old)
        merge(lines, cards, behind=table.built_in())
        table.write_lines(draft, lines.values())
        notes = swap_in(draft, path, damaged=damaged, malformed=malformed)
    changed = sum(line != lines[key] for key, line in old.items())
    return ImportResult(
        path=str(path), total=len(lines), added=len(lines) - len(old), changed=changed, notes=notes, game="fab"
    )


def read_cards(objects: Iterable[tuple[int, Any]], source: str, *, strict: bool) -> tuple[list[Card], list[str]]:
    """The cards, and the place and fault of each row that was passed over."""
    cards, malformed = [], []
    for line, obj in objects:
        try:
            cards.append(card_from_record(obj))
        except ValueError as error:
            if strict:
                cause = f"this is not a Flesh and Blood card: {error}"
                raise InputError(cause, file=source, line=line, hint=_HINT) from None
            malformed.append(f"line {line}: {error}")
    if len(cards) <= len(malformed):
        raise InputError("it holds no cards that can be used", file=source, hint=_HINT if strict else None)
    return cards, malformed


def merge(lines: dict[table.Key, str], cards: Iterable[Card], *, behind: dict[table.Key, str]) -> None:
    """Some tables lack traits or rules text, and importing one must not erase those in `lines` or `behind` it."""
    for card in cards:
        key = table.key_of(table.to_line(card))
        if held := lines.get(key) or behind.get(key):
            old = table.from_line(held)
            assert card.fab
            assert old.fab
            face = replace(card.front, text=old.front.text) if card.front.text is None else card.front
            card = replace(card, faces=(face,), fab=replace(card.fab, traits=card.fab.traits or old.fab.traits))
        lines[key] = table.to_line(card)
