"""Karp and Miller's acceleration: what a loop gains is made endless, so that all its later rounds are one position.

More of it is never worse, so if the goal is out of reach from there, it is so after any number of rounds. The reverse
does not follow, and a win has to be found again in the real game.
"""

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Frame, Permanent, can_attack, find, is_mentioned, refresh, renumber
from deckwright.pilots.loops.native cimport digest, mixed
from deckwright.pilots.search.native cimport write_key

cdef enum:
    MOST_NUMBERS = 1 + c.MAX_TALLIES + c.MAX_COUNTERS + c.MAX_POOL + 4 * c.MAX_PERMANENTS

cdef struct Number:
    int16_t* value
    uint32_t name
    int threshold


cdef inline int add_number(Number* numbers, int n, int16_t* value, uint64_t name, int threshold) noexcept nogil:
    numbers[n] = Number(value, mixed(name + 1) >> 32, threshold)
    return n + (value[0] > 0)


cdef int list_numbers(const Thresholds* limits, State* s, Number* numbers) noexcept nogil:
    """Those above 0."""
    cdef Permanent* p
    cdef uint64_t name
    cdef int i, n = add_number(numbers, 0, &s.life, 0, limits.life)
    for i in range(c.MAX_TALLIES):
        n = add_number(numbers, n, &s.tallies[i], i << 8 | 1, limits.tallies[i])
    for i in range(s.rules.deck.n_counters):
        n = add_number(numbers, n, &s.counters[i], i << 8 | 2, limits.counters[i])
    for i in range(s.n_pool):
        name = s.pool[i].colors << 16 | s.pool[i].rider << 8
        n = add_number(numbers, n, &s.pool[i].count, name | 3, 1)
    for i in range(s.n_permanents):
        p, name = &s.permanents[i], <uint64_t>s.permanents[i].kind << 8
        n = add_number(numbers, n, &p.plus, name | 4, limits.sizes[p.kind])
        n = add_number(numbers, n, &p.power, name | 5, limits.sizes[p.kind])
        n = add_number(numbers, n, &p.toughness, name | 6, limits.sizes[p.kind])
        n = add_number(numbers, n, &p.marks, name | 7, limits.marks)
    return n


cdef inline uint32_t name_of_twins(const State* s, const Permanent* p) noexcept nogil:
    """0 unless it is a token that nothing refers to."""
    cdef Permanent twin
    if p.card or is_mentioned(s, p.id):
        return 0
    memcpy(&twin, p, sizeof(Permanent))
    twin.id = 0
    return digest(0, &twin, sizeof(Permanent)) >> 32 | 1


cdef inline int amount_of(const Ledger* ledger, uint32_t name) noexcept nogil:
    cdef int i
    for i in range(ledger.n):
        if ledger.holdings[i].name == name:
            return ledger.holdings[i].amount
    return 0


cdef void enter_holding(Ledger* ledger, uint32_t name, int amount) noexcept nogil:
    cdef int at = 0
    while at < ledger.n and ledger.holdings[at].name != name:
        at += 1
    if at < ledger.n:
        ledger.holdings[at].amount += amount
    elif at < MOST_HOLDINGS:
        ledger.holdings[at], ledger.n = Holding(name, amount), at + 1


cdef inline int append(uint8_t* key, int at, const void* items, int size) noexcept nogil:
    memcpy(key + at, &size, 4)
    memcpy(key + at + 4, items, size)
    return at + 4 + size


cdef int write_whole_key(uint8_t* key, State* s, bint with_life) noexcept nogil:
    """For any position that asks, with a stack or without. It gives the permanents new ids."""
    renumber(s)
    cdef int size = write_key(key, s, with_life)
    cdef int16_t[8] rest = [s.ask, s.passed, s.attacking, s.decked, s.resolving, s.n_stack, s.n_recent, s.legends]
    size = append(key, size, &rest[0], sizeof(rest))
    size = append(key, size, s.permanents, s.n_permanents * sizeof(Permanent))
    size = append(key, size, s.frames, s.n_frames * sizeof(Frame))
    size = append(key, size, s.aside, s.n_aside)
    size = append(key, size, s.recent, s.n_recent + s.n_picked)
    memset(key + size, 0, 8)
    return (size + 7) // 8 * 8


cdef void draw_up(const Thresholds* limits, State* s, uint8_t* key, Ledger* ledger) noexcept nogil:
    """It spoils the position. `key` is only room to work in."""
    cdef Number numbers[MOST_NUMBERS + 1]
    cdef uint32_t names[c.MAX_PERMANENTS]
    cdef int i, kept = 0
    ledger.n = 0
    for i in range(s.n_permanents):
        names[i] = name_of_twins(s, &s.permanents[i])
    for i in range(s.n_permanents):
        if names[i]:
            enter_holding(ledger, names[i], 1)
        else:
            s.permanents[kept] = s.permanents[i]
            kept += 1
    s.n_permanents = kept
    for i in range(list_numbers(limits, s, numbers)):
        enter_holding(ledger, numbers[i].name, numbers[i].value[0])
        numbers[i].value[0] = 0
    s.n_pool = 0
    ledger.rest = digest(0, key + 8, write_whole_key(key, s, False) - 8)


