"""The quick and the careful pilot: the policy, a search for a sure win, and for the second a look ahead."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
cimport deckwright.pilots.learnt.rows as r
from deckwright.engine.core.native cimport Supply, apply, copy_state, mask
from deckwright.pilots.loops.native cimport next_move


cdef void start_game(Pilot* pilot, const Net* net, State* s, uint64_t seed) noexcept nogil:
    s.cuts = s.cuts & ~c.CUT_PICKS | c.CUT_LONG_SHOTS  # the policy takes the card that it wants most first
    pilot.mind.net = pilot.ahead.net = net
    pilot.mind.turn, pilot.turn, pilot.foreseen = -1, -1, False
    pilot.prospect.turn, pilot.due = -1, 0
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


cdef void choose_by_policy(Pilot* pilot, const State* s) noexcept nogil:
    """Leaves the move in `pilot.choice`, unless it finds a combo."""
    cdef Mind* mind = &pilot.mind
    cdef Choice* choice = &pilot.choice
    clear_room(mind)
    list_options(mind, s, choice)
    if pilot.win.at < pilot.win.n and (pilot.foreseen or pilot.turn == s.turn) and follow(mind, s, choice, &pilot.win):
        return
    if choice.theirs and pilot.win.n:
        pilot.turn = -1  # a sure win was found up to here, so the search starts afresh
    pilot.win.n = pilot.foreseen = 0
    if choice.what.n == 1:
        return
    weigh(mind, choice, &choice.what)
    if s.ask == c.ASK_PRIORITY and search(pilot, s) and follow(mind, s, choice, &pilot.win):
        return
    if mind.net.n_combos and finds_combo(pilot, s):
        return
    if pilot.effort:
        look_ahead(mind, &pilot.ahead, s, choice, pilot.effort, pilot.by)
    else:
        choose_way(mind, s, choice, 0)


cdef Move decide(Pilot* pilot, const State* s) noexcept nogil:
    cdef Move move
    if pilot.due:
        look_for_sooner(pilot, s)
    else:
        choose_by_policy(pilot, s)
    while pilot.due:
        if s.turn <= pilot.due and next_move(&pilot.guide, s, &move):
            if pilot.guide.listed.n == 1 or not they_choose(s):
                return move
        pilot.due, pilot.mind.turn = 0, -1
        choose_by_policy(pilot, s)
    return chosen_move(&pilot.choice)[0]


cdef void carry_out(Pilot* pilot, State* s, const Move* move) noexcept nogil:
    """The move that `decide` gave."""
    if pilot.due:
        apply(s, move)
    else:
        play(&pilot.mind, s, &pilot.choice)
