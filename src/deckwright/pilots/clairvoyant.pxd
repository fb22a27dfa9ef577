from deckwright.engine.state cimport Move, State
from deckwright.pilots.walk cimport Walk

cdef int soonest(Walk* walk, const State* start, bint scry) noexcept nogil
cdef bint reaches_after(Walk* walk, const State* s, const Move* move, int turn) noexcept nogil
