from libc.stdint cimport int16_t, uint8_t

from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Leeway
from deckwright.pilots.sketch cimport Setting, Sketch

cdef enum:
    MAX_STROKES = 160

cdef enum Sort:
    ACT, RESOLVE, SHIFT, DIE, PASS

# A move in a sketch.
cdef struct Stroke:
    uint8_t sort, where  # the place of a permanent, a task or a permit
    int16_t what  # an action or a kind

cdef void sketch_of(const State* s, const Leeway* leeway, Setting* setting, Sketch* k) noexcept nogil
cdef bint blur(Sketch* k) noexcept nogil
cdef int list_strokes(Sketch* k, Stroke* out) noexcept nogil
cdef void make_stroke(Sketch* k, const Sketch* before, Stroke stroke) noexcept nogil
