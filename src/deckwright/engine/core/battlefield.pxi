"""Permanents entering and leaving."""

from libc.string cimport memset


cdef Permanent* enter(State* s, int kind, int card, int how, Frame* spell) noexcept nogil:
    """Starts a permanent on its way in. Nothing sees it until `arrive`, so several can enter together.

    A token has no card. `spell` is the frame of its own spell or land play, or NULL.
    """
    if how & c.HOW_TRANSFORMED and s.rules.kinds[kind].other:
        kind = s.rules.kinds[kind].other
    if s.n_permanents == c.MAX_PERMANENTS:
        s.outcome = c.OUTCOME_LIMIT
        s.n_permanents -= 1
    # Ids are only searched for once they have all been used, which few games get to.
    s.next_id += 1
    s.ids_reused |= s.next_id == 0
    while s.next_id == 0 or (s.ids_reused and find(s, s.next_id) != NULL):
        s.next_id += 1
    cdef Permanent* p = &s.permanents[s.n_permanents]
    s.n_permanents += 1
    memset(p, 0, sizeof(Permanent))
    p.kind, p.id, p.card = kind, s.next_id, card
    p.status = c.STATUS_ENTERING | (0 if card else c.STATUS_TOKEN) | (c.STATUS_TAPPED if how & c.HOW_TAPPED else 0)
    if how & c.HOW_ATTACKING and s.phase == c.PHASE_ATTACK:
        p.status |= c.STATUS_ATTACKING
        s.attacking = True
    if spell != NULL:
        spell.card, spell.source = 0, thing_of(p)
        if kind_of(s, p).traits & c.TRAIT_REMEMBERS:
            p.x, p.paid = spell.x, spell.paid
    if kind_of(s, p).variants or (kind_of(s, p).enchants and card and spell == NULL):
        p.status |= c.STATUS_UNCHOSEN
    else:
        settle_entry(s, p, spell)
    return p


cdef void heed_others(State* s, Permanent* p) noexcept nogil:
    cdef const Permanent* giver
    cdef const Static* static
    cdef int i, manner = 0
    for i in range(s.n_active):
        giver, static = &s.permanents[s.active[i].at], &s.rules.statics[s.active[i].row]
        if static.type == c.STATIC_ENTRY and affects(s, static, giver, p, 0):
            manner |= static.bits
            p.plus = clamp(p.plus + value_for(s, static.amount, giver))
    # One bit for tapped, and the next for untapped.
    if manner & 2:
        p.status &= ~(c.STATUS_TAPPED | c.STATUS_UNPAID)
    elif manner:
        p.status = p.status & ~c.STATUS_UNPAID | c.STATUS_TAPPED


cdef void settle_entry(State* s, Permanent* p, const Frame* f) noexcept nogil:
    """Gives an entering permanent, whose kind is now final, its counters, and taps it if it must be."""
    cdef const Kind* kind = kind_of(s, p)
    cdef Frame own
    cdef Thing thing
    s.watched |= cached_kind(s, p).watches
    if f == NULL or f.source.id != p.id:
        frame_for(&own, p)
        f = &own
    p.plus, p.marks = value(s, kind.plus, f), max(0, value(s, kind.marks, f))
    if kind.traits & c.TRAIT_AGES:
        p.status |= c.STATUS_SICK
    if not p.status & c.STATUS_TAPPED and not value(s, kind.untapped, f):
        p.status |= c.STATUS_TAPPED | (c.STATUS_UNPAID if kind.untap_life else 0)
    if has_static(s, c.STATIC_ENTRY):
        heed_others(s, p)
    if p.plus > 0:
        thing = thing_of(p)
        p.plus = more(s, c.MORE_COUNTERS, p.plus, &thing)


cdef void unmark(State* s, Frame* f) noexcept nogil:
    cdef int i
    for i in range(s.n_permanents if f.made else 0):
        s.permanents[i].status &= ~c.STATUS_MADE
    f.made = f.many = False


