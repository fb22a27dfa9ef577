from libc.stdint cimport uint64_t

from deckwright.pilots.sketch cimport Sketch, Task

cdef void mix(uint64_t* into, const void* data, int size) noexcept nogil
cdef void take_fingerprint(const Sketch* k, uint64_t* out) noexcept nogil
cdef void take_outline(const Sketch* k, uint64_t counted, uint64_t* out) noexcept nogil
cdef Task without_places(Task t) noexcept nogil
cdef uint64_t take_roll(const Sketch* k) noexcept nogil
