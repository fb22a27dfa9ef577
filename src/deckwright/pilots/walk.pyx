"""The memory of one thread's searches, taken once so that no move allocates."""

from libc.stdlib cimport free, malloc

from deckwright.pilots.seen cimport close_seen, open_seen


cdef class Workspace:
    def __cinit__(self):
        self.walk.states = <State*>malloc((MAX_DEPTH + 2) * sizeof(State))
        self.walk.moves = <Move*>malloc((MOVE_ROOM + c.MAX_MOVES) * sizeof(Move))
        if not open_seen(&self.walk.seen) or self.walk.states == NULL or self.walk.moves == NULL:
            raise MemoryError()

    def __dealloc__(self):
        close_seen(&self.walk.seen)
        free(self.walk.states)
        free(self.walk.moves)
