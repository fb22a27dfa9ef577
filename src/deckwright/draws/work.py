"""A limit on the work of one question. It counts steps and not seconds, so every machine refuses the same ones."""

from deckwright.errors import InputError

MAX_STEPS = 6_000_000


class Work:
    def __init__(self, limit: int = MAX_STEPS) -> None:
        self.limit = limit
        self.steps = 0

    def spend(self, steps: int, *, ahead: int = 0) -> None:
        """Call it before taking the steps. `ahead` is how many more are expected, so that a refusal comes early."""
        self.steps += steps
        if self.steps + ahead > self.limit:
            raise InputError(
                f"an exact answer would take more than the limit of {self.limit:,} steps",
                hint="Use fewer overlapping groups, smaller counts, fewer deadlines or fewer cards seen.",
            )
