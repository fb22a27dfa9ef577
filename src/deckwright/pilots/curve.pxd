from deckwright.engine.state cimport Move, State

cdef double curve_points(const State* s, const Move* line, int n) noexcept nogil
