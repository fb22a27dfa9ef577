from deckwright.engine.state cimport Frame, Op, State

cdef void act_on_all(State* s, Frame* f, const Op* op) noexcept nogil
cdef void create(State* s, int kind, int count, int how) noexcept nogil
cdef void proliferate(State* s) noexcept nogil
