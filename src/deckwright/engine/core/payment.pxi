"""Paying mana. A payment says how much comes from each group of interchangeable mana."""

from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c

# How much we mind spending a group's mana.
cdef enum:
    EXPIRING  # floating, or on a plain source with no later use this turn
    IDLE  # convoke or improvise, by a permanent with nothing else to do
    DELVED
    PLAIN
    BULK  # the rest of its source's mana would be lost with the phase
    PRECIOUS  # its source could do something else
    PAINFUL
    SACRIFICED

cdef struct Search:
    const State* s
    const Supply* supply
    const Bill* bill
    const Price* price
    Moves* out
    Move move
    int room, steps

cdef enum:
    MAX_STEPS = 200000


cdef inline int group_key(int rank, int colors, int rider, int kind) noexcept nogil:
    """From the top: rank, number of colours, the colours, and the rider or the source's kind."""
    cdef int n = (colors & 0x55) + (colors >> 1 & 0x55)
    n = (n & 3) + (n >> 2 & 3) + (n >> 4 & 3) + (n >> 6 & 3)
    return rank << 28 | n << 25 | colors << 18 | (255 - rider) << 10 | kind


cdef inline int rider_of(int key) noexcept nogil:
    return 255 - (key >> 10 & 255)


cdef inline int source_key(const State* s, const Permanent* p, const Offer* o, int unit) noexcept nogil:
    cdef const Kind* kind = kind_of(s, p)
    cdef int rank
    if o.sacrifice:
        rank = SACRIFICED
    elif o.life:
        rank = PAINFUL
    elif o.helper:
        if not kind.traits & c.TRAIT_TAPS and (not kind.traits & c.TRAIT_CREATURE or is_sick(s, p)):
            return group_key(IDLE, o.colors[unit], 0, 0)
        rank = PRECIOUS
    elif kind.traits & (c.TRAIT_TAPS | c.TRAIT_STAYS_TAPPED | c.TRAIT_CREATURE) or not s.cuts & c.CUT_PAYMENTS:
        rank = PRECIOUS
    elif in_last_main_phase(s):
        return group_key(EXPIRING, o.colors[unit], o.rider, 0)
    elif o.total == 1:
        return group_key(PLAIN, o.colors[unit], o.rider, 0)
    else:
        rank = BULK
    return group_key(rank, o.colors[unit], o.rider, p.kind)


cdef int key_of(const State* s, const Permanent* p, const Offer* o) noexcept nogil:
    return source_key(s, p, o, 0)


cdef inline bint goes_by_glances(const State* s, const Bill* bill) noexcept nogil:
    return may_glance(s) and s.cuts & c.CUT_PAYMENTS and not bill.purpose.helped


cdef inline void add_group(Supply* out, int key, int count) noexcept nogil:
    cdef int i, at = 0
    while at < out.n and out.groups[at].key < key:
        at += 1
    if at < out.n and out.groups[at].key == key:
        out.groups[at].count += count
    elif out.n == c.MAX_GROUPS:
        out.overflow = True
        return
    else:
        for i in range(out.n, at, -1):
            out.groups[i] = out.groups[i - 1]
        out.groups[at] = Group(key, count)
        out.n += 1
    out.total += count


cdef inline bint offers(const State* s, int at, const Bill* bill, int* lesser, Offer* o) noexcept nogil:
    if at == bill.source or not offers_mana(s, &s.permanents[at], bill.purpose, lesser[0] > 0, o):
        return False
    lesser[0] -= o.lesser != 0
    return True


cdef void gather(const State* s, const Bill* bill, int lesser, Supply* out) noexcept nogil:
    cdef Offer o
    cdef const Permanent* p
    cdef bint plain = goes_by_glances(s, bill), late = in_last_main_phase(s)
    cdef int i, j
    out.n = out.total = out.lesser_colors = out.lesser_sources = out.overflow = 0
    for i in range(0 if bill.purpose.helped & c.HELP_ONLY else s.n_pool):
        if may_spend(s, &s.rules.yields[s.pool[i].rider], bill.purpose):
            add_group(out, group_key(EXPIRING, s.pool[i].colors, s.pool[i].rider, 0), s.pool[i].count)
    if bill.buried:
        add_group(out, group_key(DELVED, 0, 0, 0), bill.buried)
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if plain and not cached_kind(s, p).mana:
            continue
        if plain and is_fixed(s, p):
            if not p.status & c.STATUS_TAPPED and i != bill.source:
                add_group(out, cached_kind(s, p).keys[late], 1)
        elif offers(s, i, bill, &lesser, &o):
            out.lesser_colors |= o.lesser
            out.lesser_sources += o.lesser != 0
            for j in range(o.n):
                add_group(out, source_key(s, p, &o, j), o.counts[j])


