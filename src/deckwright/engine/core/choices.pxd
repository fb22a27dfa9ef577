from libc.string cimport memcmp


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
