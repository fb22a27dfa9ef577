"""Triggers that differ only in which of several equal permanents they are about go on the stack in one order."""

from libc.string cimport memcmp

from deckwright.engine.core.native cimport Frame, Move, Permanent, copy_state, renumber


cdef inline bint are_equal(const Frame* a, const Frame* b) noexcept nogil:
    return a.code == b.code and memcmp(a, b, sizeof(Frame)) == 0


cdef int times_waiting(const State* s, const Frame* f) noexcept nogil:
    cdef int i, n = 0
    for i in range(s.n_stack, s.n_frames):
        n += are_equal(&s.frames[i], f)
    return n


cdef bint are_mirrors(const State* s, State* swapped, int first, int second) noexcept nogil:
    """Whether two permanents can change places so that one trigger becomes the other, and nothing else changes.

    The permanents of `s` are numbered by place.
    """
    cdef const Frame* a = &s.frames[first]
    cdef const Frame* b = &s.frames[second]
    cdef int i, one = a.source.id - 1, other = b.source.id - 1
    if one == other:
        one, other = a.that.id - 1, b.that.id - 1
    if a.code != b.code or one < 0 or other < 0 or s.permanents[one].kind != s.permanents[other].kind:
        return False
    copy_state(swapped, s)
    swapped.permanents[one], swapped.permanents[other] = s.permanents[other], s.permanents[one]
    renumber(swapped)
    if memcmp(swapped.permanents, s.permanents, s.n_permanents * sizeof(Permanent)) or swapped.blocked != s.blocked:
        return False
    if memcmp(swapped.exile, s.exile, 4 * s.n_exile) or memcmp(swapped.frames, s.frames, s.n_stack * sizeof(Frame)):
        return False
    for i in range(s.n_stack, s.n_frames):
        if not are_equal(&swapped.frames[i], &s.frames[i]):
            if times_waiting(swapped, &swapped.frames[i]) != times_waiting(s, &swapped.frames[i]):
                return False
    return are_equal(&swapped.frames[first], b)


cdef int drop_mirrors(const State* s, State* room, Move* moves, int n) noexcept nogil:
    """Of the moves that order triggers. `room` is for two positions. Returns how many are left."""
    cdef int i, j, kept = 0
    copy_state(room, s)
    renumber(room)
    for i in range(n):
        j = 0
        while j < kept and not are_mirrors(room, room + 1, moves[j].what, moves[i].what):
            j += 1
        if j == kept:
            moves[kept] = moves[i]
            kept += 1
    return kept