cdef inline bint has_colors(
    const Price* price, const Supply* supply, const uint8_t* use, int decided, int left
) noexcept nogil:
    """Whether the pips can be paid if `left` more mana comes from the groups after the first `decided`."""
    cdef int i, g, have, could
    for i in range(price.n_needs):
        have = could = 0
        for g in range(supply.n):
            if colors_of(supply.groups[g].key) & price.need_colors[i]:
                if g < decided:
                    have += use[g]
                else:
                    could += supply.groups[g].count
        if have + min(could, left) < price.need_counts[i]:
            return False
    return True


cdef bint can_pay(const Bill* bill, const Supply* supply) noexcept nogil:
    return bill.total <= supply.total and has_colors(bill.price, supply, NULL, 0, bill.total)


cdef inline bint is_cheaper(const State* s, int key, int other, bint helped) noexcept nogil:
    """Whether keeping a mana of the other group is always at least as good as keeping one of this."""
    cdef int rank = rank_of_group(other)
    if rank_of_group(key) not in (EXPIRING, PLAIN) or colors_of(key) & ~colors_of(other):
        return False
    if s.rules.yields[rider_of(key)].haste or s.rules.yields[rider_of(key)].code:
        return False
    if helped and rank not in (EXPIRING, PLAIN):
        return False
    if rider_of(other) and rider_of(other) != rider_of(key):
        return False
    # Part of a source's mana cannot be kept, unless the source gives just one.
    return rank <= PLAIN or (rank != BULK and s.rules.kinds[kind_of_group(other)].traits & c.TRAIT_SINGLE)


cdef bint is_wasteful(Search* search) noexcept nogil:
    cdef const Supply* supply = search.supply
    cdef uint8_t* use = search.move.use
    cdef int cheap, dear
    cdef bint works, helped = search.bill.purpose.helped
    for dear in range(1, supply.n):
        if use[dear]:
            for cheap in range(dear):
                if use[cheap] < supply.groups[cheap].count and use[cheap] < 255:
                    if is_cheaper(search.s, supply.groups[cheap].key, supply.groups[dear].key, helped):
                        use[cheap], use[dear] = use[cheap] + 1, use[dear] - 1
                        works = has_colors(search.price, supply, use, supply.n, 0)
                        use[cheap], use[dear] = use[cheap] - 1, use[dear] + 1
                        if works:
                            return True
    return False


cdef void choose(Search* search, int group, int left, int beyond) noexcept nogil:
    """Tries each amount from one group, most first. `beyond` is all the mana from this group on."""
    cdef Moves* out = search.out
    cdef int n, count
    search.steps += 1
    if search.steps > MAX_STEPS:
        out.cut_short, search.room = True, 0
        return
    if not has_colors(search.price, search.supply, search.move.use, group, left):
        return
    if left == 0:
        if search.bill.colorful or not (search.s.cuts & c.CUT_PAYMENTS and is_wasteful(search)):
            if out.n == c.MAX_MOVES:
                out.cut_short, search.room = True, 0
                return
            out.moves[out.n] = search.move
            out.n += 1
            search.room -= 1
        return
    count = search.supply.groups[group].count
    n = min(count, left, 255)
    while n >= 0 and left - n <= beyond - count and search.room > 0:
        search.move.use[group] = n
        choose(search, group + 1, left - n, beyond - count)
        n -= 1
    search.move.use[group] = 0


cdef inline void list_only_payment(const Bill* bill, const Supply* supply, const Move* move, Moves* out) noexcept nogil:
    """All mana is alike, or all of it is needed."""
    cdef Move* listed = &out.moves[out.n]
    cdef int g
    listed[0] = move[0]
    for g in range(supply.n):
        listed.use[g] = min(supply.groups[g].count, bill.total)
    out.n += has_colors(bill.price, supply, listed.use, supply.n, 0)


cdef inline void list_single_payments(
    const State* s, const Bill* bill, const Supply* supply, const Move* move, Moves* out
) noexcept nogil:
    """For a cost of one mana."""
    cdef int g, cheap, first = out.n, colors = bill.price.need_colors[0] if bill.price.n_needs else 0
    for g in range(supply.n):
        if colors and not colors_of(supply.groups[g].key) & colors:
            continue
        for cheap in range(g if s.cuts & c.CUT_PAYMENTS and not bill.colorful else 0):
            if colors_of(supply.groups[cheap].key) & colors or not colors:
                if is_cheaper(s, supply.groups[cheap].key, supply.groups[g].key, bill.purpose.helped):
                    break
        else:
            out.moves[out.n] = move[0]
            out.moves[out.n].use[g] = 1
            out.n += 1
            if out.n - first == out.payments:
                return


