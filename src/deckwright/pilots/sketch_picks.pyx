"""The instructions that pick cards or permanents, in a sketch."""

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Expr, clamp
from deckwright.pilots.guide cimport COST, HARMLESS, RESTORES
from deckwright.pilots.sketch cimport (
    ANY_CARD, LOTS, MAX_PERMITS, MAX_SIGHT, Span, bit, body_ref, card_ref, cards_buried, cards_held, cards_passing,
    choose_among, is_here, lowest, may_pass, size_of, span
)
from deckwright.pilots.sketch_events cimport (
    add_to_hand, dig, discard, enter, fire, fire_on_cards, own, peek, permit, put
)


cdef uint64_t cards_in(const Sketch* k, int zone) noexcept nogil:
    if zone == c.ZONE_HAND:
        return cards_held(k) if k.n_hand else 0
    if zone == c.ZONE_GRAVEYARD:
        return cards_buried(k)
    if zone == c.ZONE_EXILE or zone == c.ZONE_LINKED:
        return k.exiled if zone == c.ZONE_EXILE else k.linked
    if zone == c.ZONE_TOP or zone == c.ZONE_ASIDE:
        return cards_held(k) & (k.on_top if zone == c.ZONE_TOP else k.aside)
    return k.setting.sideboard if zone == c.ZONE_SIDEBOARD else k.setting.cards


cdef int put_into_play(Sketch* k, const Op* op, uint64_t cards, int n, int source) noexcept nogil:
    """Returns how many were picked."""
    cdef uint64_t left = cards
    cdef int card, picked = 0, copies = 0
    while left:
        card, left = lowest(left), left & (left - 1)
        if not (k.rules.kinds[card].traits & c.TRAIT_PERMANENT or op.how & c.HOW_TRANSFORMED):
            cards &= ~bit(card)
        else:
            copies += k.owned[card]
    if source == c.ZONE_LINKED or source == c.ZONE_GRAVEYARD:
        n = min(n, copies, k.n_linked if source == c.ZONE_LINKED and k.n_linked < 255 else n)
    k.wild |= n > MOST_PICKS and cards != 0
    while picked < n and not k.wild:
        card = choose_among(k, cards, source != c.ZONE_LIBRARY or picked > 0)
        if card < 0:
            break
        cards, picked = cards & ~(bit(card) - 1), picked + 1
        if source == c.ZONE_HAND:
            k.hand[card], k.n_hand = k.hand[card] - 1, k.n_hand - 1
            cards &= cards_in(k, source)
        elif source == c.ZONE_TOP or source == c.ZONE_ASIDE:
            k.hand[card] -= 1
            cards &= cards_in(k, source)
        elif source != c.ZONE_GRAVEYARD:
            own(k, bit(card), 1)
        enter(k, card, card, op.how, NULL)
        k.gained = True
    return picked


cdef void deliver(Sketch* k, const Op* op, uint64_t cards, int n, int source, bint milled) noexcept nogil:
    """Up to `n` of some cards go anywhere but the battlefield."""
    cdef int state = op.arg & 255 if op.code == c.OP_PUT and not op.how & c.HOW_TOTAL else 0
    cdef int zone = op.arg >> 13 if state == c.EXILED_OFFERED else op.zone
    cdef bint seen = source == c.ZONE_HAND or source == c.ZONE_TOP or source == c.ZONE_ASIDE
    if not seen and (zone == c.ZONE_HAND or zone == c.ZONE_TOP or zone == c.ZONE_ASIDE):
        add_to_hand(k, cards, n, source != c.ZONE_GRAVEYARD)
    elif not seen and source != c.ZONE_GRAVEYARD:
        own(k, cards, n)
    for _ in range(min(n, MAX_PERMITS + 1) if state else 0):
        permit(k, cards, state, op.arg >> 8 & (31 if state == c.EXILED_OFFERED else 255), seen or milled)
    if (state and state != c.EXILED_OFFERED) or (zone == source and op.code == c.OP_PUT and not state):
        return
    if zone == c.ZONE_GRAVEYARD and source == c.ZONE_HAND:
        discard(k, cards, n)
        return
    put(k, cards, n, zone)
    if zone == c.ZONE_GRAVEYARD and c.ZONE_TOP <= source <= c.ZONE_ASIDE:
        fire_on_cards(k, c.EVENT_MILLED, cards, n)


cdef inline bint means_top_card(const Sketch* k, int filter, const Task* t) noexcept nogil:
    """The one that has just left the library, and so still counts as in hand."""
    cdef const Expr* test = &k.rules.exprs[k.rules.filters[filter].test]
    return test.code == c.EXPR_SAME and test.a == c.WHO_IT and t.it.kind == ANY_CARD and t.it.extra


