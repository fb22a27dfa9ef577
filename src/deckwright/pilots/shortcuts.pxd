from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Guide

cdef int coast(const Guide* guide, State* s, int mana) noexcept nogil
cdef bint pays_plainly(const State* s) noexcept nogil
cdef bint has_settled_land(const Guide* guide, const State* s) noexcept nogil
cdef bint is_covered(const Guide* guide, const State* s, int mana, const State* other, int lacking) noexcept nogil
