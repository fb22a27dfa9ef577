"""A short search for a sure win in this turn, on a copy of the game from which the unseen cards' order is removed.

It deepens by how far a line strays from the policy: first the policy's own, then those with ever less likely moves.
"""

from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
cimport deckwright.pilots.learnt.rows as r
from deckwright.engine.core.native cimport Supply, apply, copy_state

cdef float LEAST_STRAY = 0.5  # that any move but the policy's counts for
cdef float MOST_STRAY = 4
cdef float LEAST_SHARE = 32  # positions


cdef bint is_worth_searching(const Hunt* hunt, float odds) noexcept nogil:
    """`odds` is the network's logit of a win in this turn. A larger budget looks at less likely turns too."""
    return logistic(odds) * hunt.budget >= LEAST_SHARE


cdef inline int next_best(Menu* menu, float* stray) noexcept nogil:
    """Chooses the best option that has not been tried, or returns False. `stray` is below 0 before the first."""
    cdef int i, best = -1
    for i in range(menu.n):
        if not menu.options[i].barred and (best < 0 or menu.options[i].score > menu.options[best].score):
            best = i
    if best < 0:
        return False
    stray[0] = 0 if stray[0] < 0 else min(LEAST_STRAY - 0.5 * menu.options[best].score, MOST_STRAY)
    menu.chosen, menu.options[best].barred = best, True
    return True


cdef inline bint was_searched(Hunt* hunt, const Choice* choice, float allowance) noexcept nogil:
    """Two positions with one key would only hide a win, never make one up."""
    cdef uint64_t key = mixed(choice.stock.key + hunt.stamp)
    cdef Visit* visit = &hunt.visits[key & hunt.mask]
    if visit.key == key and visit.allowance >= allowance:
        return True
    visit[0] = Visit(key, allowance)
    return False


cdef bint try_ways(Hunt* hunt, State* s, Choice* choice, float allowance) noexcept nogil:
    cdef Mind* mind = hunt.mind
    cdef Extent used
    cdef float stray = -1
    list_ways_of(mind, s, choice)
    if choice.way.n > 1:
        weigh(mind, choice, &choice.way)
    used = mind.used
    while next_best(&choice.way, &stray) or stray < 0:
        stray = max(stray, 0)
        if stray > allowance:
            hunt.pruned = True
            break
        copy_state(s + 1, s)
        play(mind, s + 1, choice)
        if dive(hunt, s + 1, allowance - stray):
            return True
        mind.used = used
    return False


cdef bint beats_every_answer(Hunt* hunt, State* s, float allowance) noexcept nogil:
    """The line ends here. The rest is searched for again once they have chosen."""
    cdef Mind* mind = hunt.mind
    cdef Move moves[c.MAX_MOVES]
    cdef Extent used = mind.used
    cdef int i, n = mind.listed.n
    memcpy(moves, mind.moves, n * sizeof(Move))
    for i in range(n):
        copy_state(s + 1, s)
        apply(s + 1, &moves[i])
        if not dive(hunt, s + 1, allowance):
            return False
        # The positions on the way to that win must not pass for searched in vain.
        mind.used, hunt.stamp = used, hunt.stamp + (1ULL << 32)
    return True


cdef bint dive(Hunt* hunt, State* s, float allowance) noexcept nogil:
    """If it wins, the line is left in the mind's plays."""
    cdef Mind* mind = hunt.mind
    cdef Choice choice
    cdef Supply supply
    cdef Extent used
    cdef float stray = -1
    while True:
        if s.outcome != c.OUTCOME_PLAYING:
            return s.outcome == c.OUTCOME_REACHED and not s.guessed
        if mind.positions >= hunt.stop_at or s - hunt.states == DEEPEST or not has_room(mind):
            return False
        list_options(mind, s, &choice)
        if choice.theirs:
            return beats_every_answer(hunt, s, allowance)
        if choice.what.n > 1:
            break
        play(mind, s, &choice)
    if s.ask == c.ASK_PRIORITY and s.n_stack == 0 and was_searched(hunt, &choice, allowance):
        return False
    supply = mind.listed.supply
    weigh(mind, &choice, &choice.what)
    if not is_worth_searching(hunt, head(mind.net, r.WINS_NOW, choice.units) + allowance):
        hunt.pruned = True
        return False
    used = mind.used
    while next_best(&choice.what, &stray):
        if stray > allowance:
            hunt.pruned = True
            break
        mind.listed.supply = supply
        if try_ways(hunt, s, &choice, allowance - stray):
            return True
        mind.used = used
    return False


cdef Found find_win(Hunt* hunt, Mind* mind, const State* masked, long long budget) noexcept nogil:
    """After a win, the line follows the plays that the mind had made. The caller puts the mind back as it was."""
    cdef Extent used = mind.used
    cdef float allowance = 0
    hunt.mind, hunt.stop_at, hunt.mask = mind, mind.positions + budget, 63
    while hunt.mask < budget and hunt.mask < SLOTS - 1:
        hunt.mask = 2 * hunt.mask + 1
    memset(hunt.visits, 0, (hunt.mask + 1) * sizeof(Visit))
    while mind.positions < hunt.stop_at:
        copy_state(hunt.states, masked)
        hunt.pruned, hunt.stamp, mind.used = False, <uint64_t>allowance, used
        if dive(hunt, hunt.states, allowance):
            return SURE_WIN
        if not hunt.pruned and mind.positions < hunt.stop_at:
            return NO_WIN
        allowance = 1.5 * allowance + 2
    return OUT_OF_BUDGET
