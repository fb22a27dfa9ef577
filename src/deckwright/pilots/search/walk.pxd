# What both searches share: their memory, and the fixed order for moves that commute.
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Asleep, Move, State, available_mana, in_main_phase, land_drops

cdef enum:
    MAX_DEPTH = 600  # moves in one line
    MAX_MOVES_A_TURN = 1000
    MOVE_ROOM = 1 << 16

cdef struct Line:
    int n
    Move moves[MAX_DEPTH]

cdef struct Walk:
    const Analysis* analysis
    Seen seen
    State* states  # one for each depth
    Move* moves  # the moves of every position on the path
    Line path, best
    long long positions, budget, stop_at
    int cleared  # the clairvoyant pilot has shown that the goal cannot be reached by this turn
    bint cut_short  # something was left unseen
    bint hit_limit  # and a limit of the engine was the cause

# How a position was reached, as far as that rules out moves from it.
cdef struct Trail:
    Asleep asleep  # actions that an earlier line has already tried first
    int turn, phase  # where they sleep
    int mana  # available before combat; -1 unless combat has just been
    bint must_spend

cdef class Workspace:
    cdef Walk walk
    cdef Walk ahead  # for the curve pilot's plans, while exact play has `walk`


cdef inline bint is_at_rest(const State* s) noexcept nogil:
    return s.ask == c.ASK_PRIORITY and s.n_stack == 0


cdef inline void copy_line(Line* to, const Line* line, int n) noexcept nogil:
    to.n = n
    memcpy(to.moves, line.moves, n * sizeof(Move))


cdef inline Trail fresh_trail() noexcept nogil:
    cdef Trail trail
    memset(&trail, 0, sizeof(Trail))
    trail.mana = -1
    return trail


cdef inline void check_trail(Trail* trail, const State* s) noexcept nogil:
    """Wakes all actions if this position, which has priority, is not where they were put to sleep."""
    if s.n_stack or trail.turn != s.turn or trail.phase != s.phase:
        trail.asleep.n, trail.mana = 0, -1
    elif trail.mana >= 0 and trail.asleep.n and available_mana(s) > trail.mana:
        trail.asleep.n = 0


cdef inline void put_to_sleep(Asleep* asleep, int action) noexcept nogil:
    if asleep.n < 30 and (asleep.n == 0 or asleep.actions[asleep.n - 1] != action):
        asleep.actions[asleep.n] = action
        asleep.n += 1


cdef inline void follow(
    const Analysis* analysis, const State* s, const Trail* trail, const Move* move, Trail* after
) noexcept nogil:
    """The trail after a move made with priority. `trail.asleep` includes the moves tried before it."""
    cdef int i, second = move.what if move.type == c.MOVE_ACT else analysis.combat
    after.asleep.n, after.turn, after.phase, after.mana = 0, s.turn, s.phase, -1
    after.must_spend = move.type == c.MOVE_ACT and s.n_stack == 0 and analysis.hints[second] & c.HINT_ONLY_MANA != 0
    # Mana left floating is lost in combat, so the first action after it wakes the rest.
    if not s.cuts & c.CUT_ORDER or s.n_stack or not in_main_phase(s) or trail.mana >= 0:
        return
    if move.type == c.MOVE_PASS:
        if s.phase != c.PHASE_MAIN:
            return
        after.phase, after.mana = c.PHASE_SECOND_MAIN, available_mana(s) if trail.asleep.n else 0
    # Two lands do not commute if there is a drop for only one.
    cdef bint last_drop = move.type == c.MOVE_ACT and s.rules.actions[second].type == c.ACT_LAND and land_drops(s) < 2
    for i in range(trail.asleep.n):
        if last_drop and s.rules.actions[trail.asleep.actions[i]].type == c.ACT_LAND:
            continue
        if goes_before(analysis, trail.asleep.actions[i], second):
            put_to_sleep(&after.asleep, trail.asleep.actions[i])
