from deckwright.engine.core.native cimport State
from deckwright.pilots.search.native cimport Walk

cdef int soonest(Walk* walk, const State* start, bint scry) noexcept nogil
