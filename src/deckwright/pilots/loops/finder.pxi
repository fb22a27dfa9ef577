"""A best-first search for a win, in which a stretch of moves that came round with a gain can be repeated as one move.

It proves nothing: it tries only some payments and values of X, and drops a position that looks poorer than another.
It skips steady rounds of a loop too, but the engine plays a winning route in full before it counts.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport apply, copy_state, library_size, renumber
from deckwright.pilots.search.native cimport pack, unpack

cdef enum:
    WAYS = 3  # of paying one cost
    SMALL = 8  # every X up to this is tried
    LONGEST_ROUND = 64  # steps
    LOOPS = 4  # tried from one position
    MOST_ROUNDS = 2500
    MOST_FORCED = 2000  # moves in a row


cdef bint is_outdone(const Finder* finder, const Wealth* wealth, int but) noexcept nogil:
    cdef int at = finder.slots[wealth.rest & finder.mask]
    for _ in range(32):
        if at == 0:
            break
        if at != but and finder.nodes[at].wealth.rest == wealth.rest:
            if not has_gained(&finder.nodes[at].wealth, wealth, finder.plenty):
                return True
        at = finder.nodes[at].rival
    return False


cdef inline bint has_room(const Finder* finder) noexcept nogil:
    return finder.n_nodes < MOST_NODES - 8 * c.MAX_MOVES and finder.used < ARENA - 16 * <int>sizeof(State)


cdef inline void keep_position(Finder* finder, Node* node, const State* s) noexcept nogil:
    node.packed = finder.used
    finder.used += pack(&finder.arena[finder.used], s)


cdef bint write_route(Finder* finder, int parent, const Step* last) noexcept nogil:
    cdef int at = parent, n = 1
    while at > 1:
        at, n = finder.nodes[at].parent, n + 1
    if n > MOST_STEPS:
        return False
    finder.route.n, finder.route.steps[n - 1] = n, last[0]
    for at in range(n - 2, -1, -1):
        finder.route.steps[at], parent = finder.nodes[parent].step, finder.nodes[parent].parent
    return True


cdef void add_node(Finder* finder, int parent, const Step* step, const Move* move, State* s) noexcept nogil:
    """With no move, the position is kept."""
    cdef Node* node = &finder.nodes[finder.n_nodes]
    if s.outcome != c.OUTCOME_PLAYING:
        if is_sure_win(s) and not finder.route.n:
            write_route(finder, parent, step)
        finder.guide.positions += RUNAWAY * has_run_away(s)
        return
    if s.n_frames:
        renumber(s)
    weigh(s, &node.wealth)
    finder.guide.positions += 1 + s.n_permanents // 32
    if s.guessed or they_choose(s) or finder.n_nodes == MOST_NODES - 1 or is_outdone(finder, &node.wealth, 0):
        return
    node.parent, node.step, node.packed, node.expanded = parent, step[0], 0, False
    node.actions = finder.nodes[parent].actions + (step.type == c.MOVE_ACT)
    if move == NULL:
        keep_position(finder, node, s)
    else:
        node.move = move[0]
    node.rival = finder.slots[node.wealth.rest & finder.mask]
    finder.slots[node.wealth.rest & finder.mask] = finder.n_nodes
    finder.n_nodes += 1
    line_up(finder, s, finder.n_nodes - 1)


cdef void make_forced_moves(Guide* guide, State* s) noexcept nogil:
    for _ in range(MOST_FORCED):
        if s.outcome != c.OUTCOME_PLAYING or list_choices(guide, s) > 1:
            return
        apply(s, &guide.moves[0])
    s.outcome = s.outcome or c.OUTCOME_LIMIT


cdef void try_move(Finder* finder, int parent, const State* s, Step step, const Move* move) noexcept nogil:
    """An answer after which the same question comes again is also tried as the answer to all of them."""
    cdef State after
    copy_state(&after, s)
    apply(&after, move)
    make_forced_moves(&finder.guide, &after)
    add_node(finder, parent, &step, move, &after)
    if after.outcome != c.OUTCOME_PLAYING or has_actions(s) or not is_due(&step, &after):
        return
    if after.n_permanents <= s.n_permanents and finder.used < ARENA - 8 * <int>sizeof(State):
        step.sticky = True
        copy_state(&after, s)
        if follow(&finder.guide, &after, &step, 1):
            add_node(finder, parent, &step, NULL, &after)


cdef inline bint is_telling(const State* s, int number, int most) noexcept nogil:
    """Of many values: the small ones, half, all but one, all, and as many as the library has cards."""
    return number <= SMALL or number == most // 2 or number >= most - 1 or number == library_size(s)


cdef void try_action(Finder* finder, int parent, const State* s, Step step, const Move* action) noexcept nogil:
    cdef Move ways[SMALL + 5]
    cdef int i, n = 0, listed = list_ways_of(&finder.guide, s, action)
    cdef int most = finder.guide.ways[listed - 1].x if listed else 0
    cdef bint with_x = has_x(s, action)
    for i in range(listed if with_x else min(listed, WAYS)):
        if n < SMALL + 5 and (not with_x or is_telling(s, finder.guide.ways[i].x, most)):
            ways[n] = finder.guide.ways[i]
            n += 1
    for i in range(n - 1, -1, -1):
        step.way, step.x = 0 if with_x else i, LARGEST if with_x and ways[i].x == most else ways[i].x
        try_move(finder, parent, s, step, &ways[i])


cdef void try_moves(Finder* finder, int parent, const State* s) noexcept nogil:
    """The first move comes last, since the newest of equals is looked at first."""
    cdef Move moves[c.MAX_MOVES]
    cdef Step steps[c.MAX_MOVES]
    cdef int i, j, n = list_choices(&finder.guide, s)
    cdef Moves listed = finder.guide.listed
    for i in range(n):
        moves[i] = finder.guide.moves[i]
        steps[i] = name_of(s, &moves[i])
        for j in range(i):
            steps[i].nth += likeness(&steps[i], &steps[j]) == 8
    if asks_number(s):
        steps[0].x = LARGEST
    for i in range(n - 1, -1, -1):
        if finder.route.n:
            return
        if moves[i].type == c.MOVE_ACT:
            if finder.bystanders == NULL or not finder.bystanders[s.rules.actions[moves[i].what].card]:
                finder.guide.listed = listed
                try_action(finder, parent, s, steps[i], &moves[i])
        elif not asks_number(s) or is_telling(s, moves[i].what, moves[0].what):
            try_move(finder, parent, s, steps[i], &moves[i])


cdef int rounds_to_plenty(const Finder* finder, const Wealth* before, const Wealth* now) noexcept nogil:
    cdef int i, gain, rounds = 0
    for i in range(AMOUNTS):
        gain = now.amounts[i] - before.amounts[i]
        if gain > 0:
            rounds = max(rounds, (finder.plenty[i] - now.amounts[i]) // gain)
    return rounds


cdef int play_rounds(Finder* finder, State* s, const Step* steps, int n, int most, Wealth* now) noexcept nogil:
    """Until the loop gains no more, cannot go on or wins. Returns the number of rounds."""
    cdef State states[2]  # before the last two rounds
    cdef State* before
    cdef Wealth after
    cdef int room, rounds = 0, played = 0
    while rounds < most:
        before = &states[played % 2]
        copy_state(before, s)
        if not follow(&finder.guide, s, steps, n) or s.n_permanents > max(THRONG, before.n_permanents):
            copy_state(s, before)
            break
        if is_sure_win(s):
            return rounds + 1
        weigh(s, &after)
        if s.outcome != c.OUTCOME_PLAYING or after.shape != now.shape or not has_gained(now, &after, finder.plenty):
            copy_state(s, before)
            break
        rounds, played = rounds + 1, played + 1
        if finder.may_skip and 2 <= rounds <= STEADY_BY:
            room = min(most - rounds, rounds_to_plenty(finder, now, &after))
            rounds += skip_rounds(&states[played % 2], before, s, room if room > STEADY_BY else 0)
            weigh(s, &after)
        now[0] = after
    return rounds


cdef int repeat(Finder* finder, int parent, const State* start, const Step* steps, int n) noexcept nogil:
    """Returns the number of rounds. A loop that uses something up may also stop half way, or a round short."""
    cdef const Wealth* first = &finder.nodes[parent].wealth
    cdef Wealth now = first[0]
    cdef State s
    cdef Step loop
    copy_state(&s, start)
    cdef int rounds = play_rounds(finder, &s, steps, n, MOST_ROUNDS, &now)
    if rounds < 2 and not is_sure_win(&s):
        return rounds
    memset(&loop, 0, sizeof(Step))
    loop.type, loop.what, loop.x = c.MOVE_REPEAT, n, rounds
    cdef int at = finder.n_nodes
    add_node(finder, parent, &loop, NULL, &s)
    if rounds > max(SMALL, finder.longest_loop) and at < finder.n_nodes:
        finder.longest_loop, finder.after_loop = rounds, at
    if rounds > 3 and not is_sure_win(&s) and has_gained(&now, first, finder.plenty):
        copy_state(&s, start)
        now = first[0]
        loop.x = play_rounds(finder, &s, steps, n, rounds // 2, &now)
        add_node(finder, parent, &loop, NULL, &s)
        loop.x += play_rounds(finder, &s, steps, n, rounds - 1 - loop.x, &now)
        add_node(finder, parent, &loop, NULL, &s)
    return rounds


cdef bint was_tried(Finder* finder, const State* s, const Wealth* wealth, const Step* steps, int n) noexcept nogil:
    """The same loop, with the same cards and about as much of everything."""
    cdef uint64_t key = digest(wealth.shape, s.hand, s.n_hand)
    cdef int i
    for i in range(n):
        key += mixed(<uint64_t>steps[i].what << 32 | steps[i].kind << 16 | steps[i].way << 8 | steps[i].type)
    for i in range(AMOUNTS):
        key = mixed(key + level_of(max(wealth.amounts[i], -wealth.amounts[i])) // 4)
    if finder.tried[key & finder.mask] == key >> 32:
        return True
    finder.tried[key & finder.mask] = key >> 32
    return False


cdef void try_loops(Finder* finder, int at, const State* s) noexcept nogil:
    cdef Step steps[LONGEST_ROUND]
    cdef const Wealth* now = &finder.nodes[at].wealth
    cdef const Node* node = &finder.nodes[at]
    cdef int n = 0, tries = 0
    while n < LONGEST_ROUND and tries < LOOPS and node.parent and node.step.type != c.MOVE_REPEAT:
        if node.step.turn != s.turn:
            return
        n += 1
        steps[LONGEST_ROUND - n], node = node.step, &finder.nodes[node.parent]
        if node.wealth.shape == now.shape and has_gained(&node.wealth, now, finder.plenty):
            if was_tried(finder, s, now, &steps[LONGEST_ROUND - n], n):
                continue
            tries += 1
            if repeat(finder, at, s, &steps[LONGEST_ROUND - n], n) > SMALL or finder.route.n:
                return


cdef void try_passing(Finder* finder, int at, const State* s) noexcept nogil:
    """With an army that is large enough, it may do to attack and pass until the game is over."""
    cdef Step step
    cdef State after
    if s.ask != c.ASK_PRIORITY or s.n_stack or finder.nodes[at].wealth.amounts[POWER] < life_to_take(s):
        return
    memset(&step, 0, sizeof(Step))
    step.turn = 255
    copy_state(&after, s)
    if follow(&finder.guide, &after, &step, 1):
        add_node(finder, at, &step, NULL, &after)


cdef void expand(Finder* finder, int at) noexcept nogil:
    cdef Node* node = &finder.nodes[at]
    cdef Features features
    cdef State s
    cdef int i
    node.expanded = True
    if is_outdone(finder, &node.wealth, at):
        return
    unpack(&s, &finder.arena[node.packed or finder.nodes[node.parent].packed])
    if not node.packed:
        apply(&s, &node.move)
        make_forced_moves(&finder.guide, &s)
        keep_position(finder, node, &s)
    list_features(&s, &node.wealth, &features)
    for i in range(features.n):
        finder.inherited[features.items[i]] = True
    try_passing(finder, at, &s)
    try_loops(finder, at, &s)
    try_moves(finder, at, &s)
    for i in range(features.n):
        finder.inherited[features.items[i]] = False


cdef void start_finding(Finder* finder, const State* s, long long most_positions) noexcept nogil:
    """`most_positions` only sets the size of its tables."""
    cdef State root
    cdef Step nothing
    cdef int i
    finder.mask = 255
    while finder.mask < min(most_positions // 2, MOST_NODES - 1):
        finder.mask = 2 * finder.mask + 1
    memset(finder.slots, 0, (finder.mask + 1) * sizeof(int))
    memset(finder.tried, 0, (finder.mask + 1) * sizeof(uint32_t))
    memset(finder.crowds, 0, (finder.mask + 1) * sizeof(uint16_t))
    memset(finder.seen, 0, (finder.mask + 1) * sizeof(uint64_t))
    memset(finder.inherited, 0, FEATURE_SLOTS)
    for i in range(QUEUES):
        finder.queues[i].n = finder.queues[i].spent = 0
    finder.n_nodes, finder.used, finder.route.n, finder.longest_loop = 1, 8, 0, 0
    finder.may_skip = True
    finder.nodes[0].actions, finder.nodes[0].worth, finder.bystanders = 0, 0, NULL
    copy_state(&root, s)
    root.log = NULL
    set_plenty(&root, finder.plenty)
    make_forced_moves(&finder.guide, &root)
    memset(&nothing, 0, sizeof(Step))
    add_node(finder, 0, &nothing, NULL, &root)


cdef void check_route(Finder* finder) noexcept nogil:
    """If the rounds that were skipped would have gone otherwise, the search starts again, and skips none."""
    cdef const uint8_t* bystanders = finder.bystanders
    cdef State root
    unpack(&root, &finder.arena[finder.nodes[1].packed])
    if wins(&finder.guide, &root, &finder.route):
        return
    finder.route.n = 0
    if finder.may_skip:
        start_finding(finder, &root, 2 * finder.mask)
        finder.may_skip, finder.bystanders = False, bystanders


cdef Finding go_on_finding(Finder* finder, long long budget) noexcept nogil:
    """A win leaves `finder.route`."""
    cdef long long stop_at = finder.guide.positions + budget
    cdef Queue* queue
    cdef int at
    while not finder.route.n:
        queue = &finder.queues[0]
        for at in range(1, QUEUES):
            queue = &finder.queues[at] if finder.queues[at].spent < queue.spent else queue
        if queue.n == 0 or not has_room(finder):
            return NOTHING_LEFT
        if finder.guide.positions >= stop_at:
            return NOT_YET
        at = pop(queue)
        if not finder.nodes[at].expanded:
            queue.spent -= finder.guide.positions
            expand(finder, at)
            queue.spent += finder.guide.positions
            if finder.route.n:
                check_route(finder)
    return FOUND
