from deckwright.engine.rules import Rulebook
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.policies import PolicyRow

QUIRK_LIMIT: int
TEST_LIMIT: int

class Policybook:
    def __init__(self, book: Rulebook, guide: Guidebook, row: PolicyRow) -> None: ...
