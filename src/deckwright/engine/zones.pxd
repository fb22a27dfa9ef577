from libc.stdint cimport uint32_t

from deckwright.engine.state cimport State

cdef void take(State* s, int card, int zone) noexcept nogil
cdef void put(State* s, int card, int zone) noexcept nogil
cdef void send(State* s, int card, int source, int zone, int link) noexcept nogil
cdef void exile(State* s, int card, int state, int detail) noexcept nogil
cdef void take_exiled(State* s, int at) noexcept nogil
cdef void age_exile(State* s, int state, int next_state) noexcept nogil
cdef void draw(State* s, int count) noexcept nogil


cdef inline int state_of(uint32_t entry) noexcept nogil:
    return entry >> 16


cdef inline int detail_of(uint32_t entry) noexcept nogil:
    return entry >> 8 & 255
