from libc.stdint cimport int16_t, uint64_t

from deckwright.engine.core.native cimport State

cdef enum:
    MAX_INPUTS = 4096

# What a loop can gain or use up. More is better.
cdef enum:
    MANA, HARM, TOKENS, POWER, CARDS, STORM, COUNTERS, LIFE, MILLED, SELF_MILLED, RESOURCES

cdef struct Stock:
    uint64_t shape  # of the permanents other than tokens: a loop brings it back
    uint64_t key  # of all that is in view
    int16_t resources[RESOURCES]
