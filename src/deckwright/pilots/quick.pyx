"""The pilot that plans one turn at a time, on a copy of the game from which the unseen cards' order is removed."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport apply
from deckwright.engine.library cimport mask
from deckwright.engine.payment cimport Moves, add_move
from deckwright.engine.state cimport copy_state, in_main_phase
from deckwright.pilots.beam cimport beam_search, survives_upkeep
from deckwright.pilots.curve cimport curve_points
from deckwright.pilots.score cimport LOSS, UNPLANNED, WIN, is_closing, judged, may_go_off, set_scales
from deckwright.pilots.seen cimport forget, visit
from deckwright.pilots.sensible cimport is_routine, promising_moves, sensible_moves
from deckwright.pilots.walk cimport (
    MAX_DEPTH, MAX_WIDTH, MOVE_ROOM, Line, Trail, check_trail, follow, fresh_trail, is_at_rest, put_to_sleep
)

cdef enum:
    WHOLE_SEARCH_SHARE = 4  # the part of a plan's budget that trying every line may take
    POSITIONS_PER_WIDTH = 200
    PLANS_A_TURN = 3
    CLOSING_WIDTH = 3  # times as wide when the goal looks near

cdef struct Plan:
    Walk* walk
    Scales scales
    double best
    bint spent
    bint until_main  # the plan began before the draw, and ends with it


cdef void judge(Plan* plan, State* s, int depth, Move* room) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef double points
    points = curve_points(s, walk.path.moves, depth) if walk.by_curve else judged(&plan.scales, s, depth).points
    walk.hit_limit |= s.outcome == c.OUTCOME_LIMIT
    if points > plan.best and s.n_delayed and s.outcome == c.OUTCOME_HORIZON and not survives_upkeep(s, room):
        points += LOSS // 100
    if points > plan.best:
        plan.best, walk.best.n = points, depth
        memcpy(walk.best.moves, walk.path.moves, depth * sizeof(Move))


cdef void explore(Plan* plan, State* s, int depth, Move* room, Trail trail) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef State* child
    cdef Trail after
    cdef int i, j, n, hints
    cdef bint deep = depth >= MAX_DEPTH - 1 or room - walk.moves > MOVE_ROOM
    if s.outcome != c.OUTCOME_PLAYING or (plan.until_main and s.phase >= c.PHASE_MAIN) or deep:
        plan.spent |= deep
        judge(plan, s, depth, room)
        return
    walk.positions += 1
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
    n = sensible_moves(walk.guide, s, &trail, room)
    if n > 1 and is_at_rest(s) and visit(&walk.seen, s, True) and plan.best > UNPLANNED:
        return
    for i in range(n):
        if walk.positions >= walk.stop_at:
            plan.spent = True
            return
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
        explore(plan, child, depth + 1, room + n, after)
        if plan.best == WIN:
            return


cdef bint search(Plan* plan, const State* s, long long budget) noexcept nogil:
    """Tries every line to the end of the turn. Returns whether the budget was enough."""
    cdef Walk* walk = plan.walk
    forget(&walk.seen)
    copy_state(walk.states, s)
    walk.stop_at, plan.spent = walk.positions + budget, False
    explore(plan, walk.states, 0, walk.moves, fresh_trail())
    return not plan.spent or plan.best == WIN


cdef void shorten(Plan* plan, const State* s) noexcept nogil:
    """The first win that is found may have idle moves, which nobody wants to read. A beam tries short lines first."""
    cdef Line first = plan.walk.best
    cdef bint hit_limit = plan.walk.hit_limit
    if beam_search(plan.walk, &plan.scales, s, MAX_WIDTH) < WIN:
        plan.walk.best = first
    plan.walk.hit_limit = hit_limit


cdef bint is_plain(Walk* walk, const State* game, bint narrow) noexcept nogil:
    """Whether the next move needs no thought; if so, it is the plan. Listing moves looks at no order of cards."""
    cdef Trail trail = fresh_trail()
    cdef Moves out = Moves(&walk.best.moves[0], 0, 0, False)
    if narrow and is_at_rest(game):
        # A first main phase with nothing to do is rare, so its moves are not listed twice.
        add_move(&out, c.MOVE_PASS, 0)
        return game.phase != c.PHASE_MAIN and promising_moves(walk.guide, game, walk.moves, False) == 0
    # In a main phase there is a turn to plan even if its first move is plain.
    if is_at_rest(game) and in_main_phase(game):
        return False
    cdef bint plain = sensible_moves(walk.guide, game, &trail, walk.moves) == 1 or (narrow and is_routine(game))
    walk.best.moves[0] = walk.moves[0]
    return plain


cdef void foresee(State* s, const State* game) noexcept nogil:
    """Makes `s` the game as a plan may know it, ending with this turn."""
    copy_state(s, game)
    s.log, s.last_turn = NULL, max(1, s.turn)
    # Only the clairvoyant's games have a fixed order. It hands them over when its own search gives up.
    if s.library_mode != c.LIBRARY_FIXED:
        mask(s)


cdef double plan_turn(Walk* walk, const Scales* scales, const State* s, long long spent, bint tidy) noexcept nogil:
    """Leaves its line in `walk.best`, and returns its points. `spent` is the positions that this turn has taken."""
    cdef Plan plan = Plan(walk, scales[0], UNPLANNED, False, s.phase < c.PHASE_MAIN)
    cdef bint hit_limit = walk.hit_limit
    cdef int width = max(1, min(walk.budget // POSITIONS_PER_WIDTH, MAX_WIDTH // CLOSING_WIDTH))
    if walk.by_curve:
        walk.cut_short |= not search(&plan, s, walk.budget)
        if plan.best > UNPLANNED:
            return plan.best
    # Turns only get richer, so after one that was too rich to search whole, the later ones are not tried.
    if not walk.cut_short and search(&plan, s, walk.budget // WHOLE_SEARCH_SHARE):
        if plan.best == WIN and tidy:
            shorten(&plan, s)
        return plan.best
    # Trying every line follows a loop to the engine's limits, which the beam has no need to.
    walk.cut_short, walk.hit_limit = True, hit_limit
    # A turn that keeps drawing cards is planned again and again, so each plan gets less.
    if spent > PLANS_A_TURN * walk.budget:
        width = max(1 + (width > 1), width // 3)
    elif in_main_phase(s) and is_closing(scales, s, 1 if width > 1 else 0.25):
        width *= CLOSING_WIDTH
    elif width == 1 and s.phase == c.PHASE_MAIN and may_go_off(scales, s):
        width = CLOSING_WIDTH
    return beam_search(walk, scales, s, width)


cdef bint make_plan(Walk* walk, const State* game, long long spent) noexcept nogil:
    """Returns whether the plan is a sure win."""
    cdef Scales scales
    cdef State s
    walk.best.n = 1
    if is_plain(walk, game, walk.cut_short and walk.budget < 2 * POSITIONS_PER_WIDTH and not walk.by_curve):
        return False
    foresee(&s, game)
    set_scales(&scales, &walk.guide.aims, &s)
    return plan_turn(walk, &scales, &s, spent, game.log != NULL) == WIN


cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil:
    """Follows the plan, and makes a new one when it is done or a card has been seen."""
    if progress.step >= walk.best.n or progress.turn != game.turn or progress.sightings != game.sightings:
        if progress.turn != game.turn:
            progress.positions = walk.positions
        progress.wins = make_plan(walk, game, walk.positions - progress.positions)
        progress.step, progress.turn, progress.sightings = 0, game.turn, game.sightings
    progress.step += 1
    return walk.best.moves[progress.step - 1]
