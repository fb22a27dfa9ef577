from libc.stdint cimport uint64_t

from deckwright.engine.state cimport Op
from deckwright.pilots.sketch cimport Ref, Sketch, Task

cdef enum:
    MOST_PICKS = 12

cdef void pick_cards(Sketch* k, Task* t, const Op* op) noexcept nogil
cdef void from_top(Sketch* k, Task* t, const Op* op, int n) noexcept nogil
cdef uint64_t bodies_passing(const Sketch* k, int filter, const Task* t) noexcept nogil
cdef void pick_bodies(Sketch* k, Task* t, const Op* op) noexcept nogil


cdef inline int marks_of(const Sketch* k, const Op* op) noexcept nogil:
    return k.leeway.ops[op - k.rules.ops]


cdef inline void point_at(Task* t, Ref ref) noexcept nogil:
    t.it, t.many, t.vague = ref, 0, False
