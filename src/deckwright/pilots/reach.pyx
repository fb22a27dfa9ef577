"""Whether the goal could still be reached, taking the best view of every card that can still be seen."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport land_drops, value_for
from deckwright.engine.state cimport Expr, Permanent, may_match, in_main_phase, kind_of
from deckwright.pilots.guide cimport KIND_WORDS, Gain, Gains, Prospect

cdef enum:
    ENDLESS = 100000
    DEEPEST = 64
    DEAREST = 7

cdef struct Outlook:
    int n, n_held, depth
    int most_mana  # of the attempts so far
    bint wild, free_dig
    uint64_t takes[KIND_WORDS]
    uint16_t cards[1200]  # in hand or as good as; then, after `n_held`, those that digging can get

# One way to go about the last turn, and what it makes lands and rocks worth.
cdef struct Attempt:
    int n  # the cards of the outlook that it may use
    int untaps, land, tapped_land, mana


cdef inline void see(const Guide* guide, Outlook* outlook, int kind, bint in_hand) noexcept nogil:
    cdef const Prospect* prospect = &guide.prospects[kind]
    cdef int word
    outlook.wild |= prospect.wild
    outlook.depth += prospect.dig
    if prospect.digs:
        outlook.free_dig |= not in_hand
        for word in range(KIND_WORDS):
            outlook.takes[word] |= prospect.takes[word]
    outlook.cards[outlook.n] = kind
    outlook.n += in_hand


cdef void survey(const Guide* guide, const State* s, Outlook* outlook) noexcept nogil:
    cdef uint64_t taken = 0
    cdef bint is_land
    cdef int i, kind, draws = s.last_turn - s.turn + (s.phase < c.PHASE_DRAW)
    outlook.n, outlook.wild, outlook.free_dig, outlook.depth = 0, False, False, draws
    memset(outlook.takes, 255 if draws else 0, sizeof(outlook.takes))
    for i in range(s.n_hand):
        see(guide, outlook, s.hand[i], True)
    for i in range(s.n_permanents):
        # A land can be returned to the hand; anything that returns other cards is wild.
        kind = s.permanents[i].kind
        outlook.wild |= s.rules.kinds[kind].card != s.permanents[i].card
        is_land = s.rules.kinds[kind].traits & c.TRAIT_LAND != 0
        see(guide, outlook, s.permanents[i].card if s.permanents[i].card else kind, is_land)
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        see(guide, outlook, s.graveyard[i], True)
    for i in range(s.n_exile):
        see(guide, outlook, s.exile[i] & 255, True)
    for i in range(s.n_delayed if draws else 0):
        see(guide, outlook, s.rules.kinds[s.delayed[i].kind].card, True)
        outlook.wild |= s.rules.kinds[s.delayed[i].kind].card == 0
    outlook.wild |= s.n_sideboard + s.extra_turns > 0 or s.rules.deck.versus == c.VERSUS_DISCARD
    for i in range(2):
        if s.command[i]:
            see(guide, outlook, s.command[i], True)
    outlook.n_held, i = outlook.n, 0
    while i < min(outlook.depth, s.n_library, DEEPEST):
        kind = s.library[s.n_library - 1 - i]
        if outlook.takes[kind >> 6] >> (kind & 63) & 1 and not taken >> i & 1:
            taken |= 1ULL << i
            see(guide, outlook, kind, True)
            if guide.prospects[kind].digs:
                i = -1  # it may get a card that was passed over
        i += 1
    # Cards put on the bottom can come round again.
    outlook.wild |= outlook.depth > min(s.n_library, DEEPEST)


cdef int visible_depth(const Guide* guide, const State* s) noexcept nogil:
    """No card further down the library than this can be seen before the horizon."""
    cdef Outlook outlook
    survey(guide, s, &outlook)
    return s.n_library if outlook.wild else outlook.depth


cdef inline int gain(const Gain* way, const Attempt* attempt) noexcept nogil:
    return way.mana + way.rocks * attempt.untaps + way.lands * attempt.land + way.tapped_lands * attempt.tapped_land


cdef inline int best_gain(const Gains* gains, const Attempt* attempt) noexcept nogil:
    cdef int i, best = 0
    for i in range(gains.n):
        best = max(best, gain(&gains.ways[i], attempt))
    return best


cdef int most_mana(const Guide* guide, const State* s, const Outlook* outlook, const Attempt* attempt) noexcept nogil:
    """That can be had at once in this turn, less the price of digging if the attempt needs that."""
    cdef const Permanent* p
    cdef const Prospect* prospect
    cdef int i, best, mana = max(0, land_drops(s)) * attempt.land
    cdef int waiting[DEAREST + 1]  # what the cards would add, by the mana that it takes to start on them
    cdef int digging = ENDLESS if attempt.n > outlook.n_held and not outlook.free_dig else 0
    for i in range(s.n_pool):
        mana += s.pool[i].count
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not p.status & c.STATUS_TAPPED or not kind_of(s, p).traits & c.TRAIT_LAND:
            mana += guide.prospects[p.kind].tap + best_gain(&guide.prospects[p.kind].in_play, attempt)
    memset(waiting, 0, sizeof(waiting))
    for i in range(attempt.n):
        prospect = &guide.prospects[outlook.cards[i]]
        best = best_gain(&prospect.in_hand, attempt)
        waiting[min(prospect.in_hand.stake, DEAREST)] += best
        if prospect.digs and i < outlook.n_held:
            digging = min(digging, max(0, best - gain(&prospect.digging[s.has_cast], attempt)) * prospect.only_digs)
    i = 0
    while i <= min(mana, DEAREST):
        mana, i = mana + waiting[i], i + 1
    return mana - digging


cdef bint can_find(const Guide* guide, const State* s, const Outlook* outlook, int filter) noexcept nogil:
    cdef const uint64_t* finds
    cdef int i, kind
    for kind in range(s.rules.deck.n_kinds):
        if may_match(s, filter, kind):
            for i in range(outlook.n + s.n_permanents):
                finds = guide.prospects[outlook.cards[i] if i < outlook.n else s.permanents[i - outlook.n].kind].finds
                if finds[s.rules.kinds[kind].card >> 6] >> (s.rules.kinds[kind].card & 63) & 1:
                    return True
    return False


cdef bint is_possible(
    const Guide* guide, const State* s, const Outlook* outlook, const Attempt* attempt, int goal
) noexcept nogil:
    cdef const Expr* e = &s.rules.exprs[goal]
    cdef const Expr* counted = &s.rules.exprs[e.a]
    cdef int i, cost = ENDLESS + 1
    if e.code == c.EXPR_AND:
        return is_possible(guide, s, outlook, attempt, e.a) and is_possible(guide, s, outlook, attempt, e.b)
    if e.code == c.EXPR_OR:
        return is_possible(guide, s, outlook, attempt, e.a) or is_possible(guide, s, outlook, attempt, e.b)
    if e.code != c.EXPR_AT_LEAST:
        return True
    if counted.code == c.EXPR_X:
        return attempt.mana >= e.b
    if counted.code == c.EXPR_GOAL_CASTS:
        if s.goal_casts[counted.a] >= e.b:
            return True
    elif value_for(s, goal, NULL):
        return True
    if counted.code == c.EXPR_COUNT:
        return can_find(guide, s, outlook, counted.a)
    if counted.code != c.EXPR_GOAL_CASTS:
        return True
    for i in range(attempt.n):
        cost = min(cost, guide.prospects[outlook.cards[i]].to_cast[counted.a])
    for i in range(s.n_permanents):
        # A tutor in play has had part of its cost paid already.
        if guide.prospects[s.permanents[i].kind].to_cast[counted.a] <= ENDLESS:
            if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                return True
    return cost <= attempt.mana


cdef bint could_finish(const Guide* guide, const State* s, Outlook* outlook, int n, bint tutor) noexcept nogil:
    """In the last turn, with the first `n` cards and any number of untappers, and perhaps tutoring for a land."""
    cdef const Prospect* prospect
    cdef Attempt attempt
    cdef int i, land = 0, ready = 0, in_play = 0, spare = 0, each = ENDLESS, finding = ENDLESS if tutor else 0
    for i in range(n):
        prospect = &guide.prospects[outlook.cards[i]]
        land = max(land, prospect.land if tutor else prospect.own_land)
        ready = max(ready, prospect.ready_land if tutor else prospect.own_ready_land)
        if prospect.land > prospect.own_land or prospect.ready_land > prospect.own_ready_land:
            finding = min(finding, prospect.find_cost)
        if prospect.untappers:
            spare, each = spare + prospect.untappers, min(each, prospect.untapper_cost)
    if finding == ENDLESS:
        return False
    for i in range(s.n_permanents):
        prospect = &guide.prospects[s.permanents[i].kind]
        if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
            in_play += prospect.untappers
            land, ready = max(land, prospect.land), max(ready, prospect.ready_land)
    for i in range(spare + 1):
        attempt = Attempt(n, max(1, in_play + i), max(ready, land * (in_play + i)), land * (in_play + i), 0)
        attempt.mana = most_mana(guide, s, outlook, &attempt) - finding - i * each
        outlook.most_mana = max(outlook.most_mana, attempt.mana)
        if is_possible(guide, s, outlook, &attempt, s.rules.deck.goal):
            return True
    return False


cdef bint can_dig(const Guide* guide, const State* s, const Outlook* outlook) noexcept nogil:
    """Whether the cards that we hold can pay for a first look at the others."""
    cdef const Prospect* prospect
    cdef int i
    for i in range(outlook.n_held if outlook.n > outlook.n_held else 0):
        prospect = &guide.prospects[outlook.cards[i]]
        if prospect.digs and prospect.digging[s.has_cast].mana + outlook.most_mana >= 0:
            return True
    return outlook.free_dig and outlook.n > outlook.n_held


cdef bint is_in_reach(const Guide* guide, const State* s) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order."""
    cdef Outlook outlook
    if s.rules.exprs[s.rules.deck.goal].code == c.EXPR_WON:
        return True
    survey(guide, s, &outlook)
    cdef Attempt anything = Attempt(outlook.n, 0, 0, 0, ENDLESS)
    if outlook.wild:
        return True
    if not is_possible(guide, s, &outlook, &anything, s.rules.deck.goal):
        return False
    if s.turn < s.last_turn or not in_main_phase(s):
        return True
    outlook.most_mana = 0
    if could_finish(guide, s, &outlook, outlook.n_held, False):
        return True
    if could_finish(guide, s, &outlook, outlook.n_held, True):
        return True
    return can_dig(guide, s, &outlook) and (
        could_finish(guide, s, &outlook, outlook.n, False) or could_finish(guide, s, &outlook, outlook.n, True)
    )
