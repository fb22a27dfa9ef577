"""Whether the goal could still be reached, taking the best view of every card that can still be seen."""

from libc.stdint cimport uint8_t, uint64_t

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport land_drops, value_for
from deckwright.engine.state cimport Expr, Permanent, card_matches, in_main_phase, kind_of
from deckwright.pilots.guide cimport Gain, Gains, Prospect

cdef enum:
    ENDLESS = 100000

cdef struct Outlook:
    int n, depth, untappers, land, ready_land, mana
    bint wild
    uint8_t cards[2048]  # in hand, or able to get there


cdef inline void see(const Guide* guide, Outlook* outlook, int kind, bint in_hand) noexcept nogil:
    cdef const Prospect* prospect = &guide.prospects[kind]
    outlook.wild |= prospect.wild
    outlook.depth += prospect.dig
    outlook.untappers += prospect.untappers
    outlook.land, outlook.ready_land = max(outlook.land, prospect.land), max(outlook.ready_land, prospect.ready_land)
    outlook.cards[outlook.n] = kind
    outlook.n += in_hand


cdef void survey(const Guide* guide, const State* s, Outlook* outlook) noexcept nogil:
    cdef int i, kind
    outlook.n = outlook.untappers = outlook.land = outlook.ready_land = outlook.wild = 0
    outlook.depth = s.last_turn - s.turn + (s.phase < c.PHASE_DRAW)
    for i in range(s.n_hand):
        see(guide, outlook, s.hand[i], True)
    for i in range(s.n_permanents):
        # A land can be returned to the hand; anything that returns other cards is wild.
        kind = s.permanents[i].kind
        see(guide, outlook, s.rules.kinds[kind].card, s.rules.kinds[kind].traits & c.TRAIT_LAND != 0)
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        see(guide, outlook, s.graveyard[i], True)
    for i in range(s.n_exile):
        see(guide, outlook, s.exile[i] & 255, True)
    for i in range(s.n_delayed):
        see(guide, outlook, s.rules.kinds[s.delayed[i].kind].card, s.turn < s.last_turn or s.phase < c.PHASE_MAIN)
    for i in range(2):
        if s.command[i]:
            see(guide, outlook, s.command[i], True)
    i = 0
    while i < min(outlook.depth, s.n_library):
        i += 1
        see(guide, outlook, s.library[s.n_library - i], True)


cdef int visible_depth(const Guide* guide, const State* s) noexcept nogil:
    """No card further down the library than this can be seen before the horizon."""
    cdef Outlook outlook
    survey(guide, s, &outlook)
    return s.n_library if outlook.wild else outlook.depth


cdef inline int best_gain(const Gains* gains, int untaps, int land, int tapped_land) noexcept nogil:
    cdef const Gain* way
    cdef int i, best = 0
    for i in range(gains.n):
        way = &gains.ways[i]
        best = max(best, way.mana + way.rocks * untaps + way.lands * land + way.tapped_lands * tapped_land)
    return best


cdef int most_mana(const Guide* guide, const State* s, const Outlook* outlook) noexcept nogil:
    """That can be had at once in this turn."""
    cdef const Permanent* p
    cdef int i, untaps = max(1, outlook.untappers)
    cdef int tapped_land = outlook.land * outlook.untappers, land = max(outlook.ready_land, tapped_land)
    cdef int mana = max(0, land_drops(s)) * land
    for i in range(s.n_pool):
        mana += s.pool[i].count
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not p.status & c.STATUS_TAPPED or not kind_of(s, p).traits & c.TRAIT_LAND:
            mana += guide.prospects[p.kind].tap + best_gain(&guide.prospects[p.kind].in_play, untaps, land, tapped_land)
    for i in range(outlook.n):
        mana += best_gain(&guide.prospects[outlook.cards[i]].in_hand, untaps, land, tapped_land)
    return mana


cdef bint can_find(const Guide* guide, const State* s, const Outlook* outlook, int filter) noexcept nogil:
    cdef const uint64_t* finds
    cdef int i, kind
    for kind in range(s.rules.deck.n_kinds):
        if card_matches(s, filter, kind):
            for i in range(outlook.n + s.n_permanents):
                finds = guide.prospects[outlook.cards[i] if i < outlook.n else s.permanents[i - outlook.n].kind].finds
                if finds[s.rules.kinds[kind].card >> 6] >> (s.rules.kinds[kind].card & 63) & 1:
                    return True
    return False


cdef bint is_possible(const Guide* guide, const State* s, const Outlook* outlook, int goal) noexcept nogil:
    cdef const Expr* e = &s.rules.exprs[goal]
    cdef const Expr* counted = &s.rules.exprs[e.a]
    cdef int i, cost = ENDLESS + 1
    if e.code == c.EXPR_AND:
        return is_possible(guide, s, outlook, e.a) and is_possible(guide, s, outlook, e.b)
    if e.code == c.EXPR_OR:
        return is_possible(guide, s, outlook, e.a) or is_possible(guide, s, outlook, e.b)
    if e.code != c.EXPR_AT_LEAST:
        return True
    if counted.code == c.EXPR_X:
        return outlook.mana >= e.b
    if value_for(s, goal, 0):
        return True
    if counted.code == c.EXPR_COUNT:
        return can_find(guide, s, outlook, counted.a)
    if counted.code != c.EXPR_GOAL_CASTS:
        return True
    for i in range(outlook.n):
        cost = min(cost, guide.prospects[outlook.cards[i]].to_cast[counted.a])
    for i in range(s.n_permanents):
        # A tutor in play has had part of its cost paid already.
        if guide.prospects[s.permanents[i].kind].to_cast[counted.a] <= ENDLESS:
            if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                return True
    return cost <= outlook.mana


cdef bint is_in_reach(const Guide* guide, const State* s) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order."""
    cdef Outlook outlook
    if s.rules.exprs[s.rules.deck.goal].code == c.EXPR_WON:
        return True
    survey(guide, s, &outlook)
    if outlook.wild:
        return True
    outlook.mana = most_mana(guide, s, &outlook) if s.turn == s.last_turn and in_main_phase(s) else ENDLESS
    return is_possible(guide, s, &outlook, s.rules.deck.goal)
