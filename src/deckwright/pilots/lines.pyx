"""Tries every sensible line to the end of the turn.

The ways to play the turn's land are set aside first, and searched from the most mana down. Most then prove to allow
nothing new (see shortcuts.pyx).
"""

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport apply
from deckwright.engine.payment cimport Moves, no_moves
from deckwright.engine.sources cimport available_mana
from deckwright.engine.state cimport Move, copy_state, in_main_phase
from deckwright.pilots.beam cimport survives_upkeep
from deckwright.pilots.curve cimport curve_points
from deckwright.pilots.guide cimport Guide
from deckwright.pilots.score cimport LOSS, UNPLANNED, WIN, points_of
from deckwright.pilots.seen cimport forget, visit
from deckwright.pilots.sensible cimport grows_by_graveyard, list_sensible
from deckwright.pilots.shortcuts cimport coast, has_settled_land, is_covered, pays_plainly
from deckwright.pilots.walk cimport (
    MAX_DEPTH, MOVE_ROOM, Node, Trail, check_trail, copy_line, follow, fresh_trail, is_at_rest, put_to_sleep
)

cdef enum:
    MAX_OUTSETS = 24
    SMALL_SEARCH = 12  # positions; so few seldom repeat, and are not worth remembering

# A position in which nothing has been done yet but to play the turn's land.
cdef struct Outset:
    Node* node
    Trail trail
    int mana, lacking
    double best  # of its lines
    bint spares_mana  # that line does

cdef struct Plan:
    Walk* walk
    const Scales* scales
    double best
    long long remembers_from
    bint shortcuts, spent
    bint until_main  # the plan began before the draw, and ends with it
    int lacking, ever_lacking  # as in `Moves`: below the position in hand, and anywhere
    Outset* outset  # the one being searched, or NULL
    int n_outsets
    Outset outsets[MAX_OUTSETS]


cdef void judge(Plan* plan, State* s, int depth, Move* room) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef double points = curve_points(s, walk.path.moves, depth) if walk.by_curve else points_of(plan.scales, s, depth)
    walk.hit_limit |= s.outcome == c.OUTCOME_LIMIT
    if plan.outset != NULL and points > plan.outset.best:
        plan.outset.best, plan.outset.spares_mana = points, s.spent - plan.outset.node.state.spent < plan.outset.mana
    if points > plan.best and s.n_delayed and s.outcome == c.OUTCOME_HORIZON and not survives_upkeep(s, room):
        points += LOSS // 100
    if points > plan.best:
        plan.best = points
        copy_line(&walk.best, &walk.path, depth)


cdef void set_aside(Plan* plan, const State* s, int depth, const Trail* trail) noexcept nogil:
    cdef Outset* outset = &plan.outsets[plan.n_outsets]
    outset.node, outset.trail, outset.best, outset.mana = &plan.walk.nodes[plan.n_outsets], trail[0], UNPLANNED, 0
    copy_state(&outset.node.state, s)
    copy_line(&outset.node.line, &plan.walk.path, depth)
    plan.n_outsets += 1


cdef inline bint is_for_land(const Guide* guide, const State* s, const Move* move) noexcept nogil:
    if move.type != c.MOVE_ACT:
        return s.ask != c.ASK_PRIORITY
    return s.rules.actions[move.what].type == c.ACT_LAND or guide.hints[move.what] & c.HINT_EAGER


cdef inline bint is_same_but_payment(const State* s, const Move* a, const Move* b) noexcept nogil:
    if a.what != b.what or a.type != c.MOVE_ACT or b.type != c.MOVE_ACT or a.where != b.where or a.x != b.x:
        return False
    return not (s.rules.actions[a.what].helped or s.rules.actions[a.what].colorful) and pays_plainly(s)


cdef inline void leave_trail(
    const Plan* plan, const State* s, Trail* trail, const Moves* listed, const Move* move, Trail* after
) noexcept nogil:
    """After one of the moves of a position with priority."""
    cdef const Guide* guide = plan.walk.guide
    cdef int i
    follow(guide, s, trail, move, after)
    if move.type != c.MOVE_ACT:
        return
    if guide.hints[move.what] & c.HINT_KEEPS and plan.shortcuts and s.n_stack == 0 and not grows_by_graveyard(guide, s):
        after.must_spend, after.helper = True, move.what + 1
    else:
        put_to_sleep(&trail.asleep, move.what)
    # Changing mana's colour is only for what could not be paid for as it was.
    for i in range(listed.n if guide.hints[move.what] & c.HINT_FILTERS else 0):
        if listed.moves[i].type == c.MOVE_ACT and not guide.hints[listed.moves[i].what] & c.HINT_FILTERS:
            put_to_sleep(&after.asleep, listed.moves[i].what)


cdef inline bint is_repeated(Plan* plan, const State* s) noexcept nogil:
    if plan.walk.positions < plan.remembers_from or not visit(&plan.walk.seen, s, True) or plan.best == UNPLANNED:
        return False
    plan.lacking |= plan.ever_lacking
    return True


cdef inline bint ends_at_once(Plan* plan, State* s, int depth, const Moves* listed) noexcept nogil:
    """For the pass, which is the last move to be tried from a position."""
    cdef int passes = 0
    if plan.shortcuts and is_at_rest(s) and in_main_phase(s):
        passes = coast(plan.walk.guide, s, listed.mana)
    if passes:
        plan.walk.path.moves[depth + 1] = plan.walk.path.moves[depth]
        judge(plan, s, depth + passes, listed.moves)
    return passes


