from libc.stdint cimport uint16_t, uint64_t

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Op, State
from deckwright.pilots.search.native cimport Analysis, CardBound

cdef enum:
    DEEPEST = 63  # a set of places in the library is one word

cdef struct Reachable:
    int n, n_held, n_diggers, n_tutors
    int draws  # in draw steps
    int depth  # no card further down the library can be seen
    bint wild, free_dig
    bint puts_back  # something that does not dig can put a known card into the library
    const CardBound* diggers[DEEPEST]
    const CardBound* tutors[DEEPEST]
    uint16_t cards[1200]  # in hand or as good as; then, after `n_held`, those that digging can get


cdef inline bint has_kind(const uint64_t* kinds, int kind) noexcept nogil:
    return kinds[kind >> 6] >> (kind & 63) & 1


cdef inline int debt_at(const State* s, int code) noexcept nogil:
    """The mana that a delayed trigger asks for, if all it says is to pay or lose."""
    cdef const Op* op = &s.rules.ops[code]
    if op.code == c.OP_PAY and op[1].code == c.OP_JUMP and op[2].code == c.OP_LOSE and op[3].code == c.OP_END:
        return s.rules.prices[op.arg].generic + s.rules.prices[op.arg].pips
    return 0
