from libc.stdint cimport int16_t, uint64_t

from deckwright.engine.state cimport State
from deckwright.pilots.guide cimport Leeway
from deckwright.pilots.sketch cimport Sketch

cdef enum Way:
    SEARCH
    SWEEP_COARSELY
    SWEEP_FINELY

cdef struct Verdict:
    uint64_t fingerprint[2]
    int16_t enough  # this much damage can be done from here
    int16_t most  # and no more than this
    int16_t depth  # its place on the line being searched, plus one
    int16_t asked  # the damage that that line needs

cdef struct Sketchbook:
    Verdict* verdicts
    Sketch* line
    char* sweeps
    int mask, n
    bint sweeping  # whether positions after the first get a sweep rather than a search
    long long budget
    long long left  # sketches that this pass may still look at
    long long reserve  # and those that are kept for the first position of a search, which can settle it
    long long spent

cdef void open_sketchbook(Sketchbook* book, long long budget) noexcept nogil
cdef void begin_pass(Sketchbook* book, bint sweeping) noexcept nogil
cdef void close_sketchbook(Sketchbook* book) noexcept nogil
cdef bint may_be_lethal(Sketchbook* book, const Leeway* leeway, const State* s, bint first) noexcept nogil
cdef bint is_allowed_by(Sketchbook* book, const Leeway* leeway, const State* s, Way way) noexcept nogil
