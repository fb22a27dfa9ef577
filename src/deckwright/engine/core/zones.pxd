from libc.stdint cimport uint32_t


cdef void take(State* s, int card, int zone) noexcept nogil
cdef void put(State* s, int card, int zone) noexcept nogil
cdef void draw(State* s, int count) noexcept nogil


cdef inline int state_of(uint32_t entry) noexcept nogil:
    return entry >> 16


cdef inline int detail_of(uint32_t entry) noexcept nogil:
    return entry >> 8 & 255
