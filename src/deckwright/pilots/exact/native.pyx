"""This folder's compiled parts, as one extension module."""

include "chance_graph.pxi"
include "deck_values.pxi"
include "expectimax.pxi"