cdef void arrive(State* s, Frame* f, bint remember) noexcept nogil:
    cdef Permanent* p
    cdef int i, first = s.n_permanents
    while first and s.permanents[first - 1].status & c.STATUS_ENTERING:
        first -= 1
    if remember:
        unmark(s, f)
        f.it = thing_of(&s.permanents[first]) if first < s.n_permanents else card_thing(s, 0)
        f.made = f.many = s.n_permanents - first > 1
    for i in range(first, s.n_permanents):
        p = &s.permanents[i]
        p.status = p.status & ~c.STATUS_ENTERING | (c.STATUS_MADE if remember and f.many else 0)
        note(s, c.LOG_ENTER, p.kind, p.status & (c.STATUS_TAPPED | c.STATUS_TOKEN), 0)
        if kind_of(s, p).end_static > kind_of(s, p).first_static:
            refresh(s)
            shift(s, p)
        if not kind_of(s, p).traits & c.TRAIT_CREATURE:
            p.status &= ~c.STATUS_ATTACKING
        s.legends |= kind_of(s, p).traits & c.TRAIT_LEGENDARY != 0
        tally(s, c.TALLY_LANDS_ENTERED, kind_of(s, p).traits & c.TRAIT_LAND != 0)
    for i in range(first, s.n_permanents):
        fire_on(s, c.EVENT_ENTERS, &s.permanents[i], 1)
        if s.permanents[i].plus > 0:
            fire_on(s, c.EVENT_COUNTERS, &s.permanents[i], s.permanents[i].plus)


cdef void add_counters(State* s, Permanent* p, int count) noexcept nogil:
    cdef Thing thing = thing_of(p)
    count = more(s, c.MORE_COUNTERS, count, &thing)
    p.plus = clamp(p.plus + count)
    note(s, c.LOG_COUNTERS, p.kind, count, 1)
    fire_on(s, c.EVENT_COUNTERS, p, count)


cdef void forget(State* s, const Permanent* p) noexcept nogil:
    """Every mention of a permanent becomes a memory of it."""
    cdef Thing last = Thing(p.kind, 0, 0, p.card, 0, 0, 0, 0)
    cdef Frame* f
    cdef int i, card
    if s.rules.deck.uses & c.USES_LAST_KNOWN and s.n_frames:
        last = Thing(p.kind, p.status, 0, p.card, p.plus, p.marks, clamp(power(s, p)), clamp(toughness(s, p)))
    for i in range(s.n_frames):
        f = &s.frames[i]
        f.target *= f.target != p.id
        if f.source.id == p.id:
            f.source = last
        if f.it.id == p.id:
            f.it = last
        if f.that.id == p.id:
            f.that = last
        if f.held.id == p.id:
            f.held = last
    for i in range(s.n_permanents):
        if s.permanents[i].host == p.id:
            s.permanents[i].host = 0
    for i in range(s.n_exile):
        if state_of(s.exile[i]) == c.EXILED_LINKED and detail_of(s.exile[i]) == p.id:
            card = s.exile[i] & 255
            take_exiled(s, i)
            exile(s, card, c.EXILED_LINKED, 0)


cdef inline int destination(const State* s, const Permanent* p, int zone) noexcept nogil:
    if zone == c.ZONE_GRAVEYARD and (p.status & c.STATUS_FINAL or has_law(s, c.LAW_NO_GRAVEYARD)):
        return c.ZONE_EXILE
    return zone


cdef void leave_together(State* s, const uint8_t* ids, int n, int zone, bint sacrificed, int link) noexcept nogil:
    """Each sees the others go. With no zone, the caller looks after their cards."""
    cdef Permanent* p
    cdef Permanent gone
    cdef int i, j, to
    for i in range(n):
        p = find(s, ids[i])
        to = destination(s, p, zone)
        if kind_of(s, p).traits & c.TRAIT_EMBLEM:
            continue
        note(s, c.LOG_MOVE, p.kind, c.ZONE_BATTLEFIELD | sacrificed << 8, to if to else c.ZONE_EXILE)
        if sacrificed:
            fire_on(s, c.EVENT_SACRIFICED, p, 1)
        if to == c.ZONE_GRAVEYARD:
            fire_on(s, c.EVENT_DIES, p, 1)
        elif to == c.ZONE_HAND:
            fire_on(s, c.EVENT_RETURNED, p, 1)
        fire_on(s, c.EVENT_LEAVES, p, 1)
    for i in range(n):
        p = find(s, ids[i])
        gone, to = p[0], destination(s, p, zone)
        forget(s, p)
        s.n_permanents -= 1
        for j in range(p - s.permanents, s.n_permanents):
            s.permanents[j] = s.permanents[j + 1]
        if s.n_active:
            refresh(s)
        if gone.card and to == c.ZONE_LINKED:
            exile(s, gone.card, c.EXILED_LINKED, link if find(s, link) != NULL else 0)
        elif gone.card and to:
            put(s, gone.card, to)
