"""Reading a position: amounts, conditions, filters, and the bonuses of static abilities."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c

cdef enum:
    MAX_LAYERS = 2  # bonuses that depend on bonuses are followed this far, which ends any circle


cdef int bits(uint64_t mask) noexcept nogil:
    cdef int n = 0
    while mask:
        mask &= mask - 1
        n += 1
    return n


cdef bint passes(const State* s, int test, Thing thing, const Frame* f) noexcept nogil:
    cdef Frame view = f[0]
    view.held = thing
    return value(s, test, &view) != 0


cdef bint thing_matches(const State* s, int number, const Thing* thing, const Frame* f) noexcept nogil:
    cdef const Filter* filter = &s.rules.filters[number]
    cdef const Permanent* p = find(s, thing.id)
    if p != NULL:
        return matches(s, number, p, f)
    if thing.kind == 0 or not filter.kinds[thing.kind] & 1:
        return False
    if thing.status & (filter.required | filter.forbidden) != filter.required:
        return False
    return filter.test == 0 or passes(s, filter.test, thing[0], f)


cdef Thing referent(const State* s, int who, const Frame* f) noexcept nogil:
    cdef const Permanent* p
    if who == c.WHO_FIRST:
        return f.first
    if who != c.WHO_HOST:
        return f.source if who == c.WHO_SELF else f.it if who == c.WHO_IT else f.that if who == c.WHO_THAT else f.held
    p = find(s, f.source.id)
    if p != NULL and not p.host and kind_of(s, p).traits & c.TRAIT_EMBLEM:
        return card_thing(s, p.struck)
    if p == NULL and s.rules.kinds[f.source.kind].traits & c.TRAIT_EMBLEM and not f.host:
        return card_thing(s, f.source.card)
    p = find(s, f.host if p == NULL else p.host)
    return card_thing(s, 0) if p == NULL else thing_of(p)


cdef int value_of_star(const State* s, int expr, const Thing* card, int depth) noexcept nogil:
    cdef Frame f
    frame_for(&f, NULL)
    f.source, f.depth = card[0], depth + 1
    return value(s, expr, &f)


cdef int measure(const State* s, const Thing* thing, int what, int depth) noexcept nogil:
    cdef const Permanent* p = find(s, thing.id)
    cdef const Kind* kind = &s.rules.kinds[thing.kind if p == NULL else p.kind]
    cdef int star, plus = thing.plus if p == NULL else p.plus
    cdef bint of_power, boosted = s.n_active > 0 and depth < MAX_LAYERS
    if what == c.MEASURE_POWER or what == c.MEASURE_TOUGHNESS:
        if p == NULL:
            star = kind.star_power if what == c.MEASURE_POWER else kind.star_toughness
            plus = value_of_star(s, star, thing, depth) if star and not thing.was and depth < MAX_LAYERS else 0
            return plus + (thing.power if what == c.MEASURE_POWER else thing.toughness)
        of_power = (what == c.MEASURE_POWER) != (p.status & c.STATUS_SWITCHED != 0)
        plus += kind.power + p.power if of_power else kind.toughness + p.toughness
        return clamp(plus + (boost(s, p, of_power, depth) if boosted else 0))
    elif what == c.MEASURE_BASE_POWER:
        return kind.power
    elif what == c.MEASURE_MV:
        return kind.value + (thing.marks if p == NULL and thing.status & c.STATUS_ENTERING else 0)
    elif what == c.MEASURE_PLUS:
        return max(0, plus)
    elif what == c.MEASURE_COUNTERS or what == c.MEASURE_COUNTER_KINDS:
        return all_counters(s, thing, what == c.MEASURE_COUNTER_KINDS)
    return kind.types if what == c.MEASURE_CARD_TYPES else kind.colors if what == c.MEASURE_COLORS else kind.name


cdef int list_zone(const State* s, int zone, const Frame* f, uint8_t* out) noexcept nogil:
    """The cards in a zone other than the battlefield and the library."""
    cdef const uint8_t* cards = s.graveyard
    cdef int i, n = s.n_graveyard
    if zone == c.ZONE_EXILE or zone == c.ZONE_LINKED:
        n = 0
        for i in range(s.n_exile):
            out[n] = s.exile[i] & 255
            n += lies_in(s.exile[i], zone, f)
        return n
    if zone == c.ZONE_COMMAND:
        out[0] = s.command[0]
        out[s.command[0] != 0] = s.command[1]
        return (s.command[0] != 0) + (s.command[1] != 0)
    if zone == c.ZONE_HAND:
        cards, n = &s.hand[0], s.n_hand
    elif zone == c.ZONE_ASIDE:
        cards, n = &s.aside[0], s.n_aside
    elif zone == c.ZONE_SIDEBOARD:
        cards, n = &s.sideboard[0], s.n_sideboard
    memcpy(out, cards, n)
    return n


cdef inline bint lies_in(uint32_t entry, int zone, const Frame* f) noexcept nogil:
    if zone == c.ZONE_LINKED:
        return is_linked(entry, link_of(f))
    return state_of(entry) != c.EXILED_PERMIT and state_of(entry) != c.EXILED_OFFERED


cdef inline int occurrences(const uint8_t* cards, int n, int card) noexcept nogil:
    cdef int i, total = 0
    for i in range(n):
        total += cards[i] == card
    return total


cdef inline bint means_several(const State* s, const Frame* f) noexcept nogil:
    """Whether IT is all the cards that the last instruction moved."""
    return s.n_recent > 0 and f.it.id == 0 and f.it.card == s.recent[s.n_recent - 1]


cdef int cards_for(const State* s, int filter, int zone, const Frame* f, uint8_t* out) noexcept nogil:
    """A zone's cards, less the copies that a filter tells apart from their twins: it, and another."""
    cdef int i, card, kept = 0, n = list_zone(s, zone, f, out)
    cdef int own = f.source.card if s.rules.filters[filter].other and zone == c.ZONE_GRAVEYARD else 0
    cdef bint several = s.rules.filters[filter].recent and means_several(s, f)
    own *= not (f.source.id or f.card)
    for i in range(n if own or several else 0):
        card = out[i]
        if own and card == own:
            own = 0
        elif not several or occurrences(out, kept, card) < unpicked(s, card):
            out[kept] = card
            kept += 1
        if i == n - 1:
            return kept
    return n


