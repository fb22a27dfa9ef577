"""Whether the goal could still be reached, taking the best view of every card that can still be seen."""

from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Expr, Permanent, in_main_phase, kind_of, land_drops, may_match, value_for
from deckwright.pilots.search.native cimport Gain, Gains, CardBound

cdef enum:
    ENDLESS = 100000
    DEAREST = 7

# One way to go about the last turn, and what it makes lands and rocks worth.
cdef struct Attempt:
    int n  # the cards of the reachable that it may use
    int untaps, land, tapped_land, mana


cdef inline int gain(const Gain* way, const Attempt* attempt) noexcept nogil:
    return way.mana + way.rocks * attempt.untaps + way.lands * attempt.land + way.tapped_lands * attempt.tapped_land


cdef inline int best_gain(const Gains* gains, const Attempt* attempt) noexcept nogil:
    cdef int i, best = 0
    for i in range(gains.n):
        best = max(best, gain(&gains.ways[i], attempt))
    return best


cdef int most_mana(
    const Analysis* analysis, const State* s, const Reachable* reachable, const Attempt* attempt, bint digs
) noexcept nogil:
    """That can be had at once in this turn, less the price of digging if the attempt needs that."""
    cdef const Permanent* p
    cdef const CardBound* bound
    cdef int i, best, mana = max(0, land_drops(s)) * attempt.land
    cdef int waiting[DEAREST + 1]  # what the cards would add, by the mana that it takes to start on them
    cdef int digging = ENDLESS if digs and not reachable.free_dig else 0
    for i in range(s.n_pool):
        mana += s.pool[i].count
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not p.status & c.STATUS_TAPPED or not kind_of(s, p).traits & c.TRAIT_LAND:
            mana += analysis.bounds[p.kind].tap + best_gain(&analysis.bounds[p.kind].in_play, attempt)
    memset(waiting, 0, sizeof(waiting))
    for i in range(attempt.n):
        bound = &analysis.bounds[reachable.cards[i]]
        best = best_gain(&bound.in_hand, attempt)
        waiting[min(bound.in_hand.stake, DEAREST)] += best
        if bound.digs and i < reachable.n_held:
            digging = min(digging, max(0, best - gain(&bound.digging[s.has_cast], attempt)) * bound.only_digs)
    i = 0
    while i <= min(mana, DEAREST):
        mana, i = mana + waiting[i], i + 1
    return mana - digging


cdef bint can_find(const Analysis* analysis, const State* s, const Reachable* reachable, int filter) noexcept nogil:
    cdef int i, kind, finder
    for kind in range(s.rules.deck.n_kinds):
        if may_match(s, filter, kind):
            for i in range(reachable.n + s.n_permanents):
                finder = reachable.cards[i] if i < reachable.n else s.permanents[i - reachable.n].kind
                if has_kind(analysis.bounds[finder].finds, s.rules.kinds[kind].card):
                    return True
    return False


cdef bint is_possible(
    const Analysis* analysis, const State* s, const Reachable* reachable, const Attempt* attempt, int goal
) noexcept nogil:
    cdef const Expr* e = &s.rules.exprs[goal]
    cdef const Expr* counted = &s.rules.exprs[e.a]
    cdef int i, cost = ENDLESS + 1
    if e.code == c.EXPR_AND:
        return is_possible(analysis, s, reachable, attempt, e.a) and is_possible(analysis, s, reachable, attempt, e.b)
    if e.code == c.EXPR_OR:
        return is_possible(analysis, s, reachable, attempt, e.a) or is_possible(analysis, s, reachable, attempt, e.b)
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
        return can_find(analysis, s, reachable, counted.a)
    if counted.code != c.EXPR_GOAL_CASTS:
        return True
    for i in range(attempt.n):
        cost = min(cost, analysis.bounds[reachable.cards[i]].to_cast[counted.a])
    for i in range(s.n_permanents):
        # A tutor in play has had part of its cost paid already.
        if analysis.bounds[s.permanents[i].kind].to_cast[counted.a] <= ENDLESS:
            if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                return True
    return cost <= attempt.mana


cdef bint could_finish(
    const Analysis* analysis, const State* s, const Reachable* reachable, bint tutor, int* most
) noexcept nogil:
    """In the last turn, with any number of untappers, and perhaps tutoring for a land. Raises `most` to its mana."""
    cdef const CardBound* bound
    cdef Attempt attempt
    cdef int i, land = 0, ready = 0, in_play = 0, spare = 0, each = ENDLESS, finding = ENDLESS if tutor else 0
    cdef int n = reachable.n
    for i in range(n):
        bound = &analysis.bounds[reachable.cards[i]]
        land = max(land, bound.land if tutor else bound.own_land)
        ready = max(ready, bound.ready_land if tutor else bound.own_ready_land)
        if bound.land > bound.own_land or bound.ready_land > bound.own_ready_land:
            finding = min(finding, bound.find_cost)
        if bound.untappers:
            spare, each = spare + bound.untappers, min(each, bound.untapper_cost)
    if finding == ENDLESS:
        return False
    for i in range(s.n_permanents):
        bound = &analysis.bounds[s.permanents[i].kind]
        if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
            in_play += bound.untappers
            land, ready = max(land, bound.land), max(ready, bound.ready_land)
    for i in range(spare + 1):
        attempt = Attempt(n, max(1, in_play + i), max(ready, land * (in_play + i)), land * (in_play + i), 0)
        attempt.mana = most_mana(analysis, s, reachable, &attempt, n > reachable.n_held) - finding - i * each
        most[0] = max(most[0], attempt.mana)
        if is_possible(analysis, s, reachable, &attempt, s.rules.deck.goal):
            return True
    return False


