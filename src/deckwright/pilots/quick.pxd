from deckwright.engine.state cimport Move, State
from deckwright.pilots.score cimport Scales
from deckwright.pilots.walk cimport Walk

cdef enum:
    MAX_MOVES_A_TURN = 1000

# How far a game has followed the plan in `Walk.best`.
cdef struct Progress:
    int step, turn, sightings
    long long positions  # visited before this turn
    bint wins  # the plan is a sure win

cdef void foresee(State* s, const State* game) noexcept nogil
cdef double plan_turn(Walk* walk, const Scales* scales, const State* s, long long spent, bint tidy) noexcept nogil
cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil


cdef inline Progress no_plan() noexcept nogil:
    return Progress(0, -1, 0, 0, False)
