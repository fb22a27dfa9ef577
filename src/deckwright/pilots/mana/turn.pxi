"""Plans one turn for the sake of one cost, on a copy of the game from which the unseen cards' order is removed."""

from libc.limits cimport LLONG_MAX
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy

from deckwright.engine.core.native cimport (
    Action, Asleep, Frame, Moves, Op, Permanent, add_move, apply, available_mana, copy_state, kind_of, list_moves, mask,
    no_moves
)

cdef enum:
    BUDGET = 600  # positions for one plan
    LEAST_BUDGET = 30  # for each of its first moves
    PAYMENTS = 3  # tried for one cost
    SAFE_LIFE = 6  # with no more than this, a land is left to enter tapped
    UNREADY = c.STATUS_TAPPED | c.STATUS_SICK

# What a line has done so far.
cdef struct Trail:
    uint64_t unready  # lands that could not be used as they entered, by id from `first_id`
    int first_id, last_id
    int mana  # available before the last action
    Asleep asleep  # actions that an earlier line took first


cdef void note_arrivals(const State* s, Trail* trail) noexcept nogil:
    cdef const Permanent* p
    cdef int i
    for i in range(s.n_permanents if s.next_id != trail.last_id else 0):
        p = &s.permanents[i]
        if trail.last_id < p.id < trail.first_id + 64 and p.status & UNREADY and kind_of(s, p).traits & c.TRAIT_LAND:
            if p.status & c.STATUS_TAPPED or kind_of(s, p).traits & c.TRAIT_CREATURE:
                trail.unready |= 1ULL << (p.id - trail.first_id)
    trail.last_id = s.next_id


cdef Verdict nearness(State* s, const Aim* aim, const Trail* trail) noexcept nogil:
    cdef uint16_t statuses[c.MAX_PERMANENTS]
    cdef Verdict near = verdict(s, aim)
    cdef int i, age
    if near == PAID or not trail.unready:
        return near
    for i in range(s.n_permanents):
        statuses[i], age = s.permanents[i].status, s.permanents[i].id - trail.first_id
        if 0 <= age < 64 and trail.unready >> age & 1:
            s.permanents[i].status &= ~UNREADY
    near = verdict(s, aim)
    for i in range(s.n_permanents):
        s.permanents[i].status = statuses[i]
    return ENTERED_TAPPED if near == PAID else near


cdef inline void keep_line(Desk* desk, long long score, int depth) noexcept nogil:
    if score > desk.best:
        desk.best, desk.n_line = score, depth
        memcpy(desk.line, desk.path, depth * sizeof(Move))


cdef int count_ramp(const State* s, const Aim* aim) noexcept nogil:
    """The cards that mana could be spent on."""
    cdef const Role* roles = aim.roles.kinds
    cdef int i, n = roles[s.command[0]].ramp + roles[s.command[1]].ramp
    for i in range(s.n_hand):
        n += roles[s.hand[i]].ramp
    for i in range(s.n_permanents):
        n += roles[s.permanents[i].kind].searches
    return n


cdef inline bint has_use_for_mana(const State* s, const Aim* aim) noexcept nogil:
    return s.turn >= aim.turn or count_ramp(s, aim) > 0


cdef inline int only(Move* moves, int at) noexcept nogil:
    moves[0] = moves[at]
    return 1


cdef inline bint comes_first(const State* s, const Aim* aim, const Move* move) noexcept nogil:
    return aim.uses[move.what].first and s.life > s.rules.actions[move.what].life


cdef int sensible_actions(const State* s, const Aim* aim, Move* moves, int n) noexcept nogil:
    """A land comes first, and mana is made only if something could use it."""
    cdef const Use* use
    cdef bint is_land, has_land = False
    cdef int i, kept = 0
    for i in range(n):
        if comes_first(s, aim, &moves[i]):
            return only(moves, i)
        has_land |= s.rules.actions[moves[i].what].type == c.ACT_LAND
    for i in range(n):
        use, is_land = &aim.uses[moves[i].what], s.rules.actions[moves[i].what].type == c.ACT_LAND
        if use.needs_x and moves[i].x == 0:
            continue
        if is_land or ((use.early or not has_land) and (not use.only_mana or has_use_for_mana(s, aim))):
            moves[kept] = moves[i]
            kept += 1
    return kept


cdef inline bint must_go_on(const State* s, const Aim* aim, const Move* moves, int n) noexcept nogil:
    """Whether there is a land to crack, or one to play that costs no other."""
    cdef const Action* action
    cdef int i
    for i in range(n):
        action = &s.rules.actions[moves[i].what]
        if comes_first(s, aim, &moves[i]) or (action.type == c.ACT_LAND and not aim.roles.kinds[action.kind].returns):
            return True
    return False


cdef inline bint is_better_find(const Role* one, const Role* other, int wanted, bint is_earlier) noexcept nogil:
    if one.twin != other.twin or other.colors & wanted & ~one.colors:
        return False
    if one.colors & wanted != other.colors & wanted:
        return True
    # Each of two that serve alike must not rule out the other.
    return is_earlier if one.colors == other.colors else one.colors > other.colors


