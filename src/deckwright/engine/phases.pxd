from deckwright.engine.payment cimport Moves
from deckwright.engine.state cimport State

cdef void next_phase(State* s) noexcept nogil
cdef bint offers_priority(const State* s) noexcept nogil
cdef void list_stay_home(const State* s, Moves* out) noexcept nogil
cdef void attack(State* s) noexcept nogil
cdef void drop_suspended(State* s) noexcept nogil
cdef bint is_suspended_ready(const State* s) noexcept nogil
