"""What the search of every line does about loops: it takes turns with the finder, and makes their gains endless."""

from libc.stdint cimport uint16_t, uint32_t

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Move, copy_state
from deckwright.pilots.loops.native cimport FOUND, go_on_finding, question_of, start_finding
from deckwright.pilots.search.native cimport fresh_trail


cdef bint run_finder(Search* search, Finder* finder, long long budget) noexcept nogil:
    cdef long long before = finder.guide.positions
    cdef bint found = go_on_finding(finder, budget) == FOUND
    search.walk.positions += finder.guide.positions - before
    if found:
        search.foresight.route = finder.route
    return found


cdef bint finds_from_start(Search* search) noexcept nogil:
    """The finder takes turns with this search: a small share of the work at first, and half once a loop is known."""
    cdef Walk* walk = search.walk
    cdef Finder* finder = &search.foresight.from_start
    cdef long long spent = walk.positions - search.began
    if not search.is_finding:
        start_finding(finder, search.root, walk.stop_at - walk.positions)
        search.is_finding = True
    cdef bint is_likely = search.has_looped or finder.longest_loop
    cdef long long budget = spent // 4 + FIRST_LOOK if is_likely else spent // FINDERS_SHARE
    if search.has_given_up:
        budget = walk.stop_at - walk.positions
    search.found_from_start = run_finder(search, finder, min(budget, walk.stop_at - walk.positions))
    search.finders_turn = walk.positions + max(spent // 4, FIRST_LOOK)
    return search.found_from_start


cdef bint explore_literally(Search* search, State* s, int depth, Move* room) noexcept nogil:
    """Round by round, for a short while: a few more of them may win where endlessly many outgrow the engine."""
    cdef Walk* walk = search.walk
    cdef long long stop_at = walk.stop_at
    walk.stop_at, search.is_literal = min(stop_at, walk.positions + FIRST_LOOK), True
    cdef bint wins = try_moves(search, s, depth, room, fresh_trail(), 0)
    walk.stop_at, search.is_literal = stop_at, False
    return wins


cdef bint explore_endless(Search* search, State* s, int depth, Move* room, Swarm swarm) noexcept nogil:
    """`s + 1` is `s`, with something made endless."""
    cdef Walk* walk = search.walk
    cdef Swarm before = search.swarm
    cdef uint32_t mark = search.foresight.table.used
    cdef bint was_endless = search.endless, cut_short = walk.cut_short, hit_limit = walk.hit_limit
    if not search.has_looped:
        search.has_looped, search.finders_turn = True, 0
    s[1].cuts &= ~(c.CUT_ORDER | c.CUT_TUTORS | (c.CUT_REACH if swarm.kind else 0))
    search.endless, search.swarm, walk.cut_short = True, swarm, False
    cdef bint may_win = explore(search, s + 1, depth + 1, room, fresh_trail(), 0, False)
    search.endless, search.swarm = was_endless, before
    if was_endless or search.found_from_start or not (may_win or walk.cut_short) or walk.positions >= walk.stop_at:
        walk.cut_short |= cut_short or (may_win and not was_endless and not search.found_from_start)
        return may_win and (was_endless or search.found_from_start)
    forget_since(&search.foresight.table, mark)
    walk.cut_short, walk.hit_limit = cut_short, hit_limit
    if may_win:
        start_finding(&search.foresight.from_loop, s, FIRST_LOOK)
        if run_finder(search, &search.foresight.from_loop, FIRST_LOOK):
            walk.path.n = depth
            return True
    return explore_literally(search, s, depth, room)


cdef bint closes_loop(Search* search, State* s, int depth, Swarm* swarm) noexcept nogil:
    """Whether the path has come round with a gain that can be made endless. If so, `s + 1` has it."""
    cdef const Thresholds* limits = search.foresight.thresholds
    cdef Ledger* ledgers = search.foresight.ledgers
    cdef int at
    copy_state(search.foresight.spare, s)
    draw_up(limits, search.foresight.spare, room_for_key(&search.foresight.table), &ledgers[depth])
    for at in range(depth - 1, -1, -1):
        if search.foresight.has_ledger[at] and has_come_round(&ledgers[at], &ledgers[depth]):
            copy_state(s + 1, s)
            if make_endless(limits, s + 1, &ledgers[at], &ledgers[depth], swarm):
                return True
    return False


cdef inline uint16_t* habit_of(const Search* search, const State* s, const Move* move) noexcept nogil:
    cdef int habit = move.what if move.type == c.MOVE_ACT else c.MAX_ACTIONS + question_of(s)
    return &search.foresight.habits[habit % HABITS]
