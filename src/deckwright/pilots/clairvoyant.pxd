from deckwright.engine.state cimport State
from deckwright.pilots.walk cimport Walk

cdef int soonest(Walk* walk, const State* start, bint scry) noexcept nogil
