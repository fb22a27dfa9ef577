from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.sources cimport Offer, Purpose
from deckwright.engine.state cimport Move, Permanent, Price, State

cdef enum:
    EVERY_COLOR = 127
    A_SOURCE = 128  # lacking: a source of mana that had another use

# Mana that is all the same to us, wherever it comes from.
cdef struct Group:
    int key  # cheapest first; see `group_key`
    int count

cdef struct Supply:
    int n, total, lesser_colors, lesser_sources
    bint overflow
    Group groups[c.MAX_GROUPS]

# One cost to pay.
cdef struct Bill:
    const Price* price
    int total
    Purpose purpose
    int source  # a permanent that the cost itself uses, by place; or -1
    int buried  # cards in the graveyard that delve may use
    bint colorful  # the number of colours spent matters

# What came of a payment.
cdef struct Receipt:
    bint haste
    int delved, colors, helpers

cdef struct Moves:
    Move* moves  # room for MAX_MOVES
    int n
    int payments  # the most to list for one cost, cheapest first
    bint cut_short  # a legal move may be missing for lack of room
    int mana  # all that could be spent, if actions were listed
    int lacking  # the colours of costs that there was enough mana for, but not of the right sort

cdef int key_of(const State* s, const Permanent* p, const Offer* o) noexcept nogil
cdef void gather(const State* s, const Bill* bill, int lesser, Supply* out) noexcept nogil
cdef void list_payments(const State* s, const Bill* bill, const Supply* shared, Move move, Moves* out) noexcept nogil
cdef Receipt pay(State* s, const Bill* bill, const Move* move) noexcept nogil


cdef inline Moves no_moves(Move* room, int payments) noexcept nogil:
    return Moves(room, 0, payments, False, 0, 0)


cdef inline void add_move(Moves* out, int type, int what) noexcept nogil:
    if out.n == c.MAX_MOVES:
        out.cut_short = True
    else:
        memset(&out.moves[out.n], 0, sizeof(Move))
        out.moves[out.n].type, out.moves[out.n].what = type, what
        out.n += 1
