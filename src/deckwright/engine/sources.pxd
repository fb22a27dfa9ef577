from libc.stdint cimport uint8_t

from deckwright.engine.state cimport Kind, Permanent, State, Yield

# What mana is for. Restricted mana is no use to a purpose of kind 0.
cdef struct Purpose:
    int kind
    bint ability

# What one permanent gives when paying uses it.
cdef struct Offer:
    int n, total, life, rider
    int painless  # colours of a single mana that cost no life
    int lesser  # colours that it could give only by making one mana instead of several
    bint tap, sacrifice
    uint8_t colors[8]
    int counts[8]

cdef bint may_spend(const State* s, const Yield* made, Purpose purpose) noexcept nogil
cdef bint offer(const State* s, const Permanent* p, Purpose purpose, bint lesser, Offer* out) noexcept nogil
cdef void add_mana(State* s, int colors, int rider, int count) noexcept nogil
cdef void float_mana(State* s, Permanent* p) noexcept nogil
cdef int available_mana(const State* s) noexcept nogil


cdef inline bint is_sacrificed_for_mana(const State* s, int kind) noexcept nogil:
    cdef const Kind* k = &s.rules.kinds[kind]
    return k.end_yield > k.first_yield and s.rules.yields[k.first_yield].sacrifice
