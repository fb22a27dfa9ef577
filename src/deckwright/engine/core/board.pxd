from libc.string cimport memset

cimport deckwright.engine.codes as c

cdef int compute(const State* s, int expr, const Frame* f) noexcept nogil
cdef bint passes(const State* s, int test, Thing thing, const Frame* f) noexcept nogil
cdef int boost(const State* s, const Permanent* p, bint to_power, int depth) noexcept nogil
cdef int granted_keywords(const State* s, const Permanent* p, int among, int depth) noexcept nogil
cdef int static_total(const State* s, int type, int bits, int kind) noexcept nogil
cdef int count_lands(const State* s) noexcept nogil


cdef inline void frame_for(Frame* f, const Permanent* p) noexcept nogil:
    """The point of view of a permanent's static ability."""
    # Small pieces compile to vector stores, where the whole would take a slow string instruction.
    memset(f, 0, 64)
    memset(<char*>f + 64, 0, 64)
    memset(<char*>f + 128, 0, sizeof(Frame) - 128)
    if p != NULL:
        f.source, f.x, f.paid = thing_of(p), p.x, p.paid


cdef inline int value(const State* s, int expr, const Frame* f) noexcept nogil:
    return s.rules.exprs[expr].a if s.rules.exprs[expr].code == c.EXPR_CONST else compute(s, expr, f)


cdef inline int value_for(const State* s, int expr, const Permanent* source) noexcept nogil:
    """An amount or condition outside any resolving ability. The source may be NULL."""
    cdef Frame f
    if s.rules.exprs[expr].code == c.EXPR_CONST:
        return s.rules.exprs[expr].a
    frame_for(&f, source)
    return compute(s, expr, &f)


cdef inline bint looks_right(const State* s, const Filter* filter, int kind, int status) noexcept nogil:
    return filter.kinds[kind] >> s.land_types & 1 and status & (filter.required | filter.forbidden) == filter.required


cdef inline bint matches(const State* s, int number, const Permanent* p, const Frame* f) noexcept nogil:
    cdef const Filter* filter = &s.rules.filters[number]
    if not looks_right(s, filter, p.kind, p.status) or (filter.other and p.id == f.source.id):
        return False
    return filter.test == 0 or passes(s, filter.test, thing_of(p), f)


cdef inline bint card_matches(const State* s, int number, int kind, const Frame* f) noexcept nogil:
    cdef const Filter* filter = &s.rules.filters[number]
    if not filter.kinds[kind] & 1 or filter.required:
        return False
    return filter.test == 0 or passes(s, filter.test, card_thing(s, kind), f)


cdef inline bint has_law(const State* s, int law) noexcept nogil:
    return has_static(s, c.STATIC_LAW) and s.rules.deck.laws >> law & 1 and static_total(s, c.STATIC_LAW, law, 0) > 0


cdef inline int land_drops(const State* s) noexcept nogil:
    """How many more lands may be played this turn."""
    if has_static(s, c.STATIC_EXTRA_LANDS):
        return s.drops + static_total(s, c.STATIC_EXTRA_LANDS, 0, 0)
    return s.drops


cdef inline int size_of(const State* s, const Permanent* p, bint of_power) noexcept nogil:
    """Before any switch."""
    if of_power:
        return kind_of(s, p).power + p.plus + p.power + (boost(s, p, True, 0) if has_static(s, c.STATIC_POWER) else 0)
    cdef int own = kind_of(s, p).toughness + p.plus + p.toughness
    return own + (boost(s, p, False, 0) if has_static(s, c.STATIC_TOUGHNESS) else 0)


cdef inline int power(const State* s, const Permanent* p) noexcept nogil:
    return size_of(s, p, not p.status & c.STATUS_SWITCHED)


cdef inline int toughness(const State* s, const Permanent* p) noexcept nogil:
    return size_of(s, p, p.status & c.STATUS_SWITCHED != 0)


cdef inline int keywords(const State* s, const Permanent* p, int among) noexcept nogil:
    cdef int own = (kind_of(s, p).keywords | p.keywords) & among
    return own | (granted_keywords(s, p, among & ~own, 0) if s.grantable & among & ~own else 0)


cdef inline bint is_sick(const State* s, const Permanent* p) noexcept nogil:
    if not (p.status & c.STATUS_SICK and kind_of(s, p).traits & c.TRAIT_CREATURE):
        return False
    return not keywords(s, p, c.KEYWORD_HASTE)


cdef inline bint can_tap(const State* s, const Permanent* p) noexcept nogil:
    return not p.status & c.STATUS_TAPPED and (not is_sick(s, p) or has_law(s, c.LAW_ABILITY_HASTE))


cdef inline bint can_attack(const State* s, const Permanent* p) noexcept nogil:
    if not kind_of(s, p).traits & c.TRAIT_CREATURE or p.status & c.STATUS_TAPPED:
        return False
    cdef int has = keywords(s, p, c.KEYWORD_DEFENDER | c.KEYWORD_CANT_ATTACK)
    if has & c.KEYWORD_CANT_ATTACK or (has and not keywords(s, p, c.KEYWORD_IGNORES_DEFENDER)):
        return False
    return not is_sick(s, p)
