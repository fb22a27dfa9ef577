from libc.stdint cimport uint8_t

from deckwright.engine.core.native cimport State

cdef enum:
    LONDON, VANCOUVER, PARIS, NO_MULLIGANS

# How games start.
cdef struct Opening:
    const Policy* policy
    const uint8_t* deck
    int n, rule
    int taken  # mulligans before the first hand
    bint keeps_any  # for practice

cdef int keep_a_hand(State* s, const Opening* opening) noexcept nogil
