from libc.stdint cimport uint8_t, uint64_t

from deckwright.engine.state cimport State

cdef int reveal(State* s, int n) noexcept nogil
cdef int take_at(State* s, int at) noexcept nogil
cdef int take_top(State* s) noexcept nogil
cdef void take_found(State* s, int card, int spare) noexcept nogil
cdef void put_on_top(State* s, int card) noexcept nogil
cdef void put_on_bottom(State* s, int card) noexcept nogil
cdef void shuffle_cards(uint8_t* cards, int n, uint64_t* random) noexcept nogil
cdef void shuffle(State* s) noexcept nogil
cdef void sort_unseen(State* s) noexcept nogil
cdef void mask(State* s) noexcept nogil
cdef void reshuffle(State* s, uint64_t seed) noexcept nogil
cdef void reveal_all(State* s) noexcept nogil
cdef int roll(State* s, int sides) noexcept nogil
