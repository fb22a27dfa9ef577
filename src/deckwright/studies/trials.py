"""How many matches does it take to tell two win rates apart?"""

from dataclasses import dataclass

from deckwright.display import Shown
from deckwright.errors import InputError
from deckwright.metagame.power import matches_against_known, matches_each
from deckwright.studies.rates import Rate, chance

_LEAST_GAP = 1e-4
_FEW = 5  # with fewer wins or losses than this to expect, the bell curve is a poor guide


@dataclass(frozen=True, slots=True, kw_only=True)
class TrialsResult(Shown):
    rates: tuple[float, float]
    confidence: float
    power: float
    matches_each: int  # when both rates must be measured
    matches_if_known: int  # with the first deck, when the second rate is known
    assumptions: tuple[str, ...]


def trials(rate: Rate, other: Rate = 0.5, *, confidence: Rate = 0.95, power: Rate = 0.8) -> TrialsResult:
    """The matches after which a test at `confidence` shows, with chance `power`, that the two rates differ.

    Raises InputError for anything that the caller must fix.
    """
    first, second = chance("the first win rate", rate), chance("the second win rate", other)
    sure, likely = chance("--confidence", confidence), chance("--power", power)
    for option, value in (("confidence", sure), ("power", likely)):
        if not 0.5 <= value <= 0.9999 + 1e-12:
            raise InputError(f"--{option} must be from 50% to 99.99%")
    if abs(first - second) < _LEAST_GAP - 1e-12:
        raise InputError("the two win rates must differ by at least 0.01 points", hint="Try: deckwright trials 55% 50%")
    each, known = matches_each(first, second, sure, likely), matches_against_known(first, second, sure, likely)
    assumptions = [
        "Matches are independent, and the rates do not drift as the pilot learns.",
        "The test is two-sided, and is made once, at the end. Stopping when a deck is ahead finds false differences.",
    ]
    if known * min(first, second, 1 - first, 1 - second) < _FEW:
        assumptions.append("With so few wins or losses to expect, these normal approximations are rough.")
    return TrialsResult(
        rates=(first, second),
        confidence=sure,
        power=likely,
        matches_each=each,
        matches_if_known=known,
        assumptions=tuple(assumptions),
    )
