from typing import TypedDict

from deckwright.draws.sources import Deal
from deckwright.engine.core.native import Rulebook
from deckwright.pilots.mana.roles import Role, Use
from deckwright.pilots.mana.table import Aim

class Sums(TypedDict):
    mulligans: int
    hurried: int
    stopped: int
    positions: int
    verdicts: list[int]
    paid: list[int]

class ManaRunner:
    def __init__(
        self,
        book: Rulebook,
        options: dict[str, int],
        slots: list[int],
        deals: list[Deal],
        uses: list[Use],
        castings: list[tuple[list[Role], list[int]]],
        aims: list[Aim],
    ) -> None: ...
    def play(self, aim: int, first: int, count: int) -> Sums: ...
    def compare(
        self, wanted: list[int], swaps: list[tuple[int, int]], strict: bool, first: int, count: int
    ) -> tuple[list[int], list[int], int]: ...
