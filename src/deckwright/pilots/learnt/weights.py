"""A trained network as plain data, which can be stored and sent to a cluster's workers."""

from dataclasses import dataclass, field

import numpy as np

from deckwright.pilots.learnt.layout import Layout
from deckwright.pilots.learnt.native import WIDTH, Network
from deckwright.pilots.loops.combos import Combo


@dataclass(frozen=True, slots=True)
class Weights:
    """Only the rows that are in use, at half precision."""

    rows: bytes = field(repr=False)
    values: bytes = field(repr=False)
    combos: tuple[Combo, ...] = ()

    @classmethod
    def of(cls, network: Network, combos: tuple[Combo, ...] = ()) -> "Weights":
        rows, values = network.read()
        return cls(rows.astype("<u4").tobytes(), values.astype("<f2").tobytes(), combos)

    def network(self, layout: Layout) -> Network:
        network = Network(layout)
        values = np.frombuffer(self.values, "<f2").astype(np.float32).reshape(-1, WIDTH)
        network.write(np.frombuffer(self.rows, "<u4").astype(np.uint32), values)
        network.note_combos(self.combos)
        return network
