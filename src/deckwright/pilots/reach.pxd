from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Guide

cdef int visible_depth(const Guide* guide, const State* s) noexcept nogil
cdef bint is_in_reach(const Guide* guide, const State* s) noexcept nogil
