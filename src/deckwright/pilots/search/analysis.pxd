# What the searches know about a deck besides its rules. See commuting.py and card_bounds.py.
from libc.stdint cimport uint64_t

cimport deckwright.engine.codes as c

cdef enum:
    KIND_WORDS = c.MAX_KINDS >> 6

cdef struct Gain:
    int mana, rocks, lands, tapped_lands

cdef struct Gains:
    int n
    int stake  # no way gives anything until this much is paid
    Gain ways[6]

cdef struct CardBound:
    bint wild, digs, only_digs, strides, hoards, leaves_known
    int dig, untappers, untapper_cost, land, ready_land, find_cost, own_land, own_ready_land, tap, least_cost
    int copies, drops, early_mana, early_cost
    int surplus[2]
    int kept[2]
    int to_cast[8]
    Gain digging[2]  # before and after the game's first spell
    Gains in_hand, in_play, early
    uint64_t finds[KIND_WORDS]
    uint64_t takes[KIND_WORDS]

cdef struct Analysis:
    int combat  # the row of `before` that stands for going to combat
    int life_payment  # the most life that one choice can ask for
    int least_goal  # the mana for the cheapest spell of a goal that needs one at sorcery speed, or 0
    bint shuffles  # something other than a search can
    bint acts_late  # the goal can be reached after the last main phase
    int hints[c.MAX_ACTIONS]
    uint64_t before[c.MAX_ACTIONS + 1][c.MAX_ACTIONS >> 6]
    CardBound bounds[c.MAX_KINDS]

cdef class DeckAnalysis:
    cdef Analysis analysis


cdef inline bint goes_before(const Analysis* analysis, int first, int second) noexcept nogil:
    return analysis.before[second][first >> 6] >> (first & 63) & 1
