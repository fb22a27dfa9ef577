"""The pilot that knows the order of the library and tries everything."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport is_fair
from deckwright.engine.core.native cimport (
    Move, Moves, apply, available_mana, begin, copy_state, in_last_main_phase, list_moves, no_moves, they_choose
)
from deckwright.pilots.loops.native cimport RUNAWAY, has_run_away
from deckwright.pilots.search.native cimport (
    MAX_DEPTH, MOVE_ROOM, Analysis, Trail, check_trail, copy_line, follow, fresh_trail, is_at_rest, put_to_sleep,
    write_key
)

cdef enum:
    SEARCHING = 256  # a free tutor is about to find the card that must be used next
    STIRRING = 257  # and its shuffle has moved known cards
    CROWD = 32  # from this many permanents on, a position is slow enough to count as several
    OFTEN = 4  # times that a move has been made before, from which it may be part of a loop
    FEW_MOVES = 8
    # In positions:
    FIRST_LOOK = 20000
    FINDERS_SHARE = 64
    LATER_SHARE = 8

cdef long long NEVER = 1LL << 62

cdef struct Search:
    Walk* walk
    Foresight* foresight
    const State* root
    bint with_life
    int least_life
    long long began, finders_turn  # in positions
    bint is_finding, found_from_start, has_looped
    bint has_given_up  # on a proof
    bint endless  # the position has more of something than the path gave
    bint is_literal  # nothing is made endless
    Swarm swarm


cdef inline bint is_waiting_tutor(const Analysis* analysis, const State* s, const Move* move) noexcept nogil:
    """A free tutor does as well just before its card is used. Earlier, it could matter when a debt falls due."""
    return (
        move.type == c.MOVE_ACT and analysis.hints[move.what] & c.HINT_FREE_TUTOR and s.cuts & c.CUT_TUTORS
        and s.turn >= s.last_turn - 1 and s.n_stack == 0
    )


cdef inline bint outlasts_their_draw(const State* s) noexcept nogil:
    cdef int seat
    for seat in range(s.rules.deck.opponents):
        if s.opponents[seat].library > 0 and not s.opponents[seat].out:
            return True
    return False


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
        and not search.walk.analysis.acts_late and outlasts_their_draw(s)
    )


cdef inline bint was_seen(Search* search, State* s, bint in_loop) noexcept nogil:
    """Most positions with a stack are never met again, so they are kept only where moves recur."""
    cdef Foresight* foresight = search.foresight
    cdef uint8_t* key = room_for_key(&foresight.table)
    cdef Scores scores
    cdef int size
    if not (is_at_rest(s) or in_loop):
        return False
    scores.n = 0
    if s.cuts & c.CUT_LOOPS and (in_loop or search.has_looped or foresight.thresholds.harm_helps):
        copy_state(&foresight.spare[0], s)
        s = &foresight.spare[0]
        take_scores(foresight.thresholds, s, search.with_life, &scores)
    size = write_key(key, s, search.with_life) if is_at_rest(s) else write_whole_key(key, s, search.with_life)
    key[size], key[size + 1], key[size + 2], key[size + 3] = s.last_turn, is_at_rest(s), search.endless, scores.n
    memcpy(key + size + 4, &search.swarm.kind, 4)
    return is_covered(&foresight.table, size + 8, &scores)


cdef void put_large_x_first(const State* s, Move* moves, int n) noexcept nogil:
    cdef int i, first, end = 0
    while end < n:
        first, end = end, end + 1
        while end < n and moves[end].x and moves[end].what == moves[first].what:
            end += 1
        for i in range((end - first) // 2 if moves[end - 1].x > moves[first].x else 0):
            moves[first + i], moves[end - 1 - i] = moves[end - 1 - i], moves[first + i]


cdef bint try_moves(Search* search, State* s, int depth, Move* room, Trail trail, int must_use) noexcept nogil:
    cdef Walk* walk = search.walk
    cdef Swarm swarm = search.swarm
    cdef Moves out = no_moves(room, c.MAX_MOVES)
    cdef Reachable reachable
    cdef State* child
    cdef Move* move
    cdef uint16_t* habit
    cdef Trail after
    cdef bint wins, in_loop
    cdef int i, next_use
    if must_use >= SEARCHING:
        survey_in_search(walk.analysis, s, &reachable)
    list_moves(s, &trail.asleep if s.ask == c.ASK_PRIORITY else NULL, &out)
    if out.cut_short:
        walk.cut_short = walk.hit_limit = True
    if s.ask == c.ASK_ORDER and s.n_frames - s.n_stack > 2 and s.cuts & c.CUT_LOOPS:
        out.n = drop_mirrors(s, search.foresight.spare, room, out.n)
    elif out.n > FEW_MOVES:
        put_large_x_first(s, room, out.n)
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
        habit, child = habit_of(search, s, move), s
        in_loop = habit[0] >= (1 if search.has_looped else OFTEN) and (move.type != c.MOVE_PASS or s.n_stack)
        if i < out.n - 1:
            child = s + 1
            copy_state(child, s)
        apply(child, move)
        habit[0] += 1
        wins = explore(search, child, depth + 1, room + out.n, after, next_use, in_loop)
        habit[0] -= 1
        if search.endless:
            search.swarm = swarm
        if wins:
            walk.path.moves[depth] = move[0]
            return True
        if walk.positions >= walk.stop_at and walk.cut_short:
            break
    return False


cdef bint try_their_moves(Search* search, State* s, int depth, Move* room) noexcept nogil:
    """Every one must fail to stop us. What we did earlier, we did without knowing it, so no action stays asleep."""
    cdef Swarm swarm = search.swarm
    cdef Moves out = no_moves(room, c.MAX_MOVES)
    cdef uint32_t mark
    cdef int i
    list_moves(s, NULL, &out)
    for i in range(out.n):
        copy_state(s + 1, s)
        apply(s + 1, &room[i])
        mark, search.swarm = search.foresight.table.used, swarm
        if not explore(search, s + 1, depth + 1, room + out.n, fresh_trail(), 0, False):
            return False
        if search.found_from_start:
            break
        forget_since(&search.foresight.table, mark)
        search.walk.path.moves[depth] = room[i]
    return True


cdef bint explore(
    Search* search, State* s, int depth, Move* room, Trail trail, int must_use, bint in_loop
) noexcept nogil:
    """Whether the goal can be reached from a position, which it may change. If so, the line is left in `path`."""
    cdef Walk* walk = search.walk
    cdef Swarm swarm
    search.least_life = min(search.least_life, s.life)
    if search.endless and not top_up(search.foresight.thresholds, s, &search.swarm):
        return True
    if s.outcome == c.OUTCOME_REACHED:
        walk.path.n, search.foresight.route.n = depth, 0
        return True
    if has_run_away(s):
        walk.positions += RUNAWAY
    if s.outcome == c.OUTCOME_LIMIT or depth >= MAX_DEPTH or room - walk.moves > MOVE_ROOM:
        if not (walk.hit_limit or search.has_looped) and s.cuts & c.CUT_LOOPS:
            search.has_looped, search.finders_turn = True, 0
        walk.cut_short = walk.hit_limit = True
        return False
    if s.outcome != c.OUTCOME_PLAYING:
        return False
    if walk.positions >= walk.stop_at:
        walk.cut_short = True
        return False
    if walk.positions >= search.finders_turn and finds_from_start(search):
        return True
    walk.positions += 1 + s.n_permanents * s.n_permanents // (CROWD * CROWD)
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
        must_use *= must_use < SEARCHING
    in_loop = in_loop and s.cuts & c.CUT_LOOPS and not must_use
    if not must_use and s.cuts & c.CUT_SEEN and was_seen(search, s, in_loop and not trail.must_spend):
        return False
    if not must_use and s.cuts & c.CUT_REACH and is_at_rest(s):
        if lacks_attackers(search.foresight.thresholds, s) or not is_in_reach(walk.analysis, s):
            return False
    if they_choose(s):
        search.foresight.has_ledger[depth] = False
        return try_their_moves(search, s, depth, room)
    search.foresight.has_ledger[depth] = in_loop = in_loop and not search.is_literal
    if in_loop:
        swarm = search.swarm
        if closes_loop(search, s, depth, &swarm):
            return explore_endless(search, s, depth, room, swarm)
    return try_moves(search, s, depth, room, trail, must_use)


cdef bint wins_from(Search* search, const State* root) noexcept nogil:
    """If so, the line is left in `walk.path`, and its end in `foresight.route`."""
    cdef Walk* walk = search.walk
    clear_table(&search.foresight.table)
    copy_state(walk.states, root)
    search.root, search.began, search.is_finding, search.found_from_start = root, walk.positions, False, False
    search.finders_turn = walk.positions + FIRST_LOOK * (not search.has_looped) if root.cuts & c.CUT_LOOPS else NEVER
    if not explore(search, walk.states, 0, walk.moves, fresh_trail(), 0, False):
        # What the engine's limits hid from this search, the finder may still reach.
        if not (walk.cut_short and search.is_finding and walk.positions < walk.stop_at):
            return False
        search.found_from_start = run_finder(
            search, &search.foresight.from_start, (walk.stop_at - walk.positions) // LATER_SHARE
        )
        if not search.found_from_start:
            return False
    walk.path.n *= not search.found_from_start
    return True


cdef bint reaches_by(Search* search, const State* start, bint scry, int turn) noexcept nogil:
    cdef State root
    copy_state(&root, start)
    root.last_turn, root.log = turn, NULL
    begin(&root, scry)
    if not wins_from(search, &root):
        return False
    copy_line(&search.walk.best, &search.walk.path, search.walk.path.n)
    if start.log != NULL:
        retell(search, &root)
    return True


cdef int deepen(
    Walk* walk, Foresight* foresight, const State* start, bint scry, int last, long long budget
) noexcept nogil:
    """The first turn after `walk.cleared`, up to `last`, by which it reaches the goal; or 0.

    It leaves the line in `walk.best`, and its end in `foresight.route`.
    """
    cdef Search search
    cdef int turn
    cdef bint reached, cut_short, hit_limit
    memset(&search, 0, sizeof(Search))
    foresight.from_start.longest_loop = 0
    search.walk, search.foresight, search.least_life = walk, foresight, start.life
    search.with_life = start.rules.deck.uses & c.USES_LIFE or not start.cuts & c.CUT_LIFE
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
            return turn
        if not walk.cut_short:
            walk.cleared = turn
        elif walk.positions >= walk.stop_at:
            if not (search.has_looped or foresight.from_start.longest_loop):
                break
            # No proof is to be had any more, but a later turn may have a win that is easy to find.
            walk.stop_at = walk.positions + budget // LATER_SHARE
            search.has_looped = search.has_given_up = True
    return 0
