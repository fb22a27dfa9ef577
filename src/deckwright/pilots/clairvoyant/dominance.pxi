"""A transposition table that also knows a position if it has one that is the same but for being richer.

Once it is full it takes no more, which costs time but changes no answer.
"""

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memcmp, memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.pilots.search.native cimport LONGEST_KEY, seal_key

cdef enum:
    FIRST_HEADS = 64
    MOST_RIVALS = 64  # that a position is compared with

# Its key follows, unless an earlier visit has the same, and then its scores. Places and sizes are in words.
cdef struct Visit:
    uint32_t earlier, key, end


cdef void clear_table(Searched* table) noexcept nogil:
    table.mask, table.n, table.used = FIRST_HEADS - 1, 0, 1
    memset(table.heads, 0, FIRST_HEADS * sizeof(uint32_t))


cdef inline Visit* visit_at(Searched* table, uint32_t at) noexcept nogil:
    return <Visit*>&table.words[at]


cdef inline uint32_t* head_of(Searched* table, uint32_t at) noexcept nogil:
    return &table.heads[table.words[visit_at(table, at).key] & table.mask]


cdef inline uint8_t* room_for_key(Searched* table) noexcept nogil:
    return <uint8_t*>(visit_at(table, table.used) + 1)


cdef inline void link(Searched* table, uint32_t at) noexcept nogil:
    cdef uint32_t* head = head_of(table, at)
    visit_at(table, at).earlier, head[0] = head[0], at


cdef void spread_out(Searched* table) noexcept nogil:
    cdef uint32_t at = 1
    table.mask = min(4 * table.mask + 3, <uint32_t>MOST_HEADS - 1)
    memset(table.heads, 0, (table.mask + 1) * sizeof(uint32_t))
    while at < table.used:
        link(table, at)
        at = visit_at(table, at).end


cdef inline bint are_no_lower(const int16_t* others, const Scores* scores) noexcept nogil:
    cdef int i
    for i in range(scores.n):
        if others[i] < scores.items[i]:
            return False
    return True


cdef bint is_covered(Searched* table, int size, const Scores* scores) noexcept nogil:
    """For the key in `room_for_key`. If it is not, it will be from now on. One key always has as many scores."""
    cdef uint8_t* key = room_for_key(table)
    cdef uint32_t hash = seal_key(key, size), at = table.heads[hash & table.mask], same = 0
    cdef uint32_t score_words = (scores.n + 1) // 2
    cdef const Visit* other
    cdef int rivals = 0
    while at and rivals < MOST_RIVALS:
        other = visit_at(table, at)
        if other.key == same or (table.words[other.key] == hash and memcmp(&table.words[other.key], key, size) == 0):
            if are_no_lower(<int16_t*>&table.words[other.end - score_words], scores):
                return True
            same, rivals = other.key, rivals + 1
        at = other.earlier
    if 4 * <size_t>table.used + 2 * (LONGEST_KEY + sizeof(State)) > TABLE_BYTES:
        return False
    at = table.used
    table.used += sizeof(Visit) // 4 + (0 if same else size // 4) + score_words
    visit_at(table, at)[0] = Visit(0, same or at + sizeof(Visit) // 4, table.used)
    memcpy(&table.words[table.used - score_words], scores.items, 2 * scores.n)
    link(table, at)
    table.n += 1
    if table.n > table.mask and table.mask < MOST_HEADS - 1:
        spread_out(table)
    return False


cdef void forget_since(Searched* table, uint32_t mark) noexcept nogil:
    """A position in the table is taken for one that fails, which is not so of those on the way to a win."""
    cdef uint32_t* head
    cdef uint32_t at = mark
    while at < table.used:
        head = head_of(table, at)
        while head[0] >= mark:
            head[0] = visit_at(table, head[0]).earlier
        at, table.n = visit_at(table, at).end, table.n - 1
    table.used = mark


cdef void take_scores(const Thresholds* limits, State* s, bint with_life, Scores* scores) noexcept nogil:
    """Moves them out of the position. The first are floating mana: of no colour that counts, and of each one."""
    cdef int i, at, colors, kept = 0
    memset(scores.items, 0, 7 * sizeof(int16_t))
    scores.n = 7
    for i in range(s.n_pool):
        colors = s.pool[i].colors
        if s.pool[i].rider or colors & (colors - 1) or colors > c.COLOR_C:
            s.pool[kept] = s.pool[i]
            kept += 1
        else:
            at = 0
            while colors >> at:
                at += 1
            scores.items[at] = s.pool[i].count
    s.n_pool = kept
    if with_life and limits.life <= c.MAX_NUMBER:
        scores.items[scores.n], s.life = s.life, min(s.life, limits.life)
        scores.n += 1
    if limits.harm_helps:
        scores.items[scores.n], scores.items[scores.n + 1] = -s.opponents[0].life, s.life_taken
        scores.n, s.opponents[0].life, s.opponents[0].hurt, s.life_taken = scores.n + 2, 0, 0, 0
