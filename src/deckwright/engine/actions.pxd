from libc.stdint cimport uint16_t

from deckwright.engine.payment cimport Bill, Moves, Supply
from deckwright.engine.state cimport Move, State

# Actions that a pilot does not want listed.
cdef struct Asleep:
    int n
    uint16_t actions[30]

cdef Bill quoted_bill(const State* s, int number) noexcept nogil
cdef void list_actions(const State* s, const Asleep* asleep, Moves* out) noexcept nogil
cdef void list_ways(const State* s, const Move* move, Moves* out, const Supply* supply) noexcept nogil
cdef void supply_for(const State* s, const Move* move, Supply* out) noexcept nogil
cdef void act(State* s, const Move* move) noexcept nogil
