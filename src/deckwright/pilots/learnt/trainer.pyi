from typing import Any

from deckwright.engine.rules import Rulebook
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.learnt.network import Network
from deckwright.pilots.mulligan.keeping import Policybook

THREAD_LIMIT: int

class Trainer:
    def __init__(
        self,
        book: Rulebook,
        guide: Guidebook | None,
        network: Network,
        libraries: list[bytes],
        course: dict[str, Any],
        threads: int,
    ) -> None: ...
    def prepare(self, drill: dict[str, Any], policy: Policybook, batches: int) -> None: ...
    def work(self, thread: int) -> None: ...
    def finish(self) -> dict[str, int]: ...
