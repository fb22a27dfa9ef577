cimport deckwright.engine.codes as c
from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Aims

# Prices that stay the same throughout one plan, so that its lines can be compared.
cdef struct Scales:
    const Aims* aims
    double attacks  # that a creature in play can still expect to make
    double card, land_share  # of an unseen card
    double lead[8]
    double played[c.MAX_KINDS]

cdef void set_scales(Scales* scales, const Aims* aims, const State* s) noexcept nogil
cdef double score(const Scales* scales, const State* s) noexcept nogil
