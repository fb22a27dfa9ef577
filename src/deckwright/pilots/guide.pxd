# What the searches know about a deck besides its rules. See orders.py, prospects.py and leeway.py.
from libc.stdint cimport uint8_t, uint16_t, uint64_t

cimport deckwright.engine.codes as c

cdef enum:
    KIND_WORDS = c.MAX_KINDS >> 6

cdef struct Gain:
    int mana, rocks, lands, tapped_lands

cdef struct Gains:
    int n
    int stake  # no way gives anything until this much is paid
    Gain ways[6]

cdef struct Prospect:
    bint wild, digs, only_digs, strides, hoards
    int dig, untappers, untapper_cost, land, ready_land, find_cost, own_land, own_ready_land, tap, least_cost
    int copies, drops, early_mana, early_cost
    int surplus[2]
    int kept[2]
    int to_cast[8]
    Gain digging[2]  # before and after the game's first spell
    Gains in_hand, in_play, early
    uint64_t finds[KIND_WORDS]
    uint64_t takes[KIND_WORDS]

# As `Mark`, `Nature` and `Use` in leeway.py.
cdef enum:
    GAINS = 1
    HARMLESS = 2
    AT_ONCE = 4
    COST = 8
    AIMED = 16
    RESTORES = 32

cdef enum:
    FRAIL = 1
    WILD = 2
    BURNS = 4
    WATCHED = 8
    HOLLOW = 16
    WITNESS = 32

cdef enum:
    IDLE = 1
    LATE = 2

cdef struct Leeway:
    bint usable, exile, mourns, early
    int windows
    uint64_t madness, tallies, events, spells, potent
    uint16_t alike[c.MAX_KINDS]
    uint8_t kinds[c.MAX_KINDS]
    uint8_t actions[c.MAX_ACTIONS]
    uint8_t ops[c.MAX_OPS]
    uint8_t codes[c.MAX_OPS]
    uint64_t passes[c.MAX_FILTERS][KIND_WORDS]
    uint64_t cards[c.MAX_FILTERS]

cdef struct Guide:
    int combat  # the row of `before` that stands for going to combat
    int life_payment  # the most life that one choice can ask for
    int least_goal  # the mana for the cheapest spell of a goal that needs one at sorcery speed, or 0
    bint acts_late  # the goal can be reached after the last main phase
    int hints[c.MAX_ACTIONS]
    uint64_t before[c.MAX_ACTIONS + 1][c.MAX_ACTIONS >> 6]
    Prospect prospects[c.MAX_KINDS]
    Leeway leeway

cdef class Guidebook:
    cdef Guide guide


cdef inline bint goes_before(const Guide* guide, int first, int second) noexcept nogil:
    return guide.before[second][first >> 6] >> (first & 63) & 1
