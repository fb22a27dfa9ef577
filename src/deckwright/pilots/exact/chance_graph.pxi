"""The game as a graph of chance events, built by the engine as it is needed. Choices are the lines between them."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memmove, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport (
    Moves, advance, apply, begin, copy_state, in_main_phase, list_moves, no_moves, they_choose
)
from deckwright.pilots.search.native cimport (
    LONGEST_KEY, MAX_DEPTH, MAX_MOVES_A_TURN, MOVE_ROOM, Progress, Trail, check_trail, curve_move, follow, forget,
    fresh_trail, is_at_rest, no_plan, pack, put_to_sleep, seal_key, unpack, visit, write_key
)

cdef enum:
    SLOTS = 2 * MAX_CHANCES
    MAX_BRANCHES = 8 * MAX_CHANCES
    MAX_OPTIONS = 16 * MAX_CHANCES
    MAX_BYTES = 400 << 20
    MOST_OPTIONS = 60000  # of one branch
    STAND_INS = 2 * c.MAX_THROWS


cdef bint open_chances(Chances* graph) noexcept nogil:
    """The system gives the memory only as it is used."""
    graph.chances = <Chance*>calloc(MAX_CHANCES, sizeof(Chance))
    graph.branches = <Branch*>calloc(MAX_BRANCHES + c.MAX_CARDS, sizeof(Branch))
    graph.options = <Option*>malloc(MAX_OPTIONS * sizeof(Option))
    graph.slots = <uint32_t*>calloc(SLOTS, sizeof(uint32_t))
    graph.bytes = <uint8_t*>malloc(MAX_BYTES + 2 * LONGEST_KEY + sizeof(State))
    graph.n, graph.n_branches, graph.n_bytes = FAILED + 1, 1, 8
    return graph.chances and graph.branches and graph.options and graph.slots and graph.bytes


cdef void close_chances(Chances* graph) noexcept nogil:
    free(graph.chances)
    free(graph.branches)
    free(graph.options)
    free(graph.slots)
    free(graph.bytes)


cdef void strip(State* s) noexcept nogil:
    """Takes out all that a bare deck's rules never read: the turn, and both libraries but for our known top."""
    memmove(s.library, &s.library[s.n_library - s.known_top], s.known_top)
    s.n_library, s.known_bottom, s.turn = s.known_top, 0, min(s.turn, 1)
    s.opponents[0].library = s.opponents[1].library = s.opponents[2].library = s.rules.deck.opponent_deck


cdef uint32_t add_chance(Chances* graph, State* s, int resume, const Move* move) noexcept nogil:
    """Finds or adds the chance event that follows a position, which it may change."""
    cdef Chance* chance = &graph.chances[graph.n]
    cdef uint8_t* key = graph.bytes + graph.n_bytes
    cdef const uint8_t* other
    cdef uint32_t slot
    cdef int size = 0
    if graph.n == MAX_CHANCES or graph.n_bytes > MAX_BYTES:
        graph.trouble = TOO_MANY
        return FAILED
    if graph.bare:
        strip(s)
    if resume == BY_DRAWING or (resume == BY_MOVE and is_at_rest(s)):
        size = write_key(key, s, True)
        if resume == BY_MOVE:
            # A move names a permanent by its place, which a key does not keep.
            memcpy(key + size, move, sizeof(Move))
            memcpy(key + size + 32, &s.permanents[move.where], 24)
            memset(key + size + 32, 0, 24 * (s.rules.actions[move.what].zone != c.ZONE_BATTLEFIELD or not move.type))
            size += 56
        slot = seal_key(key, size) & (SLOTS - 1)
        while graph.slots[slot]:
            other = graph.bytes + graph.chances[graph.slots[slot]].key
            if memcmp(other, key, 8) == 0 and memcmp(other, key, size) == 0:
                return graph.slots[slot]
            slot = (slot + 1) & (SLOTS - 1)
        graph.slots[slot], chance.key = graph.n, graph.n_bytes
    if resume == BY_MOVE:
        chance.move = move[0]
    chance.resume, chance.state = resume, graph.n_bytes + size
    graph.n_bytes += size + (pack(key + size, s) + 7) // 8 * 8
    graph.n += 1
    return graph.n - 1


