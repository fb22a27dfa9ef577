"""The pilot that plans one turn at a time, on a copy of the game from which the unseen cards' order is removed."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport advance, apply, list_moves
from deckwright.engine.library cimport mask
from deckwright.engine.payment cimport Moves, add_move
from deckwright.engine.state cimport copy_state, in_main_phase
from deckwright.pilots.score cimport Scales, score, set_scales
from deckwright.pilots.seen cimport forget, visit
from deckwright.pilots.sensible cimport sensible_moves
from deckwright.pilots.walk cimport (
    MAX_DEPTH, MOVE_ROOM, Line, Trail, check_trail, follow, fresh_trail, is_at_rest, put_to_sleep
)

cdef enum:
    LOOKAHEAD = 2  # actions, when a turn is too rich to search whole
    MAX_CLIMBS = 40

cdef double WIN = 1e6, LOSS = -1e6, UNPLANNED = -2e6

cdef struct Plan:
    Walk* walk
    Scales scales
    double best
    int sightings
    bint until_main  # the plan began before the draw, and ends with it


cdef bint survives_upkeep(State* s, Move* room) noexcept nogil:
    """Whether our debts can be paid, tried on a spare copy of a position at its horizon."""
    cdef Moves out = Moves(room, 0, 1, False)
    s.last_turn, s.outcome, s.passed = s.turn + 1, c.OUTCOME_PLAYING, True
    advance(s)
    while s.outcome == c.OUTCOME_PLAYING and s.phase == c.PHASE_UPKEEP:
        list_moves(s, NULL, &out)
        apply(s, &room[0 if s.ask == c.ASK_EFFECT else out.n - 1])
    return s.outcome != c.OUTCOME_LOST


cdef void judge(Plan* plan, State* s, int depth, Move* room) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef double points = WIN if s.outcome == c.OUTCOME_REACHED else LOSS
    if s.outcome == c.OUTCOME_HORIZON or s.outcome == c.OUTCOME_PLAYING:
        # Seeing cards is worth a little, and a move that achieves nothing is left out.
        points = score(&plan.scales, s) + 0.03 * (s.sightings - plan.sightings) - 0.001 * depth
        if points > plan.best and s.n_delayed and s.outcome == c.OUTCOME_HORIZON and not survives_upkeep(s, room):
            points += LOSS / 100
    elif s.outcome == c.OUTCOME_LIMIT:
        walk.hit_limit = True
    if points > plan.best:
        plan.best, walk.best.n = points, depth
        memcpy(walk.best.moves, walk.path.moves, depth * sizeof(Move))


cdef void explore(Plan* plan, State* s, int depth, Move* room, Trail trail, int actions_left) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef State* child
    cdef Trail after
    cdef Moves out
    cdef int i, j, n, hints
    cdef bint deep = depth >= MAX_DEPTH - 1 or room - walk.moves > MOVE_ROOM
    if s.outcome != c.OUTCOME_PLAYING or (plan.until_main and s.phase >= c.PHASE_MAIN) or deep:
        walk.cut_short |= deep
        judge(plan, s, depth, room)
        return
    walk.positions += 1
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
    if s.ask == c.ASK_PRIORITY and actions_left <= 0:
        out = Moves(room, 0, 0, False)
        add_move(&out, c.MOVE_PASS, 0)
        n = 1
    else:
        n = sensible_moves(walk.guide, s, &trail, room)
    if n > 1 and is_at_rest(s) and visit(&walk.seen, s, True) and plan.best > UNPLANNED:
        return
    for i in range(n):
        if walk.positions >= walk.stop_at and n > 1:
            # Out of budget: stop or, with no plan yet, finish this line in the shortest way.
            walk.cut_short = True
            if plan.best > UNPLANNED:
                return
            if i != (n - 1 if s.ask == c.ASK_PRIORITY else 0):
                continue
        after, hints = trail, walk.guide.hints[room[i].what] if room[i].type == c.MOVE_ACT else c.HINT_ONLY_MANA
        if s.ask == c.ASK_PRIORITY:
            if room[i].type == c.MOVE_PASS and trail.must_spend and plan.best > UNPLANNED:
                continue
            follow(walk.guide, s, &trail, &room[i], &after)
            if room[i].type == c.MOVE_ACT:
                put_to_sleep(&trail.asleep, room[i].what)
            # Changing mana's colour is only for what could not be paid for as it was.
            for j in range(n if hints & c.HINT_FILTERS else 0):
                if room[j].type == c.MOVE_ACT and not walk.guide.hints[room[j].what] & c.HINT_FILTERS:
                    put_to_sleep(&after.asleep, room[j].what)
        child = s
        if i < n - 1:
            child = s + 1
            copy_state(child, s)
        walk.path.moves[depth] = room[i]
        apply(child, &room[i])
        explore(plan, child, depth + 1, room + n, after, actions_left - (not hints & c.HINT_ONLY_MANA))
        if plan.best == WIN:
            return


cdef void search(Plan* plan, const State* s, int depth, long long budget, int actions) noexcept nogil:
    cdef Walk* walk = plan.walk
    forget(&walk.seen)
    copy_state(walk.states, s)
    walk.stop_at = walk.positions + budget
    explore(plan, walk.states, depth, walk.moves, fresh_trail(), actions)


cdef void climb(Plan* plan, State* s) noexcept nogil:
    """Builds a line one action at a time, each the first of the best few."""
    cdef Walk* walk = plan.walk
    cdef int depth = 0
    cdef Move* move
    cdef bint acted
    for _ in range(MAX_CLIMBS):
        # The short look makes sure that every action is tried, whatever the long one has time for.
        search(plan, s, depth, walk.budget // 4, 1)
        search(plan, s, depth, walk.budget // 8, LOOKAHEAD)
        acted = False
        while plan.best < WIN and depth < walk.best.n and not (acted and is_at_rest(s)):
            move = &walk.best.moves[depth]
            acted |= move.type == c.MOVE_ACT and not walk.guide.hints[move.what] & c.HINT_ONLY_MANA
            walk.path.moves[depth] = move[0]
            apply(s, move)
            depth += 1
        if plan.best == WIN or depth == walk.best.n:
            return


cdef void make_plan(Walk* walk, const State* game) noexcept nogil:
    cdef Plan plan
    cdef State s
    cdef Line first
    cdef Trail trail = fresh_trail()
    cdef bint hurried = walk.cut_short
    cdef double first_points
    copy_state(&s, game)
    mask(&s)
    s.last_turn, walk.best.n = max(1, s.turn), 1
    # In a main phase there is a turn to plan even if its first move is plain.
    if not (is_at_rest(&s) and in_main_phase(&s)) and sensible_moves(walk.guide, &s, &trail, walk.moves) == 1:
        walk.best.moves[0] = walk.moves[0]
        return
    plan.walk, plan.best, plan.sightings, plan.until_main = walk, UNPLANNED, s.sightings, s.phase < c.PHASE_MAIN
    set_scales(&plan.scales, &walk.guide.aims, &s)
    # Turns only get richer, so after one that was too rich the whole search gets less of a chance.
    walk.cut_short = False
    search(&plan, &s, 0, walk.budget // 8 if hurried else walk.budget, MAX_DEPTH)
    if walk.cut_short and plan.best < WIN:
        first, first_points, plan.best = walk.best, plan.best, UNPLANNED
        climb(&plan, &s)
        if first_points > plan.best:
            walk.best = first
    walk.cut_short |= hurried


cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil:
    """Follows the plan, and makes a new one when it is done or a card has been seen."""
    if progress.step >= walk.best.n or progress.turn != game.turn or progress.sightings != game.sightings:
        make_plan(walk, game)
        progress[0] = Progress(0, game.turn, game.sightings)
    progress.step += 1
    return walk.best.moves[progress.step - 1]
