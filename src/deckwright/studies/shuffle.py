"""How many shuffles are enough?"""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.checks import whole
from deckwright.display import Shown
from deckwright.errors import InputError
from deckwright.metagame.riffles import distances
from deckwright.studies.rates import Rate, chance

MAX_SIZE = 1_000
_FEWEST_ROWS = 20
_LAST_DISTANCE = 0.001
_CLOSEST = 1e-6


@dataclass(frozen=True, slots=True, kw_only=True)
class ShuffleResult(Shown):
    size: int
    distance: Mapping[int, float]  # by number of riffles, from 1
    below: float
    enough: int  # the fewest riffles whose distance is under `below`
    assumptions: tuple[str, ...]


def shuffle(size: int = 60, *, below: Rate = 0.5) -> ShuffleResult:
    """The total-variation distance from random of `size` cards after each number of riffles.

    Raises InputError for anything that the caller must fix.
    """
    whole("size", size, 2, MAX_SIZE)
    bar = chance("--below", below)
    if not _CLOSEST <= bar < 1:
        raise InputError(f"--below must be at least {_CLOSEST:f} and less than 1", hint="No shuffle is perfect.")
    exact = {}
    for riffles, distance in enumerate(distances(size), 1):
        exact[riffles] = distance
        if riffles >= _FEWEST_ROWS and distance < min(bar, _LAST_DISTANCE):
            break
    return ShuffleResult(
        size=size,
        distance={riffles: float(distance) for riffles, distance in exact.items()},
        below=bar,
        enough=next(riffles for riffles, distance in exact.items() if distance < bar),
        assumptions=(
            "A riffle cuts near the middle and drops cards from each half in proportion to its size "
            "(the Gilbert-Shannon-Reeds model). Clumpy riffles, overhand shuffles and piles mix more slowly.",
            "Every card is distinct. Copies of a card can only bring a deck closer to random.",
        ),
    )
