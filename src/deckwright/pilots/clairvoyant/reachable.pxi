"""The cards that could still be used before the horizon, in a position with a library in a fixed order."""

from libc.stdint cimport uint8_t
from libc.string cimport memset


cdef inline void see(const Guide* guide, Outlook* outlook, int kind, bint in_hand) noexcept nogil:
    cdef const Prospect* prospect = &guide.prospects[kind]
    outlook.cards[outlook.n] = kind
    outlook.n += in_hand
    outlook.wild |= prospect.wild
    if prospect.dig == 0:
        return
    outlook.depth += prospect.dig
    if outlook.depth > DEEPEST:
        outlook.wild = True
    elif prospect.digs:
        outlook.free_dig |= not in_hand
        outlook.diggers[outlook.n_diggers] = prospect
        outlook.n_diggers += 1
    else:
        outlook.tutors[outlook.n_tutors] = prospect
        outlook.n_tutors += 1


cdef void survey_held(const Guide* guide, const State* s, Outlook* outlook) noexcept nogil:
    cdef bint is_land
    cdef int i, kind, draws = s.last_turn - s.turn + (s.phase < c.PHASE_DRAW)
    outlook.n = outlook.n_diggers = outlook.n_tutors = 0
    outlook.wild, outlook.free_dig, outlook.depth, outlook.draws = False, False, draws, draws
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
        if not debt_at(s, s.delayed[i].code):
            see(guide, outlook, s.rules.kinds[s.delayed[i].kind].card, True)
            outlook.wild |= s.rules.kinds[s.delayed[i].kind].card == 0
    outlook.wild |= s.n_sideboard + s.extra_turns > 0 or s.rules.deck.versus == c.VERSUS_DISCARD
    for i in range(2):
        if s.command[i]:
            see(guide, outlook, s.command[i], True)
    outlook.n_held = outlook.n
    # Cards put on the bottom can come round again.
    outlook.wild |= outlook.depth > min(s.n_library, DEEPEST)


cdef inline uint64_t smear(uint64_t places, int n) noexcept nogil:
    """Those places, and the `n` that follow each."""
    for _ in range(n):
        places |= places << 1
    return places


cdef uint64_t starts(const Outlook* outlook, int without) noexcept nogil:
    """The numbers of cards that all diggers but one could take off the library."""
    cdef uint64_t places = 1
    cdef int i
    for i in range(outlook.n_diggers):
        if i != without and outlook.diggers[i].strides:
            places |= places << outlook.diggers[i].dig
        elif i != without:
            places = smear(places, outlook.diggers[i].dig)
    return places


cdef inline int searches_for(const Outlook* outlook, int card) noexcept nogil:
    cdef int i, n = 0
    for i in range(outlook.n_tutors):
        n += outlook.tutors[i].copies * has_kind(outlook.tutors[i].finds, card)
    return n


cdef void dig_once(const Guide* guide, const State* s, Outlook* outlook, uint64_t* taken) noexcept nogil:
    """Sees what the diggers known so far can get. A search takes the lowest copy, which moves up all below it."""
    cdef uint64_t views[DEEPEST]
    cdef uint8_t below[c.MAX_CARDS]
    cdef uint64_t places, drawn = smear(starts(outlook, -1), outlook.draws - 1) if outlook.draws else 0
    cdef int i, j, card, gaps = 0, n = outlook.n_diggers, depth = outlook.depth
    cdef bint gets, searches = outlook.n_tutors > 0
    for j in range(n):
        views[j] = smear(starts(outlook, j), outlook.draws + outlook.diggers[j].dig - 1)
    if searches:
        memset(below, 0, s.rules.deck.n_cards)
        for i in range(s.n_library):
            below[s.library[i]] += 1
    for i in range(depth):
        card, places = s.library[s.n_library - 1 - i], (2ULL << i) - (1ULL << (i - gaps))
        gets = drawn & places != 0
        for j in range(n):
            gets |= views[j] & places != 0 and has_kind(outlook.diggers[j].takes, card)
        if gets and not taken[0] >> i & 1:
            taken[0] |= 1ULL << i
            see(guide, outlook, card, True)
        if searches:
            below[card] -= 1
            gaps += below[card] < searches_for(outlook, card)


cdef void survey_library(const Guide* guide, const State* s, Outlook* outlook) noexcept nogil:
    cdef uint64_t taken = 0
    cdef int depth = 0
    while outlook.depth > depth and outlook.draws + outlook.n_diggers and not outlook.wild:
        depth = outlook.depth
        dig_once(guide, s, outlook, &taken)
        outlook.wild |= outlook.depth > s.n_library


cdef void survey_in_search(const Guide* guide, const State* s, Outlook* outlook) noexcept nogil:
    """While a tutor, alone on the stack, asks what to find."""
    survey_held(guide, s, outlook)
    see(guide, outlook, s.frames[0].card, True)
    outlook.wild |= outlook.depth > s.n_library
    survey_library(guide, s, outlook)


cdef bint search_can_show(const State* s, const Outlook* outlook, int card) noexcept nogil:
    """Whether a search for a card could take a copy that would otherwise be seen."""
    cdef int i, below = 0, searches = searches_for(outlook, card)
    if outlook.wild:
        return True
    if outlook.draws + outlook.n_diggers == 0:
        return False
    for i in range(outlook.n_diggers):
        searches += outlook.diggers[i].copies * has_kind(outlook.diggers[i].finds, card)
    for i in range(s.n_library):
        if s.library[i] == card:
            if i >= s.n_library - outlook.depth:
                return True
            below += 1
            if below >= searches:
                return False
    return False
