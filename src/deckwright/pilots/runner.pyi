from typing import TypedDict

from deckwright.engine.rules import Rulebook
from deckwright.pilots.guide import Guidebook

class Sums(TypedDict):
    games: int
    lost: int
    undecided: int
    full: int
    hurried: int
    positions: int
    mulligans: list[int]
    reached: list[int]
    played: list[int]
    lands: list[int]
    mana: list[int]
    commanders: list[list[int]]

class Runner:
    def __init__(self, book: Rulebook, guide: Guidebook, options: dict[str, int]) -> None: ...
    def play(self, first: int, count: int) -> Sums: ...
    def watch(self, game: int, stacked: bool) -> tuple[Sums, list[tuple[int, int, int, int]]]: ...