cdef void pick_cards(Sketch* k, Task* t, const Op* op) noexcept nogil:
    cdef Span amount = span(k, op.amount, t, 0)
    cdef int n = max(0, amount.most), source = op.who if op.code == c.OP_PUT else c.ZONE_LIBRARY
    cdef bint total = op.how & c.HOW_TOTAL
    # Only cards that are sure to be there are taken away, since a sketch may have drawn earlier than the real game.
    cdef bint forced = marks_of(k, op) & COST != 0 and amount.least <= MOST_PICKS
    forced &= not (total or op.how & c.HOW_OPTIONAL or op.zone == source or op.zone == c.ZONE_BATTLEFIELD)
    k.wild |= op.code == c.OP_PUT and source == c.ZONE_LIBRARY
    if op.code == c.OP_LOOK:
        peek(k, n)
        dig(k, min(n, op.arg) if op.who == c.ZONE_TOP else n)
        put(k, k.on_top, n, op.who)
        if op.who == c.ZONE_GRAVEYARD:
            fire_on_cards(k, c.EVENT_MILLED, k.on_top, n)
        n, source = min(n, op.arg), c.ZONE_TOP
    cdef uint64_t cards = cards_passing(k, op.filter, cards_in(k, source), t)
    cdef bint milled = source == c.ZONE_GRAVEYARD and means_top_card(k, op.filter, t)
    if milled:
        cards &= cards_held(k)
    if source == c.ZONE_HAND or source == c.ZONE_GRAVEYARD or source == c.ZONE_ASIDE:
        n = min(
            c.MAX_NUMBER if total else n,
            k.n_hand if source == c.ZONE_HAND else k.n_aside if source == c.ZONE_ASIDE else k.n_graveyard,
        )
    n *= cards != 0
    if source == c.ZONE_LIBRARY and n:
        k.searched, k.searches = k.searched | cards, clamp(k.searches + n)
        k.dug = min(255, k.dug + min(n, k.put_back))
        k.put_back -= min(n, k.put_back)
    if op.zone == c.ZONE_BATTLEFIELD:
        n = put_into_play(k, op, cards, n, source)
    elif n:
        deliver(k, op, cards, n, source, milled)
    t.amount = n
    if source == c.ZONE_GRAVEYARD and op.zone != source:
        fire_on_cards(k, c.EVENT_UNBURIED, cards, n)
        if forced and not k.blurred:
            k.n_graveyard = max(0, k.n_graveyard - max(0, amount.least))
    elif source == c.ZONE_HAND and forced:
        k.n_hand = max(0, k.n_hand - max(0, amount.least))
    if marks_of(k, op) & RESTORES and k.dug >= amount.least:
        k.dug, k.put_back = k.dug - amount.least, min(255, k.put_back + amount.least)
    if op.how & c.HOW_REMEMBER:
        point_at(t, card_ref(ANY_CARD if n else 0))


cdef void dig_until(Sketch* k, int filter) noexcept nogil:
    """As far as a card that is sure to stop it. A land could stand for one that does not."""
    cdef int card, seen
    k.wild |= k.rules.filters[filter].test != 0 or k.rules.filters[filter].required != 0
    while not k.wild:
        seen = k.sight
        dig(k, 1)
        card = k.setting.top[k.sight - 1] if k.sight > seen else 0
        if card and k.leeway.cards[filter] >> card & 1 and not k.searched >> card & 1:
            if not k.rules.kinds[card].traits & c.TRAIT_LAND:
                return


cdef void from_top(Sketch* k, Task* t, const Op* op, int n) noexcept nogil:
    if op.how & c.HOW_UNTIL:
        for _ in range(min(n, MAX_SIGHT + 1)):
            dig_until(k, op.filter)
        n = LOTS
    else:
        dig(k, n)
    if k.wild:
        return
    for _ in range(min(n, MAX_PERMITS + 1) if op.code == c.OP_IMPULSE else 0):
        permit(k, k.on_top, op.arg, c.ZONE_EXILE, True)
    if op.code != c.OP_IMPULSE and n:
        deliver(k, op, cards_in(k, c.ZONE_TOP), n, c.ZONE_TOP, False)
    t.amount = n
    if op.how & c.HOW_REMEMBER:
        point_at(t, Ref(ANY_CARD, 0, True))


cdef uint64_t bodies_passing(const Sketch* k, int filter, const Task* t) noexcept nogil:
    cdef uint64_t bodies = 0
    cdef int at
    for at in range(k.n_bodies):
        bodies |= <uint64_t>(is_here(k, at) and may_pass(k, filter, body_ref(k, at), t, 0)) << at
    return bodies


cdef void pick_bodies(Sketch* k, Task* t, const Op* op) noexcept nogil:
    cdef uint64_t left = bodies_passing(k, op.filter, t), picked = 0
    cdef Span wanted = span(k, op.amount, t, 0) if op.how & c.HOW_MANY else Span(1, 1)
    cdef bint forced = marks_of(k, op) & COST and not op.how & c.HOW_OPTIONAL
    cdef int at = -1, n = 0
    if op.how & c.HOW_TOTAL or wanted.most > MOST_PICKS:
        t.it, t.many, t.vague, t.amount = card_ref(ANY_CARD), left, True, size_of(left)
        while left and op.how & c.HOW_TARGETED:
            fire(k, c.EVENT_TARGETED, body_ref(k, lowest(left)), 1, NULL)
            left &= left - 1
        return
    while n < wanted.most and left:
        at = choose_among(k, left, not (forced or (marks_of(k, op) & HARMLESS and not op.how & c.HOW_MANY)))
        if at < 0:
            break
        left, picked, n = left & ~(bit(at + 1) - 1), picked | bit(at), n + 1
        if op.how & c.HOW_TARGETED:
            fire(k, c.EVENT_TARGETED, body_ref(k, at), 1, NULL)
    k.illegal |= forced and op.how & c.HOW_MANY != 0 and n < wanted.least
    if op.code == c.OP_TARGET:
        t.target = at + 1
        return
    point_at(t, card_ref(0) if n == 0 else body_ref(k, lowest(picked)) if n == 1 else card_ref(ANY_CARD))
    if op.how & c.HOW_MANY:
        t.many, t.amount = picked, n
