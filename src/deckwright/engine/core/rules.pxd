from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c

cdef class Rulebook:
    cdef Rules rules
    cdef uint8_t library[c.MAX_CARDS]  # top first
    cdef int n_library

cdef list log_entries(const Log* log)
