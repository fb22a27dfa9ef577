from libc.stdint cimport int16_t, uint8_t

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Rulebook, Rules

cdef enum:
    MOST_TAKEN = 8  # mulligans: a free one, and one for each card
    MAX_TESTS = 1024
    THROWN_BACK = -1

# As in policies.py.
cdef enum Method:
    BY_LANDS, BY_RULES, BY_VALUE, GIVEN

cdef enum Join:
    AT_LEAST, NOT, ALL, ANY

cdef struct Hand:
    int n
    uint8_t cards[8]

# One node of a keep rule. Its parts follow it, up to `end`.
cdef struct Test:
    int join, least, end
    int16_t values[c.MAX_CARDS]

# What a kept hand is worth to a pilot that has learnt it. Lower is better.
ctypedef float (*HandValue)(const void* judge, const Rules* rules, const Hand* hand, bint on_the_draw) noexcept nogil

cdef struct Policy:
    const Rules* rules
    HandValue value  # or NULL
    const void* judge
    int method
    int land_percent
    Hand given
    int given_bottom
    int tests_from[MOST_TAKEN + 1]  # by mulligans taken: the first test, or -1 to keep anything
    Test tests[MAX_TESTS]
    double limits[2][MOST_TAKEN + 1]  # by seat and mulligans taken: the value of one more mulligan

cdef class Judge:
    cdef HandValue value
    cdef const void* data

cdef class Policybook:
    cdef Rulebook book
    cdef Judge judge
    cdef Policy policy
