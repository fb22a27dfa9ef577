"""Naming a move, and finding the move that a name stands for."""

from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport (
    Op, Supply, colors_of, list_moves, list_ways, no_moves, picked_permanent, rank_of_group, supply_for
)

cdef enum:
    PAYMENTS = 12  # compared for one cost
    LARGEST = 0xFFFF  # as an X or a number: whatever is largest


cdef inline bint has_actions(const State* s) noexcept nogil:
    return s.ask == c.ASK_PRIORITY or s.ask == c.ASK_OFFER


cdef inline bint asks_number(const State* s) noexcept nogil:
    return s.ask == c.ASK_EFFECT and s.rules.ops[s.frames[s.n_stack - 1].code].code == c.OP_NUMBER


cdef inline bint targets_stack(const State* s) noexcept nogil:
    if s.ask != c.ASK_EFFECT:
        return False
    cdef const Op* op = &s.rules.ops[s.frames[s.n_stack - 1].code]
    return op.code == c.OP_TARGET and op.who == c.ZONE_STACK


cdef inline bint has_x(const State* s, const Move* move) noexcept nogil:
    return s.rules.prices[s.rules.actions[move.what].price].xs != 0


cdef inline int list_choices(Guide* guide, const State* s) noexcept nogil:
    """An action is listed once, whatever its X and its payment."""
    guide.listed.moves, guide.listed.payments = guide.moves, 0 if has_actions(s) else 3
    guide.positions += 1 + s.n_permanents // 32
    list_moves(s, NULL, &guide.listed)
    return guide.listed.n


cdef Step name_of(const State* s, const Move* move) noexcept nogil:
    cdef Step step
    cdef int at = -1
    memset(&step, 0, sizeof(Step))
    step.type, step.ask, step.turn, step.phase, step.question = move.type, s.ask, s.turn, s.phase, question_of(s)
    step.what = move.what
    if move.type == c.MOVE_ACT and s.rules.actions[move.what].zone == c.ZONE_BATTLEFIELD:
        at = move.where
    elif move.type == c.MOVE_PICK and s.ask == c.ASK_ORDER:
        step.what, step.kind = s.frames[move.what].code, s.frames[move.what].that.kind
    elif move.type == c.MOVE_PICK and targets_stack(s):
        step.what, step.kind = s.frames[move.what].spell, s.frames[move.what].source.kind
    elif move.type == c.MOVE_PICK:
        at = picked_permanent(s, move)
        step.what = move.what if at < 0 else 0
    if at >= 0:
        step.kind, step.plus = s.permanents[at].kind, s.permanents[at].plus
        step.posture = (s.permanents[at].status & c.STATUS_TAPPED != 0) | (s.permanents[at].card == 0) << 1
    return step


cdef inline int likeness(const Step* a, const Step* b) noexcept nogil:
    if a.type != b.type or a.what != b.what or a.kind != b.kind:
        return 0
    return 1 + 4 * (a.posture & 1 == b.posture & 1) + 2 * (a.posture == b.posture) + (a.plus == b.plus)


cdef int find_listed(const Guide* guide, const State* s, const Step* step) noexcept nogil:
    """The listed move that is most like the step, or -1."""
    cdef Step other
    cdef int i, fit, best = 1, nth = 0, found = -1
    if step.x == LARGEST and step.type == c.MOVE_PICK:
        return 0
    for i in range(guide.listed.n):
        if guide.moves[i].type != step.type or (step.type == c.MOVE_ACT and guide.moves[i].what != step.what):
            continue
        other = name_of(s, &guide.moves[i])
        fit = likeness(step, &other)
        if fit > best:
            best, nth = fit, 0
        if fit == best and nth <= step.nth:
            found, nth = i, nth + 1
    return found


cdef int dearness(const Supply* supply, const Move* move) noexcept nogil:
    """A payment is sparing if it takes what there is most of, so that a loop does not eat the one mana of a colour."""
    cdef int g, key, count, total = 0
    for g in range(supply.n):
        key, count = supply.groups[g].key, supply.groups[g].count
        total += move.use[g] * (16 * rank_of_group(key) + (512 if colors_of(key) & 31 else 64) // count)
    return total


cdef int list_ways_of(Guide* guide, const State* s, const Move* move) noexcept nogil:
    """Into `guide.ways`: one payment for each X in rising order, or else the payments from the most sparing."""
    cdef Moves out = no_moves(guide.ways, 1 if has_x(s, move) else PAYMENTS)
    cdef int costs[c.MAX_MOVES]
    cdef Supply supply
    cdef Move way
    cdef int i, at, cost, lesser = -1
    list_ways(s, move, &out, &guide.listed.supply)
    guide.positions += out.n // 8
    for i in range(out.n if out.n > 1 and not has_x(s, move) else 0):
        way, at = guide.ways[i], i
        if way.lesser != lesser:
            lesser = way.lesser
            supply_for(s, &way, &supply)
        cost = dearness(&supply, &way)
        while at and costs[at - 1] > cost:
            guide.ways[at], costs[at] = guide.ways[at - 1], costs[at - 1]
            at -= 1
        guide.ways[at], costs[at] = way, cost
    return out.n


cdef bint find_move(Guide* guide, const State* s, const Step* step, Move* move) noexcept nogil:
    """Among the moves that `list_choices` gave."""
    cdef int n, at = find_listed(guide, s, step)
    if at < 0:
        return False
    move[0] = guide.moves[at]
    if move.type != c.MOVE_ACT:
        return True
    n = list_ways_of(guide, s, move)
    at = min(step.way, n - 1)
    while has_x(s, move) and at < n - 1 and guide.ways[at].x < step.x:
        at += 1
    if n:
        move[0] = guide.ways[at]
    return n > 0
