from deckwright.engine.state cimport Move, State
from deckwright.pilots.score cimport Scales
from deckwright.pilots.walk cimport Walk

cdef double beam_search(Walk* walk, const Scales* scales, const State* start, int width) noexcept nogil
cdef bint survives_upkeep(State* s, Move* room) noexcept nogil
