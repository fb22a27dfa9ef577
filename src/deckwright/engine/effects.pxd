from deckwright.engine.state cimport State

cdef void resolve(State* s) noexcept nogil
