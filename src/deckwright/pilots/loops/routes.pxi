"""Following a route. Every move is one that the engine lists, so whatever comes of it is legal."""

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Entry, Log, apply, available_mana, they_choose

cdef enum:
    MOST_STUCK = 255
    LONGEST_ROUTE = 200000  # moves


cdef int tell_rounds(const State* s, int first, int rounds, int actions) noexcept nogil:
    """One entry takes the place of all since `first`, but for the cards that were drawn. Returns the new length."""
    cdef Log* log = s.log
    cdef int at, kept = first + 1
    if log == NULL or log.n >= c.MAX_LOG - 1:
        return c.MAX_LOG
    if rounds < FEW_ROUNDS:
        return log.n
    for at in range(first + 1, log.n):
        if log.entries[at].type == c.LOG_DRAW:
            log.entries[kept] = log.entries[at]
            kept += 1
    log.entries[first] = Entry(
        c.LOG_REPEAT, rounds | actions << 16, life_to_take(s), available_mana(s) + s.life * 65536
    )
    log.n = kept
    return kept


cdef inline bint is_due(const Step* step, const State* s) noexcept nogil:
    return step.ask == s.ask and step.question == question_of(s) and step.phase == s.phase and step.turn == s.turn


cdef inline int nesting(int ask, int question) noexcept nogil:
    return 2 if ask != c.ASK_PRIORITY else question != 0


cdef inline bint lies_ahead(const Step* step, const State* s) noexcept nogil:
    """For a step that is not due: whether this position is one that the route did not foresee on the way to it."""
    if step.turn != s.turn:
        return step.turn > s.turn
    if step.type == c.MOVE_ACT and step.ask == c.ASK_PRIORITY:
        return True
    return step.phase > s.phase or nesting(s.ask, question_of(s)) > nesting(step.ask, step.question)


cdef void end_round(Guide* guide, const State* s) noexcept nogil:
    """At a REPEAT."""
    cdef const Step* loop = &guide.steps[guide.at]
    if guide.first_told < 0:
        guide.first_told, guide.turn, guide.phase = 0 if s.log == NULL else s.log.n, s.turn, s.phase
    elif s.turn == guide.turn and s.phase == guide.phase:
        tell_rounds(s, guide.first_told, guide.rounds, guide.actions)
    guide.actions, guide.rounds = 0, guide.rounds + 1
    if guide.rounds <= loop.x:
        guide.at -= loop.what
    else:
        leave_loop(guide)


cdef inline void leave_loop(Guide* guide) noexcept nogil:
    while guide.steps[guide.at].type != c.MOVE_REPEAT:
        guide.at += 1
    guide.at, guide.rounds, guide.first_told = guide.at + 1, 0, -1


cdef bint next_move(Guide* guide, const State* s, Move* move) noexcept nogil:
    """False if the route is over, or its next action cannot be taken. A loop that runs dry is left.

    A question that it has no step for gets the first answer, and an answer to which there is no question is skipped.
    """
    cdef const Step* step
    cdef int n = list_choices(guide, s)
    move[0] = guide.moves[n - 1 if has_actions(s) else 0]
    if n == 1:
        return True
    while guide.at < guide.n:
        step = &guide.steps[guide.at]
        if step.type == c.MOVE_REPEAT:
            end_round(guide, s)
        elif is_due(step, s) and guide.stuck < MOST_STUCK and find_move(guide, s, step, move):
            guide.at, guide.stuck = guide.at + (not step.sticky), (guide.stuck + 1) * step.sticky
            guide.actions += move.type == c.MOVE_ACT
            return True
        elif not (guide.stuck or is_due(step, s)) and lies_ahead(step, s):
            return True
        elif step.type != c.MOVE_ACT:
            guide.at, guide.stuck = guide.at + 1, 0
        elif guide.rounds:
            leave_loop(guide)
        else:
            return False
    return False


cdef bint follow(Guide* guide, State* s, const Step* steps, int n) noexcept nogil:
    """Up to the first choice after the steps, or to the end of the game. False if they cannot all be taken."""
    cdef Move move
    set_out(guide, steps, n)
    for _ in range(LONGEST_ROUTE):
        if s.outcome != c.OUTCOME_PLAYING:
            return True
        if not next_move(guide, s, &move):
            return guide.at == n
        if guide.listed.n > 1 and they_choose(s):
            return False
        apply(s, &move)
    return False


cdef inline bint is_sure_win(const State* s) noexcept nogil:
    return s.outcome == c.OUTCOME_REACHED and not s.guessed
