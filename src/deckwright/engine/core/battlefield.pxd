from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c

cdef bint use_counter(State* s, Permanent* p, int name) noexcept nogil
cdef void leave_together(State* s, const uint8_t* ids, int n, int zone, bint sacrificed, int link) noexcept nogil


cdef inline void leave(State* s, Permanent* p, int zone, bint sacrificed) noexcept nogil:
    """Later permanents move up by one place."""
    cdef uint8_t id = p.id
    leave_together(s, &id, 1, zone, sacrificed, 0)


cdef inline void tap(State* s, Permanent* p) noexcept nogil:
    if not p.status & c.STATUS_TAPPED:
        p.status |= c.STATUS_TAPPED
        fire_on(s, c.EVENT_TAPPED, p, 1)


cdef inline bint untap(State* s, Permanent* p) noexcept nogil:
    if not p.status & c.STATUS_TAPPED or (p.names[0] and use_counter(s, p, c.NAME_STUN)):
        return False
    p.status &= ~c.STATUS_TAPPED
    fire_on(s, c.EVENT_UNTAPPED, p, 1)
    return True
