cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Frame, Permanent, State, kind_of

cdef int compute(const State* s, int expr, const Frame* f) noexcept nogil
cdef int boost(const State* s, const Permanent* p, bint to_power) noexcept nogil
cdef int granted_keywords(const State* s, const Permanent* p) noexcept nogil
cdef int discount(const State* s, int spell) noexcept nogil
cdef int land_drops(const State* s) noexcept nogil
cdef int count_lands(const State* s) noexcept nogil


cdef inline int value(const State* s, int expr, const Frame* f) noexcept nogil:
    return s.rules.exprs[expr].a if s.rules.exprs[expr].code == c.EXPR_CONST else compute(s, expr, f)


cdef inline int value_for(const State* s, int expr, int source) noexcept nogil:
    """An amount or condition outside any resolving ability."""
    cdef Frame f
    if s.rules.exprs[expr].code == c.EXPR_CONST:
        return s.rules.exprs[expr].a
    f.source, f.subject, f.x, f.amount = source, 0, 0, 0
    return compute(s, expr, &f)


cdef inline int power(const State* s, const Permanent* p) noexcept nogil:
    return kind_of(s, p).power + p.plus + p.power + (boost(s, p, True) if s.rules.deck.uses & c.USES_BOOSTS else 0)


cdef inline int toughness(const State* s, const Permanent* p) noexcept nogil:
    cdef int own = kind_of(s, p).toughness + p.plus + p.toughness
    return own + (boost(s, p, False) if s.rules.deck.uses & c.USES_BOOSTS else 0)


cdef inline int keywords(const State* s, const Permanent* p) noexcept nogil:
    return kind_of(s, p).keywords | p.keywords | (granted_keywords(s, p) if s.rules.deck.uses & c.USES_BOOSTS else 0)


cdef inline bint can_tap(const State* s, const Permanent* p) noexcept nogil:
    if p.status & c.STATUS_TAPPED:
        return False
    return not p.status & c.STATUS_SICK or keywords(s, p) & c.KEYWORD_HASTE


cdef inline bint can_attack(const State* s, const Permanent* p) noexcept nogil:
    return kind_of(s, p).traits & c.TRAIT_CREATURE and can_tap(s, p) and not keywords(s, p) & c.KEYWORD_DEFENDER
