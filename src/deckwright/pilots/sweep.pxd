from libc.stdint cimport uint64_t

from deckwright.pilots.sketch cimport Sketch

cdef bint sweep(const Sketch* start, uint64_t counted, long long* budget) noexcept nogil
