from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.rules import Rulebook
from deckwright.pilots.keeping import Policybook
from deckwright.pilots.repeats import Repeats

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
    def __init__(
        self, book: Rulebook, policy: Policybook, library: bytes, options: dict[str, int], repeats: Repeats | None
    ) -> None: ...
    def play(self, first: int, count: int, records: NDArray[np.uint8] | None = None) -> Sums: ...
    def watch(self, game: int, stacked: bool) -> tuple[Sums, list[tuple[int, int, int, int]]]: ...
