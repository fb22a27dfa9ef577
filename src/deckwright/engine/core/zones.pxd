cdef void take(State* s, int card, int zone) noexcept nogil
cdef void put(State* s, int card, int zone) noexcept nogil
cdef void draw(State* s, int count) noexcept nogil
