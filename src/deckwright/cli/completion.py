"""`deckwright completion`, and what the shell offers for each kind of argument."""

import shlex
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cyclopts import Parameter

if TYPE_CHECKING:
    from cyclopts.completion import CompletionContext

    FileName = str
else:
    # The value is always the text as typed. `Path` only tells the scripts to offer files.
    FileName = str | Path


def offering(*words: str) -> Parameter:
    """Unlike `choices`, this leaves the checking to the study, whose messages say more."""
    return Parameter(completer=lambda _: words)


def _cards_in_the_list(context: "CompletionContext") -> Iterable[str]:
    from deckwright.decks.reading import read_deck
    from deckwright.examples import locate
    from deckwright.files import expanded

    typed = context["deck"].raw or ""
    path = locate(typed if Path(typed).exists() else "".join(shlex.split(typed)))  # some shells leave the quotes on
    if not expanded(path).is_file():  # standard input or a pipe would wait for ever
        return ()
    deck = read_deck(path, abilities=False)
    return sorted({*deck.main, *deck.commanders})


def _known_cards(context: "CompletionContext") -> Iterable[str]:
    from deckwright.cards import pool
    from deckwright.cards.catalogue import Catalogue

    names = set(pool.names())
    if catalogue := Catalogue.open():
        with closing(catalogue):
            names.update(catalogue.spellings().values())
    # Thousands of names would keep the shell busy, so a letter must have been typed.
    start = context.incomplete.lstrip("'\"").replace("\\", "").casefold()
    return sorted(name for name in names if start and name.casefold().startswith(start))


CARDS_IN_THE_LIST = Parameter(completer=_cards_in_the_list)
KNOWN_CARDS = Parameter(completer=_known_cards)


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print a script that lets your shell complete commands, options, files and card names.

    For bash, add this line to ~/.bashrc: eval "$(deckwright completion bash)"

    Args:
        shell: The shell to write it for.
    """
    from deckwright.cli.main import build_app

    print(build_app().generate_completion(shell=shell))
    if shell == "zsh":  # as written it works only from a file in $fpath
        print("compdef _cyclopts_deckwright deckwright")
