from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Aims

cdef enum Rule:
    LONDON, VANCOUVER, PARIS, NO_MULLIGANS

cdef int keep_a_hand(State* s, const Aims* aims, Rule rule) noexcept nogil
