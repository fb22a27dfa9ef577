"""Cards changing zones, life changing, and the triggers that these set off."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport value, value_for
from deckwright.engine.library cimport put_on_bottom, put_on_top, take_top
from deckwright.engine.state cimport Kind, Trigger, card_matches, clamp, find, kind_of, matches, note


cdef Frame* push_frame(State* s, int code, int kind, int source) noexcept nogil:
    """A new frame after all others. When they are full, the game ends and the last is used again."""
    if s.n_frames == c.MAX_FRAMES:
        s.outcome = c.OUTCOME_LIMIT
        s.n_frames -= 1
    cdef Frame* f = &s.frames[s.n_frames]
    s.n_frames += 1
    memset(f, 0, sizeof(Frame))
    f.code, f.kind, f.source = code, kind, source
    return f


cdef inline bint queue(State* s, const Trigger* trigger, int kind, int source, int subject, int amount) noexcept nogil:
    cdef Frame* f = push_frame(s, trigger.code, kind, source)
    f.subject, f.amount, f.rank, f.trigger = subject, clamp(amount), trigger.rank, True
    if value(s, trigger.condition, f):
        return True
    s.n_frames -= 1
    return False


cdef void trigger_all(State* s, int event, const Permanent* subject, int spell, int amount) noexcept nogil:
    cdef Permanent* p
    cdef const Kind* kind
    cdef const Trigger* t
    cdef int i, j
    cdef bint fits
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        kind = kind_of(s, p)
        if not kind.events >> event & 1:
            continue
        for j in range(kind.first_trigger, kind.end_trigger):
            t = &s.rules.triggers[j]
            if t.event != event or p.used & t.once:
                continue
            if spell:
                fits = t.who == c.WHO_EACH and card_matches(s, t.filter, spell)
            elif subject == NULL:
                fits = True
            elif t.who == c.WHO_EACH:
                fits = matches(s, t.filter, subject, p.id)
            else:
                fits = subject.id == (p.id if t.who == c.WHO_SELF else p.host)
            if fits and queue(s, t, p.kind, p.id, 0 if subject == NULL else subject.id, amount):
                p.used |= t.once
    kind = &s.rules.kinds[spell]
    for j in range(kind.first_trigger, kind.end_trigger):
        if s.rules.triggers[j].event == event and s.rules.triggers[j].who == c.WHO_SELF:
            queue(s, &s.rules.triggers[j], spell, 0, 0, amount)


cdef inline void add_sorted(State* s, uint8_t* cards, int16_t* n, int card) noexcept nogil:
    cdef int at = n[0]
    if at == c.MAX_CARDS:
        s.outcome = c.OUTCOME_LIMIT
        return
    while at and cards[at - 1] > card:
        cards[at] = cards[at - 1]
        at -= 1
    cards[at] = card
    n[0] += 1


cdef inline void remove_sorted(uint8_t* cards, int16_t* n, int card) noexcept nogil:
    cdef int i, kept = 0
    cdef bint found = False
    for i in range(n[0]):
        if cards[i] == card and not found:
            found = True
        else:
            cards[kept] = cards[i]
            kept += 1
    n[0] = kept


cdef void take(State* s, int card, int zone) noexcept nogil:
    """Removes a card from a zone other than the battlefield and the library."""
    cdef int i, j, state
    if zone == c.ZONE_HAND:
        remove_sorted(s.hand, &s.n_hand, card)
    elif zone == c.ZONE_GRAVEYARD:
        remove_sorted(s.graveyard, &s.n_graveyard, card)
    elif zone == c.ZONE_COMMAND:
        s.command[s.rules.kinds[card].commander - 1] = 0
    else:
        # In sorted order, the copy whose time runs out first comes first.
        for i in range(s.n_exile):
            state = s.exile[i] >> 8
            if s.exile[i] & 255 == card and state and (state == c.EXILED_SUSPENDED) == (zone == c.ZONE_SUSPENDED):
                s.n_exile -= 1
                for j in range(i, s.n_exile):
                    s.exile[j] = s.exile[j + 1]
                return


cdef void exile(State* s, int card, int state) noexcept nogil:
    cdef int at = s.n_exile, entry = card | state << 8
    if at == c.MAX_CARDS:
        s.outcome = c.OUTCOME_LIMIT
        return
    while at and s.exile[at - 1] > entry:
        s.exile[at] = s.exile[at - 1]
        at -= 1
    s.exile[at] = entry
    s.n_exile += 1


cdef void put(State* s, int card, int zone) noexcept nogil:
    """Adds a card to a zone other than the battlefield."""
    cdef const Kind* kind = &s.rules.kinds[card]
    if kind.traits & c.TRAIT_TOKEN:
        return
    if zone == c.ZONE_HAND:
        add_sorted(s, s.hand, &s.n_hand, card)
    elif kind.commander:
        s.command[kind.commander - 1] = card
    elif zone == c.ZONE_GRAVEYARD:
        add_sorted(s, s.graveyard, &s.n_graveyard, card)
    elif zone == c.ZONE_EXILE:
        exile(s, card, c.EXILED_GONE)
    elif zone == c.ZONE_TOP:
        put_on_top(s, card)
    else:
        put_on_bottom(s, card)


cdef void update_land_types(State* s) noexcept nogil:
    cdef int i, j
    s.land_types = 0
    for i in range(s.n_permanents):
        for j in range(kind_of(s, &s.permanents[i]).first_static, kind_of(s, &s.permanents[i]).end_static):
            if s.rules.statics[j].type == c.STATIC_LAND_TYPES:
                s.land_types |= s.rules.statics[j].bits


cdef Permanent* enter(State* s, int kind, int how, int x) noexcept nogil:
    """Starts a permanent on its way in. Nothing sees it until `arrive`, so several can enter together."""
    cdef const Kind* k = &s.rules.kinds[kind]
    cdef Frame f
    if s.n_permanents == c.MAX_PERMANENTS:
        s.outcome = c.OUTCOME_LIMIT
        s.n_permanents -= 1
    # Ids are only searched for once they have all been used, which few games get to.
    s.next_id += 1
    s.ids_reused |= s.next_id == 0
    while s.next_id == 0 or (s.ids_reused and find(s, s.next_id) != NULL):
        s.next_id += 1
    cdef Permanent* p = &s.permanents[s.n_permanents]
    memset(p, 0, sizeof(Permanent))
    p.kind, p.id, p.status = kind, s.next_id, c.STATUS_ENTERING
    f.source, f.subject, f.x, f.amount = 0, 0, x, 0
    p.plus, p.marks = value(s, k.plus, &f), value(s, k.marks, &f)
    if k.traits & c.TRAIT_CREATURE:
        p.status |= c.STATUS_SICK
        if how & c.HOW_ATTACKING and s.phase == c.PHASE_ATTACK:
            p.status |= c.STATUS_ATTACKING
    if how & c.HOW_TAPPED:
        p.status |= c.STATUS_TAPPED
    elif not value_for(s, k.untapped, 0):
        p.status |= c.STATUS_TAPPED | (c.STATUS_UNPAID if k.untap_life else 0)
    s.n_permanents += 1
    return p


cdef void arrive(State* s, bint remember) noexcept nogil:
    cdef Permanent* p
    cdef int i, first = s.n_permanents
    while first and s.permanents[first - 1].status & c.STATUS_ENTERING:
        first -= 1
    if remember:
        for i in range(first):
            s.permanents[i].status &= ~c.STATUS_MADE
    for i in range(first, s.n_permanents):
        p = &s.permanents[i]
        p.status = p.status & ~c.STATUS_ENTERING | (c.STATUS_MADE if remember else 0)
        note(s, c.LOG_ENTER, p.kind, p.status & c.STATUS_TAPPED, 0)
        if kind_of(s, p).end_static > kind_of(s, p).first_static:
            update_land_types(s)
        s.legends |= kind_of(s, p).traits & c.TRAIT_LEGENDARY != 0
        tally(s, c.TALLY_LANDS_ENTERED, kind_of(s, p).traits & c.TRAIT_LAND != 0)
    for i in range(first, s.n_permanents):
        fire(s, c.EVENT_ENTERS, &s.permanents[i], 0, 0)


cdef void leave(State* s, Permanent* p, int zone, bint sacrificed) noexcept nogil:
    """Later permanents move up by one place, and every mention of this one is cleared."""
    cdef const Kind* kind = kind_of(s, p)
    cdef Frame* f
    cdef int i, id = p.id
    note(s, c.LOG_MOVE, p.kind, c.ZONE_BATTLEFIELD | sacrificed << 8, zone)
    if sacrificed:
        fire(s, c.EVENT_SACRIFICED, p, 0, 0)
    if zone == c.ZONE_GRAVEYARD:
        fire(s, c.EVENT_DIES, p, 0, 0)
    fire(s, c.EVENT_LEAVES, p, 0, 0)
    s.n_permanents -= 1
    for i in range(p - s.permanents, s.n_permanents):
        s.permanents[i] = s.permanents[i + 1]
    for i in range(s.n_permanents):
        if s.permanents[i].host == id:
            s.permanents[i].host = 0
    for i in range(s.n_frames):
        f = &s.frames[i]
        f.source *= f.source != id
        f.subject *= f.subject != id
        f.target *= f.target != id
    if kind.end_static > kind.first_static:
        update_land_types(s)
    put(s, kind.card, zone)


cdef void draw(State* s) noexcept nogil:
    cdef int card = take_top(s)
    if card < 0:
        s.decked = True
        return
    note(s, c.LOG_DRAW, card, 0, 0)
    put(s, card, c.ZONE_HAND)
    tally(s, c.TALLY_CARDS_DRAWN, 1)
    fire(s, c.EVENT_DRAW, NULL, 0, 1)


cdef void change_life(State* s, int change) noexcept nogil:
    if change:
        s.life = clamp(s.life + change)
        note(s, c.LOG_LIFE, change, s.life, 0)
    if change > 0:
        tally(s, c.TALLY_LIFE_GAINED, change)
        fire(s, c.EVENT_GAIN_LIFE, NULL, 0, change)


cdef void drain(State* s, int amount, int source) noexcept nogil:
    """The opponent loses life."""
    if amount > 0:
        s.their_life = clamp(s.their_life - amount)
        s.won |= s.their_life <= 0
        tally(s, c.TALLY_OPPONENT_LIFE_LOST, amount)
        note(s, c.LOG_DAMAGE, source, amount, s.their_life)


cdef void hit(State* s, int amount, int source, int keywords) noexcept nogil:
    """Damage to the opponent."""
    if keywords & c.KEYWORD_INFECT:
        s.poison = clamp(s.poison + amount)
        s.won |= s.poison >= 10
        note(s, c.LOG_POISON, source, amount, s.poison)
    else:
        drain(s, amount, source)
    if keywords & c.KEYWORD_LIFELINK:
        change_life(s, amount)
