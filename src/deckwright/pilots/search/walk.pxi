"""The memory of one thread's searches, taken once so that no move allocates."""

from libc.stdlib cimport free, malloc


cdef bint open_walk(Walk* walk) noexcept nogil:
    walk.states = <State*>malloc((MAX_DEPTH + 2) * sizeof(State))
    walk.moves = <Move*>malloc((MOVE_ROOM + c.MAX_MOVES) * sizeof(Move))
    return open_seen(&walk.seen) and walk.states and walk.moves


cdef void close_walk(Walk* walk) noexcept nogil:
    close_seen(&walk.seen)
    free(walk.states)
    free(walk.moves)


cdef class Workspace:
    def __cinit__(self):
        if not (open_walk(&self.walk) and open_walk(&self.ahead)):
            raise MemoryError()

    def __dealloc__(self):
        close_walk(&self.walk)
        close_walk(&self.ahead)
