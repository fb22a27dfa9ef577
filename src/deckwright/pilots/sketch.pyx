"""Reading a sketch: the least and the most that an amount could be, and what could pass a filter."""

from libc.string cimport memset

from deckwright.engine.state cimport ZERO, Expr, Filter, Yield, clamp

cdef enum:
    MAX_LAYERS = 3


cdef inline Span exactly(int n) noexcept nogil:
    return Span(n, n)


cdef void task_for(const Sketch* k, int at, Task* t) noexcept nogil:
    """The point of view of a permanent, or of nothing if `at` is -1."""
    memset(t, 0, sizeof(Task))
    if at >= 0:
        t.source, t.x, t.paid = body_ref(k, at), k.bodies[at].x, k.bodies[at].paid


cdef Ref referent(const Sketch* k, int who, const Task* t) noexcept nogil:
    if who != c.WHO_HOST:
        return t.source if who == c.WHO_SELF else t.it if who == c.WHO_IT else t.that if who == c.WHO_THAT else t.held
    if is_here(k, t.source.body - 1) and k.bodies[t.source.body - 1].host:
        return body_ref(k, k.bodies[t.source.body - 1].host - 1)
    return card_ref(0)


cdef inline bint may_have_passed(const Sketch* k, int filter, Ref ref, const Task* t, int depth) noexcept nogil:
    """Whatever its status, since the real one may be only a memory."""
    cdef Task view
    if ref.kind == ANY_CARD:
        return True
    if not ref.kind or not kind_passes(k, filter, k.bodies[ref.body - 1].kind if ref.body else ref.kind):
        return False
    if k.rules.filters[filter].test == 0:
        return True
    view = t[0]
    view.held = ref
    return may_be_true(span(k, k.rules.filters[filter].test, &view, depth))


cdef bint may_pass(const Sketch* k, int filter, Ref ref, const Task* t, int depth) noexcept nogil:
    cdef const Filter* row = &k.rules.filters[filter]
    cdef const Body* body
    if is_here(k, ref.body - 1):
        body = &k.bodies[ref.body - 1]
        if row.other and ref.body == t.source.body:
            return False
        if row.forbidden & body.status & (c.STATUS_TAPPED | c.STATUS_TOKEN):
            return False
        if row.required & ~body.status & (c.STATUS_ATTACKING | c.STATUS_TOKEN):
            return False
    return may_have_passed(k, filter, ref, t, depth)


cdef uint64_t cards_passing(const Sketch* k, int filter, uint64_t cards, const Task* t) noexcept nogil:
    cards &= k.leeway.cards[filter]
    cdef uint64_t left = cards if k.rules.filters[filter].test else 0
    while left:
        if not may_pass(k, filter, card_ref(lowest(left)), t, 0):
            cards &= ~bit(lowest(left))
        left &= left - 1
    return cards


cdef uint64_t cards_held(const Sketch* k) noexcept nogil:
    cdef uint64_t cards = 0
    cdef int card
    for card in range(k.rules.deck.n_cards):
        cards |= <uint64_t>(k.hand[card] > 0) << card
    return cards


cdef uint64_t cards_buried(const Sketch* k) noexcept nogil:
    """Leaves out those whose every copy is on the battlefield."""
    cdef uint64_t cards = k.buried if k.n_graveyard else 0
    cdef int at, i, card, copies
    for at in range(0 if k.blurred else k.n_bodies):
        card, copies = k.bodies[at].card, 0
        for i in range(at + 1 if cards >> card & 1 else 0):
            copies += k.bodies[i].card == card and not k.bodies[i].status & (GONE | DYING | ABSENT)
        if copies and copies >= k.owned[card]:
            cards &= ~bit(card)
    return cards