cdef bint can_dig(const State* s, const Reachable* reachable, int mana) noexcept nogil:
    """Whether the cards that we hold can pay for a first look at the others."""
    cdef int i
    for i in range(reachable.n_diggers):
        if reachable.diggers[i].digging[s.has_cast].mana + mana >= 0:
            return True
    return reachable.free_dig


cdef bint last_turn_will_do(const Analysis* analysis, const State* s, Reachable* reachable) noexcept nogil:
    cdef int mana = 0
    if could_finish(analysis, s, reachable, False, &mana) or could_finish(analysis, s, reachable, True, &mana):
        return True
    if not can_dig(s, reachable, mana):
        return False
    survey_library(analysis, s, reachable)
    return reachable.wild or reachable.n > reachable.n_held and (
        could_finish(analysis, s, reachable, False, &mana) or could_finish(analysis, s, reachable, True, &mana)
    )


cdef bint has_mana_in_time(const Analysis* analysis, const State* s, const Reachable* reachable) noexcept nogil:
    """Before the last turn, for a goal that takes a spell at sorcery speed: now, or after the debts of next upkeep."""
    cdef const CardBound* bound
    cdef Attempt best = Attempt(reachable.n, 0, 0, 0, 0)
    cdef int i, land = 0, debt = 0, drops = max(0, land_drops(s)), upkeep = drops, later = drops, next_drops = 1
    for i in range(s.n_delayed):
        debt += debt_at(s, s.delayed[i].code)
    if debt == 0 and s.turn < s.last_turn - 1:
        return True
    for i in range(reachable.n + s.n_permanents):
        bound = &analysis.bounds[reachable.cards[i] if i < reachable.n else s.permanents[i - reachable.n].kind]
        if bound.hoards:
            return True
        land, best.land = max(land, bound.land), max(best.land, bound.ready_land)
        best.untaps += bound.untappers
        if i < reachable.n:
            upkeep, later = upkeep + bound.surplus[0], later + bound.surplus[1]
        else:
            upkeep, later, next_drops = upkeep + bound.kept[0], later + bound.kept[1], next_drops + bound.drops
    best.tapped_land, best.untaps = land * best.untaps, max(1, best.untaps)
    best.land = max(best.land, best.tapped_land)
    best.mana = most_mana(analysis, s, reachable, &best, False)
    for i in range(reachable.n):
        bound = &analysis.bounds[reachable.cards[i]]
        if bound.early_cost <= best.mana:
            upkeep += bound.early_mana
            later += max(best_gain(&bound.in_hand, &best), best_gain(&bound.early, &best))
        else:
            later += best_gain(&bound.in_hand, &best)
    if best.mana >= analysis.least_goal:
        return True
    return upkeep >= debt and (s.turn < s.last_turn - 1 or later + next_drops * best.land - debt >= analysis.least_goal)


cdef bint is_in_reach(const Analysis* analysis, const State* s) noexcept nogil:
    """For a position with an empty stack and a known library."""
    cdef Reachable reachable
    if s.rules.exprs[s.rules.deck.goal].code == c.EXPR_WON:
        return True
    survey_held(analysis, s, &reachable)
    if not reachable.wild and s.turn == s.last_turn and in_main_phase(s):
        return last_turn_will_do(analysis, s, &reachable)
    survey_library(analysis, s, &reachable)
    cdef Attempt anything = Attempt(reachable.n, 0, 0, 0, ENDLESS)
    if reachable.wild:
        return True
    if not is_possible(analysis, s, &reachable, &anything, s.rules.deck.goal):
        return False
    return s.turn == s.last_turn or analysis.least_goal == 0 or has_mana_in_time(analysis, s, &reachable)


cdef inline bint lacks_attackers(const Thresholds* limits, const State* s) noexcept nogil:
    """However large it is, one attacker knocks out one opponent. One with no library left goes out unaided."""
    cdef const Permanent* p
    cdef int i, attackers = 0, damage = 0
    if not limits.needs_attackers or s.turn < s.last_turn:
        return False
    for i in range(s.n_permanents if s.phase < c.PHASE_SECOND_MAIN else 0):
        p = &s.permanents[i]
        if kind_of(s, p).traits & c.TRAIT_AGES and not p.status & c.STATUS_SICK:
            attackers, damage = attackers + 1, damage + limits.most_damage[p.kind] + 2 * max(0, p.plus)
            damage += c.MAX_NUMBER * (s.rules.kinds[p.card].commander != 0)
    for i in range(s.rules.deck.opponents):
        if not s.opponents[i].out and s.opponents[i].library > 0:
            attackers, damage = attackers - 1, damage - s.opponents[i].life
    return attackers < 0 or damage < 0
