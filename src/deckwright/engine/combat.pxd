from deckwright.engine.payment cimport Moves
from deckwright.engine.state cimport State

cdef void begin_attack(State* s) noexcept nogil
cdef void list_stay_home(const State* s, Moves* out) noexcept nogil
cdef void attack(State* s) noexcept nogil
cdef void deal_combat_damage(State* s, bint first_strike) noexcept nogil
