"""Counts and names as they stand in a sentence."""

from collections.abc import Iterable, Sequence

SEATS = {"play": "on the play", "draw": "on the draw", "both": "half on the play and half on the draw"}


class Caveat(str):
    """An assumption that limits the answer, and so is shown beside it."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str], most: int = 6) -> str:
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quoted(names: Iterable[str], most: int = 6) -> str:
    return listed((f'"{name}"' for name in names), most)


def some_cards(names: Sequence[str], most: int) -> str:
    """Cards' names hold commas, so semicolons part them."""
    return "; ".join(names[:most]) + f"; and {len(names) - most} more" * (len(names) > most)
