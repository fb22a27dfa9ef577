"""Where mana comes from. A mana that could be of several colours stays so until it is spent."""

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport can_tap, value_for
from deckwright.engine.state cimport Floating, card_matches, clamp, kind_of, note


cdef bint may_spend(const State* s, const Yield* made, Purpose purpose) noexcept nogil:
    if made.only == 0 or purpose.kind < 0:
        return True
    return (made.abilities or not purpose.ability) and card_matches(s, made.only, purpose.kind)


cdef bint offer(const State* s, const Permanent* p, Purpose purpose, bint lesser, Offer* out) noexcept nogil:
    """Its ability that makes the most mana; or, if none makes more than one, all of them as one flexible mana."""
    cdef const Kind* kind = kind_of(s, p)
    cdef const Yield* made
    cdef int i, j, times, most = 0, best = 0, best_times = 0, singles = 0, colors = 0, wanted = s.rules.deck.colors
    out.life = out.rider = out.lesser = 0
    out.tap, out.sacrifice = True, False
    if kind.end_yield > kind.first_yield:
        out.tap, out.sacrifice = s.rules.yields[kind.first_yield].tap, s.rules.yields[kind.first_yield].sacrifice
    if out.tap and not can_tap(s, p):
        return False
    if kind.traits & c.TRAIT_LAND and kind.land_types | s.land_types and out.tap and not out.sacrifice:
        colors = kind.land_types | s.land_types | (c.COLOR_S if kind.traits & c.TRAIT_SNOW else 0)
        singles = 1
    out.painless = colors
    for i in range(kind.first_yield, kind.end_yield):
        made = &s.rules.yields[i]
        if not may_spend(s, made, purpose) or not value_for(s, made.condition, p.id):
            continue
        times = value_for(s, made.times, p.id)
        if times * made.n_units == 1:
            out.rider = i if made.haste and singles == 0 else 0
            singles += 1
            colors |= made.units[0]
            out.life = max(out.life, made.life)
            out.painless |= 0 if made.life else made.units[0]
        elif times * made.n_units > most:
            most, best, best_times = times * made.n_units, i, times
    if most:
        made = &s.rules.yields[best]
        out.lesser = colors & wanted
        for j in range(made.n_units):
            out.lesser &= ~made.units[j]
        if not (lesser and out.lesser):
            out.n, out.total, out.life, out.painless = made.n_units, most, made.life, 0
            out.rider = best if made.only or made.haste else 0
            for j in range(made.n_units):
                out.colors[j], out.counts[j] = made.units[j] & wanted, best_times
            return True
    out.n, out.total, out.colors[0], out.counts[0] = 1, 1, colors & wanted, 1
    if out.painless and not colors & wanted & ~out.painless:
        out.life = 0
    return singles > 0


cdef void add_mana(State* s, int colors, int rider, int count) noexcept nogil:
    cdef int i, at = 0
    if count <= 0:
        return
    while at < s.n_pool and (s.pool[at].colors << 8 | s.pool[at].rider) < (colors << 8 | rider):
        at += 1
    if at < s.n_pool and s.pool[at].colors == colors and s.pool[at].rider == rider:
        s.pool[at].count = clamp(s.pool[at].count + count)
    elif s.n_pool == c.MAX_POOL:
        s.outcome = c.OUTCOME_LIMIT
    else:
        for i in range(s.n_pool, at, -1):
            s.pool[i] = s.pool[i - 1]
        s.pool[at] = Floating(colors, rider, clamp(count))
        s.n_pool += 1


cdef void float_mana(State* s, Permanent* p) noexcept nogil:
    """Taps a permanent that is about to leave or untap, as a player would in response, if that costs nothing."""
    cdef Offer o
    cdef int i
    if p.status & c.STATUS_ENTERING or not offer(s, p, Purpose(0, False), False, &o) or o.sacrifice:
        return
    if o.life:
        if not o.painless:
            return
        o.colors[0] &= o.painless
    p.status |= c.STATUS_TAPPED
    note(s, c.LOG_FLOAT, p.kind, o.total, 0)
    for i in range(o.n):
        add_mana(s, o.colors[i], o.rider, o.counts[i])


cdef int available_mana(const State* s) noexcept nogil:
    """All that is floating or that paying could make, whatever it may be spent on."""
    cdef Offer o
    cdef int i, total = 0
    for i in range(s.n_pool):
        total += s.pool[i].count
    for i in range(s.n_permanents):
        if offer(s, &s.permanents[i], Purpose(-1, False), False, &o):
            total += o.total
    return total
