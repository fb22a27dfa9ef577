from deckwright.pilots.sketch cimport Sketch, Task

cdef void run(Sketch* k, Task* t) noexcept nogil
