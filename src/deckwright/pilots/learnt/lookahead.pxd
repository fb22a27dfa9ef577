from deckwright.engine.state cimport State
from deckwright.pilots.learnt.choices cimport Choice, Mind

cdef void look_ahead(Mind* mind, Mind* ahead, const State* s, Choice* choice, int effort, int by) noexcept nogil
