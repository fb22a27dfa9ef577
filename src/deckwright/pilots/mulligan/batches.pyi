import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.mulligan.keeping import Policybook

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
