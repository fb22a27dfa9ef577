"""The pilot that plans one turn at a time, on a copy of the game from which the unseen cards' order is removed."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport advance, apply, list_moves
from deckwright.engine.library cimport mask
from deckwright.engine.payment cimport Moves, add_move
from deckwright.engine.state cimport Kind, Op, card_matches, copy_state, in_main_phase, kind_of
from deckwright.pilots.guide cimport Guide, goes_before
from deckwright.pilots.score cimport Scales, score, set_scales
from deckwright.pilots.seen cimport forget, visit
from deckwright.pilots.walk cimport (
    MAX_DEPTH, MOVE_ROOM, Trail, check_trail, follow, fresh_trail, is_at_rest, put_to_sleep
)

cdef enum:
    PAYMENTS = 2  # tried for each cost
    SAFE_LIFE = 4

cdef float WIN = 1e6, LOSS = -1e6, UNPLANNED = -2e6

cdef struct Plan:
    Walk* walk
    Scales scales
    float best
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
    cdef float points = WIN if s.outcome == c.OUTCOME_REACHED else LOSS
    if s.outcome == c.OUTCOME_HORIZON or s.outcome == c.OUTCOME_PLAYING:
        # Seeing cards is worth a little, and a move that achieves nothing is left out.
        points = score(&plan.scales, s) + <float>0.03 * (s.sightings - plan.sightings) - <float>0.001 * depth
        if points > plan.best and s.n_delayed and s.outcome == c.OUTCOME_HORIZON and not survives_upkeep(s, room):
            points += LOSS / 100
    elif s.outcome == c.OUTCOME_LIMIT:
        walk.hit_limit = True
    if points > plan.best:
        plan.best, walk.best.n = points, depth
        memcpy(walk.best.moves, walk.path.moves, depth * sizeof(Move))


cdef bint finds_something(const State* s, int filter) noexcept nogil:
    cdef int at
    for at in range(s.n_library):
        if card_matches(s, filter, s.library[at]):
            return True
    return False


cdef inline bint is_helped(const Guide* guide, int action, int kind) noexcept nogil:
    return guide.helps[action][kind >> 6] >> (kind & 63) & 1


cdef bint has_use(const Guide* guide, const State* s, int action) noexcept nogil:
    """For an action that is worth nothing by itself: whether it could help another card, or end the game."""
    cdef const Kind* kind
    cdef int i
    cdef float stored = 0
    if guide.hints[action] & c.HINT_FOR_HASTE:
        for i in range(s.n_hand):
            kind = &s.rules.kinds[s.hand[i]]
            if kind.traits & c.TRAIT_CREATURE and not kind.keywords & c.KEYWORD_HASTE:
                return True
        return s.n_exile or s.command[0] or s.command[1]
    for i in range(s.n_hand):
        if is_helped(guide, action, s.hand[i]):
            return True
    for i in range(s.n_permanents):
        stored += guide.aims.cards[s.permanents[i].kind].stored
        if s.n_graveyard and is_helped(guide, action, s.permanents[i].kind):
            return True
    return stored >= s.their_life


cdef int drop_useless(const Guide* guide, const State* s, Move* moves, int n) noexcept nogil:
    """The last move is the pass, which goes too if plain damage is at hand and nothing waits for combat."""
    cdef int i, hints, kept = 0
    cdef bint presses = False
    for i in range(n - 1):
        hints = guide.hints[moves[i].what]
        if not hints & (c.HINT_KEEPS | c.HINT_FOR_HASTE) or has_use(guide, s, moves[i].what):
            presses |= hints & c.HINT_PRESSES != 0
            moves[kept] = moves[i]
            kept += 1
    for i in range(s.n_hand if presses and s.phase == c.PHASE_MAIN else 0):
        presses &= not is_helped(guide, guide.combat, s.hand[i])
    if presses and s.life > SAFE_LIFE and in_main_phase(s):
        return kept
    moves[kept] = moves[n - 1]
    return kept + 1


cdef int sort_actions(const Guide* guide, const State* s, Move* moves, int n) noexcept nogil:
    """Puts first what shows cards, then lands. What a land may as well come before is dropped until one is played."""
    cdef Move move
    cdef int i, j, hints, second, kept = 0, n_lands = 0, front = 0
    cdef int lands[16]
    cdef bint eager = False
    for i in range(n - (moves[n - 1].type == c.MOVE_PASS)):
        hints = guide.hints[moves[i].what]
        if s.rules.actions[moves[i].what].type == c.ACT_LAND:
            eager |= hints & c.HINT_EAGER != 0
        elif hints & c.HINT_EAGER and finds_something(s, guide.finds[moves[i].what]):
            eager = True
        else:
            continue
        if n_lands < 16:
            lands[n_lands] = moves[i].what
            n_lands += 1
    for i in range(n):
        move = moves[i]
        second = move.what if move.type == c.MOVE_ACT else guide.combat
        hints = guide.hints[second] if move.type == c.MOVE_ACT else 0
        j = 0
        while j < n_lands and lands[j] != second:
            j += 1
        if j == n_lands and eager and s.life > SAFE_LIFE and not hints & c.HINT_REVEALS:
            j = 0
            while j < n_lands and (goes_before(guide, lands[j], second) or (move.type == c.MOVE_PASS and s.phase != c.PHASE_MAIN)):
                j += 1
            if j == n_lands:
                continue
        elif j < n_lands or hints & c.HINT_REVEALS:
            for j in range(kept, 0 if hints & c.HINT_REVEALS else front, -1):
                moves[j] = moves[j - 1]
            moves[0 if hints & c.HINT_REVEALS else front] = move
            front, kept = front + 1, kept + 1
            continue
        moves[kept] = move
        kept += 1
    return kept


cdef int sensible_moves(const Guide* guide, const State* s, const Trail* trail, Move* room) noexcept nogil:
    """Lists the moves that are worth a look."""
    cdef Moves out = Moves(room, 0, PAYMENTS, False)
    cdef const Op* op
    cdef int i, kept = 1
    if is_at_rest(s) and not in_main_phase(s) and s.phase != c.PHASE_ATTACK and not s.n_pool:
        add_move(&out, c.MOVE_PASS, 0)
        return 1
    list_moves(s, &trail.asleep if s.ask == c.ASK_PRIORITY else NULL, &out)
    if s.ask == c.ASK_PRIORITY:
        out.n = drop_useless(guide, s, room, out.n)
        return sort_actions(guide, s, room, out.n) if out.n > 1 and s.n_stack == 0 else out.n
    if s.ask == c.ASK_ATTACKERS:
        # A mana creature that was not needed before combat is seldom needed after it.
        for i in range(1, out.n):
            if kind_of(s, &s.permanents[room[i].what]).end_yield == kind_of(s, &s.permanents[room[i].what]).first_yield:
                room[kept] = room[i]
                kept += 1
        return kept
    if s.ask == c.ASK_EFFECT and out.n > 1:
        op = &s.rules.ops[s.frames[s.n_stack - 1].code]
        if op.code == c.OP_SEARCH and op.zone == c.ZONE_BATTLEFIELD:
            return out.n - 1
        if op.code == c.OP_LOOK and room[0].what == 0 and out.n == 2:
            # Nothing can be decided about a card until it is really seen.
            room[0] = room[op.zone != c.ZONE_HAND and op.zone != c.ZONE_BATTLEFIELD]
            return 1
    return out.n


cdef void explore(Plan* plan, State* s, int depth, Move* room, Trail trail) noexcept nogil:
    cdef Walk* walk = plan.walk
    cdef State* child
    cdef Trail after
    cdef int i, n
    cdef bint deep = depth >= MAX_DEPTH - 1 or room - walk.moves > MOVE_ROOM
    if s.outcome != c.OUTCOME_PLAYING or (plan.until_main and s.phase >= c.PHASE_MAIN) or deep:
        walk.cut_short |= deep
        judge(plan, s, depth, room)
        return
    walk.positions += 1
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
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
        after = trail
        if s.ask == c.ASK_PRIORITY:
            if room[i].type == c.MOVE_PASS and trail.must_spend and plan.best > UNPLANNED:
                continue
            follow(walk.guide, s, &trail, &room[i], &after)
            if room[i].type == c.MOVE_ACT:
                put_to_sleep(&trail.asleep, room[i].what)
        child = s
        if i < n - 1:
            child = s + 1
            copy_state(child, s)
        walk.path.moves[depth] = room[i]
        apply(child, &room[i])
        explore(plan, child, depth + 1, room + n, after)
        if plan.best == WIN:
            return


cdef void make_plan(Walk* walk, const State* game) noexcept nogil:
    cdef Plan plan
    cdef State* s = walk.states
    cdef Trail trail = fresh_trail()
    copy_state(s, game)
    mask(s)
    s.last_turn, walk.best.n = max(1, s.turn), 1
    # In a main phase there is a turn to plan even if its first move is plain.
    if not (is_at_rest(s) and in_main_phase(s)) and sensible_moves(walk.guide, s, &trail, walk.moves) == 1:
        walk.best.moves[0] = walk.moves[0]
        return
    plan.walk, plan.best, plan.sightings, plan.until_main = walk, UNPLANNED, s.sightings, s.phase < c.PHASE_MAIN
    set_scales(&plan.scales, &walk.guide.aims, s)
    forget(&walk.seen)
    walk.stop_at = walk.positions + walk.budget
    explore(&plan, s, 0, walk.moves, trail)


cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil:
    """Follows the plan, and makes a new one when it is done or a card has been seen."""
    if progress.step >= walk.best.n or progress.turn != game.turn or progress.sightings != game.sightings:
        make_plan(walk, game)
        progress[0] = Progress(0, game.turn, game.sightings)
    progress.step += 1
    return walk.best.moves[progress.step - 1]