cdef void list_payments(const State* s, const Bill* bill, const Supply* shared, Move move, Moves* out) noexcept nogil:
    """Adds the move once for each payment. `shared` is the bill's supply, if the caller has it already."""
    if shared == NULL or shared.lesser_colors or shared.overflow or out.n > c.MAX_MOVES - c.MAX_GROUPS:
        search_payments(s, bill, shared, move, out)
    elif bill.total <= min(shared.total, 255) and (shared.total == bill.total or shared.n == 1):
        list_only_payment(bill, shared, &move, out)
    elif bill.total == 1:
        list_single_payments(s, bill, shared, &move, out)
    else:
        search_payments(s, bill, shared, move, out)


cdef void search_payments(const State* s, const Bill* bill, const Supply* shared, Move move, Moves* out) noexcept nogil:
    cdef Supply own
    cdef Search search = Search(s, shared, bill, bill.price, out, move, out.payments, 0)
    if shared == NULL:
        gather(s, bill, 0, &own)
        search.supply = &own
    cdef int lesser = search.supply.lesser_sources if search.supply.lesser_colors & bill.price.colors else 0
    while search.supply.total >= bill.total:
        out.cut_short |= search.supply.overflow
        choose(&search, 0, bill.total, search.supply.total)
        if search.move.lesser >= min(lesser, bill.price.pips):
            return
        search.move.lesser += 1
        gather(s, bill, search.move.lesser, &own)
        search.supply = &own


cdef void spend(State* s, int colors, int rider, int count) noexcept nogil:
    cdef int i, kept = 0
    for i in range(s.n_pool):
        if s.pool[i].colors == colors and s.pool[i].rider == rider:
            s.pool[i].count -= count
        if s.pool[i].count > 0:
            s.pool[kept] = s.pool[i]
            kept += 1
    s.n_pool = kept


cdef bint is_painless(const Price* price, Supply* supply, uint8_t* use, int group, int painless) noexcept nogil:
    """Whether one mana of a group can be of a colour that costs no life. If so, it is moved to a group of its own."""
    if supply.n == c.MAX_GROUPS:
        return False
    supply.groups[supply.n].key = group_key(PLAIN, painless, 0, 0)
    use[group], use[supply.n] = use[group] - 1, 1
    supply.n += 1
    if has_colors(price, supply, use, supply.n, 0):
        return True
    supply.n -= 1
    use[group] += 1
    return False


cdef int count_colors(const Supply* supply, const uint8_t* use) noexcept nogil:
    """The most different colours that a payment can be made of: five, less the worst shortfall of any set of them."""
    cdef int colors, g, lack, worst = 0
    for colors in range(1, 32):
        lack = (colors & 1) + (colors >> 1 & 1) + (colors >> 2 & 1) + (colors >> 3 & 1) + (colors >> 4)
        for g in range(supply.n):
            lack -= use[g] if colors_of(supply.groups[g].key) & colors else 0
        worst = max(worst, lack)
    return 5 - worst


cdef void reward(State* s, const Bill* bill, int rider, int count) noexcept nogil:
    """The triggers for spending some mana. The spell is on top of the stack."""
    cdef const Yield* made = &s.rules.yields[rider]
    cdef Thing spell = card_thing(s, bill.purpose.kind)
    cdef Frame f
    frame_for(&f, NULL)
    if bill.purpose.ability or not thing_matches(s, made.spent_on, &spell, &f):
        return
    f.source, f.it, f.that = card_thing(s, made.kind), spell, spell
    f.code, f.trigger, f.rank, f.cause = made.code, True, c.RANK_HELP, s.n_stack
    for _ in range(count):
        push_frame(s, 0, spell)[0] = f


cdef inline bint pay_by_tapping(State* s, const Bill* bill, const Move* move) noexcept nogil:
    """The usual payment, with one fixed mana from each source. Returns False, having done nothing, for any other."""
    cdef int keys[c.MAX_PERMANENTS]
    cdef uint8_t places[c.MAX_PERMANENTS]
    cdef uint8_t chosen[c.MAX_PERMANENTS]
    cdef const Permanent* p
    cdef bint late = in_last_main_phase(s)
    cdef int i, owed, key = -1, following, g = 0, n = 0, life = 0, left = bill.total
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not cached_kind(s, p).mana or i == bill.source:
            continue
        if not is_fixed(s, p):
            if may_offer(s, p):
                return False
        elif not p.status & c.STATUS_TAPPED:
            if cached_kind(s, p).life and cached_kind(s, p).painless:
                return False
            keys[n], places[n], chosen[n] = cached_kind(s, p).keys[late], i, False
            n += 1
    if n > c.MAX_GROUPS:
        return False
    while left:
        following = INT_MAX
        for i in range(n):
            following = min(following, keys[i] if keys[i] > key else INT_MAX)
        key, owed, left, g = following, move.use[g], left - move.use[g], g + 1
        i = 0
        while owed:
            chosen[i] |= keys[i] == key
            owed, i = owed - (keys[i] == key), i + 1
    for i in range(n):
        if chosen[i]:
            note(s, c.LOG_TAP_FOR_MANA, s.permanents[places[i]].kind, 0, 0)
            life += cached_kind(s, &s.permanents[places[i]]).life
            tap(s, &s.permanents[places[i]])
            if rider_of(keys[i]):
                reward(s, bill, rider_of(keys[i]), 1)
    if life:
        change_life(s, -clamp(life))
    return True


