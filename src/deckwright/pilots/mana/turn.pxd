cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Move, State

cdef enum:
    MAX_DEPTH = 64

# Room to plan in, and the plan.
cdef struct Desk:
    const Aim* aim
    long long positions, stop_at, best
    int n_line
    bint hurried  # some plan had too many lines to try them all
    bint final  # no later turn will be played
    bint done  # no line can be better
    Verdict nearest  # of any line of the plan
    Move path[MAX_DEPTH]
    Move line[MAX_DEPTH]
    State states[MAX_DEPTH + 1]
    Move moves[(MAX_DEPTH + 1) * c.MAX_MOVES]


cdef inline bint is_at_rest(const State* s) noexcept nogil:
    return s.ask == c.ASK_PRIORITY and s.n_stack == 0 and s.phase == c.PHASE_MAIN


cdef inline bint only_passes(const State* s) noexcept nogil:
    """All is done in the first main phase, with an empty stack."""
    return s.ask == c.ASK_ATTACKERS or (s.ask == c.ASK_PRIORITY and not is_at_rest(s))
