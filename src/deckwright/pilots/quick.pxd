from deckwright.engine.state cimport Move, State
from deckwright.pilots.walk cimport Walk

# How far a game has followed the plan in `Walk.best`.
cdef struct Progress:
    int step, turn, sightings
    long long positions  # visited before this turn

cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil
