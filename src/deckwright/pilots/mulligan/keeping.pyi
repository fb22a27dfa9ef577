from deckwright.engine.rules import Rulebook
from deckwright.pilots.mulligan.policies import PolicyRow

TEST_LIMIT: int

class Judge: ...

class Policybook:
    def __init__(self, book: Rulebook, judge: Judge | None, row: PolicyRow) -> None: ...