cdef Span measure(const Sketch* k, Ref ref, int what, int depth) noexcept nogil:
    if ref.kind == ANY_CARD:
        return Span(-LOTS, LOTS)
    cdef const Body* body = &k.bodies[ref.body - 1] if ref.body else NULL
    cdef const Kind* kind = &k.rules.kinds[ref.kind if body == NULL else body.kind]
    # The real game may have nothing where a sketch has a permanent, so no figure is sure to be above 0.
    if what == c.MEASURE_MV:
        return Span(0, kind.value + ref.extra)
    if what == c.MEASURE_POWER:
        return Span(-LOTS, max(0, kind.power if body == NULL else most_power(k, ref.body - 1, depth)))
    if what == c.MEASURE_PLUS:
        return Span(0, 0 if body == NULL else body.plus)
    if what == c.MEASURE_MARKS and body != NULL:
        return Span(0 if body.status & GONE else body.least_marks, body.marks)
    if what == c.MEASURE_MARKS:
        return Span(0, ref.extra)
    return Span(-LOTS if what == c.MEASURE_TOUGHNESS else 0, LOTS)


cdef int most_counted(const Sketch* k, int filter, int zone, const Task* t, int depth) noexcept nogil:
    cdef uint64_t cards
    cdef int at, n = 0
    if zone == c.ZONE_BATTLEFIELD:
        for at in range(k.n_bodies):
            n += not k.bodies[at].status & (GONE | c.STATUS_ENTERING) and may_pass(k, filter, body_ref(k, at), t, depth)
        return n
    if zone == c.ZONE_ASIDE:
        return k.n_aside if k.aside & k.leeway.cards[filter] else 0
    if zone != c.ZONE_HAND and (zone != c.ZONE_GRAVEYARD or not k.rules.deck.uses & c.USES_GRAVEYARD):
        return LOTS
    cards = (cards_held(k) if zone == c.ZONE_HAND else cards_buried(k)) & k.leeway.cards[filter]
    while cards:
        n += k.hand[lowest(cards)] if zone == c.ZONE_HAND else k.owned[lowest(cards)]
        cards &= cards - 1
    return min(n, k.n_hand if zone == c.ZONE_HAND else k.n_graveyard)


cdef Span summarise(const Sketch* k, const Expr* e, const Task* t, int depth) noexcept nogil:
    cdef int at, size, total = 0, n = most_counted(k, e.a, e.b, t, depth)
    if n == 0:
        return exactly(0)
    if e.code == c.EXPR_VARIETY:
        return Span(0, 5 if e.c == c.MEASURE_COLORS else 32 if e.c == c.MEASURE_CARD_TYPES else n)
    if e.b != c.ZONE_BATTLEFIELD:
        return Span(-LOTS, LOTS)
    for at in range(k.n_bodies):
        if is_here(k, at) and may_pass(k, e.a, body_ref(k, at), t, depth):
            size = measure(k, body_ref(k, at), e.c, depth).most
            total = clamp(total + size) if e.code == c.EXPR_TOTAL else max(total, size)
    return Span(-LOTS if e.code == c.EXPR_TOTAL else 0, total)


cdef int graveyard_types(const Sketch* k) noexcept nogil:
    cdef uint64_t cards = cards_buried(k)
    cdef int types = 0, each = 0
    if not k.rules.deck.uses & c.USES_GRAVEYARD:
        return LOTS
    while cards:
        types |= k.rules.kinds[lowest(cards)].types
        each = max(each, size_of(k.rules.kinds[lowest(cards)].types))
        cards &= cards - 1
    return min(size_of(types), each * k.n_graveyard)


cdef bint may_be_same(const Sketch* k, Ref a, Ref b) noexcept nogil:
    if a.kind == ANY_CARD:
        return True
    cdef int first = k.bodies[a.body - 1].card if a.body else k.leeway.alike[k.rules.kinds[a.kind].card]
    if b.kind == ANY_CARD:
        return not b.extra or k.on_top >> first & 1 != 0
    return first == (k.bodies[b.body - 1].card if b.body else k.leeway.alike[k.rules.kinds[b.kind].card])


