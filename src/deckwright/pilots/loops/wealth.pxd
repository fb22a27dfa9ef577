from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport State

# What a loop can gain or use up. A run of five follows POOL, for floating mana of each colour.
cdef enum:
    PROGRESS, HARM, MILLED, MANA, TOKENS, READY_TOKENS, POWER, COUNTERS, LIFE, STORM, TURNS, CARDS, BURIED, DUG, SIFTED
    POOL
    AMOUNTS = POOL + 5

cdef enum:
    RUNAWAY = 300  # positions, that a move counts for if the engine had to stop it

cdef struct Wealth:
    uint64_t shape  # of the cards in play and of the question that is asked: a loop brings it back
    uint64_t rest  # of nearly all but the amounts
    int16_t amounts[AMOUNTS]

cdef int life_to_take(const State* s) noexcept nogil


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    word = (word ^ word >> 31) * 0x9E3779B97F4A7C15ULL
    return word ^ word >> 29


cdef inline uint64_t digest(uint64_t total, const void* items, int size) noexcept nogil:
    cdef uint64_t word = 0
    cdef int at = 0
    while at + 8 <= size:
        memcpy(&word, <const char*>items + at, 8)
        total, at = mixed(total + word), at + 8
    while at < size:
        word, at = word << 8 | (<const uint8_t*>items)[at], at + 1
    return mixed(total + word + size)


cdef inline int question_of(const State* s) noexcept nogil:
    """The instruction that asks, or that we may respond to."""
    return 0 if s.n_stack == 0 or s.ask == c.ASK_ORDER else 1 + s.frames[s.n_stack - 1].code


cdef inline bint has_run_away(const State* s) noexcept nogil:
    return s.outcome == c.OUTCOME_LIMIT or (s.outcome == c.OUTCOME_LOST and s.life > 0 and not s.decked)
