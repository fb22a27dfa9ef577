from deckwright.engine.core.native cimport Rules
from deckwright.pilots.mulligan.native cimport Hand

cdef enum:
    MOST_HAND_INPUTS = 48
