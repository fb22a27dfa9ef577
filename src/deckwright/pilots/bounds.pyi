import numpy as np
from numpy.typing import NDArray

from deckwright.pilots.every_deck import Sums

LANE_COUNT: int

def value_decks(
    sums: Sums, decks: NDArray[np.float64], size: float, optimal: bool, values: NDArray[np.float64]
) -> None: ...