cdef int best_finds(const State* s, const Aim* aim, Move* moves, int n) noexcept nogil:
    """Leaves out a card if another does all that it does for this cost and this hand."""
    cdef const Role* roles = aim.roles.kinds
    cdef uint16_t cards[c.MAX_CARDS]
    cdef int i, j, kept = 0, wanted = aim.colors
    for i in range(s.n_hand):
        wanted |= roles[s.hand[i]].wants
    for i in range(n):
        cards[i] = moves[i].what
    for i in range(n):
        j = 0
        while j < n and not is_better_find(&roles[cards[j]], &roles[cards[i]], wanted, j < i):
            j += 1
        if j == n:
            moves[kept] = moves[i]
            kept += 1
    return kept


cdef int sensible_choices(State* s, const Aim* aim, Move* moves, int n) noexcept nogil:
    """The engine lists declining last."""
    cdef const Frame* f = &s.frames[s.n_stack - 1]
    cdef const Op* op = &s.rules.ops[f.code]
    cdef bint optional = moves[n - 1].type == c.MOVE_PASS
    cdef int i
    if op.code == c.OP_SEARCH:
        # Several cards are found in rising order, so none can be ruled out until the last.
        return best_finds(s, aim, moves, n - optional) if f.left == 1 else n - optional
    if op.code == c.OP_LOOK and optional and op.who == c.ZONE_TOP and op.zone in (c.ZONE_BOTTOM, c.ZONE_GRAVEYARD):
        for i in range(n - 1):
            if moves[i].what and not is_worth_drawing(s, aim, moves[i].what):
                return only(moves, i)
        return only(moves, n - 1)
    if op.code == c.OP_ARRANGE:
        return 1
    if op.code == c.OP_PUT and op.who == c.ZONE_HAND and op.zone == c.ZONE_GRAVEYARD:
        for i in range(n - optional):
            if aim.roles.kinds[moves[i].what].twin == 0 and f.left == 1:
                return only(moves, i)
    if op.code == c.OP_ARRIVE and optional and n == 2 and moves[0].what == 0:
        if s.permanents[s.n_permanents - 1].status & (c.STATUS_UNPAID | c.STATUS_UNCHOSEN) == c.STATUS_UNPAID:
            return only(moves, not (s.life > SAFE_LIFE and has_use_for_mana(s, aim)))
    return n


cdef void explore(Desk* desk, State* s, int depth, Move* room, Trail* trail) noexcept nogil:
    cdef const Aim* aim = desk.aim
    cdef Moves out = no_moves(room, PAYMENTS)
    cdef bint at_rest = is_at_rest(s)
    cdef State* child
    cdef Trail after
    cdef int i, n
    desk.positions += 1
    if s.outcome != c.OUTCOME_PLAYING or depth == MAX_DEPTH:
        keep_line(desk, outlook(s, aim) if s.outcome == c.OUTCOME_HORIZON else -1, depth)
        return
    if at_rest:
        if s.turn >= aim.turn:
            note_arrivals(s, trail)
            desk.nearest = max(desk.nearest, nearness(s, aim, trail))
            if desk.nearest == PAID:
                keep_line(desk, LLONG_MAX, depth)
                desk.done = True
                return
        # Two actions may be taken in either order, unless the first one left more mana for the second.
        if trail.asleep.n and available_mana(s) >= trail.mana:
            trail.asleep.n = 0
        out.payments = PAYMENTS if s.turn >= aim.turn or count_ramp(s, aim) > 1 else 1
        list_moves(s, &trail.asleep, &out)
        n = sensible_actions(s, aim, room, out.n - 1)
        if not must_go_on(s, aim, room, n):
            keep_line(desk, 0 if desk.final else outlook(s, aim), depth)
            # Against an opponent who interferes, nothing is sure.
            desk.done = s.turn < aim.turn and is_assured(desk.best) and not s.rules.deck.versus
            if desk.done:
                return
        if n > 1:
            trail.mana = available_mana(s)
    elif only_passes(s):
        add_move(&out, c.MOVE_PASS, 0)
        n = 1
    else:
        list_moves(s, NULL, &out)
        n = sensible_choices(s, aim, room, out.n) if s.ask == c.ASK_EFFECT and out.n > 1 else out.n
    for i in range(n):
        if depth == 0:
            # Else the first land's lines could use it all, and no other land would be tried.
            desk.stop_at = desk.positions + max(BUDGET // n, LEAST_BUDGET)
        if desk.positions >= desk.stop_at and desk.best >= 0:
            desk.hurried = True
            return
        if at_rest and i and room[i].what != room[i - 1].what and trail.asleep.n < 30:
            if s.rules.actions[room[i - 1].what].type != c.ACT_LAND:
                trail.asleep.actions[trail.asleep.n] = room[i - 1].what
                trail.asleep.n += 1
        child, after = s, trail[0]
        if i < n - 1:
            child = s + 1
            copy_state(child, s)
        desk.path[depth] = room[i]
        apply(child, &room[i])
        explore(desk, child, depth + 1, room + n, &after)
        if desk.done:
            return


cdef void plan(Desk* desk, const State* game) noexcept nogil:
    """The line that pays the cost if one does, else the one with the best outlook. It holds until a card is seen."""
    cdef State* s = desk.states
    cdef Trail trail
    copy_state(s, game)
    mask(s)
    desk.final, desk.done, s.last_turn = s.turn >= s.last_turn, False, max(1, s.turn)
    trail.unready, trail.first_id, trail.last_id, trail.mana, trail.asleep.n = 0, s.next_id, s.next_id, 0, 0
    desk.best, desk.n_line, desk.nearest = -2, 0, TOO_FEW
    explore(desk, s, 0, desk.moves, &trail)
