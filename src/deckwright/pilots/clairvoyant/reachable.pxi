"""The cards that could still be used before the horizon, in a position whose library is known."""

from libc.stdint cimport uint8_t
from libc.string cimport memset


cdef inline void see(const Analysis* analysis, Reachable* reachable, int kind, bint in_hand) noexcept nogil:
    cdef const CardBound* bound = &analysis.bounds[kind]
    reachable.cards[reachable.n] = kind
    reachable.n += in_hand
    reachable.wild |= bound.wild
    reachable.puts_back |= bound.leaves_known and not bound.digs
    if bound.dig == 0:
        return
    reachable.depth += bound.dig
    if reachable.depth > DEEPEST:
        reachable.wild = True
    elif bound.digs:
        reachable.free_dig |= not in_hand
        reachable.diggers[reachable.n_diggers] = bound
        reachable.n_diggers += 1
    else:
        reachable.tutors[reachable.n_tutors] = bound
        reachable.n_tutors += 1


cdef void survey_held(const Analysis* analysis, const State* s, Reachable* reachable) noexcept nogil:
    cdef bint is_land
    cdef int i, kind, draws = s.last_turn - s.turn + (s.phase < c.PHASE_DRAW)
    reachable.n = reachable.n_diggers = reachable.n_tutors = reachable.puts_back = 0
    reachable.wild, reachable.free_dig, reachable.depth, reachable.draws = False, False, draws, draws
    for i in range(s.n_hand):
        see(analysis, reachable, s.hand[i], True)
    for i in range(s.n_permanents):
        # A land can be returned to the hand; anything that returns other cards is wild.
        kind = s.permanents[i].kind
        reachable.wild |= s.rules.kinds[kind].card != s.permanents[i].card
        is_land = s.rules.kinds[kind].traits & c.TRAIT_LAND != 0
        see(analysis, reachable, s.permanents[i].card if s.permanents[i].card else kind, is_land)
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        see(analysis, reachable, s.graveyard[i], True)
    for i in range(s.n_exile):
        see(analysis, reachable, s.exile[i] & 255, True)
    for i in range(s.n_delayed if draws else 0):
        if not debt_at(s, s.delayed[i].code):
            see(analysis, reachable, s.rules.kinds[s.delayed[i].kind].card, True)
            reachable.wild |= s.rules.kinds[s.delayed[i].kind].card == 0
    reachable.wild |= s.n_sideboard + s.extra_turns > 0 or s.rules.deck.versus == c.VERSUS_DISCARD
    for i in range(2):
        if s.command[i]:
            see(analysis, reachable, s.command[i], True)
    reachable.n_held = reachable.n
    # Cards put on the bottom can come round again.
    reachable.wild |= reachable.depth > min(s.n_library, DEEPEST)


cdef inline uint64_t smear(uint64_t places, int n) noexcept nogil:
    """Those places, and the `n` that follow each."""
    for _ in range(n):
        places |= places << 1
    return places


cdef uint64_t starts(const Reachable* reachable, int without) noexcept nogil:
    """The numbers of cards that all diggers but one could take off the library."""
    cdef uint64_t places = 1
    cdef int i
    for i in range(reachable.n_diggers):
        if i != without and reachable.diggers[i].strides:
            places |= places << reachable.diggers[i].dig
        elif i != without:
            places = smear(places, reachable.diggers[i].dig)
    return places


cdef inline int searches_for(const Reachable* reachable, int card) noexcept nogil:
    cdef int i, n = 0
    for i in range(reachable.n_tutors):
        n += reachable.tutors[i].copies * has_kind(reachable.tutors[i].finds, card)
    return n


cdef void dig_once(const Analysis* analysis, const State* s, Reachable* reachable, uint64_t* taken) noexcept nogil:
    """Sees what the diggers known so far can get. A search moves up all that is below the copy that it takes."""
    cdef uint64_t views[DEEPEST]
    cdef uint8_t below[c.MAX_CARDS]
    cdef uint64_t places, drawn = smear(starts(reachable, -1), reachable.draws - 1) if reachable.draws else 0
    cdef int i, j, card, gaps = 0, n = reachable.n_diggers, depth = reachable.depth
    cdef bint gets, searches = reachable.n_tutors > 0
    for j in range(n):
        views[j] = smear(starts(reachable, j), reachable.draws + reachable.diggers[j].dig - 1)
    if searches:
        memset(below, 0, s.rules.deck.n_cards)
        for i in range(s.n_library):
            below[s.library[i]] += 1
    for i in range(depth):
        card, places = s.library[s.n_library - 1 - i], (2ULL << i) - (1ULL << (i - gaps))
        gets = drawn & places != 0
        for j in range(n):
            gets |= views[j] & places != 0 and has_kind(reachable.diggers[j].takes, card)
        if gets and not taken[0] >> i & 1:
            taken[0] |= 1ULL << i
            see(analysis, reachable, card, True)
        if searches:
            below[card] -= 1
            gaps += below[card] * (s.library_mode == c.LIBRARY_FIXED) < searches_for(reachable, card)


