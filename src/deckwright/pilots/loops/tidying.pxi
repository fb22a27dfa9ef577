"""Cuts a winning route down to what it needs, for a person to read."""

from libc.string cimport memcpy, memmove

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport copy_state

cdef enum:
    TIDYING_BUDGET = 400000  # positions
    SPARE_ROUNDS = 4


cdef bint wins(Guide* guide, const State* start, const Route* route) noexcept nogil:
    cdef State s
    copy_state(&s, start)
    s.log = NULL
    return follow(guide, &s, route.steps, route.n) and is_sure_win(&s)


cdef inline bint is_pass_at_rest(const Step* step) noexcept nogil:
    return step.type == c.MOVE_PASS and step.ask == c.ASK_PRIORITY and not step.question


cdef bint are_loops_whole(const Route* route) noexcept nogil:
    cdef int at, first = 0
    for at in range(route.n):
        if route.steps[at].type == c.MOVE_REPEAT:
            if not 0 < route.steps[at].what <= at - first:
                return False
            first = at + 1
    return True


cdef void cut_out(Route* route, int first, int end) noexcept nogil:
    """A loop that has no step left goes too."""
    cdef Step* step
    cdef int at = end
    while at < route.n and route.steps[at].type != c.MOVE_REPEAT:
        at += 1
    step = &route.steps[at]
    if at < route.n and at - step.what < end:
        step.what -= end - max(first, at - step.what)
        end += step.what == 0
    memmove(&route.steps[first], &route.steps[end], (route.n - end) * sizeof(Step))
    route.n -= end - first


cdef bint drop_steps(Guide* guide, const State* start, Route* route, int first, int end) noexcept nogil:
    cdef Route trial
    trial.n = route.n
    memcpy(trial.steps, route.steps, route.n * sizeof(Step))
    cut_out(&trial, first, end)
    if not wins(guide, start, &trial):
        return False
    route[0] = trial
    return True


cdef void drop_needless(Guide* guide, const State* start, Route* route, long long stop_at) noexcept nogil:
    """Whole loops, and runs of up to three actions with their answers."""
    cdef const Step* step
    cdef int end, actions, at = route.n - 1
    while at >= 0 and guide.positions < stop_at:
        step, end, actions = &route.steps[at], at + 1, 0
        if step.type == c.MOVE_REPEAT:
            if not drop_steps(guide, start, route, at - step.what, end):
                drop_steps(guide, start, route, at, end)
        elif step.type == c.MOVE_ACT:
            while actions < 3:
                while end < route.n and route.steps[end].type not in (c.MOVE_ACT, c.MOVE_REPEAT):
                    if is_pass_at_rest(&route.steps[end]):
                        break
                    end += 1
                if drop_steps(guide, start, route, at, end) or end == route.n or route.steps[end].type != c.MOVE_ACT:
                    break
                end, actions = end + 1, actions + 1
        at = min(at, route.n) - 1


cdef void cut_rounds(Guide* guide, const State* start, Route* route, Step* loop) noexcept nogil:
    cdef int too_few = -1, enough = loop.x
    while enough - too_few > 1:
        loop.x = (too_few + enough) // 2
        if wins(guide, start, route):
            enough = loop.x
        else:
            too_few = loop.x
    loop.x = enough


cdef void start_with_action(Guide* guide, const State* start, Route* route, int at) noexcept nogil:
    """The loop at `at` may have been noticed in the middle of a round: "(a B) again" becomes "a (B a) again B"."""
    cdef Route trial = route[0]
    cdef int length = route.steps[at].what, first = at - length, lead = 0
    while lead < length and route.steps[first + lead].type != c.MOVE_ACT:
        lead += 1
    if lead == 0 or lead == length or route.n + length > MOST_STEPS:
        return
    memcpy(&trial.steps[at], &route.steps[first], lead * sizeof(Step))
    trial.steps[at + lead], trial.n = route.steps[at], route.n + length
    trial.steps[at + lead].x -= 1
    memcpy(&trial.steps[at + lead + 1], &route.steps[first + lead], (length - lead) * sizeof(Step))
    memcpy(&trial.steps[at + length + 1], &route.steps[at + 1], (route.n - at - 1) * sizeof(Step))
    if wins(guide, start, &trial):
        route[0] = trial


cdef void do_it_now(Guide* guide, const State* start, Route* route) noexcept nogil:
    """Plays that end the line after the last main phase are moved into it."""
    cdef Route trial
    cdef int at, first = route.n - 1
    while first >= 0 and (route.steps[first].type == c.MOVE_REPEAT or route.steps[first].phase > c.PHASE_SECOND_MAIN):
        first -= 1
    if first < 0 or first == route.n - 1 or not is_pass_at_rest(&route.steps[first]):
        return
    trial.n = first
    memcpy(trial.steps, route.steps, first * sizeof(Step))
    for at in range(first, route.n):
        if not is_pass_at_rest(&route.steps[at]):
            trial.steps[trial.n] = route.steps[at]
            trial.steps[trial.n].phase = route.steps[first].phase
            trial.n += 1
    if are_loops_whole(&trial) and wins(guide, start, &trial):
        route[0] = trial


cdef void tidy(Guide* guide, const State* start, Route* route) noexcept nogil:
    cdef long long before = guide.positions
    cdef int at
    for at in range(route.n - 1, -1, -1):
        if route.steps[at].type == c.MOVE_REPEAT:
            start_with_action(guide, start, route, at)
    # With rounds to spare, a loop can take over those that were played one by one before it.
    for at in range(route.n):
        if route.steps[at].type == c.MOVE_REPEAT:
            route.steps[at].x += SPARE_ROUNDS
            route.steps[at].x -= 0 if wins(guide, start, route) else SPARE_ROUNDS
    do_it_now(guide, start, route)
    drop_needless(guide, start, route, before + TIDYING_BUDGET)
    for at in range(route.n - 1, -1, -1):
        if route.steps[at].type == c.MOVE_REPEAT:
            cut_rounds(guide, start, route, &route.steps[at])
    guide.positions = before
