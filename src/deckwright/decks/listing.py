"""What a reader of one file format hands over: a list's entries, with no name yet looked up."""

from dataclasses import dataclass, field
from enum import Enum

MAX_BYTES = 1_000_000
MAX_LINES = 25_000
MAX_CARDS = 10_000


class Section(Enum):
    MAIN = "main deck"
    SIDEBOARD = "sideboard"
    COMMANDER = "commander"
    COMPANION = "companion"
    OUTSIDE = "outside"  # maybeboards and tokens


@dataclass(frozen=True, slots=True)
class Entry:
    count: int
    name: str
    section: Section = Section.MAIN
    tags: frozenset[str] = frozenset()
    file: str | None = None
    line: int | None = None


@dataclass(slots=True)
class Listing:
    entries: list[Entry] = field(default_factory=list)
    title: str | None = None
    format: str | None = None  # as the file states it
    notes: list[str] = field(default_factory=list)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def line_numbers(numbers: list[int]) -> str:
    """`[3, 4, 5, 9]` as "lines 3-5, 9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spans = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"line {spans}" if len(numbers) == 1 else f"lines {spans}"
