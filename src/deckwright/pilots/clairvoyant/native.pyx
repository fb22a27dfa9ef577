"""This folder's compiled parts, as one extension module."""

include "deepening.pxi"
include "pruning.pxi"
include "reachable.pxi"