cdef inline int unpicked(const State* s, int card) noexcept nogil:
    return occurrences(s.recent, s.n_recent, card) - occurrences(&s.recent[s.n_recent], s.n_picked, card)


cdef inline bint has_match(const State* s, int filter, const Frame* f) noexcept nogil:
    cdef int i
    for i in range(s.n_permanents):
        if matches(s, filter, &s.permanents[i], f) and not s.permanents[i].status & c.STATUS_ENTERING:
            return True
    return False


cdef int count_matches(const State* s, int filter, int zone, const Frame* f, Thing* out) noexcept nogil:
    """How many in a zone pass a filter. They are listed too, unless `out` is NULL."""
    cdef uint8_t cards[c.MAX_CARDS]
    cdef int i, n = 0
    if zone == c.ZONE_BATTLEFIELD:
        for i in range(s.n_permanents):
            if not s.permanents[i].status & c.STATUS_ENTERING and matches(s, filter, &s.permanents[i], f):
                if out != NULL:
                    out[n] = thing_of(&s.permanents[i])
                n += 1
        return n
    for i in range(cards_for(s, filter, zone, f, cards)):
        if card_matches(s, filter, cards[i], f):
            if out != NULL:
                out[n] = card_thing(s, cards[i])
            n += 1
    return n


