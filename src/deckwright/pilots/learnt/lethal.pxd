from libc.stdint cimport uint64_t

from deckwright.engine.core.native cimport State

cdef enum:
    DEEPEST = 96  # choices in one line
    SLOTS = 1 << 14

cdef struct Visit:
    uint64_t key
    float allowance

cdef struct Hunt:
    Mind* mind
    long long stop_at
    uint64_t stamp, mask
    bint pruned  # some line was left for a larger allowance
    long long budget  # of the whole turn
    Visit visits[SLOTS]
    State states[DEEPEST + 1]

cdef enum Found:
    NO_WIN, SURE_WIN, OUT_OF_BUDGET
