"""The quick and the careful pilot: the policy, a search for a sure win, and for the second a look ahead."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
cimport deckwright.pilots.learnt.rows as r
from deckwright.engine.core.native cimport Supply, copy_state, mask


cdef void start_game(Pilot* pilot, const Net* net, State* s, uint64_t seed) noexcept nogil:
    s.cuts = s.cuts & ~c.CUT_PICKS | c.CUT_LONG_SHOTS  # the policy takes the card that it wants most first
    pilot.mind.net = pilot.ahead.net = net
    pilot.mind.turn, pilot.turn, pilot.foreseen = -1, -1, False
    pilot.ahead.random, pilot.win, pilot.hurried = seed, Script(&pilot.line[0], 0, 0), False


cdef bint search(Pilot* pilot, const State* s) noexcept nogil:
    """Once in a turn, and again when cards have been seen, if the network gives the turn a chance."""
    cdef Mind* mind = &pilot.mind
    cdef Extent used = mind.used
    cdef Supply supply
    cdef State masked
    cdef long long before = mind.positions
    if pilot.turn != s.turn:
        pilot.turn, pilot.sightings, pilot.spent = s.turn, -1, 0
    if pilot.sightings == s.sightings or s.phase < c.PHASE_MAIN or pilot.spent >= pilot.hunt.budget:
        return False
    cdef float odds = head(mind.net, r.WINS_NOW, pilot.choice.units)
    if not is_worth_searching(&pilot.hunt, odds):
        return False
    pilot.sightings, supply = s.sightings, mind.listed.supply
    copy_state(&masked, s)
    mask(&masked)
    masked.last_turn = max(1, s.turn)
    cdef Found found = find_win(&pilot.hunt, mind, &masked, (pilot.hunt.budget - pilot.spent + 1) // 2)
    cdef int n = mind.used.plays - used.plays
    mind.used, pilot.spent = used, pilot.spent + mind.positions - before
    pilot.hurried |= found == OUT_OF_BUDGET and logistic(odds) > 0.5
    if found == SURE_WIN:
        memcpy(pilot.line, &mind.plays[used.plays], n * sizeof(Play))
        if s.log != NULL:  # the win is sure, so this changes only how it reads
            n = shorten(mind, &masked, pilot.line, n)
            mind.used = used
        pilot.win = Script(&pilot.line[0], n, 0)
    mind.listed.supply = supply
    return found == SURE_WIN


cdef void decide(Pilot* pilot, const State* s) noexcept nogil:
    """Leaves the move in `pilot.choice`."""
    cdef Mind* mind = &pilot.mind
    cdef Choice* choice = &pilot.choice
    clear_room(mind)
    list_options(mind, s, choice)
    if pilot.win.at < pilot.win.n and (pilot.foreseen or pilot.turn == s.turn) and follow(mind, s, choice, &pilot.win):
        return
    pilot.win.n = pilot.foreseen = 0
    if choice.what.n == 1:
        return
    weigh(mind, choice, &choice.what)
    if s.ask == c.ASK_PRIORITY and search(pilot, s) and follow(mind, s, choice, &pilot.win):
        return
    if pilot.effort:
        look_ahead(mind, &pilot.ahead, s, choice, pilot.effort, pilot.by)
    else:
        choose_way(mind, s, choice, 0)
