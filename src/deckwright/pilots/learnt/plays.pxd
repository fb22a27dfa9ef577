from deckwright.engine.state cimport State
from deckwright.pilots.learnt.choices cimport Choice, Mind, Play

cdef enum:
    RUNAWAY_WORK = 100000  # of a move that runs into one of the engine's limits

# Plays that are being made again.
cdef struct Script:
    const Play* plays
    int n, at

cdef Play play_of(const State* s, const Choice* choice) noexcept nogil
cdef void play(Mind* mind, State* s, const Choice* choice) noexcept nogil
cdef bint follow(Mind* mind, const State* s, Choice* choice, Script* script) noexcept nogil
cdef void play_out(Mind* mind, State* s) noexcept nogil
cdef int shorten(Mind* mind, const State* start, Play* plays, int n) noexcept nogil
