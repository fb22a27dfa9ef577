from libc.stdint cimport int16_t, uint64_t

cimport deckwright.engine.codes as c
from deckwright.pilots.guide cimport Guidebook
from deckwright.pilots.hands cimport FEATURES, Hand, Judge

cdef enum:
    MOST_TAKEN = 8  # mulligans: a free one, and one for each card
    MAX_TESTS = 1024
    MAX_QUIRKS = 4096
    THROWN_BACK = -1

# As in policies.py.
cdef enum Method:
    BY_LANDS, BY_RULES, BY_VALUE, EVERY_SIZE, GIVEN

cdef enum Join:
    AT_LEAST, NOT, ALL, ANY

# One node of a keep rule. Its parts follow it, up to `end`.
cdef struct Test:
    int join, least, end
    int16_t values[c.MAX_CARDS]

cdef struct Policy:
    Judge judge
    int method
    Hand given
    int given_bottom
    int rules[MOST_TAKEN + 1]  # by mulligans taken: the first test, or -1 to keep anything
    Test tests[MAX_TESTS]
    double limits[2][MOST_TAKEN + 1]  # by seat and mulligans taken: the value of one more mulligan
    double weights[FEATURES]
    int n_quirks
    uint64_t quirky[MAX_QUIRKS]  # hands, by rising key
    double quirks[MAX_QUIRKS]

cdef class Policybook:
    cdef Guidebook guide
    cdef Policy policy

cdef void leave_out(const Hand* seen, int bottom, Hand* kept) noexcept nogil
cdef int spare_cards(const Policy* policy, const Hand* seen, int size, int rule) noexcept nogil
cdef int best_bottom(const Policy* policy, const Hand* seen, int size, bint on_the_draw, double* value) noexcept nogil
cdef int decide(const Policy* policy, const Hand* seen, int size, int taken, bint on_the_draw) noexcept nogil
