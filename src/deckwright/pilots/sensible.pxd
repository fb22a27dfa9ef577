from deckwright.engine.payment cimport Moves
from deckwright.engine.state cimport Move, State
from deckwright.pilots.guide cimport Guide
from deckwright.pilots.walk cimport Trail

cdef bint grows_by_graveyard(const Guide* guide, const State* s) noexcept nogil
cdef bint has_use(const Guide* guide, const State* s, int action, int mana) noexcept nogil
cdef void list_sensible(const Guide* guide, const State* s, const Trail* trail, Moves* out) noexcept nogil
cdef int sensible_moves(const Guide* guide, const State* s, const Trail* trail, Move* room) noexcept nogil
cdef int promising_moves(const Guide* guide, const State* s, Move* room, bint widely) noexcept nogil
cdef bint is_routine(const State* s) noexcept nogil
