from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Guide

cdef bint is_in_reach(const Guide* guide, const State* s) noexcept nogil
