from libc.stdint cimport uint8_t


cdef void set_up(State* s, const Rules* rules, bint on_the_play, int last_turn, int cuts) noexcept nogil
cdef void deal(State* s, const uint8_t* top_first, int n, int hand_size) noexcept nogil
cdef void begin(State* s, bint scry) noexcept nogil
cdef void list_moves(const State* s, const Asleep* asleep, Moves* out) noexcept nogil
cdef void apply(State* s, const Move* move) noexcept nogil
cdef void advance(State* s) noexcept nogil
cdef void renumber(State* s) noexcept nogil