cdef Span fact(const Sketch* k, const Expr* e, const Task* t, int depth) noexcept nogil:
    cdef int at, code = e.code, total = 0
    if code == c.EXPR_COUNT:
        return Span(0, most_counted(k, e.a, e.b, t, depth))
    elif code == c.EXPR_MEASURE:
        return measure(k, referent(k, e.a, t), e.b, depth)
    elif code == c.EXPR_MATCHES:
        return Span(0, may_have_passed(k, e.b, referent(k, e.a, t), t, depth))
    elif code == c.EXPR_SAME:
        return Span(0, may_be_same(k, t.held, referent(k, e.a, t)))
    elif code == c.EXPR_TALLY and not k.leeway.tallies >> e.a & 1:
        return Span(0, LOTS)
    elif code == c.EXPR_TALLY:
        return Span(k.fewest_spells if e.a == c.TALLY_SPELLS_CAST else 0, k.tallies[e.a])
    elif code == c.EXPR_X:
        return exactly(t.x)
    elif code == c.EXPR_THAT_MUCH:
        return Span(0, t.amount)
    elif code == c.EXPR_MANA_SPENT:
        return Span(0, t.spent)
    elif code == c.EXPR_ORIGIN:
        return exactly(t.paid & 3 == e.a)
    elif code == c.EXPR_PAID:
        return exactly(t.paid & e.a != 0)
    elif code == c.EXPR_MODE:
        return exactly(t.modes >> e.a & 1)
    elif code == c.EXPR_YOUR_TURN:
        return exactly(k.phase < c.PHASE_THEIR_END)
    elif code == c.EXPR_TURN:
        return exactly(k.turn)
    elif code == c.EXPR_OPPONENTS:
        return Span(0, 1)
    elif code == c.EXPR_PLAYER:
        return Span(0, k.counters[e.a])
    elif code == c.EXPR_GRAVEYARD_TYPES:
        return Span(0, graveyard_types(k))
    elif code == c.EXPR_ALLOWED:
        return Span(0, static_total(k, c.STATIC_ALLOW, e.a, -1).most > 0)
    elif code == c.EXPR_DEVOTION:
        for at in range(k.n_bodies):
            total += k.rules.filters[e.a].kinds[k.bodies[at].kind] if is_here(k, at) else 0
        return Span(0, total)
    elif code in (c.EXPR_TOTAL, c.EXPR_GREATEST, c.EXPR_VARIETY):
        return summarise(k, e, t, depth)
    elif code in (c.EXPR_DOMAIN, c.EXPR_COLORS_SPENT):
        return Span(0, 5)
    elif code in (c.EXPR_KEYWORD, c.EXPR_HOSTS, c.EXPR_MAIN_PHASE, c.EXPR_FIRST_SPELL, c.EXPR_ON_THE_DRAW):
        return Span(0, 1)
    return Span(-LOTS, LOTS)


