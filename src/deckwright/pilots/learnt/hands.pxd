from deckwright.engine.state cimport Rules
from deckwright.pilots.learnt.network cimport Net, Terms
from deckwright.pilots.mulligan.keeping cimport Hand

cdef enum:
    MOST_HAND_INPUTS = 48

cdef void look_at_opener(
    const Net* net, const Rules* rules, const Hand* hand, bint on_the_draw, Terms* view
) noexcept nogil
cdef float hand_value(const Net* net, const float* units) noexcept nogil