cdef void add_option(Chances* graph, uint32_t chance, int turn) noexcept nogil:
    cdef uint32_t i, later = turn - graph.start_turn
    for i in range(graph.first_option, graph.n_options):
        if graph.options[i].chance == chance and graph.options[i].later == later:
            return
    if graph.n_options == MAX_OPTIONS or graph.n_options - graph.first_option == MOST_OPTIONS:
        graph.trouble = TOO_MANY
        return
    graph.options[graph.n_options] = Option(chance, later)
    graph.n_options += 1


cdef inline bint has_won(const Chances* graph) noexcept nogil:
    """In this very turn, which nothing can beat."""
    cdef const Option* last = &graph.options[graph.n_options - (graph.n_options > 0)]
    return graph.n_options > graph.first_option and last.chance == WON and last.later == 0


cdef bint has_stopped(Chances* graph, State* s) noexcept nogil:
    cdef int turn = s.turn
    if s.outcome == c.OUTCOME_LIMIT:
        graph.trouble = ENGINE_LIMIT
    elif graph.walk.positions > graph.most_positions:
        graph.trouble = TOO_MANY
    elif s.outcome != c.OUTCOME_PLAYING:
        add_option(graph, WON if s.outcome == c.OUTCOME_REACHED else FAILED, turn)
    elif s.ask == c.ASK_DRAW:
        add_option(graph, add_chance(graph, s, BY_DRAWING, NULL), turn)
    else:
        graph.walk.positions += 1
        return False
    return True


cdef bint try_move(Chances* graph, const State* s, const Move* move, State* after) noexcept nogil:
    """Makes a move, unless it meets a chance event, which is then an option."""
    copy_state(after, s)
    graph.throws.n, graph.throws.used, graph.throws.sides = 0, 0, -1
    apply(after, move)
    if graph.throws.sides < 0:
        return True
    copy_state(after, s)
    add_option(graph, add_chance(graph, after, BY_MOVE, move), s.turn)
    return False


cdef void try_every_line(Chances* graph, State* s, int depth, Move* room, Trail trail) noexcept nogil:
    """Each chance event starts a fresh trail: a move that could have come first may be chosen knowing more."""
    cdef Walk* walk = graph.walk
    cdef Moves out = no_moves(room, c.MAX_MOVES)
    cdef Trail after
    cdef int i
    if has_stopped(graph, s):
        return
    if s.ask == c.ASK_PRIORITY:
        check_trail(&trail, s)
    cdef bint presses = graph.plain and is_at_rest(s) and in_main_phase(s)
    list_moves(s, &trail.asleep if s.ask == c.ASK_PRIORITY and not presses else NULL, &out)
    if out.cut_short or depth == MAX_DEPTH or room - walk.moves > MOVE_ROOM:
        graph.trouble = ENGINE_LIMIT
        return
    if out.n > 1 and they_choose(s):
        i = s.turn
        add_option(graph, add_chance(graph, s, BY_THEM, NULL), i)
        return
    if out.n > 1 and is_at_rest(s) and visit(&walk.seen, s, True):
        return
    for i in range(out.n - (presses and out.n > 1)):
        after = trail
        if s.ask == c.ASK_PRIORITY and not presses:
            follow(walk.analysis, s, &trail, &room[i], &after)
            if room[i].type == c.MOVE_ACT:
                put_to_sleep(&trail.asleep, room[i].what)
        if try_move(graph, s, &room[i], s + 1):
            try_every_line(graph, s + 1, depth + 1, room + out.n, after)
        if graph.trouble or has_won(graph):
            return


cdef void follow_the_pilot(Chances* graph, State* s) noexcept nogil:
    cdef Progress progress = no_plan()
    cdef Move move
    cdef int made
    graph.planner.cut_short = False
    for made in range(MAX_MOVES_A_TURN):
        if has_stopped(graph, s + made % 2):
            return
        graph.planner.positions = 0
        move = curve_move(graph.planner, s + made % 2, &progress)
        graph.walk.positions += graph.planner.positions
        if not try_move(graph, s + made % 2, &move, s + 1 - made % 2):
            return
    graph.trouble = ENGINE_LIMIT


