from deckwright.engine.state cimport State

cdef void next_phase(State* s) noexcept nogil
cdef bint offers_priority(const State* s) noexcept nogil
