from libc.stdint cimport uint8_t, uint64_t

from deckwright.engine.state cimport Move, State
from deckwright.pilots.quick cimport Progress
from deckwright.pilots.walk cimport Walk

cdef enum:
    SAMPLES_PER_EFFORT = 16
    MAX_SAMPLES = 1024
    MAX_TRIED = 64

cdef struct Care:
    int effort
    int sight  # samples are searched through to this turn, and played out by the quick pilot after it; or 0
    int by  # the turn that counts, or 0 for the soonest on average
    Walk* walk
    Walk* ahead
    uint64_t seed  # its own, so that it learns nothing from the game's
    long long turn_start
    # The rest holds until something is seen or the library changes.
    int turn, sightings, n_library, known, n_tried
    double tried[MAX_TRIED]  # the points of the plans that have been compared
    uint8_t soonest[MAX_SAMPLES]  # no line reaches the goal before this turn

cdef void start_game(Care* care, Walk* walk, Walk* ahead, uint64_t seed) noexcept nogil
cdef Move careful_move(Care* care, const State* game, Progress* progress) noexcept nogil