cdef void explore(Plan* plan, State* s, int depth, Move* room, Trail* trail, bint only_lands) noexcept nogil:
    """It may spoil the position and the trail."""
    cdef Walk* walk = plan.walk
    cdef Moves out = no_moves(room, 0)
    cdef State* child
    cdef Trail after
    cdef int i, outer, lacking = 0
    cdef bint lands, deep = depth >= MAX_DEPTH - 2 or room - walk.moves > MOVE_ROOM
    if s.outcome != c.OUTCOME_PLAYING or (plan.until_main and s.phase >= c.PHASE_MAIN) or deep:
        plan.spent |= deep
        judge(plan, s, depth, room)
        return
    if only_lands and depth and is_at_rest(s) and plan.n_outsets < MAX_OUTSETS and has_settled_land(walk.guide, s):
        set_aside(plan, s, depth, trail)
        return
    walk.positions += 1
    if s.ask == c.ASK_PRIORITY:
        check_trail(trail, s)
    list_sensible(walk.guide, s, trail, &out)
    plan.lacking, plan.ever_lacking = plan.lacking | out.lacking, plan.ever_lacking | out.lacking
    if out.n > 1 and is_at_rest(s) and is_repeated(plan, s):
        return
    for i in range(out.n):
        if walk.positions >= walk.stop_at:
            plan.spent = True
            return
        # Another payment is only for what the first left no way to pay for.
        if i and not lacking and plan.shortcuts and is_same_but_payment(s, &room[i - 1], &room[i]):
            continue
        walk.path.moves[depth] = room[i]
        if s.ask != c.ASK_PRIORITY:
            after = trail[0]
        elif room[i].type == c.MOVE_PASS and trail.must_spend and plan.best > UNPLANNED:
            return
        elif room[i].type == c.MOVE_PASS and ends_at_once(plan, s, depth, &out):
            return
        else:
            leave_trail(plan, s, trail, &out, &room[i], &after)
        child, lands = s, only_lands and is_for_land(walk.guide, s, &room[i])
        if i < out.n - 1:
            child = s + 1
            copy_state(child, s)
        apply(child, &room[i])
        outer, plan.lacking = plan.lacking, 0
        explore(plan, child, depth + 1, room + out.n, &after, lands)
        lacking, plan.lacking = plan.lacking, plan.lacking | outer
        if plan.best == WIN:
            return


cdef inline bint comes_first(const Outset* a, const Outset* b) noexcept nogil:
    return a.mana > b.mana or (a.mana == b.mana and a.node.points > b.node.points)


cdef bint is_outdone(const Plan* plan, const Outset* outset, const Outset* other) noexcept nogil:
    """Whether it allows nothing that the other did not, and its land is not enough better to make a new best line."""
    cdef double gain = other.best - other.node.points
    # Doing without mana that the other's best line used is taken to cost half of what that mana gained.
    if outset.mana < other.mana and not other.spares_mana and gain > 0:
        gain -= 0.5 * gain / other.mana
    if other.best == UNPLANNED or outset.node.points + gain > plan.best + 1e-6:
        return False
    return is_covered(plan.walk.guide, &outset.node.state, outset.mana, &other.node.state, other.lacking)


cdef void explore_outsets(Plan* plan) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef Outset* order[MAX_OUTSETS]
    cdef Outset* outset
    cdef int i, j
    for i in range(plan.n_outsets):
        outset, j = &plan.outsets[i], i
        if plan.n_outsets > 1:
            outset.node.points = points_of(plan.scales, &outset.node.state, outset.node.line.n)
            outset.mana = available_mana(&outset.node.state)
        while j and comes_first(outset, order[j - 1]):
            order[j] = order[j - 1]
            j -= 1
        order[j] = outset
    for i in range(plan.n_outsets):
        if plan.best == WIN or plan.spent:
            return
        outset, j = order[i], 0
        while j < i and not is_outdone(plan, outset, order[j]):
            j += 1
        if j == i:
            plan.outset, plan.lacking = outset, 0
            copy_state(walk.states, &outset.node.state)
            copy_line(&walk.path, &outset.node.line, outset.node.line.n)
            explore(plan, walk.states, walk.path.n, walk.moves, &outset.trail, False)
            outset.lacking = plan.lacking


cdef Verdict try_every_line(
    Walk* walk, const Scales* scales, const State* s, long long budget, bint shortcuts
) noexcept nogil:
    cdef Trail trail = fresh_trail()
    cdef Plan plan
    plan.walk, plan.scales, plan.best, plan.outset = walk, scales, UNPLANNED, NULL
    plan.shortcuts, plan.until_main = shortcuts, s.phase < c.PHASE_MAIN
    plan.spent = plan.lacking = plan.ever_lacking = plan.n_outsets = 0
    walk.stop_at, plan.remembers_from = walk.positions + budget, walk.positions + SMALL_SEARCH * shortcuts
    forget(&walk.seen)
    copy_state(walk.states, s)
    explore(&plan, walk.states, 0, walk.moves, &trail, shortcuts)
    explore_outsets(&plan)
    return Verdict(plan.best, not plan.spent or plan.best == WIN)
