"""The numbers on cards that a query can add up."""

from collections.abc import Callable, Collection
from functools import partial

from deckwright.cards.card import Card
from deckwright.decks.deck import Deck
from deckwright.decks.games import FAB, MAGIC
from deckwright.draws.conditions import Tally, sum_of
from deckwright.query.fields import fab_printed, printed_value
from deckwright.query.groups import require_facts
from deckwright.query.syntax import Source

_Numbers = dict[tuple[str, ...], Callable[[Card], str | None]]

_MAGIC: _Numbers = {
    ("mv", "cmc", "manavalue"): lambda card: str(card.mana_value),
    ("power", "pow"): lambda card: card.front.power,
    ("toughness", "tou"): lambda card: card.front.toughness,
    ("loyalty", "loy"): lambda card: card.front.loyalty,
}
_FAB: _Numbers = {
    names: partial(fab_printed, number=names[0])
    for names in [("pitch",), ("cost",), ("defense", "defence", "def"), ("power", "pow")]
}


def read_values(source: Source, names: Collection[str], deck: Deck) -> tuple[Tally, list[str]]:
    """The number that `source` names, on each of these cards; and notes on the cards where it is not plain."""
    if deck.game not in (MAGIC, FAB):
        require_facts(source, "sum", names, deck)
    numbers = _FAB if deck.game == FAB else _MAGIC
    read = next((read for spellings, read in numbers.items() if source.text.lower() in spellings), None)
    if read is None:
        known = ", ".join(spellings[0] for spellings in numbers)
        raise source.error(f'there is no number "{source.text}" to add up', f"In this game there are: {known}.")
    require_facts(source, "sum", names, deck)
    printed = {name: text for name in sorted(names) if (text := read(deck.cards[name])) is not None}
    values = {name: max(0, printed_value(text)) for name, text in printed.items()}
    notes = [
        f"{name} has {source.text} {text}, which counts as {values[name]}."
        for name, text in printed.items()
        if text != str(values[name])
    ]
    return sum_of(values), notes
