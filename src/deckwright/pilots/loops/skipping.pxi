"""Skips ahead in a loop whose rounds change nothing but numbers, and each by as much as the round before."""

from libc.stdint cimport int16_t
from libc.string cimport memcmp

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Opponent, Permanent

cdef enum:
    MOST_NUMBERS = 2 + 6 * c.MAX_OPPONENTS + c.MAX_TALLIES + c.MAX_COUNTERS + c.MAX_POOL + 4 * c.MAX_PERMANENTS


cdef inline bint are_alike(const Permanent* a, const Permanent* b) noexcept nogil:
    """One that left and came back has another id."""
    return a.kind == b.kind and a.status == b.status and memcmp(&a.card, &b.card, <char*>&a.plus - <char*>&a.card) == 0


cdef bint differ_only_in_numbers(const State* a, const State* b) noexcept nogil:
    cdef int i
    if memcmp(&a.n_library, &b.n_library, <char*>a.pool - <char*>&a.n_library) or a.n_frames or a.n_aside:
        return False
    if memcmp(a.hand, b.hand, a.n_hand) or memcmp(a.graveyard, b.graveyard, a.n_graveyard):
        return False
    if memcmp(a.exile, b.exile, 4 * a.n_exile) or a.sightings != b.sightings or a.random != b.random:
        return False
    if a.drops != b.drops or a.extra_turns != b.extra_turns or memcmp(a.goal_casts, b.goal_casts, 8):
        return False
    if memcmp(a.command_casts, b.command_casts, 2):
        return False
    for i in range(a.n_pool):
        if a.pool[i].colors != b.pool[i].colors or a.pool[i].rider != b.pool[i].rider:
            return False
    for i in range(a.n_permanents):
        if not are_alike(&a.permanents[i], &b.permanents[i]):
            return False
    for i in range(a.rules.deck.opponents):
        if a.opponents[i].poison != b.opponents[i].poison or a.opponents[i].out != b.opponents[i].out:
            return False
    return True


cdef int list_numbers(State* s, int16_t** numbers) noexcept nogil:
    cdef Opponent* o
    cdef int i, n = 2
    numbers[0], numbers[1] = &s.life, &s.life_taken
    for i in range(s.rules.deck.opponents):
        o = &s.opponents[i]
        numbers[n], numbers[n + 1], numbers[n + 2] = &o.life, &o.library, &o.hand
        numbers[n + 3], numbers[n + 4], numbers[n + 5], n = &o.graveyard, &o.hurt, &o.draws, n + 6
    for i in range(c.MAX_TALLIES):
        numbers[n], n = &s.tallies[i], n + 1
    for i in range(c.MAX_COUNTERS):
        numbers[n], n = &s.counters[i], n + 1
    for i in range(s.n_pool):
        numbers[n], n = &s.pool[i].count, n + 1
    for i in range(s.n_permanents):
        numbers[n], numbers[n + 1] = &s.permanents[i].plus, &s.permanents[i].marks
        numbers[n + 2], numbers[n + 3], n = &s.permanents[i].power, &s.permanents[i].toughness, n + 4
    return n


cdef int skip_rounds(const State* first, const State* second, State* s, int most) noexcept nogil:
    """`s` is a round after `second`, as that is after `first`. Returns how many it skips, which may be none.

    What runs down keeps enough for one more round, so the caller can check that the loop still works.
    """
    cdef int16_t* earlier[MOST_NUMBERS]
    cdef int16_t* before[MOST_NUMBERS]
    cdef int16_t* now[MOST_NUMBERS]
    cdef int i, change, n
    if not (differ_only_in_numbers(first, second) and differ_only_in_numbers(second, s)):
        return 0
    list_numbers(<State*>first, earlier)
    list_numbers(<State*>second, before)
    n = list_numbers(s, now)
    for i in range(n):
        change = now[i][0] - before[i][0]
        if change != before[i][0] - earlier[i][0]:
            return 0
        if change:
            most = min(most, (c.MAX_NUMBER - now[i][0]) // change if change > 0 else (now[i][0] - 1) // -change - 1)
    for i in range(n if most > 0 else 0):
        now[i][0] += most * (now[i][0] - before[i][0])
    return max(0, most)
