from deckwright.engine.state cimport State

cdef void disrupt(State* s) noexcept nogil
cdef void kill_creatures(State* s, bint destroy) noexcept nogil
