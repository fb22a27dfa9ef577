from libc.stdint cimport uint8_t, uint32_t

from deckwright.engine.core.native cimport State

cdef enum:
    LONGEST_KEY = 20480

cdef struct Slot:
    uint32_t hash, at  # `at` is 0 while the slot is empty

# A set of positions. Keys are kept whole, so two positions are never mistaken for each other.
cdef struct Seen:
    Slot* slots
    uint8_t* keys
    uint32_t mask, n, used

cdef void forget(Seen* seen) noexcept nogil
cdef int write_key(uint8_t* key, const State* s, bint with_life) noexcept nogil
cdef uint32_t seal_key(uint8_t* key, int size) noexcept nogil
cdef bint look_up(Seen* seen, int size) noexcept nogil
cdef bint visit(Seen* seen, const State* s, bint with_life) noexcept nogil
