from deckwright.engine.state cimport Move, State
from deckwright.pilots.guide cimport Guide
from deckwright.pilots.walk cimport Trail

cdef int sensible_moves(const Guide* guide, const State* s, const Trail* trail, Move* room) noexcept nogil
cdef int promising_moves(const Guide* guide, const State* s, Move* room, bint widely) noexcept nogil
cdef bint is_routine(const State* s) noexcept nogil