cdef Span span(const Sketch* k, int expr, const Task* t, int depth) noexcept nogil:
    cdef const Expr* e = &k.rules.exprs[expr]
    cdef int code = e.code
    cdef Span a, b
    if code == c.EXPR_CONST:
        return exactly(e.a)
    if not (c.EXPR_SCALED <= code <= c.EXPR_WHEN or c.EXPR_DIVIDED <= code <= c.EXPR_NOT_BELOW):
        return fact(k, e, t, depth)
    a = span(k, e.a, t, depth)
    if code == c.EXPR_AT_LEAST:
        return Span(a.least >= e.b, a.most >= e.b)
    elif code == c.EXPR_AT_MOST:
        return Span(a.most <= e.b, a.least <= e.b)
    elif code == c.EXPR_SCALED or code == c.EXPR_DIVIDED:
        if code == c.EXPR_SCALED:
            a = Span(clamp(<long long>a.least * e.b + e.c), clamp(<long long>a.most * e.b + e.c))
        else:
            a = Span(a.least // e.b, a.most // e.b)
        return Span(min(a.least, a.most), max(a.least, a.most))
    elif code == c.EXPR_WHEN and not (may_be_true(a) and may_be_false(a)):
        return span(k, e.b if may_be_true(a) else e.c, t, depth)
    b = span(k, e.b, t, depth)
    if code == c.EXPR_WHEN:
        a = span(k, e.c, t, depth)
        return Span(min(a.least, b.least), max(a.most, b.most))
    elif code == c.EXPR_NOT_BELOW:
        return Span(a.least >= b.most, a.most >= b.least)
    elif code == c.EXPR_AND:
        return Span(not (may_be_false(a) or may_be_false(b)), may_be_true(a) and may_be_true(b))
    elif code == c.EXPR_OR:
        return Span(not (may_be_false(a) and may_be_false(b)), may_be_true(a) or may_be_true(b))
    elif code == c.EXPR_SUM:
        return Span(clamp(a.least + b.least), clamp(a.most + b.most))
    return Span(min(a.least, b.least), min(a.most, b.most))


cdef Span span_on(const Sketch* k, int expr, int giver, int at, int depth) noexcept nogil:
    cdef Task t
    task_for(k, giver, &t)
    t.it = t.that = body_ref(k, at)
    return span(k, expr, &t, depth + 1)


cdef bint may_affect(const Sketch* k, const Static* static, int giver, int at, int depth) noexcept nogil:
    cdef Task t
    if static.who != c.WHO_EACH:
        if at != (giver if static.who == c.WHO_SELF else k.bodies[giver].host - 1):
            return False
    else:
        task_for(k, giver, &t)
        if not may_pass(k, static.filter, body_ref(k, at), &t, depth + 1):
            return False
    return static.condition == 0 or may_be_true(span_on(k, static.condition, giver, at, depth))


cdef inline const Static* next_static(const Sketch* k, int type, int* giver, int* row) noexcept nogil:
    """Steps through the static abilities of one type, from a giver and a row of 0. NULL is the end."""
    while k.statics >> type & 1 and giver[0] < k.n_bodies:
        row[0] = max(row[0], kind_at(k, giver[0]).first_static)
        while row[0] < kind_at(k, giver[0]).end_static and is_here(k, giver[0]):
            row[0] += 1
            if k.rules.statics[row[0] - 1].type == type:
                return &k.rules.statics[row[0] - 1]
        giver[0], row[0] = giver[0] + 1, 0
    return NULL


cdef int most_power(const Sketch* k, int at, int depth) noexcept nogil:
    cdef int giver = 0, row = 0, total = kind_at(k, at).power + k.bodies[at].plus + k.bodies[at].power
    cdef const Static* static = next_static(k, c.STATIC_BOOST, &giver, &row) if is_here(k, at) else NULL
    if static != NULL and depth >= MAX_LAYERS:
        return LOTS
    while static != NULL:
        if static.amount != ZERO and may_affect(k, static, giver, at, depth):
            total += max(0, span_on(k, static.amount, giver, at, depth).most)
        static = next_static(k, c.STATIC_BOOST, &giver, &row)
    return clamp(total)


cdef int most_keywords(const Sketch* k, int at) noexcept nogil:
    cdef int giver = 0, row = 0, has = kind_at(k, at).keywords | k.bodies[at].keywords
    cdef const Static* static = next_static(k, c.STATIC_BOOST, &giver, &row)
    while static != NULL:
        if static.bits & ~has and may_affect(k, static, giver, at, 0):
            has |= static.bits
        static = next_static(k, c.STATIC_BOOST, &giver, &row)
    return has


cdef int kinds_of(const Sketch* k, int at, int* out) noexcept nogil:
    """Its own kind, and those whose abilities it may have. A full list may have left some out."""
    cdef int giver = 0, row = 0, n = 1
    cdef const Static* static = next_static(k, c.STATIC_GRANT, &giver, &row)
    out[0] = k.bodies[at].kind
    while static != NULL and n < MAX_GRANTED:
        out[n] = static.bits
        n += may_affect(k, static, giver, at, 0)
        static = next_static(k, c.STATIC_GRANT, &giver, &row)
    return n


cdef int increased(const Sketch* k, int what, int amount) noexcept nogil:
    cdef int giver = 0, row = 0, times = 1
    cdef const Static* static = next_static(k, c.STATIC_MORE, &giver, &row) if amount > 0 else NULL
    cdef Task t
    while static != NULL:
        task_for(k, giver, &t)
        if static.bits == what and may_hold(k, static.condition, &t):
            amount = clamp(amount + max(0, most(k, static.amount, &t)))
            times = clamp(times * max(1, most(k, static.toughness, &t)))
        static = next_static(k, c.STATIC_MORE, &giver, &row)
    return max(0, clamp(amount * times))


cdef Span static_total(const Sketch* k, int type, int bits, int kind) noexcept nogil:
    """Of the static abilities of one sort that may apply to a kind of card, or to any if that is -1."""
    cdef int giver = 0, row = 0
    cdef const Static* static = next_static(k, type, &giver, &row)
    cdef Span each, total = exactly(0)
    cdef Task t
    while static != NULL:
        task_for(k, giver, &t)
        if static.bits == bits and (kind < 0 or kind_passes(k, static.filter, kind)):
            if type == c.STATIC_ALLOW or may_hold(k, static.condition, &t):
                each = span(k, static.amount, &t, 0)
                total = Span(total.least + min(0, each.least), total.most + max(0, each.most))
        static = next_static(k, type, &giver, &row)
    return total


cdef bint may_tap(const Sketch* k, int at) noexcept nogil:
    if k.bodies[at].status & c.STATUS_TAPPED:
        return False
    if not (k.bodies[at].status & c.STATUS_SICK and kind_at(k, at).traits & c.TRAIT_CREATURE):
        return True
    return k.rules.deck.laws >> c.LAW_ABILITY_HASTE & 1 or most_keywords(k, at) & c.KEYWORD_HASTE


cdef int extra_mana(const Sketch* k, int at) noexcept nogil:
    cdef int giver = 0, row = 0, n = 0
    cdef const Static* static = next_static(k, c.STATIC_EXTRA_MANA, &giver, &row)
    while static != NULL:
        n += may_affect(k, static, giver, at, 0)
        static = next_static(k, c.STATIC_EXTRA_MANA, &giver, &row)
    return n


cdef int most_mana(Sketch* k, int at) noexcept nogil:
    """That paying could take from a permanent now. Notes if that mana could give haste."""
    cdef const Kind* kind = kind_at(k, at)
    cdef const Yield* made
    cdef int kinds[MAX_GRANTED]
    cdef int i, j, types = kind.land_types | k.statics & 1 << c.STATIC_LAND_TYPES
    cdef int best = 1 if kind.traits & c.TRAIT_LAND and types else 0
    cdef bint taps = kind.end_yield == kind.first_yield or k.rules.yields[kind.first_yield].tap
    cdef Task t
    if not (best or kind.end_yield > kind.first_yield or k.statics >> c.STATIC_GRANT & 1):
        return 0
    if taps and not may_tap(k, at):
        return 0
    for i in range(kinds_of(k, at, kinds)):
        for j in range(k.rules.kinds[kinds[i]].first_yield, k.rules.kinds[kinds[i]].end_yield):
            made = &k.rules.yields[j]
            k.hasty |= made.haste
            if made.times == 0 and made.n_units == 1 and kind.traits & c.TRAIT_LAND:
                best = max(best, 1)  # it may stand for a land with another condition
            else:
                task_for(k, at, &t)
                best = max(best, most(k, made.times, &t) * made.n_units if may_hold(k, made.condition, &t) else 0)
    return best + (extra_mana(k, at) if best and taps else 0)
