"""Reading a decklist into a `Deck`."""

import os
from collections.abc import Iterable

from deckwright.cards.lookup import Lookup
from deckwright.cards.names import Rank, did_you_mean
from deckwright.decks.assemble import FORMATS, Assembly, format_named
from deckwright.decks.deck import Deck
from deckwright.decks.formats import read_listing
from deckwright.decks.listing import MAX_BYTES
from deckwright.errors import InputError
from deckwright.files import STDIN, StrPath, read_text, too_large, unix_newlines


def read_deck(
    path: StrPath,
    *,
    cards: StrPath | Iterable[StrPath] = (),
    game: str | None = None,
    format: str | None = None,
    commanders: Iterable[str] = (),
    cut: Iterable[str] = (),
    add: Iterable[str] = (),
) -> Deck:
    """Read the list in a file; `-` is standard input. The options are those of `parse_deck`."""
    return parse_deck(
        read_text(path, MAX_BYTES),
        file=STDIN if path == "-" else os.fspath(path),
        cards=cards,
        game=game,
        format=format,
        commanders=commanders,
        cut=cut,
        add=add,
    )


def parse_deck(
    text: str,
    *,
    file: str | None = None,
    cards: StrPath | Iterable[StrPath] = (),
    game: str | None = None,
    format: str | None = None,
    commanders: Iterable[str] = (),
    cut: Iterable[str] = (),
    add: Iterable[str] = (),
) -> Deck:
    """Read the list in `text`. Unknown names are kept: see `Deck.unknown` and `Deck.require_known`.

    `file` names the list in messages, and `cards` are the paths of the user's card files. `game`, `format` and
    `commanders` override what is inferred. `cut` and `add` hold lines such as "2 Opt".
    """
    if game is not None and game.lower() not in ("magic", "mtg"):
        raise InputError(f'the game "{game}" is not supported', file="--game", hint="The only game is magic.")
    chosen = None if format is None else format_named(format)
    if format is not None and chosen is None:
        hint = f"{did_you_mean(format, FORMATS) or ''} The formats are {', '.join(FORMATS)}.".lstrip()
        raise InputError(f'unknown format "{format}"', file="--format", hint=hint)
    if len(text) > MAX_BYTES:
        raise too_large(file, MAX_BYTES)
    with Lookup(cards) as lookup:

        def is_card(name: str) -> bool:
            # Back faces do not count: a line that reads "Burn" is not about Turn // Burn.
            match = lookup.find(name)
            return match is not None and match.rank is not Rank.OTHER_FACE

        assembly = Assembly(read_listing(unix_newlines(text), file, is_card), file, lookup)
        if chosen in (None, "commander"):
            assembly.promote_sideboard()
        if names := _several(commanders):
            assembly.set_commanders(names)
        assembly.swap(_several(cut), _several(add))
        return assembly.deck(chosen)


def _several(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
