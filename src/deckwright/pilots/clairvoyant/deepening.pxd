from libc.stdint cimport uint8_t, uint16_t

from deckwright.engine.core.native cimport State
from deckwright.pilots.loops.native cimport Finder, Route
from deckwright.pilots.search.native cimport MAX_DEPTH, Walk

cdef enum:
    HABITS = 1 << 12

# One thread's room for loops.
cdef struct Foresight:
    const Thresholds* thresholds
    Route route  # the rest of the winning line, after `Walk.best`
    uint16_t habits[HABITS]  # how often the path has taken each action, or answered each question
    uint8_t has_ledger[MAX_DEPTH + 1]
    Ledger ledgers[MAX_DEPTH + 1]  # of the path
    State spare[2]
    Searched table
    Finder from_start, from_loop

cdef int deepen(
    Walk* walk, Foresight* foresight, const State* start, bint scry, int last, long long budget
) noexcept nogil
