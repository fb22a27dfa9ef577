"""Checks on the options of any study. It imports no engine, so studies that play no games start sooner."""

from collections.abc import Callable, Collection
from typing import TypeVar

from deckwright.cards.names import did_you_mean
from deckwright.decks.deck import Deck
from deckwright.errors import InputError

Word = TypeVar("Word", bound=str)
Progress = Callable[[int, int], object]  # called with the work done and the work wanted


def choice(option: str, value: str, allowed: Collection[Word]) -> Word:
    for word in allowed:
        if word == value:
            return word
    hint = f"Choose from: {', '.join(allowed)}."
    if (option, value) == ("pilot", "exact"):
        hint = f"For exact play, use --exact. {hint}"
    if guess := did_you_mean(str(value), allowed):
        hint = f"{guess} {hint}"
    raise InputError(f'--{option} cannot be "{value}"', hint=hint)


def whole(option: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise InputError(f"--{option} must be a whole number from {least:,} to {most:,}")
    return value


def require_cards(deck: Deck) -> None:
    if not isinstance(deck, Deck):
        raise TypeError(f"expected a Deck, as read_deck(path) returns, not {type(deck).__name__}")
    deck.require_one_build()
    if not deck.size:
        raise InputError("the list has no cards in its main deck", file=deck.file)
