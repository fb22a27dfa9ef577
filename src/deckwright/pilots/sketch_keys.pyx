"""Telling sketches apart, by 128 bits."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport GONE, Body, Permit, bit, lowest, size_of


cdef void mix(uint64_t* into, const void* data, int size) noexcept nogil:
    cdef uint64_t word, first = into[0], second = into[1]
    cdef int at
    for at in range(0, size, 8):
        memcpy(&word, <const char*>data + at, 8)
        first, second = (first ^ word) * 0x9E3779B97F4A7C15ULL, (second + word) * 0xBF58476D1CE4E5B9ULL
        first, second = first ^ first >> 32, second ^ second >> 29
    into[0], into[1] = first, second


cdef inline void add_part(uint64_t* into, const void* data, int size, uint64_t salt) noexcept nogil:
    """Parts are summed, so that their order does not count."""
    cdef uint64_t part[2]
    part[0], part[1] = 0x94D049BB133111EBULL * (salt + 1), 0xD6E8FEB86659FD93ULL * (salt + 1)
    mix(part, data, size)
    mix(part, &salt, 8)
    into[0], into[1] = into[0] + part[0], into[1] + part[1]


cdef inline uint64_t named_places(const Sketch* k) noexcept nogil:
    """Of the permanents that something refers to, each plus one."""
    cdef uint64_t named = 0
    cdef const Task* t
    cdef int at
    for at in range(k.n_tasks):
        t = &k.tasks[at]
        named |= t.many << 1 | bit(t.source.body) | bit(t.it.body) | bit(t.that.body) | bit(t.held.body) | bit(t.target)
    for at in range(k.n_bodies):
        named |= bit(k.bodies[at].host)
    return named


cdef void take_fingerprint(const Sketch* k, uint64_t* out) noexcept nogil:
    """128 bits, of all but the damage that is needed. A permanent's place counts only if something refers to it."""
    cdef uint64_t named = named_places(k)
    cdef int at
    out[0], out[1] = k.setting.fingerprint[0], k.setting.fingerprint[1]
    mix(out, &k.buried, <const char*>k.bodies - <const char*>&k.buried)
    for at in range(k.n_tasks):
        add_part(out, &k.tasks[at], sizeof(Task), 100)
    for at in range(k.n_permits):
        add_part(out, &k.permits[at], sizeof(Permit), 101)
    for at in range(k.n_bodies):
        if named >> at & 2 or not k.bodies[at].status & GONE:
            add_part(out, &k.bodies[at], sizeof(Body), at + 1 if named >> at & 2 else 0)


cdef Task without_places(Task t) noexcept nogil:
    t.source.body, t.it.body, t.that.body = t.source.body != 0, t.it.body != 0, t.that.body != 0
    t.held.body, t.target, t.many = t.held.body != 0, t.target != 0, size_of(t.many)
    return t


cdef void take_outline(const Sketch* k, uint64_t counted, uint64_t* out) noexcept nogil:
    """Of what two sketches must share to be merged, and of how many of the `counted` cards have been played."""
    cdef uint64_t words[2]
    cdef Permit permit
    cdef Task t
    cdef int at
    out[0], out[1] = k.turn | k.phase << 8 | k.skips_draw << 16 | k.attacking << 24, k.mana << 8 | k.drops & 255
    mix(out, k.delayed, sizeof(k.delayed))
    while counted:
        at, counted = lowest(counted), counted & (counted - 1)
        words[0], words[1] = at, k.owned[at] - k.hand[at]
        if words[1]:
            add_part(out, words, sizeof(words), 99)
    for at in range(k.n_tasks):
        t = without_places(k.tasks[at])
        add_part(out, &t, sizeof(Task), 100)
    for at in range(k.n_permits):
        permit = k.permits[at]
        permit.cards *= permit.state < c.EXILED_OFFERED
        add_part(out, &permit, sizeof(Permit), 101)


cdef uint64_t take_roll(const Sketch* k) noexcept nogil:
    """A bit for each permanent, such that a sketch with more of them has all the same bits."""
    cdef uint64_t roll = 0
    cdef int at, place
    for at in range(k.n_bodies):
        if not k.bodies[at].status & GONE:
            place = k.bodies[at].kind * 37 & 63
            while roll >> place & 1:
                place = (place + 1) & 63
            roll |= bit(place)
    return roll
