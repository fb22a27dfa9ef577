from libc.stdint cimport int8_t, uint64_t

from deckwright.pilots.sketch cimport MAX_BODIES, Sketch, Task

# For each permanent of a smaller sketch, the place of the one that stands for it in a larger; or -1.
cdef struct Pairing:
    uint64_t taken
    int8_t places[MAX_BODIES]

cdef bint pair_up(
    const Sketch* k, const Task* tasks, const Sketch* other, const Task* other_tasks, Pairing* pairing
) noexcept nogil
cdef bint merge(Sketch* k, Sketch* other, const Pairing* pairing) noexcept nogil