cdef Receipt pay(State* s, const Bill* bill, const Move* move) noexcept nogil:
    """Carries out a listed payment, but for exiling the cards that delve takes."""
    if goes_by_glances(s, bill) and not (s.n_pool | bill.buried | bill.colorful) and pay_by_tapping(s, bill, move):
        return Receipt(False, 0, 0, 0)
    return pay_in_any_way(s, bill, move)


cdef Receipt pay_in_any_way(State* s, const Bill* bill, const Move* move) noexcept nogil:
    cdef Supply supply
    cdef Offer o
    cdef Permanent* p
    cdef Move colored = move[0]
    cdef int owed[c.MAX_GROUPS]
    cdef int taken[MAX_UNITS]
    cdef uint8_t used[c.MAX_PERMANENTS]
    cdef uint8_t sacrificed[c.MAX_PERMANENTS]
    cdef int i, j, g = 0, key, n, n_groups, n_used = 0, life = 0, lesser = move.lesser, left = bill.total
    cdef bint plain = goes_by_glances(s, bill), late = in_last_main_phase(s)
    cdef Receipt receipt = Receipt(False, 0, 0, 0)
    if left == 0:
        return receipt
    gather(s, bill, lesser, &supply)
    n_groups = supply.n
    if bill.colorful:
        receipt.colors = count_colors(&supply, move.use)
    for g in range(n_groups):
        key, owed[g] = supply.groups[g].key, move.use[g]
        receipt.haste |= owed[g] > 0 and s.rules.yields[rider_of(key)].haste
        if owed[g] and s.rules.yields[rider_of(key)].code:
            reward(s, bill, rider_of(key), owed[g])
        if rank_of_group(key) == DELVED:
            receipt.delved, left = owed[g], left - owed[g]
        for i in range(s.n_pool if rank_of_group(key) == EXPIRING else 0):
            if s.pool[i].colors == colors_of(key) and s.pool[i].rider == rider_of(key):
                n = min(owed[g], s.pool[i].count)
                spend(s, colors_of(key), rider_of(key), n)
                owed[g], left = owed[g] - n, left - n
                break
    for i in range(s.n_permanents):
        if left == 0:
            break
        p, n = &s.permanents[i], 0
        if (plain and not cached_kind(s, p).mana) or not offers(s, i, bill, &lesser, &o):
            continue
        for j in range(o.n):
            key, g = cached_kind(s, p).keys[late] if plain and is_fixed(s, p) else source_key(s, p, &o, j), 0
            while g < n_groups and supply.groups[g].key != key:
                g += 1
            taken[j] = min(owed[g], o.counts[j]) if g < n_groups else 0
            if taken[j]:
                owed[g], n = owed[g] - taken[j], n + taken[j]
        if n:
            left -= n
            receipt.helpers += o.helper
            if bill.purpose.helped & c.HELP_CONVOKE and kind_of(s, p).traits & c.TRAIT_CREATURE and o.total == 1:
                p.status |= c.STATUS_CONVOKED & s.rules.deck.statuses
            note(s, c.LOG_TAP_FOR_MANA, p.kind, 0, 0)
            for j in range(o.n if n < o.total else 0):
                add_mana(s, o.colors[j], o.rider, o.counts[j] - taken[j])
            if o.life and not (o.painless and is_painless(bill.price, &supply, colored.use, g, o.painless)):
                life += o.life
            used[n_used], sacrificed[n_used] = p.id, o.sacrifice
            n_used += 1
    # Sources go only now, so that all were judged in the position that the payment was listed for.
    for i in range(n_used):
        p = find(s, used[i])
        if sacrificed[i]:
            leave(s, p, c.ZONE_GRAVEYARD, True)
        else:
            tap(s, p)
    if life:
        change_life(s, -clamp(life))
    return receipt
