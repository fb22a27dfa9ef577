"""Reading a position: amounts, conditions and the effects of static abilities."""

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Expr, Kind, Static, card_matches, clamp, find, library_size, matches


cdef int bits(int mask) noexcept nogil:
    cdef int n = 0
    while mask:
        mask &= mask - 1
        n += 1
    return n


cdef int count(const State* s, int filter, int zone, int source) noexcept nogil:
    cdef int i, n = 0
    if zone == c.ZONE_BATTLEFIELD:
        for i in range(s.n_permanents):
            n += not s.permanents[i].status & c.STATUS_ENTERING and matches(s, filter, &s.permanents[i], source)
    elif zone == c.ZONE_HAND:
        for i in range(s.n_hand):
            n += card_matches(s, filter, s.hand[i])
    else:
        for i in range(s.n_graveyard):
            n += card_matches(s, filter, s.graveyard[i])
    return n


cdef const Permanent* referent(const State* s, int who, const Frame* f) noexcept nogil:
    cdef const Permanent* p
    cdef int i
    if who == c.WHO_MADE:
        for i in range(s.n_permanents):
            if s.permanents[i].status & c.STATUS_MADE:
                return &s.permanents[i]
        return NULL
    p = find(s, f.subject if who == c.WHO_IT else f.source)
    return find(s, p.host) if who == c.WHO_HOST and p != NULL else p


cdef int compute(const State* s, int expr, const Frame* f) noexcept nogil:
    cdef const Expr* e = &s.rules.exprs[expr]
    cdef const Permanent* p
    cdef int i, code = e.code, mask = 0
    if code == c.EXPR_WON:
        return s.won
    elif code == c.EXPR_AT_LEAST:
        return value(s, e.a, f) >= e.b
    elif code == c.EXPR_AT_MOST:
        return value(s, e.a, f) <= e.b
    elif code == c.EXPR_AND:
        return value(s, e.a, f) and value(s, e.b, f)
    elif code == c.EXPR_OR:
        return value(s, e.a, f) or value(s, e.b, f)
    elif code == c.EXPR_SUM:
        return clamp(value(s, e.a, f) + value(s, e.b, f))
    elif code == c.EXPR_WHEN:
        return value(s, e.b, f) if value(s, e.a, f) else 0
    elif code == c.EXPR_SCALED:
        return clamp(<long long>value(s, e.a, f) * e.b + e.c)
    elif code == c.EXPR_COUNT:
        return count(s, e.a, e.b, f.source)
    elif code == c.EXPR_TALLY:
        return s.tallies[e.a]
    elif code == c.EXPR_X:
        return f.x
    elif code == c.EXPR_THAT_MUCH:
        return f.amount
    elif code == c.EXPR_LIFE:
        return s.life
    elif code == c.EXPR_LIBRARY_SIZE:
        return library_size(s)
    elif code == c.EXPR_YOUR_TURN:
        return s.phase < c.PHASE_THEIR_END
    elif code == c.EXPR_FIRST_SPELL:
        return not s.has_cast
    elif code == c.EXPR_DAMAGE:
        return s.rules.deck.life - s.their_life
    elif code == c.EXPR_GOAL_CASTS:
        return s.goal_casts[e.a]
    elif code == c.EXPR_DOMAIN:
        for i in range(s.n_permanents):
            if kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                mask |= kind_of(s, &s.permanents[i]).land_types | s.land_types
        return bits(mask)
    elif code == c.EXPR_GRAVEYARD_TYPES:
        for i in range(s.n_graveyard):
            mask |= s.rules.kinds[s.graveyard[i]].types
        return bits(mask)
    elif code == c.EXPR_POWER:
        p = referent(s, e.a, f)
        return 0 if p == NULL else clamp(power(s, p))
    elif code == c.EXPR_PLUS_COUNTERS:
        p = find(s, f.source)
        return 0 if p == NULL else max(0, p.plus * e.a)
    elif code == c.EXPR_MARKS:
        p = find(s, f.source)
        return 0 if p == NULL else p.marks
    return e.a


cdef inline bint boosts(const State* s, const Static* st, const Permanent* giver, const Permanent* p) noexcept nogil:
    if st.type != c.STATIC_BOOST:
        return False
    if st.who == c.WHO_EACH:
        if not matches(s, st.filter, p, giver.id):
            return False
    elif p.id != (giver.id if st.who == c.WHO_SELF else giver.host):
        return False
    return value_for(s, st.condition, giver.id)


cdef int boost(const State* s, const Permanent* p, bint to_power) noexcept nogil:
    cdef const Permanent* giver
    cdef const Static* static
    cdef int i, j, total = 0
    for i in range(s.n_permanents):
        giver = &s.permanents[i]
        for j in range(kind_of(s, giver).first_static, kind_of(s, giver).end_static):
            static = &s.rules.statics[j]
            if boosts(s, static, giver, p):
                total += value_for(s, static.amount if to_power else static.toughness, giver.id)
    return total


cdef int granted_keywords(const State* s, const Permanent* p) noexcept nogil:
    cdef const Permanent* giver
    cdef int i, j, granted = 0
    for i in range(s.n_permanents):
        giver = &s.permanents[i]
        for j in range(kind_of(s, giver).first_static, kind_of(s, giver).end_static):
            if s.rules.statics[j].bits and boosts(s, &s.rules.statics[j], giver, p):
                granted |= s.rules.statics[j].bits
    return granted


cdef inline int static_total(const State* s, int type, int card) noexcept nogil:
    cdef const Kind* kind
    cdef const Static* static
    cdef int i, j, total = 0
    for i in range(s.n_permanents):
        kind = kind_of(s, &s.permanents[i])
        for j in range(kind.first_static, kind.end_static):
            static = &s.rules.statics[j]
            if static.type == type and card_matches(s, static.filter, card):
                if value_for(s, static.condition, s.permanents[i].id):
                    total += value_for(s, static.amount, s.permanents[i].id)
    return total


cdef int discount(const State* s, int spell) noexcept nogil:
    """What our permanents take off the cost of a spell."""
    return static_total(s, c.STATIC_DISCOUNT, spell)


cdef int land_drops(const State* s) noexcept nogil:
    """How many more lands may be played this turn."""
    return s.drops + (static_total(s, c.STATIC_EXTRA_LANDS, 0) if s.rules.deck.uses & c.USES_EXTRA_LANDS else 0)


cdef int count_lands(const State* s) noexcept nogil:
    cdef int i, n = 0
    for i in range(s.n_permanents):
        n += kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND != 0
    return n