cdef int summarise(const State* s, const Expr* e, const Frame* f) noexcept nogil:
    cdef Thing things[c.MAX_CARDS]
    cdef int sizes[c.MAX_CARDS]
    cdef int i, j, total = 0, n = count_matches(s, e.a, e.b, f, things)
    cdef bint as_mask = e.c in (c.MEASURE_CARD_TYPES, c.MEASURE_COLORS, c.MEASURE_COUNTER_KINDS)
    for i in range(n):
        sizes[i] = measure(s, &things[i], e.c, f.depth)
        if e.code == c.EXPR_TOTAL:
            total = clamp(total + sizes[i])
        elif e.code == c.EXPR_GREATEST:
            total = max(total, sizes[i])
        elif as_mask:
            total |= sizes[i]
        else:
            j = 0
            while sizes[j] != sizes[i]:
                j += 1
            total += j == i or (sizes[i] < 0 and e.c == c.MEASURE_NAMES)
    return bits(total) if as_mask else total


cdef int about_a_thing(const State* s, const Expr* e, const Frame* f) noexcept nogil:
    cdef Thing thing = referent(s, e.a, f)
    cdef const Permanent* p = find(s, thing.id)
    cdef int i, has
    if e.code == c.EXPR_MEASURE:
        return counters_of(s, &thing, e.c) if e.b == c.MEASURE_MARKS else measure(s, &thing, e.b, f.depth)
    elif e.code == c.EXPR_MATCHES:
        return thing_matches(s, e.b, &thing, f)
    elif e.code == c.EXPR_SAME:
        # Copies of a card are all alike, but two permanents are not.
        if f.held.id and e.a == c.WHO_IT and f.many:
            return find(s, f.held.id).status & c.STATUS_MADE != 0
        if f.held.id:
            return f.held.id == thing.id
        if e.a == c.WHO_IT and means_several(s, f):
            return f.held.card != 0 and occurrences(s.recent, s.n_recent, f.held.card) > 0
        return thing.card != 0 and f.held.card == thing.card
    elif e.code == c.EXPR_KEYWORD:
        has = s.rules.kinds[thing.kind].keywords if p == NULL else kind_of(s, p).keywords | p.keywords
        if p != NULL and not has & e.b and f.depth < MAX_LAYERS:
            has = granted_keywords(s, p, e.b, f.depth)
        return has & e.b != 0
    for i in range(s.n_permanents if p != NULL else 0):
        if s.permanents[i].host == p.id and kind_of(s, &s.permanents[i]).traits & e.b:
            return True
    return False


cdef int about_the_game(const State* s, const Expr* e, const Frame* f) noexcept nogil:
    cdef int i, code = e.code, total = 0
    if code == c.EXPR_LIFE:
        return s.life
    elif code == c.EXPR_LIBRARY_SIZE:
        return library_size(s)
    elif code == c.EXPR_YOUR_TURN:
        return s.phase < c.PHASE_THEIR_END
    elif code == c.EXPR_MAIN_PHASE:
        return in_main_phase(s)
    elif code == c.EXPR_TURN:
        return s.turn
    elif code == c.EXPR_ON_THE_DRAW:
        return not s.on_the_play
    elif code == c.EXPR_FIRST_SPELL:
        return not s.has_cast
    elif code == c.EXPR_DAMAGE:
        return s.life_taken
    elif code == c.EXPR_GOAL_CASTS:
        return s.goal_casts[e.a]
    elif code == c.EXPR_OPPONENTS:
        return living_opponents(s)
    elif code == c.EXPR_COMMANDER_CASTS:
        return s.command_casts[0] + s.command_casts[1]
    elif code == c.EXPR_PLAYER:
        return s.counters[e.a]
    elif code == c.EXPR_ALLOWED:
        return permitter(s, e.a, spell_thing(s, f.source, f.x)) != NULL
    elif code == c.EXPR_DEVOTION:
        for i in range(s.n_permanents):
            total += s.rules.filters[e.a].kinds[s.permanents[i].kind]
        return total
    elif code == c.EXPR_DOMAIN:
        for i in range(s.n_permanents):
            if kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                total |= kind_of(s, &s.permanents[i]).land_types | s.land_types
    else:
        for i in range(s.n_graveyard):
            total |= s.rules.kinds[s.graveyard[i]].types
    return bits(total)


