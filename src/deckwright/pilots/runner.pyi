from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.rules import Rulebook
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.learnt.network import Network
from deckwright.pilots.mulligan.keeping import Policybook

class Sums(TypedDict):
    games: int
    lost: int
    undecided: int
    full: int
    hurried: int
    positions: int
    cleared: int
    mulligans: list[int]
    reached: list[int]
    played: list[int]
    lands: list[int]
    mana: list[int]
    commanders: list[list[int]]

class Runner:
    def __init__(
        self,
        book: Rulebook,
        guide: Guidebook | None,
        network: Network | None,
        policy: Policybook,
        library: bytes,
        options: dict[str, int],
    ) -> None: ...
    def play(self, first: int, count: int, records: NDArray[np.uint8] | None = None) -> Sums: ...
    def watch(self, game: int, stacked: bool) -> tuple[Sums, list[tuple[int, int, int, int]]]: ...
