from deckwright.pilots.learnt.network import Network
from deckwright.pilots.mulligan.keeping import Judge

class HandJudge(Judge):
    network: Network
    def __init__(self, network: Network) -> None: ...
