from libc.stdint cimport int16_t, uint8_t, uint16_t

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Move, Moves, State

cdef enum:
    MOST_STEPS = 512
    STEADY_BY = 5  # rounds; a loop that has not settled by then is played in full
    FEW_ROUNDS = 3  # fewer are told in full

# A move by what it does, so that it can be made again when places, amounts and the mana at hand have changed.
# A REPEAT stands for `x` more rounds of the `what` steps before it, among which there is no other.
# A step of a turn that never comes stands for passing until the game is over.
cdef struct Step:
    uint8_t type, ask, turn, phase
    uint16_t question, what, x
    uint16_t kind  # of the permanent that it names, or 0
    int16_t plus
    uint8_t posture, nth  # among the moves that fit as well
    uint8_t way  # of paying, from the most sparing
    uint8_t sticky  # it is given for as long as the question is asked

# The real choices of a line. A position with only one move has no step.
cdef struct Route:
    int n
    Step steps[MOST_STEPS]

# Where a route has got to, and room for listing moves.
cdef struct Guide:
    const Step* steps
    int n, at
    int rounds, actions, stuck  # so far: of the loop, of its round, and answers to a sticky step
    int first_told, turn, phase  # as the loop began
    long long positions
    Moves listed
    Move moves[c.MAX_MOVES]
    Move ways[c.MAX_MOVES]

cdef bint next_move(Guide* guide, const State* s, Move* move) noexcept nogil
cdef int tell_rounds(const State* s, int first, int rounds, int actions) noexcept nogil
cdef int skip_rounds(const State* first, const State* second, State* s, int most) noexcept nogil
cdef void tidy(Guide* guide, const State* start, Route* route) noexcept nogil


cdef inline void set_out(Guide* guide, const Step* steps, int n) noexcept nogil:
    guide.steps, guide.n = steps, n
    guide.at = guide.rounds = guide.actions = guide.stuck = 0
    guide.first_told = -1
