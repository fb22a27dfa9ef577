from libc.stdint cimport uint8_t

from deckwright.engine.core.native cimport State

cdef int packed_size(const State* s) noexcept nogil
cdef int pack(uint8_t* out, const State* s) noexcept nogil
cdef void unpack(State* s, const uint8_t* packed) noexcept nogil
