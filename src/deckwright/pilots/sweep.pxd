from libc.stdint cimport uint64_t

from deckwright.pilots.sketch cimport Sketch

cdef char* open_sweeps() noexcept nogil
cdef bint sweep(char* memory, const Sketch* start, uint64_t counted, long long* budget) noexcept nogil
