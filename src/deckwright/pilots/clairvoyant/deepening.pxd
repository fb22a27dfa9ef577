from deckwright.engine.core.native cimport State
from deckwright.pilots.search.native cimport Walk

cdef int deepen(Walk* walk, const State* start, bint scry, int last, long long budget) noexcept nogil
