"""Plans a turn that is too rich to search whole: one action at a time, keeping the few most promising positions.

The line that it leaves may stop before the turn does. Every such line gains points, so planning again ends.
"""

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport advance, apply, list_moves
from deckwright.engine.payment cimport Moves, add_move, no_moves
from deckwright.engine.state cimport Frame, copy_state
from deckwright.pilots.ranking cimport rank_choices
from deckwright.pilots.score cimport LOSS, UNPLANNED, WIN, Judgement, judged
from deckwright.pilots.seen cimport forget, visit
from deckwright.pilots.sensible cimport is_routine, promising_moves
from deckwright.pilots.walk cimport MAX_DEPTH, MAX_WIDTH, MOVE_ROOM, Node, copy_line, is_at_rest

cdef enum:
    MAX_STEPS = 40
    ROOM_FOR_ONE_ACTION = 200  # moves of a line

cdef struct Beam:
    Walk* walk
    const Scales* scales
    const Node* parent
    Node* next
    int width, n, options
    double best, best_promise
    bint gained, best_is_open  # nothing has yet been tried from the best position


cdef bint survives_upkeep(State* s, Move* room) noexcept nogil:
    """Whether our debts can be paid if we do nothing more until then. Tried on a spare copy of a position."""
    cdef Moves out = no_moves(room, 1)
    cdef int turn = s.turn
    s.last_turn = turn + 1
    if s.outcome == c.OUTCOME_HORIZON:
        s.outcome, s.passed = c.OUTCOME_PLAYING, True
        advance(s)
    for _ in range(MAX_DEPTH):
        if s.outcome != c.OUTCOME_PLAYING or (s.turn > turn and s.phase != c.PHASE_UPKEEP):
            break
        list_moves(s, NULL, &out)
        apply(s, &room[out.n - 1 if s.ask == c.ASK_PRIORITY else 0])
    return s.outcome != c.OUTCOME_LOST


cdef void consider(Beam* beam, State* s, int depth, Move* room) noexcept nogil:
    """An action has run its course."""
    cdef Walk* walk = beam.walk
    cdef Judgement found
    cdef Node* node = NULL
    cdef int i
    cdef bint goes_on = s.outcome == c.OUTCOME_PLAYING and s.phase >= c.PHASE_MAIN and is_at_rest(s)
    walk.hit_limit |= s.outcome == c.OUTCOME_LIMIT
    if goes_on and beam.width > 1 and visit(&walk.seen, s, True):
        return
    found = judged(beam.scales, s, depth)
    if found.points > beam.best and s.n_delayed and found.points < WIN:
        copy_state(s + 1, s)
        found.points += 0 if survives_upkeep(s + 1, room) else LOSS // 100
    if found.points > beam.best:
        beam.best, beam.gained, beam.best_is_open = found.points, True, True
        copy_line(&walk.best, &walk.path, depth)
    if not goes_on or depth > MAX_DEPTH - ROOM_FOR_ONE_ACTION:
        return
    if beam.width == 1 and found.points <= beam.parent.points and found.promise <= beam.parent.promise:
        return
    if found.promise > beam.best_promise:
        beam.best_promise, beam.gained = found.promise, True
    if beam.n < beam.width:
        node = &beam.next[beam.n]
        beam.n += 1
    else:
        for i in range(beam.n):
            if beam.next[i].promise < (found.promise if node == NULL else node.promise):
                node = &beam.next[i]
    if node != NULL:
        node.points, node.promise = found.points, found.promise
        copy_line(&node.line, &walk.path, depth)
        copy_state(&node.state, s)


cdef int list_answers(const Beam* beam, const State* s, Move* room) noexcept nogil:
    """To any choice but what to do next, best first."""
    cdef Moves out = no_moves(room, 1)
    list_moves(s, NULL, &out)
    if s.ask == c.ASK_PRIORITY:
        room[0], room[out.n - 1] = room[out.n - 1], room[0]
    elif s.ask == c.ASK_EFFECT and out.n > 1:
        rank_choices(beam.scales, s, room, out.n)
    elif beam.width == 1 and is_routine(s):
        return 1
    return out.n


