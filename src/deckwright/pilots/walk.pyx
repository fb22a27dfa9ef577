"""The memory of one thread's searches, taken once so that no move allocates."""

from libc.stdlib cimport free, malloc

from deckwright.pilots.seen cimport close_seen, open_seen


cdef class Workspace:
    def __cinit__(self):
        self.walk.states = <State*>malloc((MAX_DEPTH + 2) * sizeof(State))
        self.walk.moves = <Move*>malloc((MOVE_ROOM + c.MAX_MOVES) * sizeof(Move))
        self.walk.nodes = <Node*>malloc(2 * MAX_WIDTH * sizeof(Node))
        if not (open_seen(&self.walk.seen) and self.walk.states and self.walk.moves and self.walk.nodes):
            raise MemoryError()

    def __dealloc__(self):
        close_seen(&self.walk.seen)
        free(self.walk.states)
        free(self.walk.moves)
        free(self.walk.nodes)
