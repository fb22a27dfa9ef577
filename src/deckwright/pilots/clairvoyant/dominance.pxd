from libc.stdint cimport int16_t, uint32_t

cdef enum:
    MOST_HEADS = 1 << 21
    TABLE_BYTES = 160 << 20
    MOST_SCORES = 10

# The amounts of a position of which more is never worse.
cdef struct Scores:
    int n
    int16_t items[MOST_SCORES]

# The positions that have been searched, by whole keys. The system gives its memory only as it is used.
cdef struct Searched:
    uint32_t mask, n, used
    uint32_t heads[MOST_HEADS]
    uint32_t words[TABLE_BYTES >> 2]
