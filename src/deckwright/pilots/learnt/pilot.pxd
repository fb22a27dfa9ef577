from libc.stdint cimport uint64_t

from deckwright.engine.core.native cimport Move, State
from deckwright.pilots.loops.native cimport Finder, Guide, Route

# What the pilot had when it last looked for a combo.
cdef struct Prospect:
    int turn, sightings, cards, mana
    int searches  # in that turn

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
    Finder* finder
    Prospect prospect
    int due  # the turn of a sure win through a combo, to which the next two lead; or 0
    Route route
    Guide guide

cdef void start_game(Pilot* pilot, const Net* net, State* s, uint64_t seed) noexcept nogil
cdef Move decide(Pilot* pilot, const State* s) noexcept nogil
cdef void carry_out(Pilot* pilot, State* s, const Move* move) noexcept nogil
