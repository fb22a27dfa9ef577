import numpy as np
from numpy.typing import NDArray

from deckwright.engine.core.native import Rulebook
from deckwright.pilots.mulligan.policies import PolicyRow

def value_hands(
    book: Policybook,
    hands: NDArray[np.uint8],
    size: int,
    on_the_draw: bool,
    values: NDArray[np.float64],
    bottoms: NDArray[np.uint8],
) -> None: ...
def decide_hands(
    book: Policybook, hands: NDArray[np.uint8], size: int, taken: int, on_the_draw: bool, bottoms: NDArray[np.int8]
) -> None: ...
def deal_hands(library: bytes, size: int, seed: int, hands: NDArray[np.uint8]) -> None: ...

TEST_LIMIT: int

class Judge: ...

class Policybook:
    def __init__(self, book: Rulebook, judge: Judge | None, row: PolicyRow) -> None: ...
