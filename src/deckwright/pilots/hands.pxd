from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c
from deckwright.pilots.guide cimport Aims

# Where each family of features starts. The features of a family are taken to matter about equally.
cdef enum:
    PAIRED = 16  # cards, most played first, whose pairs are features
    PLAYED = 32  # and those with features of their own beyond a count
    GENERAL = 0
    STEPS = GENERAL + 4
    SEAT = STEPS + 17
    CELLS = SEAT + 7
    SHAPE = CELLS + 36
    COUNTS = SHAPE + 32
    FIRSTS = COUNTS + c.MAX_CARDS
    WITH_LANDS = FIRSTS + 2 * PLAYED
    PAIRS = WITH_LANDS + 3 * PLAYED
    FEATURES = PAIRS + PAIRED * (PAIRED - 1) // 2
    MOST_FEATURES = 192  # of one hand, with repeats

cdef struct Hand:
    int n
    uint8_t cards[8]

# What is known of a deck when its hands are judged.
cdef struct Judge:
    const Aims* aims
    int land_percent
    uint8_t rank[c.MAX_CARDS]

cdef void set_judge(Judge* judge, const Aims* aims, int n_cards) noexcept nogil
cdef int lands_in(const Judge* judge, const Hand* hand) noexcept nogil
cdef bint has_usual_lands(const Judge* judge, const Hand* hand, int size) noexcept nogil
cdef int describe(const Judge* judge, const Hand* hand, bint on_the_draw, int* out) noexcept nogil
cdef double hand_value(const Judge* judge, const double* weights, const Hand* hand, bint on_the_draw) noexcept nogil
