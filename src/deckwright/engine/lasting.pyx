"""Static abilities that change what a permanent is or has, or how much of something happens."""

from deckwright.engine.board cimport affects, frame_for, thing_matches, value, value_for
from deckwright.engine.state cimport Frame, Static, clamp, kind_of, note


cdef int granted_kinds(const State* s, const Permanent* p, int* out) noexcept nogil:
    """The kinds whose abilities a permanent has besides its own."""
    cdef const Permanent* giver
    cdef int i, j, n = 0
    for i in range(s.n_permanents):
        giver = &s.permanents[i]
        for j in range(kind_of(s, giver).first_static, kind_of(s, giver).end_static):
            if s.rules.statics[j].type == c.STATIC_GRANT and n < MAX_GRANTS:
                if affects(s, &s.rules.statics[j], giver, p, 0):
                    out[n] = s.rules.statics[j].bits
                    n += 1
    return n


cdef int replaced(const State* s, int what, int amount, const Thing* thing) noexcept nogil:
    """We would apply additions before doublings. A static's `toughness` holds its factor."""
    cdef const Static* static
    cdef Frame f
    cdef int i, j, times = 1
    for i in range(s.n_permanents):
        if s.permanents[i].status & c.STATUS_ENTERING:
            continue
        for j in range(kind_of(s, &s.permanents[i]).first_static, kind_of(s, &s.permanents[i]).end_static):
            static = &s.rules.statics[j]
            if static.type == c.STATIC_MORE and static.bits == what:
                frame_for(&f, &s.permanents[i])
                if value(s, static.condition, &f) and (not static.filter or thing_matches(s, static.filter, thing, &f)):
                    amount = clamp(amount + value(s, static.amount, &f))
                    times = clamp(times * value(s, static.toughness, &f))
    return clamp(amount * times)


cdef void refresh(State* s) noexcept nogil:
    """After a permanent with static abilities has come, gone or changed."""
    cdef int i, j
    s.land_types = 0
    for i in range(s.n_permanents if s.rules.deck.statics >> c.STATIC_LAND_TYPES & 1 else 0):
        for j in range(kind_of(s, &s.permanents[i]).first_static, kind_of(s, &s.permanents[i]).end_static):
            if s.rules.statics[j].type == c.STATIC_LAND_TYPES:
                s.land_types |= s.rules.statics[j].bits


cdef void become(State* s, Permanent* p, int kind) noexcept nogil:
    if kind != p.kind:
        note(s, c.LOG_BECOME, p.kind, kind, 0)
        p.kind, s.legends = kind, True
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
