"""How a list was read, and which of its cards are modelled."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.cards.card import Card, Support
from deckwright.cards.inert import why_inert
from deckwright.decks.deck import Deck
from deckwright.display import Shown


@dataclass(frozen=True, slots=True)
class CardCheck:
    """How much of a card is modelled, against an opponent who does nothing."""

    support: Support
    ignored: tuple[str, ...]
    inert: str | None = None  # why a fully modelled card can do nothing in these games


@dataclass(frozen=True, slots=True)
class CheckResult(Shown):
    deck: Deck
    cards: Mapping[str, CardCheck]  # every known card, in any section

    def copies(self, support: Support) -> int:
        """How many cards of the main deck have this level of support."""
        main = self.deck.main
        return sum(main.get(name, 0) for name, card in self.cards.items() if card.support is support)

    @property
    def inert(self) -> dict[str, str]:
        """Each card that can do nothing, with the reason."""
        return {name: card.inert for name, card in self.cards.items() if card.inert}


def check(deck: Deck) -> CheckResult:
    """Judge each card of the deck. Unknown names are no error here: they are in `result.deck.unknown`."""
    deck.require_abilities()
    deck.require_one_build()
    opponents = 3 if deck.format == "commander" else 1
    return CheckResult(deck, {name: _judge(card, opponents) for name, card in deck.cards.items()})


def _judge(card: Card, opponents: int) -> CardCheck:
    if card.fab:  # its facts are known, but no game is played with it
        return CardCheck(Support.NONE, ())
    return CardCheck(card.support, card.ignored, why_inert(card, opponents))
