"""The keywords that a Magic card has, as `kw:` would find them."""

from functools import cache
from pathlib import Path

from deckwright.cards.card import Card
from deckwright.cards.names import fold
from deckwright.decks.games import MAGIC
from deckwright.query.fields import known_without_text, read_field
from deckwright.query.syntax import Source


def keywords_of(card: Card, *, modelled_only: bool) -> list[str]:
    """Unless `modelled_only`, the card must have its rules text."""
    text = fold(" ".join(face.text or "" for face in card.faces))
    likely = modelled_keywords() if modelled_only else [word for word in _keywords() if word in text]
    return [word for word in likely if read_field(Source.of(f'kw:"{word}"', "keyword"), MAGIC)(card)]


@cache
def modelled_keywords() -> tuple[str, ...]:
    return tuple(word for word in _keywords() if known_without_text(word))


@cache
def _keywords() -> tuple[str, ...]:
    """A list is needed, since a card's own flavour words are printed just as ability words are."""
    lines = Path(__file__).with_name("keywords.txt").read_text(encoding="utf-8").splitlines()
    return tuple(sorted(word for line in lines if not line.startswith("#") for word in line.rstrip(",").split(", ")))
