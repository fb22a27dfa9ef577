from deckwright.engine.state cimport State

cdef int skip_rounds(const State* first, const State* second, State* s, int most) noexcept nogil
