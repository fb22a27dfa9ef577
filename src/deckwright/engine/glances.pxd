from deckwright.engine.state cimport Rules

cdef void write_glances(Rules* rules) noexcept nogil
