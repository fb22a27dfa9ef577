cimport deckwright.engine.codes as c
from deckwright.engine.payment cimport Moves
from deckwright.engine.state cimport Frame, Op, State

cdef bint begin_pick(State* s, Frame* f, const Op* op) noexcept nogil
cdef void list_cards(const State* s, const Frame* f, const Op* op, Moves* out) noexcept nogil
cdef void pick_card(State* s, Frame* f, const Op* op, int card) noexcept nogil
cdef void end_pick(State* s, Frame* f, const Op* op) noexcept nogil
cdef void from_top(State* s, Frame* f, const Op* op, int amount) noexcept nogil


cdef inline bint picks_cards(const Op* op) noexcept nogil:
    return c.OP_LOOK <= op.code <= c.OP_PUT


cdef inline void go_to(Frame* f, int code) noexcept nogil:
    f.code, f.started, f.least, f.left = code, False, 0, 0
