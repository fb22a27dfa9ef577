"""Of the lines that win as soon, the one to tell: with the opponent's best answers, and with its loops in short."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Move, Moves, Rules, apply, copy_state, list_moves, no_moves, they_choose
from deckwright.pilots.loops.native cimport FEW_ROUNDS, FOUND, Route, go_on_finding, start_finding, tidy
from deckwright.pilots.search.native cimport MAX_DEPTH, Line

cdef enum:
    TELLING_BUDGET = 100000  # positions


cdef int soonest_after(Search* search, const State* s, const Move* move) noexcept nogil:
    """The turn, or 0 if the budget runs out."""
    cdef State after
    cdef int turn
    for turn in range(max(1, s.turn), s.last_turn + 1):
        copy_state(&after, s)
        after.last_turn = turn
        apply(&after, move)
        if wins_from(search, &after):
            return turn
    return 0


cdef void take_worst_answer(Search* search, const State* s, int at, Route* route) noexcept nogil:
    """The one that holds us up longest takes the place of the line's move `at`, with its own line after it."""
    cdef Move moves[c.MAX_MOVES]
    cdef Moves out = no_moves(&moves[0], c.MAX_MOVES)
    cdef Walk* walk = search.walk
    cdef int i, delay, longest = 0
    list_moves(s, NULL, &out)
    for i in range(out.n if out.n > 1 else 0):
        delay = soonest_after(search, s, &moves[i]) << 16
        delay += walk.path.n + search.foresight.route.n if delay else 0
        if delay > longest and at + walk.path.n < MAX_DEPTH:
            longest, route[0] = delay, search.foresight.route
            walk.best.moves[at], walk.best.n = moves[i], at + 1 + walk.path.n
            memcpy(&walk.best.moves[at + 1], walk.path.moves, walk.path.n * sizeof(Move))


cdef bint is_repetitive(const Line* line, const Rules* rules) noexcept nogil:
    cdef int i, j, times
    for i in range(line.n):
        if line.moves[i].type != c.MOVE_ACT or rules.actions[line.moves[i].what].type == c.ACT_LAND:
            continue
        times = 0
        for j in range(i):
            times += line.moves[j].type == c.MOVE_ACT and line.moves[j].what == line.moves[i].what
        if times >= OFTEN:
            return True
    return line.n > MAX_DEPTH // 8


cdef bint finds_shorter(Finder* finder, const State* s, int moves) noexcept nogil:
    """A line with a loop, or with fewer choices than that."""
    cdef int i
    start_finding(finder, s, TELLING_BUDGET)
    if go_on_finding(finder, TELLING_BUDGET) != FOUND:
        return False
    tidy(&finder.guide, s, &finder.route)
    for i in range(finder.route.n):
        if finder.route.steps[i].type == c.MOVE_REPEAT and finder.route.steps[i].x >= FEW_ROUNDS:
            return True
    return finder.route.n < moves


cdef void retell(Search* search, const State* root) noexcept nogil:
    """Changes `walk.best` and `foresight.route`."""
    cdef Foresight* foresight = search.foresight
    cdef Line* line = &search.walk.best
    cdef Route route = foresight.route
    cdef State s, past  # after the line, and after their last choice in it
    cdef int at = 0, ours = 0
    copy_state(&s, root)
    copy_state(&past, root)
    while at < line.n:
        if they_choose(&s):
            take_worst_answer(search, &s, at, &route)
            ours = at + 1
        apply(&s, &line.moves[at])
        at += 1
        if at == ours:
            copy_state(&past, &s)
    foresight.route = route
    if ours < line.n and root.cuts & c.CUT_LOOPS and (route.n or is_repetitive(line, root.rules)):
        if finds_shorter(&foresight.from_loop, &past, (line.n - ours) * 2 // 3):
            line.n, foresight.route = ours, foresight.from_loop.route
            return
    if route.n:
        tidy(&foresight.from_loop.guide, &s, &foresight.route)
