cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Permanent, State, Thing

cdef enum:
    MAX_GRANTS = 16

cdef int granted_kinds(const State* s, const Permanent* p, int* out) noexcept nogil
cdef int replaced(const State* s, int what, int amount, const Thing* thing) noexcept nogil
cdef void refresh(State* s) noexcept nogil
cdef void become(State* s, Permanent* p, int kind) noexcept nogil
cdef bint shift(State* s, Permanent* p) noexcept nogil


cdef inline int more(const State* s, int what, int amount, const Thing* thing) noexcept nogil:
    """A number after our replacement effects."""
    return replaced(s, what, amount, thing) if s.statics >> c.STATIC_MORE & 1 and amount > 0 else amount
