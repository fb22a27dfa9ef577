"""The costly results of a search, in the order that it asks for them. A resumed search replays them and goes on."""

from collections.abc import Callable
from typing import Any, TypeVar

from deckwright.simulation.checkpoints import Checkpoint

T = TypeVar("T")


class Journal:
    """Entries are made of lists, dictionaries with string keys, and plain values, as JSON gives them back."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self._at = checkpoint, -1
        self._entries: list[Any] = list(checkpoint.state["entries"]) if checkpoint.state else []

    def next(self) -> Any:
        """Moves on to the next entry, and returns what an earlier run wrote there, or None."""
        self._at += 1
        return self._entries[self._at] if self._at < len(self._entries) else None

    def write(self, entry: object) -> None:
        """Long work may write its entry many times as it grows."""
        self._entries[self._at :] = [entry]
        self._checkpoint.keep({"entries": list(self._entries)})

    def recall(self, work: Callable[[], T]) -> T:
        entry: T | None = self.next()
        if entry is None:
            self.write(entry := work())
        return entry
