from libc.stdint cimport uint16_t


# Actions that a pilot does not want listed.
cdef struct Asleep:
    int n
    uint16_t actions[30]

cdef Bill quoted_bill(const State* s, int number) noexcept nogil
cdef void list_ways(const State* s, const Move* move, Moves* out, const Supply* supply) noexcept nogil
cdef void supply_for(const State* s, const Move* move, Supply* out) noexcept nogil
