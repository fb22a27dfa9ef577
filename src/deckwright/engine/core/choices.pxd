from libc.string cimport memcmp


cdef bint is_mentioned(const State* s, int id) noexcept nogil


cdef inline bint are_twins(const State* s, const Permanent* a, const Permanent* b) noexcept nogil:
    """Whether it makes no difference which of two permanents is meant."""
    if a.kind != b.kind or a.status != b.status or memcmp(&a.card, &b.card, sizeof(Permanent) - 7):
        return False
    return not is_mentioned(s, a.id) and not is_mentioned(s, b.id)


cdef inline bint has_earlier_twin(const State* s, int first, int at) noexcept nogil:
    cdef int i
    for i in range(first, at):
        if are_twins(s, &s.permanents[i], &s.permanents[at]):
            return True
    return False


cdef inline bint they_choose(const State* s) noexcept nogil:
    """Whether the moves of this position are an opponent's, to be made against us."""
    return s.ask == c.ASK_EFFECT and s.rules.ops[s.frames[s.n_stack - 1].code].how & c.HOW_THEIRS


cdef inline int picked_permanent(const State* s, const Move* move) noexcept nogil:
    """The place that a move picks, or -1 if it picks no permanent."""
    cdef const Op* op
    cdef int i = s.n_permanents - 1
    if move.type != c.MOVE_PICK or s.ask == c.ASK_ORDER:
        return -1
    if s.ask != c.ASK_EFFECT:
        return move.what
    op = &s.rules.ops[s.frames[s.n_stack - 1].code]
    if op.code == c.OP_TARGET:
        return move.what if op.who == c.ZONE_BATTLEFIELD and move.what < c.PICK_US else -1
    if op.code != c.OP_ARRIVE:
        return move.what if op.code == c.OP_CHOOSE else -1
    # An Aura that enters uncast picks its host; anything else that enters picks a kind.
    while not s.permanents[i].status & (c.STATUS_UNPAID | c.STATUS_UNCHOSEN):
        i -= 1
    if not s.permanents[i].status & c.STATUS_UNCHOSEN or kind_of(s, &s.permanents[i]).variants:
        return -1
    return -1 if kind_of(s, &s.permanents[i]).traits & c.TRAIT_RAISES else move.what
