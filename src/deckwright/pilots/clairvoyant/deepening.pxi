"""The pilot that knows the order of the library and tries everything."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport is_fair
from deckwright.engine.core.native cimport (
    Move, Moves, apply, available_mana, begin, copy_state, in_last_main_phase, list_moves, no_moves
)
from deckwright.pilots.search.native cimport (
    MAX_DEPTH, MOVE_ROOM, Analysis, Trail, check_trail, follow, forget, fresh_trail, is_at_rest, look_up, put_to_sleep,
    write_key
)

cdef enum:
    SEARCHING = 256  # a free tutor is about to find the card that must be used next
    STIRRING = 257  # and its shuffle has moved known cards
    CROWD = 32  # from this many permanents on, a position is slow enough to count as several

cdef struct Search:
    Walk* walk
    bint with_life
    int least_life


cdef inline bint is_waiting_tutor(const Analysis* analysis, const State* s, const Move* move) noexcept nogil:
    """A free tutor does as well just before its card is used. Earlier, it could matter when a debt falls due."""
    return (
        move.type == c.MOVE_ACT and analysis.hints[move.what] & c.HINT_FREE_TUTOR and s.cuts & c.CUT_TUTORS
        and s.turn >= s.last_turn - 1 and s.n_stack == 0
    )


cdef inline bint is_pointless(
    const Search* search, const State* s, const Trail* trail, const Move* move, int must_use
) noexcept nogil:
    if must_use >= SEARCHING:
        return move.type == c.MOVE_PASS and must_use == SEARCHING
    if s.ask != c.ASK_PRIORITY:
        return False
    if move.type == c.MOVE_ACT:
        return must_use != 0 and s.rules.actions[move.what].card != must_use
    if must_use or (trail.must_spend and s.cuts & c.CUT_ORDER):
        return True
    return (
        s.cuts & c.CUT_REACH and s.turn == s.last_turn and s.n_stack == 0 and in_last_main_phase(s)
        and not search.walk.analysis.acts_late and s.opponents[0].library > 0 and s.rules.deck.opponents == 1
    )


cdef inline int write_search_key(const Search* search, const State* s) noexcept nogil:
    cdef uint8_t* key = search.walk.seen.keys + search.walk.seen.used
    cdef int size = write_key(key, s, search.with_life)
    memset(key + size, s.last_turn, 8)
    return size + 8


cdef bint explore(Search* search, State* s, int depth, Move* room, Trail trail, int must_use) noexcept nogil:
    """Whether the goal can be reached from a position, which it may change. If so, the line is left in `path`."""
    cdef Walk* walk = search.walk
    cdef State* child
    cdef Moves out
    cdef Move* move
    cdef Trail after
    cdef int i, next_use
    cdef Reachable reachable
    search.least_life = min(search.least_life, s.life)
    if s.outcome == c.OUTCOME_REACHED:
        walk.path.n = depth
        return True
    if s.outcome == c.OUTCOME_LIMIT or depth == MAX_DEPTH or room - walk.moves > MOVE_ROOM:
        walk.cut_short = walk.hit_limit = True
        return False
    if s.outcome != c.OUTCOME_PLAYING:
        return False
    if walk.positions >= walk.stop_at:
        walk.cut_short = True
        return False
    walk.positions += 1 + s.n_permanents * s.n_permanents // (CROWD * CROWD)
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
        must_use *= must_use < SEARCHING
    if is_at_rest(s) and not must_use:
        if s.cuts & c.CUT_SEEN and look_up(&walk.seen, write_search_key(search, s)):
            return False
        if s.cuts & c.CUT_REACH and not is_in_reach(walk.analysis, s):
            return False
    if must_use >= SEARCHING:
        survey_in_search(walk.analysis, s, &reachable)
    out = no_moves(room, c.MAX_MOVES)
    list_moves(s, &trail.asleep if s.ask == c.ASK_PRIORITY else NULL, &out)
    if out.cut_short:
        walk.cut_short = walk.hit_limit = True
    for i in range(out.n):
        move = &room[i]
        if is_pointless(search, s, &trail, move, must_use):
            continue
        after, next_use = trail, 0
        # If the search takes a copy that could be seen, its time matters.
        if must_use >= SEARCHING and not search_can_show(s, &reachable, move.what, must_use == STIRRING):
            if move.type == c.MOVE_PASS or walk.analysis.bounds[move.what].least_cost > available_mana(s):
                continue
            next_use = move.what
        if s.ask == c.ASK_PRIORITY:
            follow(walk.analysis, s, &trail, move, &after)
            if is_waiting_tutor(walk.analysis, s, move):
                next_use = STIRRING if is_fair(s) and s.known_top + s.known_bottom else SEARCHING
            elif move.type == c.MOVE_ACT:
                put_to_sleep(&trail.asleep, move.what)
        child = s
        if i < out.n - 1:
            child = s + 1
            copy_state(child, s)
        apply(child, move)
        if explore(search, child, depth + 1, room + out.n, after, next_use):
            walk.path.moves[depth] = move[0]
            return True
        if walk.positions >= walk.stop_at and walk.cut_short:
            break
    return False


cdef bint reaches_by(Search* search, const State* start, bint scry, int turn) noexcept nogil:
    cdef Walk* walk = search.walk
    forget(&walk.seen)
    copy_state(walk.states, start)
    walk.states.last_turn, walk.states.log = turn, NULL
    begin(walk.states, scry)
    return explore(search, walk.states, 0, walk.moves, fresh_trail(), 0)


cdef int deepen(Walk* walk, const State* start, bint scry, int last, long long budget) noexcept nogil:
    """The first turn after `walk.cleared`, up to `last`, by which it reaches the goal; or 0. It leaves `walk.best`."""
    cdef bint with_life = start.rules.deck.uses & c.USES_LIFE or not start.cuts & c.CUT_LIFE
    cdef Search search = Search(walk, with_life, start.life)
    cdef int turn
    cdef bint reached, cut_short, hit_limit
    walk.stop_at, walk.cut_short, walk.hit_limit = walk.positions + budget, False, False
    for turn in range(walk.cleared + 1, last + 1):
        cut_short, hit_limit = walk.cut_short, walk.hit_limit
        reached = reaches_by(&search, start, scry, turn)
        if not reached and not search.with_life and search.least_life <= walk.analysis.life_payment:
            search.with_life = True
            reached = reaches_by(&search, start, scry, turn)
        if reached:
            # What this last search left unseen cannot be sooner.
            walk.cut_short, walk.hit_limit = cut_short, hit_limit
            walk.best.n = walk.path.n
            memcpy(walk.best.moves, walk.path.moves, walk.path.n * sizeof(Move))
            return turn
        if not walk.cut_short:
            walk.cleared = turn
        elif walk.positions >= walk.stop_at:
            break
    return 0