cdef int compute(const State* s, int expr, const Frame* f) noexcept nogil:
    cdef const Expr* e = &s.rules.exprs[expr]
    cdef int code = e.code
    if code == c.EXPR_CONST:
        return e.a
    elif code == c.EXPR_WON:
        return s.won
    elif code == c.EXPR_AT_LEAST:
        if e.b == 1 and s.rules.exprs[e.a].code == c.EXPR_COUNT and s.rules.exprs[e.a].b == c.ZONE_BATTLEFIELD:
            return has_match(s, s.rules.exprs[e.a].a, f)
        return value(s, e.a, f) >= e.b
    elif code == c.EXPR_AT_MOST:
        return value(s, e.a, f) <= e.b
    elif code == c.EXPR_NOT_BELOW:
        return value(s, e.a, f) >= value(s, e.b, f)
    elif code == c.EXPR_AND:
        return value(s, e.a, f) and value(s, e.b, f)
    elif code == c.EXPR_OR:
        return value(s, e.a, f) or value(s, e.b, f)
    elif code == c.EXPR_SUM:
        return clamp(value(s, e.a, f) + value(s, e.b, f))
    elif code == c.EXPR_LEAST:
        return min(value(s, e.a, f), value(s, e.b, f))
    elif code == c.EXPR_WHEN:
        return value(s, e.b if value(s, e.a, f) else e.c, f)
    elif code == c.EXPR_SCALED:
        return clamp(<long long>value(s, e.a, f) * e.b + e.c)
    elif code == c.EXPR_DIVIDED:
        return value(s, e.a, f) // e.b
    elif code == c.EXPR_COUNT:
        return count_matches(s, e.a, e.b, f, NULL)
    elif code == c.EXPR_TALLY:
        return s.tallies[e.a]
    elif code == c.EXPR_X:
        return f.x
    elif code == c.EXPR_THAT_MUCH:
        return f.amount
    elif code == c.EXPR_MANA_SPENT:
        return f.spent
    elif code == c.EXPR_COLORS_SPENT:
        return f.colors
    elif code == c.EXPR_ORIGIN:
        return f.paid & 3 == e.a
    elif code == c.EXPR_PAID:
        return f.paid & e.a != 0
    elif code == c.EXPR_MODE:
        return f.modes >> e.a & 1
    elif code == c.EXPR_AIMED:
        return count_targets(f, e.a, e.b)
    elif code == c.EXPR_OPPONENT or code == c.EXPR_AMONG:
        return about_opponents(s, e, f)
    elif code >= c.EXPR_PARTY:
        return relate(s, e, f)
    elif code in (c.EXPR_TOTAL, c.EXPR_GREATEST, c.EXPR_VARIETY):
        return summarise(s, e, f)
    elif code in (c.EXPR_MEASURE, c.EXPR_MATCHES, c.EXPR_SAME, c.EXPR_KEYWORD, c.EXPR_HOSTS):
        return about_a_thing(s, e, f)
    return about_the_game(s, e, f)


cdef int value_on(const State* s, int expr, const Permanent* giver, const Permanent* p, int depth) noexcept nogil:
    cdef Frame f
    frame_for(&f, giver)
    f.that, f.depth = thing_of(p), depth + 1
    f.it = f.that
    return compute(s, expr, &f)


cdef inline bint reaches(
    const State* s, const Static* st, const Permanent* giver, const Permanent* p, int depth
) noexcept nogil:
    cdef const Filter* filter = &s.rules.filters[st.filter]
    cdef Frame f
    if st.who != c.WHO_EACH:
        if p.id != (giver.id if st.who == c.WHO_SELF else giver.host):
            return False
    elif not looks_right(s, filter, p.kind, p.status) or (filter.other and p.id == giver.id):
        return False
    elif filter.test:
        frame_for(&f, giver)
        f.depth = depth + 1
        if not passes(s, filter.test, thing_of(p), &f):
            return False
    return st.condition == 0 or value_on(s, st.condition, giver, p, depth)


