from libc.stdint cimport int64_t

from deckwright.engine.state cimport Rules, State
from deckwright.pilots.learnt.choices cimport Choice, Menu, Mind
from deckwright.pilots.learnt.network cimport Gradient, Terms
from deckwright.pilots.mulligan.keeping cimport Hand

cdef enum:
    MAX_STEPS = 600  # choices that are remembered of one game

# What the pilot is paid for, and how it is taught. drills.py sets them for each round.
cdef struct Aims:
    float waits[64]  # the cost of not having reached the goal by the end of each turn
    float discount, toll  # for each turn; for each action
    float trace  # how much of what followed counts, against the network's own value of a position
    float entropy, critic, foresight  # weights: of an open mind, of the value, and of the chance to win this turn

# A kept hand, and what its game came to.
cdef struct Opener:
    Hand hand
    bint on_the_draw, is_real
    float loss

# One thread's record of a game.
cdef struct Notes:
    int n, options, terms  # its steps, and the room that they take
    Gradient gradient
    int64_t errors, squares  # of the advantages, in 256ths
    int64_t hands, hand_squares
    Choice steps[MAX_STEPS + 1]

cdef Choice* next_step(Notes* notes, Mind* mind) noexcept nogil
cdef void keep_step(Notes* notes, Mind* mind) noexcept nogil
cdef void push_menu(const Menu* menu, float advantage, float entropy, Terms* errors) noexcept nogil
cdef void reinforce(Notes* notes, Mind* mind, const State* end, const Aims* aims, float spread) noexcept nogil
cdef void imitate(Notes* notes, Mind* mind, float weight) noexcept nogil
cdef void learn_hand(Notes* notes, Mind* mind, const Rules* rules, const Opener* opener, float spread) noexcept nogil