cdef bint has_come_round(const Ledger* then, const Ledger* now) noexcept nogil:
    """With no less of anything."""
    cdef int i
    if then.rest != now.rest:
        return False
    for i in range(then.n):
        if amount_of(now, then.holdings[i].name) < then.holdings[i].amount:
            return False
    return True


cdef bint make_endless(
    const Thresholds* limits, State* s, const Ledger* then, const Ledger* now, Swarm* swarm
) noexcept nogil:
    """All that has grown and may be. Returns whether there was any."""
    cdef Number numbers[MOST_NUMBERS + 1]
    cdef const Permanent* p
    cdef uint32_t name
    cdef bint changed = False
    cdef int i
    for i in range(0 if swarm.kind else s.n_permanents):
        p = &s.permanents[i]
        name = name_of_twins(s, p) if limits.tokens[p.kind] < s.n_permanents else 0
        if name and amount_of(now, name) > max(amount_of(then, name), limits.tokens[p.kind]):
            swarm.kind, changed = p.kind, True
    for i in range(list_numbers(limits, s, numbers)):
        if numbers[i].threshold <= numbers[i].value[0] < c.MAX_NUMBER:
            if amount_of(now, numbers[i].name) > amount_of(then, numbers[i].name):
                numbers[i].value[0], changed = c.MAX_NUMBER, True
    return changed


cdef void resize_twins(State* s, int first, int size) noexcept nogil:
    cdef Permanent model = s.permanents[first]
    cdef uint32_t name = name_of_twins(s, &model)
    cdef uint8_t spare[c.MAX_PERMANENTS]
    cdef int i, kept = first
    for i in range(first, s.n_permanents):
        spare[i] = s.permanents[i].kind == model.kind and name_of_twins(s, &s.permanents[i]) == name
        spare[i], size = spare[i] and size <= 0, size - spare[i]
    for i in range(first, s.n_permanents):
        s.permanents[kept] = s.permanents[i]
        kept += not spare[i]
    s.n_permanents, s.ids_reused = kept, True
    for _ in range(size):
        if s.n_permanents == c.MAX_PERMANENTS:
            s.outcome = c.OUTCOME_LIMIT
            break
        while model.id == 0 or find(s, model.id) != NULL:
            model.id += 1
        s.permanents[s.n_permanents] = model
        s.n_permanents += 1
    refresh(s)


cdef bint could_use_more(const Thresholds* limits, const State* s, const Swarm* swarm) noexcept nogil:
    cdef const Permanent* p
    cdef int i, j
    for i in range(s.n_permanents if s.phase < c.PHASE_SECOND_MAIN or s.combats else 0):
        p = &s.permanents[i]
        if not (p.status & c.STATUS_ATTACKING or can_attack(s, p)):
            continue
        for j in range(swarm.n):
            if limits.swells[p.kind] or name_of_twins(s, p) == swarm.sets[j]:
                return True
    return 2 * max(s.command_casts[0], s.command_casts[1]) > limits.tokens[swarm.kind]


cdef bint recount(const State* s, int threshold, Swarm* swarm) noexcept nogil:
    """False if the last move took hold of a whole set, but for the untap step."""
    cdef Ledger sets
    cdef int i
    sets.n = 0
    for i in range(s.n_permanents):
        if s.permanents[i].kind == swarm.kind:
            enter_holding(&sets, name_of_twins(s, &s.permanents[i]), 1)
    for i in range(swarm.n if swarm.turn == s.turn else 0):
        if amount_of(&sets, swarm.sets[i]) <= threshold:
            return False
    swarm.n, swarm.turn = 0, s.turn
    for i in range(sets.n):
        if sets.holdings[i].name and sets.holdings[i].amount > threshold and swarm.n < MOST_SETS:
            swarm.sets[swarm.n] = sets.holdings[i].name
            swarm.n += 1
    return 0 < swarm.n < MOST_SETS


cdef bint top_up(const Thresholds* limits, State* s, Swarm* swarm) noexcept nogil:
    """Gives back what was spent of the endless. False if the true number of a swarm could matter."""
    cdef Number numbers[MOST_NUMBERS + 1]
    cdef int i, at, threshold = limits.tokens[swarm.kind]
    for i in range(list_numbers(limits, s, numbers)):
        if numbers[i].value[0] > max(c.MAX_NUMBER // 2, numbers[i].threshold):
            numbers[i].value[0] = c.MAX_NUMBER
    if not swarm.kind:
        return True
    if not recount(s, threshold, swarm) or could_use_more(limits, s, swarm):
        return False
    # In the middle of an effect, places count.
    for i in range(swarm.n if s.ask == c.ASK_PRIORITY else 0):
        at = 0
        while name_of_twins(s, &s.permanents[at]) != swarm.sets[i]:
            at += 1
        resize_twins(s, at, 2 * threshold + 2)
    return True
