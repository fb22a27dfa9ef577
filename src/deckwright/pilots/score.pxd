cimport deckwright.engine.codes as c
from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Aims

# Prices that stay the same throughout one plan, so that its lines can be compared.
cdef struct Scales:
    const Aims* aims
    float attacks  # that a creature in play can still expect to make
    float card, land_share  # of an unseen card
    float lead[8]
    float played[c.MAX_KINDS]

cdef void set_scales(Scales* scales, const Aims* aims, const State* s) noexcept nogil
cdef float score(const Scales* scales, const State* s) noexcept nogil
