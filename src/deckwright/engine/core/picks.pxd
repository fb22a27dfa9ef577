cimport deckwright.engine.codes as c


cdef inline bint picks_cards(const Op* op) noexcept nogil:
    return c.OP_LOOK <= op.code <= c.OP_PUT


cdef inline void go_to(Frame* f, int code) noexcept nogil:
    f.code, f.started, f.least, f.left = code, False, 0, 0
