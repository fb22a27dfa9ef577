cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport Sketch

cdef enum:
    DOOMED = c.STATUS_TO_GRAVEYARD | c.STATUS_TO_HAND | c.STATUS_TO_EXILE

cdef bint has_window(const Sketch* k) noexcept nogil
cdef bint may_attack(const Sketch* k, int at) noexcept nogil
cdef void resolve(Sketch* k, int at) noexcept nogil
cdef void settle(Sketch* k) noexcept nogil
cdef void pass_on(Sketch* k) noexcept nogil
