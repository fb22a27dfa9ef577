"""Static abilities that change what a permanent is or has, or how much of something happens."""


cdef int granted_kinds(const State* s, const Permanent* p, int* out) noexcept nogil:
    """The kinds whose abilities a permanent has besides its own."""
    cdef const Static* static
    cdef int i, n = 0
    for i in range(s.n_active):
        static = &s.rules.statics[s.active[i].row]
        if s.active[i].type == c.STATIC_GRANT and n < MAX_GRANTS and s.rules.filters[static.filter].kinds[p.kind]:
            out[n] = static.bits
            n += affects(s, static, &s.permanents[s.active[i].at], p, 0)
    return n


cdef int replaced(const State* s, int what, int amount, const Thing* thing) noexcept nogil:
    """We would apply additions before doublings. A static's `toughness` holds its factor."""
    cdef const Static* static
    cdef Frame f
    cdef int i, times = 1
    for i in range(s.n_active):
        static = &s.rules.statics[s.active[i].row]
        if s.active[i].type == c.STATIC_MORE and static.bits == what:
            frame_for(&f, &s.permanents[s.active[i].at])
            if value(s, static.condition, &f) and (not static.filter or thing_matches(s, static.filter, thing, &f)):
                amount = clamp(amount + value(s, static.amount, &f))
                times = clamp(times * value(s, static.toughness, &f))
    return clamp(amount * times)


cdef void refresh(State* s) noexcept nogil:
    """Lists the static abilities in play, after their permanents have come, gone, moved or changed."""
    cdef const Static* static
    cdef const Kind* kind
    cdef int i, j
    s.land_types = s.statics = s.grantable = s.n_active = 0
    for i in range(s.n_permanents):
        kind = kind_of(s, &s.permanents[i])
        for j in range(kind.first_static, 0 if s.permanents[i].status & c.STATUS_ENTERING else kind.end_static):
            static = &s.rules.statics[j]
            if s.n_active == c.MAX_ACTIVE:
                s.outcome = c.OUTCOME_LIMIT
                return
            s.active[s.n_active] = Active(static.type, i, j)
            s.n_active += 1
            s.statics |= 1 << static.type
            if static.type == c.STATIC_LAND_TYPES:
                s.land_types |= static.bits
            elif static.type == c.STATIC_BOOST:
                s.statics |= (static.amount != ZERO) << c.STATIC_POWER | static.shrinks << c.STATIC_SHRINKING
                s.statics |= (static.toughness != ZERO) << c.STATIC_TOUGHNESS
                s.grantable |= static.bits
            elif static.type == c.STATIC_GRANT:
                s.statics |= has_yields(&s.rules.kinds[static.bits]) << c.STATIC_GRANTED_MANA


cdef void become(State* s, Permanent* p, int kind) noexcept nogil:
    if kind != p.kind:
        note(s, c.LOG_BECOME, p.kind, kind, 0)
        p.kind, s.legends = kind, True
        s.watched |= cached_kind(s, p).watches
        if not kind_of(s, p).traits & c.TRAIT_CREATURE:
            p.status &= ~c.STATUS_ATTACKING
        refresh(s)


cdef bint shift(State* s, Permanent* p) noexcept nogil:
    """Makes a permanent what its own conditions say that it is. Returns whether that changed it."""
    cdef int j, kind = kind_of(s, p).home
    if kind == 0:
        return False
    for j in range(s.rules.kinds[kind].first_static, s.rules.kinds[kind].end_static):
        if s.rules.statics[j].type == c.STATIC_SHIFT and value_for(s, s.rules.statics[j].condition, p):
            kind = s.rules.statics[j].bits
    if kind == p.kind:
        return False
    become(s, p, kind)
    return True
