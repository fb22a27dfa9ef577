cimport deckwright.engine.codes as c

cdef enum:
    MAX_GRANTS = 16

cdef int replaced(const State* s, int sorts, int amount, const Thing* thing) noexcept nogil
cdef void refresh(State* s) noexcept nogil


cdef inline int more(const State* s, int what, int amount, const Thing* thing) noexcept nogil:
    """A number after our replacement effects."""
    return replaced(s, 1 << what, amount, thing) if s.statics >> c.STATIC_MORE & 1 and amount > 0 else amount
