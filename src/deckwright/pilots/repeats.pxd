from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport uint8_t, uint32_t

from deckwright.engine.state cimport State

cdef enum:
    MAX_TURNS = 64
    MOST_SEEN = 12  # cards after the hand; a longer game will hardly come again

cdef struct Growth:
    int lands, mana

# What came of a kept hand.
cdef struct Ending:
    long long positions
    int mana  # the score of `--mana-spent`
    uint8_t turn, turns_played, undecided, lost, full, hurried
    Growth growth[MAX_TURNS]  # by turn

# The seat, the hand, a 0, and then the top of the library.
cdef struct Deal:
    int n, n_known
    uint8_t cards[9 + MOST_SEEN]

cdef struct Tree:
    uint32_t* words
    uint32_t used
    int width
    PyThread_type_lock lock

cdef class Repeats:
    cdef Tree tree

cdef void read_deal(Deal* deal, const State* s) noexcept nogil
cdef const Ending* recall(const Tree* tree, const Deal* deal) noexcept nogil
cdef void remember(Tree* tree, const Deal* deal, int seen, const Ending* ending) noexcept nogil
