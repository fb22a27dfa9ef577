"""This folder's compiled parts, as one extension module."""

include "abundance.pxi"
include "deepening.pxi"
include "dominance.pxi"
include "mirrors.pxi"
include "pruning.pxi"
include "reachable.pxi"
include "retelling.pxi"
