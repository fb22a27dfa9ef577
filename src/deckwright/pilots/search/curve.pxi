"""The curve pilot: it tries the lines of one turn, and takes the first by a fixed order, whatever the list."""

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport (
    Action, Moves, advance, apply, copy_state, in_main_phase, list_moves, mask, no_moves, they_choose
)

cdef enum:
    WIN = 1000000
    LOSS = -1000000
    UNPLANNED = -2000000
    PAYMENTS = 2  # tried for each cost
    LONGEST_TURN = 60  # moves, after which a line only passes


cdef inline double then(double points, double digit, double base) noexcept nogil:
    """Adds a tie-break."""
    return points * base + max(0.0, min(digit, base - 1))


cdef double points_of(const State* s, const Move* line, int n) noexcept nogil:
    """A win; else a land, the most mana on permanents, the dearest of those, and the most mana on other spells."""
    cdef const Action* action
    cdef const Kind* kind
    cdef int i, mana, lands = 0, permanents = 0, dearest = 0, others = 0, spells = 0, life = 0, held = 0, copies = 0
    if s.outcome == c.OUTCOME_REACHED and not s.guessed:
        return WIN
    if s.outcome == c.OUTCOME_LOST or s.outcome == c.OUTCOME_LIMIT:
        return LOSS
    for i in range(n):
        if line[i].type != c.MOVE_ACT:
            continue
        action = &s.rules.actions[line[i].what]
        kind = &s.rules.kinds[action.kind]
        mana = kind.value + kind.xs * line[i].x
        lands += action.type == c.ACT_LAND
        if action.type == c.ACT_CAST:
            spells += 1
            if kind.traits & c.TRAIT_PERMANENT:
                permanents, dearest = permanents + mana, dearest + (1 << 2 * min(mana, 7))
            else:
                others += mana
    for i in range(s.rules.deck.opponents):
        life += s.opponents[i].life
    # If it must discard, it lets go what it holds most of.
    for i in range(s.n_hand):
        copies = copies + 1 if i and s.hand[i] == s.hand[i - 1] else 0
        held += copies
    cdef double points = then(then(then(min(lands, 3), permanents, 64), dearest, 1 << 17), others, 64)
    return then(then(then(points, spells, 16), 127 - life, 128), 127 - held, 128) / (1LL << 40)


cdef bint survives_upkeep(State* s, Move* room) noexcept nogil:
    """Whether our debts can be paid if we do nothing more until then. It spoils a position at the horizon."""
    cdef Moves out = no_moves(room, 1)
    cdef int turn = s.turn
    s.last_turn, s.outcome, s.passed = turn + 1, c.OUTCOME_PLAYING, True
    advance(s)
    for _ in range(MAX_DEPTH):
        if s.outcome != c.OUTCOME_PLAYING or (s.turn > turn and s.phase != c.PHASE_UPKEEP):
            break
        list_moves(s, NULL, &out)
        apply(s, &room[out.n - 1 if s.ask == c.ASK_PRIORITY else 0])
    return s.outcome != c.OUTCOME_LOST


cdef void judge(Walk* walk, State* s, int depth, Move* room, double* best) noexcept nogil:
    cdef double points = points_of(s, walk.path.moves, depth)
    if points > best[0] and s.n_delayed and s.outcome == c.OUTCOME_HORIZON and not survives_upkeep(s, room):
        points += LOSS // 100
    if points > best[0]:
        best[0] = points
        copy_line(&walk.best, &walk.path, depth)


cdef inline bint only_passes(const State* s) noexcept nogil:
    """Instants are not kept for the upkeep, for combat or for the opponent's turn."""
    return is_at_rest(s) and not in_main_phase(s) and not s.n_pool


cdef void explore(Walk* walk, State* s, int depth, Move* room, Trail trail, double* best) noexcept nogil:
    cdef Moves out = no_moves(room, PAYMENTS)
    cdef State* child
    cdef Trail after
    cdef int i
    if s.outcome != c.OUTCOME_PLAYING or depth == MAX_DEPTH or room - walk.moves > MOVE_ROOM:
        judge(walk, s, depth, room, best)
        return
    walk.positions += 1
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
    list_moves(s, &trail.asleep if s.ask == c.ASK_PRIORITY else NULL, &out)
    s.guessed |= they_choose(s) != 0
    if out.n > 1 and is_at_rest(s) and visit(&walk.seen, s, True) and best[0] > UNPLANNED:
        return
    for i in range(out.n - 1 if only_passes(s) or depth >= LONGEST_TURN else 0, out.n):
        if room[i].type == c.MOVE_ACT and walk.analysis.hints[room[i].what] & c.HINT_FUTILE:
            continue
        if walk.positions >= walk.stop_at and best[0] > UNPLANNED:
            walk.cut_short = True
            return
        walk.path.moves[depth], after, child = room[i], trail, s
        if s.ask == c.ASK_PRIORITY:
            follow(walk.analysis, s, &trail, &room[i], &after)
            if room[i].type == c.MOVE_ACT:
                put_to_sleep(&trail.asleep, room[i].what)
        if i < out.n - 1:
            child = s + 1
            copy_state(child, s)
        apply(child, &room[i])
        explore(walk, child, depth + 1, room + out.n, after, best)
        if best[0] == WIN:
            return


cdef double plan(Walk* walk, const State* game, const Move* first) noexcept nogil:
    """On a masked copy, and after a first move unless that is NULL. It leaves `walk.best`, and returns its points."""
    cdef double best = UNPLANNED
    copy_state(walk.states, game)
    mask(walk.states)
    walk.states.last_turn, walk.stop_at = max(1, game.turn), walk.positions + walk.budget
    if first != NULL:
        apply(walk.states, first)
    forget(&walk.seen)
    explore(walk, walk.states, 0, walk.moves, fresh_trail(), &best)
    return best


cdef Move worst_move(Walk* walk, const State* game) noexcept nogil:
    cdef Move room[c.MAX_MOVES]
    cdef Moves out = no_moves(&room[0], 1)
    cdef double points, least = 2 * WIN
    cdef int i, worst = 0
    list_moves(game, NULL, &out)
    for i in range(out.n):
        points = plan(walk, game, &room[i])
        if points < least:
            least, worst = points, i
    walk.best.n = 0
    return room[worst]


cdef Move curve_move(Walk* walk, const State* game, Progress* progress) noexcept nogil:
    """Follows the plan, and makes a new one, when it is done or a card has been seen."""
    if they_choose(game):
        return worst_move(walk, game)
    if progress.step >= walk.best.n or progress.turn != game.turn or progress.sightings != game.sightings:
        if only_passes(game):
            walk.best.n, walk.best.moves[0].type = 1, c.MOVE_PASS
        else:
            plan(walk, game, NULL)
        progress.step, progress.turn, progress.sightings = 0, game.turn, game.sightings
    progress.step += 1
    return walk.best.moves[progress.step - 1]
