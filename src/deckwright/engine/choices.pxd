from libc.string cimport memcmp

from deckwright.engine.payment cimport Moves
from deckwright.engine.state cimport Frame, Move, Op, Permanent, State

cdef bint begin_choice(State* s, Frame* f, const Op* op) noexcept nogil
cdef void list_choices(const State* s, Moves* out) noexcept nogil
cdef void make_choice(State* s, const Move* move) noexcept nogil
cdef bint is_mentioned(const State* s, int id) noexcept nogil


cdef inline bint are_twins(const State* s, const Permanent* a, const Permanent* b) noexcept nogil:
    """Whether it makes no difference which of two permanents is meant."""
    if a.kind != b.kind or a.status != b.status or memcmp(&a.card, &b.card, sizeof(Permanent) - 5):
        return False
    return not is_mentioned(s, a.id) and not is_mentioned(s, b.id)


cdef inline bint has_earlier_twin(const State* s, int first, int at) noexcept nogil:
    cdef int i
    for i in range(first, at):
        if are_twins(s, &s.permanents[i], &s.permanents[at]):
            return True
    return False
