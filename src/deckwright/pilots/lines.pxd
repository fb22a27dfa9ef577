from deckwright.engine.state cimport State
from deckwright.pilots.score cimport Scales
from deckwright.pilots.walk cimport Walk

cdef struct Verdict:
    double best  # the points of the line in `Walk.best`
    bint whole  # the budget was enough

cdef Verdict try_every_line(
    Walk* walk, const Scales* scales, const State* s, long long budget, bint shortcuts
) noexcept nogil
