from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c

cdef enum:
    MAX_UNITS = 16

# What mana is for. Restricted mana is no use to a purpose of kind 0.
cdef struct Purpose:
    int kind
    bint ability
    int helped

# What one permanent gives when paying uses it.
cdef struct Offer:
    int n, total, life, rider
    int painless  # colours of a single mana that cost no life
    int lesser  # colours that it could give only by making one mana instead of several
    bint tap, sacrifice
    bint helper  # it makes no mana, but is tapped in place of one
    uint8_t colors[MAX_UNITS]
    int counts[MAX_UNITS]

cdef bint offer(const State* s, const Permanent* p, Purpose purpose, bint lesser, Offer* out) noexcept nogil
cdef int available_mana(const State* s) noexcept nogil


cdef inline bint is_sacrificed_for_mana(const State* s, int kind) noexcept nogil:
    cdef const Kind* k = &s.rules.kinds[kind]
    return k.end_yield > k.first_yield and s.rules.yields[k.first_yield].sacrifice


cdef inline bint may_glance(const State* s) noexcept nogil:
    """Whether no static ability changes what a permanent taps for."""
    return not s.statics & (1 << c.STATIC_EXTRA_MANA | 1 << c.STATIC_GRANTED_MANA | 1 << c.STATIC_LAND_TYPES)


cdef inline bint is_fixed(const State* s, const Permanent* p) noexcept nogil:
    return cached_kind(s, p).mana == FIXED_MANA and not p.status & c.STATUS_SICK


cdef inline bint offers_mana(
    const State* s, const Permanent* p, Purpose purpose, bint lesser, Offer* out
) noexcept nogil:
    cdef const KindCache* cached = cached_kind(s, p)
    if purpose.helped:
        return offer(s, p, purpose, lesser, out)
    if not (may_glance(s) and is_fixed(s, p)):
        return may_offer(s, p) and offer(s, p, purpose, lesser, out)
    out.n = out.total = out.counts[0] = out.tap = 1
    out.lesser = out.sacrifice = out.helper = 0
    out.colors[0], out.life, out.painless, out.rider = cached.colors, cached.life, cached.painless, cached.rider
    return not p.status & c.STATUS_TAPPED


cdef inline bint may_offer(const State* s, const Permanent* p) noexcept nogil:
    cdef const Kind* kind = &s.rules.kinds[p.kind]
    if kind.end_yield > kind.first_yield:
        return not (p.status & c.STATUS_TAPPED and s.rules.yields[kind.first_yield].tap)
    if p.status & c.STATUS_TAPPED:
        return False
    return (kind.traits & c.TRAIT_LAND and kind.land_types | s.land_types) or has_static(s, c.STATIC_GRANTED_MANA)