cdef bint affects(const State* s, const Static* st, const Permanent* by, const Permanent* p, int depth) noexcept nogil:
    return reaches(s, st, by, p, depth)


cdef int boost(const State* s, const Permanent* p, bint to_power, int depth) noexcept nogil:
    cdef const Permanent* giver
    cdef const Static* static
    cdef int i, amount, total = 0
    for i in range(s.n_active):
        if s.active[i].type == c.STATIC_BOOST:
            giver, static = &s.permanents[s.active[i].at], &s.rules.statics[s.active[i].row]
            amount = static.amount if to_power else static.toughness
            if amount != ZERO and reaches(s, static, giver, p, depth):
                if s.rules.exprs[amount].code == c.EXPR_CONST:
                    total += s.rules.exprs[amount].a
                else:
                    total += value_on(s, amount, giver, p, depth)
    return total


cdef int granted_keywords(const State* s, const Permanent* p, int among, int depth) noexcept nogil:
    cdef const Static* static
    cdef int i, granted = 0
    for i in range(s.n_active):
        static = &s.rules.statics[s.active[i].row]
        if s.active[i].type == c.STATIC_BOOST and static.bits & among & ~granted:
            granted |= static.bits if reaches(s, static, &s.permanents[s.active[i].at], p, depth) else 0
    return granted & among


cdef int static_total(const State* s, int type, int bits, int kind) noexcept nogil:
    """The sum of the static abilities in play of one sort that apply to a kind of card."""
    cdef const Static* static
    cdef Frame f
    cdef int i, total = 0
    for i in range(s.n_active):
        static = &s.rules.statics[s.active[i].row]
        if s.active[i].type == type and static.bits == bits and s.rules.filters[static.filter].kinds[kind]:
            frame_for(&f, &s.permanents[s.active[i].at])
            if card_matches(s, static.filter, kind, &f) and value(s, static.condition, &f):
                total += value(s, static.amount, &f)
    return total


cdef inline Thing spell_thing(const State* s, Thing spell, int x) noexcept nogil:
    """X counts in the mana value of a spell."""
    if spell.id == 0 and x and s.rules.kinds[spell.kind].xs:
        spell.status, spell.marks = spell.status | c.STATUS_ENTERING, clamp(x * s.rules.kinds[spell.kind].xs)
    return spell


cdef inline bint applies(const State* s, int active, const Thing* thing, Frame* view) noexcept nogil:
    """Whether a static ability in play is for that thing now. If so, `view` is its point of view."""
    cdef const Static* static = &s.rules.statics[s.active[active].row]
    if not s.rules.filters[static.filter].kinds[thing.kind]:
        return False
    frame_for(view, &s.permanents[s.active[active].at])
    view.it = view.that = thing[0]
    return thing_matches(s, static.filter, thing, view) and value(s, static.condition, view)


cdef inline bint is_subject(const State* s, const Permanent* p, int law) noexcept nogil:
    """To a law that may be for some permanents only."""
    cdef const Static* static
    cdef Thing thing
    cdef Frame view
    cdef int i
    for i in range(s.n_active if s.rules.deck.laws >> law & 1 else 0):
        static, thing = &s.rules.statics[s.active[i].row], thing_of(p)
        if static.type == c.STATIC_LAW and static.bits == law and applies(s, i, &thing, &view):
            return True
    return False


cdef Permanent* permitter(const State* s, int permission, Thing card) noexcept nogil:
    """One that gives that permission for the card."""
    cdef const Static* static
    cdef Frame view
    cdef int i
    for i in range(s.n_active):
        static = &s.rules.statics[s.active[i].row]
        if static.type == c.STATIC_ALLOW and static.bits == permission:
            if not s.permanents[s.active[i].at].used & static.once and applies(s, i, &card, &view):
                return <Permanent*>&s.permanents[s.active[i].at]
    return NULL


cdef int count_lands(const State* s) noexcept nogil:
    cdef int i, n = 0
    for i in range(s.n_permanents):
        n += kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND != 0
    return n
