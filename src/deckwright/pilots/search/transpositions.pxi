"""The transposition table. Once it is full it takes no more, which costs time but changes no answer."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Delayed, Floating, Opponent, Permanent, copy_blocks, detail_of, state_of

cdef enum:
    FIRST_SLOTS = 64
    MAX_SLOTS = 1 << 19
    KEY_BYTES = 32 << 20


cdef bint open_seen(Seen* seen) noexcept nogil:
    seen.slots, seen.keys = <Slot*>malloc(MAX_SLOTS * sizeof(Slot)), <uint8_t*>malloc(KEY_BYTES + LONGEST_KEY)
    return seen.slots != NULL and seen.keys != NULL


cdef void close_seen(Seen* seen) noexcept nogil:
    free(seen.slots)
    free(seen.keys)


cdef void forget(Seen* seen) noexcept nogil:
    # It starts small, to stay in the processor's cache.
    seen.mask, seen.n, seen.used = FIRST_SLOTS - 1, 0, 8
    memset(seen.slots, 0, FIRST_SLOTS * sizeof(Slot))


cdef inline uint8_t* write_number(uint8_t* out, int number) noexcept nogil:
    out[0], out[1] = number & 255, number >> 8 & 255
    return out + 2


cdef inline uint8_t* write_all(uint8_t* out, const void* items, int size) noexcept nogil:
    out = write_number(out, size)
    if size:
        copy_blocks(out, items, size)
    return out + size


cdef inline bint is_simple(const State* s, const Permanent* p) noexcept nogil:
    cdef uint64_t words[3]
    cdef uint32_t more
    memcpy(words, &p.host, 24)
    memcpy(&more, &p.power, 4)
    return not (words[0] | words[1] | words[2] | more) and p.card == s.rules.kinds[p.kind].card


cdef uint8_t* write_permanents(uint8_t* out, const State* s) noexcept nogil:
    """In a canonical order and without their ids, except where attachments need them."""
    cdef uint32_t simple[c.MAX_PERMANENTS]
    cdef uint32_t word
    cdef Permanent record
    cdef int i, at, n = 0
    cdef uint64_t mentioned[4]
    memset(mentioned, 0, sizeof(mentioned))
    for i in range(s.n_exile):
        if c.EXILED_LINKED <= state_of(s.exile[i]) <= c.EXILED_BOUND:
            mentioned[detail_of(s.exile[i]) >> 6] |= 1ULL << (detail_of(s.exile[i]) & 63)
    for i in range(s.n_permanents):
        if s.permanents[i].host:
            mentioned[s.permanents[i].host >> 6] |= 1ULL << (s.permanents[i].host & 63)
    out = write_number(out, s.n_permanents)
    for i in range(s.n_permanents):
        record = s.permanents[i]
        if not mentioned[record.id >> 6] >> (record.id & 63) & 1:
            record.id = 0
        if record.id == 0 and is_simple(s, &record):
            word, at = <uint32_t>record.kind << 23 | record.status, n
            while at and simple[at - 1] > word:
                simple[at] = simple[at - 1]
                at -= 1
            simple[at] = word
            n += 1
        else:
            memcpy(out, &record, sizeof(Permanent))
            out += sizeof(Permanent)
    memset(out, 255, 4)  # no permanent has that status
    out += 4
    memcpy(out, simple, 4 * n)
    return out + 4 * n


cdef int write_key(uint8_t* key, const State* s, bint with_life) noexcept nogil:
    """All that the rest of the game can depend on, in a position with an empty stack."""
    cdef uint8_t* out = key + 8
    cdef int i, uses = s.rules.deck.uses
    out[0], out[1], out[2], out[3] = s.turn, s.phase, s.won, s.has_cast if uses & c.USES_FIRST_SPELL else 0
    out[4], out[5], out[6], out[7] = s.command[0], s.command[1], s.command_casts[0], s.command_casts[1]
    memcpy(out + 8, s.goal_casts, 8)
    out = write_number(write_number(out + 16, s.drops), s.life if with_life else 0)
    out[0], out[1], out[2], out[3] = s.combats, s.extra_turns, s.disrupted | s.skips_draw << 1, s.blocked
    out[2] |= s.declared << 2 | (s.their_step << 3 if s.phase == c.PHASE_THEIR_END else 0)
    out += 4
    for i in range(s.rules.deck.opponents if uses & (c.USES_DAMAGE | c.USES_THEIRS) else 0):
        memcpy(out, &s.opponents[i], sizeof(Opponent))
        out = write_number(out + sizeof(Opponent), s.life_taken)
    i = 0
    while i < c.MAX_TALLIES and s.rules.deck.tallies >> i:
        if s.rules.deck.tallies >> i & 1:
            out = write_number(out, s.tallies[i])
        i += 1
    for i in range(s.rules.deck.n_counters):
        out = write_number(out, s.counters[i])
    if s.rules.n_sideboard:
        out = write_all(out, s.sideboard, s.n_sideboard)
    out = write_all(out, s.pool, s.n_pool * sizeof(Floating))
    out = write_all(out, s.delayed, s.n_delayed * sizeof(Delayed))
    out = write_all(out, s.hand, s.n_hand)
    out = write_all(out, s.graveyard, s.n_graveyard if uses & c.USES_GRAVEYARD else 0)
    i = 0
    while i < s.n_exile and state_of(s.exile[i]) == c.EXILED_GONE and not uses & c.USES_EXILE:
        i += 1
    out = write_all(out, &s.exile[i], 4 * (s.n_exile - i))
    if s.library_mode == c.LIBRARY_MASKED:
        # Within one plan, the unseen cards follow from the rest.
        out = write_number(write_number(write_number(out, s.n_library), s.stand_ins), s.known_top)
        memcpy(out, &s.library[s.n_library - s.known_top], s.known_top)
        out += s.known_top
    else:
        out = write_all(out, s.library, s.n_library)
    if s.library_mode == c.LIBRARY_FORESEEN:
        memcpy(out, &s.random, 8)
        out = write_number(write_number(out + 8, s.known_top), s.known_bottom)
    if s.library_mode == c.LIBRARY_EVERY:
        out = write_number(write_number(write_number(out, s.known_top), s.known_bottom), s.paused)
    out = write_permanents(out, s)
    memset(out, 0, 8)
    return (out - key + 7) // 8 * 8


cdef inline void place(Seen* seen, uint32_t hash, uint32_t at) noexcept nogil:
    cdef uint32_t i = hash & seen.mask
    while seen.slots[i].at:
        i = (i + 1) & seen.mask
    seen.slots[i] = Slot(hash, at)


cdef void grow(Seen* seen) noexcept nogil:
    # Each key starts with its hash and its size.
    cdef uint32_t at = 8
    seen.mask = 4 * seen.mask + 3 if 4 * seen.mask < MAX_SLOTS else MAX_SLOTS - 1
    memset(seen.slots, 0, (seen.mask + 1) * sizeof(Slot))
    while at < seen.used:
        place(seen, (<uint32_t*>(seen.keys + at))[0], at)
        at += (<uint32_t*>(seen.keys + at))[1]


cdef uint32_t seal_key(uint8_t* key, int size) noexcept nogil:
    """Writes its hash and its size into a key's first eight bytes, and returns the hash."""
    cdef uint64_t word, mixed = 0
    cdef int at
    for at in range(8, size, 8):
        memcpy(&word, key + at, 8)
        mixed = (mixed ^ word) * 0x9E3779B97F4A7C15ULL
        mixed ^= mixed >> 29
    (<uint32_t*>key)[0], (<uint32_t*>key)[1] = mixed >> 32, size
    return mixed >> 32


cdef bint look_up(Seen* seen, int size) noexcept nogil:
    """Whether the key written at the end of `keys` was known. From now on it is, if there is room."""
    cdef uint8_t* key = seen.keys + seen.used
    cdef uint32_t hash = seal_key(key, size), i = hash & seen.mask
    while seen.slots[i].at:
        if seen.slots[i].hash == hash and memcmp(seen.keys + seen.slots[i].at, key, size) == 0:
            return True
        i = (i + 1) & seen.mask
    if seen.used + size > KEY_BYTES or 4 * seen.n >= 3 * MAX_SLOTS:
        return False
    seen.slots[i] = Slot(hash, seen.used)
    seen.used += size
    seen.n += 1
    if 2 * seen.n > seen.mask and seen.mask < MAX_SLOTS - 1:
        grow(seen)
    return False


cdef bint visit(Seen* seen, const State* s, bint with_life) noexcept nogil:
    """Whether the position was visited before. From now on, it was."""
    return look_up(seen, write_key(seen.keys + seen.used, s, with_life))
