from deckwright.engine.core.native cimport State

cdef enum:
    RUNAWAY_WORK = 100000  # of a move that runs into one of the engine's limits

# Plays that are being made again.
cdef struct Script:
    const Play* plays
    int n, at

cdef void play(Mind* mind, State* s, const Choice* choice) noexcept nogil