cdef void replay(Chances* graph, uint32_t at, int face) noexcept nogil:
    """Plays a chance's move into the first of the walk's positions, with this face unless it is -1."""
    cdef const Chance* chance = &graph.chances[at]
    cdef State* s = graph.walk.states
    cdef int i, earlier = 0
    while graph.chances[at].before:
        at, earlier = graph.chances[at].before, earlier + 1
    graph.throws.n, graph.throws.used, graph.throws.sides = earlier + (face >= 0), 0, -1
    graph.throws.faces[earlier] = face
    for i in range(earlier - 1, -1, -1):
        graph.throws.faces[i], chance = chance.face, &graph.chances[chance.before]
    unpack(s, graph.bytes + chance.state)
    if graph.bare:
        memmove(&s.library[STAND_INS], s.library, s.n_library)
        memset(s.library, 0, STAND_INS)
        s.n_library += STAND_INS
    graph.start_turn, graph.walk.positions = s.turn, graph.walk.positions + 1
    if chance.resume == BY_MOVE:
        apply(s, &chance.move)
    elif chance.resume == BY_DRAWING:
        advance(s)
    elif chance.resume != BY_THEM:
        begin(s, chance.resume == BY_SCRYING)


cdef void open_chance(Chances* graph, uint32_t at) noexcept nogil:
    """Finds what sort of event it is. One that turns out to be none has a single branch."""
    cdef Chance* chance = &graph.chances[at]
    cdef int face
    cdef Moves out = no_moves(graph.walk.moves, c.MAX_MOVES)
    replay(graph, at, -1)
    if chance.resume == BY_THEM:
        list_moves(graph.walk.states, NULL, &out)
        graph.throws.sides = out.n
    if graph.n_branches > MAX_BRANCHES or graph.throws.n + 1 == c.MAX_THROWS or graph.throws.sides > c.MAX_CARDS:
        graph.trouble = TOO_MANY
        return
    chance.is_card, chance.first_branch = graph.throws.sides == 0, graph.n_branches
    chance.n_branches = graph.n_cards if chance.is_card else abs(graph.throws.sides)
    graph.n_branches += chance.n_branches
    for face in range(chance.n_branches):
        graph.branches[chance.first_branch + face].weight = graph.throws.unseen[face] if chance.is_card else 1


cdef void try_their_move(Chances* graph, int face) noexcept nogil:
    cdef Walk* walk = graph.walk
    cdef Moves out = no_moves(walk.moves, c.MAX_MOVES)
    list_moves(walk.states, NULL, &out)
    forget(&walk.seen)
    if try_move(graph, walk.states, &walk.moves[face], walk.states + 1):
        try_every_line(graph, walk.states + 1, 1, walk.moves, fresh_trail())


cdef void build_branch(Chances* graph, uint32_t at, int face) noexcept nogil:
    cdef Chance* chance = &graph.chances[at]
    cdef Branch* branch = &graph.branches[chance.first_branch + face]
    replay(graph, at, face)
    graph.first_option = graph.n_options
    if chance.resume == BY_THEM:
        try_their_move(graph, face)
    elif graph.throws.sides < 0 and graph.planner != NULL:
        follow_the_pilot(graph, graph.walk.states)
    elif graph.throws.sides < 0:
        forget(&graph.walk.seen)
        try_every_line(graph, graph.walk.states, 0, graph.walk.moves, fresh_trail())
    elif graph.n == MAX_CHANCES:
        graph.trouble = TOO_MANY
    else:
        graph.chances[graph.n].before, graph.chances[graph.n].face = at, face
        graph.n += 1
        add_option(graph, graph.n - 1, graph.start_turn)
    if has_won(graph):
        graph.options[graph.first_option] = Option(WON, 0)
        graph.n_options = graph.first_option + 1
        chance.n_wins += 1
    elif graph.n_options == graph.first_option:
        add_option(graph, FAILED, graph.start_turn)  # every line was a loop
    branch.first_option, branch.n_options = graph.first_option, graph.n_options - graph.first_option
