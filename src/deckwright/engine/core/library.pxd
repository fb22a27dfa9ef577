from libc.stdint cimport uint8_t, uint64_t


cdef void shuffle_cards(uint8_t* cards, int n, uint64_t* random) noexcept nogil
cdef void mask(State* s) noexcept nogil
cdef void reshuffle(State* s, uint64_t seed) noexcept nogil
