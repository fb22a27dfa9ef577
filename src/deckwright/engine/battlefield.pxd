from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Frame, Permanent, State
from deckwright.engine.triggers cimport fire_on

cdef Permanent* enter(State* s, int kind, int card, int how, Frame* spell) noexcept nogil
cdef void settle_entry(State* s, Permanent* p, const Frame* f) noexcept nogil
cdef void arrive(State* s, Frame* f, bint remember) noexcept nogil
cdef void unmark(State* s, Frame* f) noexcept nogil
cdef void leave_together(State* s, const uint8_t* ids, int n, int zone, bint sacrificed, int link) noexcept nogil
cdef void add_counters(State* s, Permanent* p, int count) noexcept nogil


cdef inline void leave(State* s, Permanent* p, int zone, bint sacrificed) noexcept nogil:
    """Later permanents move up by one place."""
    cdef uint8_t id = p.id
    leave_together(s, &id, 1, zone, sacrificed, 0)


cdef inline void tap(State* s, Permanent* p) noexcept nogil:
    if not p.status & c.STATUS_TAPPED:
        p.status |= c.STATUS_TAPPED
        fire_on(s, c.EVENT_TAPPED, p, 1)
