from libc.stdint cimport uint64_t

from deckwright.engine.core.native cimport State

cdef struct Pilot:
    long long spent  # positions, by the searches of this turn
    int effort  # of looking ahead, or 0
    int by
    int turn, sightings  # when it last searched
    bint hurried  # a search of a promising turn ran out of budget
    Choice choice
    Script win
    bint foreseen  # `win` was found before the game, and runs over turns
    Play line[MAX_PLAYS]
    Mind mind, ahead
    Hunt hunt

cdef void start_game(Pilot* pilot, const Net* net, State* s, uint64_t seed) noexcept nogil
cdef void decide(Pilot* pilot, const State* s) noexcept nogil