cdef inline int options_for(const Beam* beam, const State* s) noexcept nogil:
    """A tutor's one card is the choice that is most worth a long look."""
    cdef const Frame* f = &s.frames[max(0, s.n_stack - 1)]
    if s.ask == c.ASK_EFFECT and s.rules.ops[f.code].code == c.OP_SEARCH and f.left == 1 and f.amount == 0:
        return beam.options + 2 * (beam.width - 1)
    return beam.options


cdef void finish_action(Beam* beam, State* s, int depth, Move* room, int doubts) noexcept nogil:
    """Takes the best-looking answer to each choice and, `doubts` times along a line, the next few as well."""
    cdef Walk* walk = beam.walk
    cdef State* child
    cdef int i, n
    cdef bint has_room = room - walk.moves < MOVE_ROOM
    while s.outcome == c.OUTCOME_PLAYING and not is_at_rest(s) and depth < MAX_DEPTH - 2 and has_room:
        walk.positions += 1
        n = list_answers(beam, s, room)
        n = min(n, options_for(beam, s) if doubts and walk.positions < walk.stop_at else 1)
        for i in range(1, n):
            child = s + 1
            copy_state(child, s)
            walk.path.moves[depth] = room[i]
            apply(child, &room[i])
            finish_action(beam, child, depth + 1, room + n, doubts - 1)
            if beam.best == WIN:
                return
        walk.path.moves[depth] = room[0]
        apply(s, &room[0])
        depth += 1
    consider(beam, s, depth, room)


cdef void expand(Beam* beam, const Node* node) noexcept nogil:
    cdef Walk* walk = beam.walk
    cdef Move* room = walk.moves
    cdef int i, n, depth = node.line.n
    beam.parent = node
    beam.best_is_open &= node.points != beam.best
    walk.positions += 1
    if is_at_rest(&node.state):
        n = promising_moves(walk.guide, &node.state, room, beam.width > 1)
    else:
        n = min(list_answers(beam, &node.state, room), options_for(beam, &node.state) + 1)
    copy_line(&walk.path, &node.line, depth)
    for i in range(n):
        walk.positions += 1
        walk.path.moves[depth] = room[i]
        copy_state(walk.states, &node.state)
        apply(walk.states, &room[i])
        finish_action(beam, walk.states, depth + 1, room + n, 1 + (beam.width > 1))
        if beam.best == WIN:
            return


cdef double beam_search(Walk* walk, const Scales* scales, const State* start, int width) noexcept nogil:
    """Leaves its line in `walk.best`, and returns its points."""
    cdef Node* current = walk.nodes
    cdef Beam beam = Beam(walk, scales, NULL, current + MAX_WIDTH, width, 0, 2 + 2 * (width > 1), UNPLANNED, 0, 0, 0)
    cdef Judgement first = Judgement(UNPLANNED, UNPLANNED)
    cdef Moves out
    cdef int i, n = 1, idle = 0
    walk.stop_at, walk.best.n, current.line.n = walk.positions + 400 * width, 0, 0
    copy_state(&current.state, start)
    if width > 1:
        forget(&walk.seen)
    if is_at_rest(start):
        first = judged(scales, start, 0)
        if start.n_delayed:
            copy_state(walk.states, start)
            first.points += 0 if survives_upkeep(walk.states, walk.moves) else LOSS // 100
    beam.best, beam.best_promise = current.points, current.promise = first.points, first.promise
    for _ in range(MAX_STEPS):
        beam.n, beam.gained = 0, False
        for i in range(n):
            if beam.best < WIN:
                expand(&beam, &current[i])
        n, current, beam.next = beam.n, beam.next, current
        idle = 0 if beam.gained else idle + 1
        if n == 0 or beam.best == WIN or idle > (3 if width > 1 else 1) or walk.positions >= walk.stop_at:
            break
    if not beam.best_is_open:
        out = no_moves(&walk.best.moves[walk.best.n], 0)
        add_move(&out, c.MOVE_PASS, 0)
        walk.best.n += 1
    return beam.best
