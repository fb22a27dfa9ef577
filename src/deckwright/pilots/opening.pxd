from libc.stdint cimport uint8_t, uint64_t

from deckwright.engine.state cimport State
from deckwright.pilots.keeping cimport Policy

cdef enum Rule:
    LONDON, VANCOUVER, PARIS, NO_MULLIGANS

# How games start.
cdef struct Opening:
    const Policy* policy
    const uint8_t* deck
    int n, rule
    int taken  # mulligans before the first hand

cdef void shuffle_cards(uint8_t* cards, int n, uint64_t* random) noexcept nogil
cdef int keep_a_hand(State* s, const Opening* opening, uint64_t game) noexcept nogil
