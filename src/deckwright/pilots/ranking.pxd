from deckwright.engine.state cimport Move, State
from deckwright.pilots.score cimport Scales

cdef void rank_choices(const Scales* scales, const State* s, Move* moves, int n) noexcept nogil