cdef inline bint will_leave_known(const Reachable* reachable) noexcept nogil:
    """Whether a dig could leave known cards behind, and another follow it. One card may do both, by a shuffle."""
    cdef int i, looks = reachable.draws + reachable.n_diggers
    for i in range(reachable.n_diggers):
        if reachable.diggers[i].leaves_known and (looks > 1 or not reachable.diggers[i].strides):
            return True
    return reachable.puts_back


cdef inline bint may_be_stirred(const Analysis* analysis, const State* s, const Reachable* reachable) noexcept nogil:
    """Whether a shuffle could put cards that have been seen, or will be, back among the others."""
    cdef bint shuffles = analysis.shuffles or reachable.n_tutors
    cdef int i
    for i in range(reachable.n_diggers):
        shuffles |= reachable.diggers[i].copies > 0
    if s.library_mode != c.LIBRARY_FORESEEN or not shuffles:
        return False
    return s.known_top + s.known_bottom or will_leave_known(reachable)


cdef inline bint can_take(const Reachable* reachable, int card) noexcept nogil:
    cdef int i
    for i in range(reachable.n_diggers):
        if has_kind(reachable.diggers[i].takes, card):
            return True
    return reachable.draws > 0


cdef void dig_anywhere(const Analysis* analysis, const State* s, Reachable* reachable, uint64_t* taken) noexcept nogil:
    """Any card within reach could come to any place, and the known bottom too. That has the high bits of `taken`."""
    cdef int i, bit, card, top = min(reachable.depth + s.known_top, s.n_library - s.known_bottom)
    reachable.wild |= top + s.known_bottom > DEEPEST
    for i in range(0 if reachable.wild else top + s.known_bottom):
        card, bit = s.library[s.n_library - 1 - i if i < top else i - top], i if i < top else DEEPEST - i + top
        if not taken[0] >> bit & 1 and can_take(reachable, card):
            taken[0] |= 1ULL << bit
            see(analysis, reachable, card, True)


cdef void survey_library(const Analysis* analysis, const State* s, Reachable* reachable) noexcept nogil:
    cdef uint64_t taken = 0
    cdef int depth = 0
    while reachable.depth > depth and reachable.draws + reachable.n_diggers and not reachable.wild:
        depth = reachable.depth
        if may_be_stirred(analysis, s, reachable):
            dig_anywhere(analysis, s, reachable, &taken)
        else:
            dig_once(analysis, s, reachable, &taken)
        reachable.wild |= reachable.depth > s.n_library


cdef void survey_in_search(const Analysis* analysis, const State* s, Reachable* reachable) noexcept nogil:
    """While a tutor, alone on the stack, asks what to find."""
    survey_held(analysis, s, reachable)
    see(analysis, reachable, s.frames[0].card, True)
    reachable.wild |= reachable.depth > s.n_library
    survey_library(analysis, s, reachable)


cdef bint search_can_show(const State* s, const Reachable* reachable, int card, bint stirred) noexcept nogil:
    """Whether a search for a card could change what is seen later. `stirred` if it has shuffled known cards."""
    cdef int i, below = 0, searches = searches_for(reachable, card)
    if reachable.wild:
        return True
    if reachable.draws + reachable.n_diggers == 0:
        return False
    if stirred or (s.library_mode == c.LIBRARY_FORESEEN and will_leave_known(reachable)):
        return True
    for i in range(reachable.n_diggers):
        searches += reachable.diggers[i].copies * has_kind(reachable.diggers[i].finds, card)
    for i in range(s.n_library):
        if s.library[i] == card:
            if i >= s.n_library - reachable.depth:
                return True
            below += 1
            if below >= searches and s.library_mode == c.LIBRARY_FIXED:
                return False
    return False
