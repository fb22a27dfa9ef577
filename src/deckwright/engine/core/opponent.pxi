"""What the opponents of `--versus` do to us on their turn."""

from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c

cdef enum:
    SAFE = c.KEYWORD_HEXPROOF | c.KEYWORD_SHROUD | c.KEYWORD_INDESTRUCTIBLE


cdef void kill_creatures(State* s, bint destroy) noexcept nogil:
    cdef uint8_t ids[c.MAX_PERMANENTS]
    cdef int i, n = 0
    for i in range(s.n_permanents):
        if kind_of(s, &s.permanents[i]).traits & c.TRAIT_CREATURE:
            ids[n] = s.permanents[i].id
            n += 1
    if destroy:
        n = spare(s, ids, n, True)
    elif n:
        note(s, c.LOG_DISRUPT, c.VERSUS_REMOVAL, 0, 0)
    leave_together(s, ids, n, c.ZONE_GRAVEYARD, False, 0)


cdef void remove_best(State* s) noexcept nogil:
    cdef Permanent* p
    cdef Permanent* best = NULL
    cdef long long size, most = 0
    cdef uint8_t id
    cdef int i
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if kind_of(s, p).traits & c.TRAIT_CREATURE and not keywords(s, p, SAFE):
            size = (<long long>power(s, p) * 1024 + kind_of(s, p).value) * c.MAX_KINDS + p.kind
            if best == NULL or size > most:
                best, most = p, size
    if best != NULL:
        s.disrupted = True
        note(s, c.LOG_DISRUPT, c.VERSUS_SPOT_REMOVAL, best.kind, 0)
        id = best.id
        leave_together(s, &id, spare(s, &id, 1, True), c.ZONE_GRAVEYARD, False, 0)


cdef void discard_best(State* s) noexcept nogil:
    cdef int i, card, best = 0
    s.disrupted = True
    for i in range(s.n_hand):
        card = s.hand[i]
        if s.rules.kinds[card].types and not s.rules.kinds[card].traits & c.TRAIT_LAND:
            if best == 0 or s.rules.kinds[card].value > s.rules.kinds[best].value:
                best = card
    if best:
        note(s, c.LOG_DISRUPT, c.VERSUS_DISCARD, best, 0)
        take(s, best, c.ZONE_HAND)
        send(s, best, c.ZONE_HAND, c.ZONE_GRAVEYARD, 0)


cdef void disrupt(State* s) noexcept nogil:
    """Their main phase. A plan does not see it coming."""
    cdef int i, versus = s.rules.deck.versus
    if s.disrupted or s.library_mode == c.LIBRARY_MASKED:
        return
    for i in range(s.n_permanents):
        shift(s, &s.permanents[i])  # what is a creature only on our turn has just stopped being one
    if versus == c.VERSUS_SPOT_REMOVAL:
        remove_best(s)
    elif versus == c.VERSUS_DISCARD:
        discard_best(s)
    elif versus == c.VERSUS_SWEEPER and s.turn + (not s.on_the_play) >= s.rules.deck.versus_turn:
        s.disrupted = True
        note(s, c.LOG_DISRUPT, versus, 0, 0)
        kill_creatures(s, True)
    s.sightings += s.disrupted
