from libc.stdint cimport uint64_t

from deckwright.engine.state cimport Permanent, State
from deckwright.pilots.guide cimport Aims

cdef enum:
    WIN = 1000000
    LOSS = -1000000
    UNPLANNED = -2000000

# Prices that stay the same throughout one plan, so that its lines can be compared.
cdef struct Scales:
    const Aims* aims
    int sightings  # before the plan
    double attacks  # that a creature in play can still expect to make
    double card, land_share, cost  # of an unseen card
    double mana  # one more on each turn, while there is a use for it
    double lead[8]

cdef struct Judgement:
    double points  # if we did nothing more this turn but attack
    double promise  # with what the mana that is left could still buy

# What the permanents come to.
cdef struct Board:
    double points, mana, hits, now
    int ready
    uint64_t pieces  # a bit for each different one, but for a rare clash
    uint64_t sources  # a byte for each colour, with a bit for each of its first eight sources

cdef void set_scales(Scales* scales, const Aims* aims, const State* s) noexcept nogil
cdef double points_of(const Scales* scales, const State* s, int depth) noexcept nogil
cdef Judgement judged(const Scales* scales, const State* s, int depth) noexcept nogil
cdef bint is_closing(const Scales* scales, const State* s, double hope) noexcept nogil
cdef bint may_go_off(const Scales* scales, const State* s) noexcept nogil
cdef void survey(const Scales* scales, const State* s, Board* board) noexcept nogil
cdef double held(const Scales* scales, const Board* board, int card) noexcept nogil
cdef double kept(const Scales* scales, const State* s, const Permanent* p) noexcept nogil


cdef inline int count_bits(uint64_t bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline int sources_of(const Board* board, int color) noexcept nogil:
    return count_bits(board.sources >> 8 * color & 255)


cdef inline double played(const Scales* scales, int card) noexcept nogil:
    cdef double hurt = scales.aims.cards[card].damage + scales.aims.cards[card].power * (scales.attacks - 0.9)
    return scales.aims.cards[card].other + scales.aims.damage * hurt + scales.aims.cards[card].cards * scales.card
