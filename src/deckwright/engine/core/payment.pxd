from libc.string cimport memset

cimport deckwright.engine.codes as c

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
    int payments  # the most to list for one cost, cheapest first; with 0, each action once and with no payment
    bint cut_short  # a legal move may be missing for lack of room
    Supply supply  # all that could be spent, if actions were listed

cdef void gather(const State* s, const Bill* bill, int lesser, Supply* out) noexcept nogil
cdef void list_payments(const State* s, const Bill* bill, const Supply* shared, Move move, Moves* out) noexcept nogil


cdef inline int rank_of_group(int key) noexcept nogil:
    return key >> 28


cdef inline int colors_of(int key) noexcept nogil:
    return key >> 18 & 127


cdef inline int kind_of_group(int key) noexcept nogil:
    """0 if it makes no difference which source the mana comes from."""
    return key & 1023


cdef inline Moves no_moves(Move* room, int payments) noexcept nogil:
    cdef Moves out
    out.moves, out.n, out.payments, out.cut_short = room, 0, payments, False
    return out


cdef inline void add_move(Moves* out, int type, int what) noexcept nogil:
    if out.n == c.MAX_MOVES:
        out.cut_short = True
    else:
        memset(&out.moves[out.n], 0, sizeof(Move))
        out.moves[out.n].type, out.moves[out.n].what = type, what
        out.n += 1
