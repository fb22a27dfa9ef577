"""Whether a position can pay one cost now, and how well placed it is to pay it when it is due.

Nothing here reads the order of the library.
"""

from libc.string cimport memset

from deckwright.engine.core.native cimport (
    Bill, Kind, Move, Moves, Offer, Permanent, Price, Purpose, Supply, gather, kind_of, list_payments, may_match,
    no_moves, offers_mana, quoted_bill, state_of, value_for
)

cdef enum:
    MAX_HELD = 16
    MAX_SOURCES = 64
    ALWAYS = 0
    NEVER = 1
    UNTAPPED = 128  # beside the colours

# A land in hand, as it will be on the turn when the cost is due.
cdef struct Held:
    int colors, units
    int at_once  # the colours that it gives on the turn when it is played, with UNTAPPED if it gives any mana then

cdef struct CardBound:
    int drops  # land drops to come, up to that turn
    int n_sources, n_held
    int mana  # from permanents
    bint doubtful  # a source may leave, or may use up a colour that we need in making its own
    int burst, comfort, promise, wants, colors
    int sources[MAX_SOURCES]  # the colours of each mana
    Held held[MAX_HELD]  # most mana first

# What stands between a position and one price.
cdef struct Shortfall:
    int late  # turns, however well we draw
    int cards  # that must yet be drawn
    int mana, pips
    int stuck  # the last land must come untapped, and none in hand will do
    int undrawn, unplayed  # pips, weighted by how scarce their colours are


cdef Verdict verdict(const State* s, const Aim* aim) noexcept nogil:
    """Any but ENTERED_TAPPED, which takes a second look."""
    cdef Move found[c.MAX_GROUPS + c.MAX_PERMANENTS]
    cdef Moves out = no_moves(&found[0], 1)
    cdef Verdict best = TOO_FEW
    cdef Supply supply
    cdef Move move
    cdef Bill bill
    cdef int number
    memset(&move, 0, sizeof(Move))
    for number in range(aim.first_quote, aim.end_quote):
        if s.life <= s.rules.actions[number].life:
            continue
        bill = quoted_bill(s, number)
        if bill.total == 0:
            return PAID
        gather(s, &bill, 0, &supply)
        if supply.total >= bill.total:
            list_payments(s, &bill, &supply, move, &out)
            if out.n:
                return PAID
            best = WRONG_COLORS
    return best


cdef inline void next_offer(
    const State* s, const Aim* aim, const Permanent* p, Purpose purpose, Offer* o
) noexcept nogil:
    """What it gives once it has untapped."""
    cdef const Role* role = &aim.roles.kinds[p.kind]
    cdef Permanent rested = p[0]
    rested.status &= ~(c.STATUS_SICK | (0 if kind_of(s, p).traits & c.TRAIT_STAYS_TAPPED else c.STATUS_TAPPED))
    if not offers_mana(s, &rested, purpose, False, o):
        o.n = o.total = 0
    if role.odd_units and role.odd_units >= o.total and not rested.status & c.STATUS_TAPPED:
        o.colors[0] = role.odd_colors | (o.colors[0] if o.total else 0)
        o.n, o.total, o.counts[0] = 1, role.odd_units, role.odd_units


cdef bint enters_untapped(State* s, const Permanent* land, int first, int n, int drops) noexcept nogil:
    """As the last of `drops` lands, after the `n` that stand from `first` on. Copies of it make up the number."""
    cdef const Kind* kind = kind_of(s, land)
    cdef Permanent entering = land[0]
    cdef int i
    if kind.untapped == ALWAYS or kind.untapped == NEVER or kind.untap_life:
        return kind.untapped == ALWAYS or kind.untap_life
    s.n_permanents = min(first + drops - 1, c.MAX_PERMANENTS)
    for i in range(first + n, s.n_permanents):
        s.permanents[i] = entering
    entering.id = 0
    return value_for(s, kind.untapped, &entering)


cdef void add_finds(const State* s, const Aim* aim, const Role* role, Held* held) noexcept nogil:
    cdef const Kind* kind
    cdef int at, card
    for at in range(s.n_library):
        card = s.library[at]
        if card and may_match(s, role.finds, card):
            kind = &s.rules.kinds[card]
            held.colors, held.units = held.colors | aim.roles.kinds[card].colors, max(1, held.units)
            if not role.finds_tapped and (kind.untapped == ALWAYS or kind.untap_life):
                held.at_once |= aim.roles.kinds[card].colors | UNTAPPED


cdef void hold(State* s, const Aim* aim, int first, int n, Purpose purpose, CardBound* out) noexcept nogil:
    """Adds the first of the `n` lands from the hand. Only as many stand with it as there are land drops for."""
    cdef Permanent land = s.permanents[first]
    cdef const Role* card = &aim.roles.kinds[land.card]
    cdef const Role* role = &aim.roles.kinds[land.kind]
    cdef const Kind* kind = kind_of(s, &land)
    cdef Held held = Held(card.colors if card.flexible or kind.end_static > kind.first_static else 0, 0, 0)
    cdef Offer o
    cdef int j
    s.n_permanents = first + min(n, out.drops)
    next_offer(s, aim, &land, purpose, &o)
    # It goes to the end of the row, which also brings the next one to the front.
    for j in range(first, first + n - 1):
        s.permanents[j] = s.permanents[j + 1]
    for j in range(o.n):
        held.colors |= o.colors[j]
    held.units = max(o.total - role.returns, min(1, held.colors))
    held.at_once = held.colors | UNTAPPED if held.units else 0
    if role.finds:
        add_finds(s, aim, role, &held)
    if held.at_once and (kind.traits & c.TRAIT_CREATURE or not enters_untapped(s, &land, first, n - 1, out.drops)):
        held.at_once = 0
    s.permanents[first + n - 1] = land
    # The lands that are least good to keep are played first: tapped ones, then those with a condition.
    if held.at_once:
        out.comfort += 4 if kind.untapped == ALWAYS or kind.untap_life else 3
    out.comfort += 2 * card.flexible + 3 * (role.fleeting > 0)
    if held.units:
        j = out.n_held
        while j and out.held[j - 1].units < held.units:
            out.held[j] = out.held[j - 1]
            j -= 1
        out.held[j], out.colors = held, out.colors | held.colors
        out.n_held += 1


cdef void survey(State* s, const Aim* aim, int extra, CardBound* out) noexcept nogil:
    """Lands in hand stand among the permanents meanwhile, so that the engine can say what each will make."""
    cdef Purpose purpose = Purpose(s.rules.actions[aim.first_quote].kind, False, 0)
    cdef const Role* role
    cdef Permanent* p
    cdef Held found
    cdef Offer o
    cdef int i, j, card, n = 0, first = s.n_permanents, turn = s.turn
    memset(out, 0, <char*>out.sources - <char*>out)
    out.drops = max(1, aim.turn - turn)
    for i in range(s.n_hand + (extra != 0)):
        card = s.hand[i] if i < s.n_hand else extra
        role = &aim.roles.kinds[card]
        out.burst, out.promise, out.wants = out.burst + role.burst, out.promise + role.ramp, out.wants | role.wants
        out.doubtful |= aim.roles.kinds[role.land].odd_units > 0
        if role.land and n < MAX_HELD and first + n < c.MAX_PERMANENTS:
            p = &s.permanents[first + n]
            memset(p, 0, sizeof(Permanent))
            p.kind, p.card, p.id = role.land, card, 255 - n
            n += 1
    for i in range(s.n_exile):
        out.promise += 2 * (state_of(s.exile[i]) == c.EXILED_SUSPENDED)
    s.n_permanents, s.turn = first + min(n, out.drops), turn + out.drops
    for i in range(first):
        p = &s.permanents[i]
        if not kind_of(s, p).traits & c.TRAIT_LAND:
            if s.rules.deck.versus == c.VERSUS_REMOVAL and kind_of(s, p).traits & c.TRAIT_CREATURE:
                continue
            out.promise += 2
        elif 0 < aim.roles.kinds[p.kind].fleeting < out.drops:
            continue
        next_offer(s, aim, p, purpose, &o)
        if o.total == 0 and aim.roles.kinds[p.kind].finds:
            found = Held(0, 0, 0)
            add_finds(s, aim, &aim.roles.kinds[p.kind], &found)
            o.colors[0] = found.colors if out.drops > 1 else found.at_once & ~UNTAPPED
            o.n = o.total = o.counts[0] = min(1, o.colors[0])
        out.mana += o.total
        out.doubtful |= aim.roles.kinds[p.kind].odd_units + aim.roles.kinds[p.kind].fleeting > 0
        for j in range(o.n):
            out.colors |= o.colors[j]
            for _ in range(min(o.counts[j], MAX_SOURCES - out.n_sources)):
                out.sources[out.n_sources] = o.colors[j]
                out.n_sources += 1
    for _ in range(n):
        hold(s, aim, first, n, purpose, out)
    s.n_permanents, s.turn = first, turn


cdef Shortfall shortfall(const CardBound* view, const Aim* aim, const Price* price, int total) noexcept nogil:
    """By Hall's condition, the pips that cannot be paid are the worst lack of any set of colours."""
    cdef Shortfall lacks = Shortfall(0, 0, 0, 0, False, 0, 0)
    cdef int i, j, colors, lack, unplayed = 0, unfit = 0, drops = view.drops
    cdef int gap = total - view.mana - view.burst, before_last = gap - (drops - 1), at_best = gap - drops
    for i in range(price.n_needs):
        colors, lack = price.need_colors[i], price.need_counts[i]
        for j in range(view.n_sources):
            lack -= view.sources[j] & colors != 0
        if lack <= 0:
            continue
        unplayed = max(unplayed, lack)
        lacks.unplayed += lack * aim.roles.scarcity[colors]
        for j in range(view.n_held if lack >= drops else 0):
            unfit |= (not view.held[j].at_once & colors) << j
        for j in range(view.n_held):
            lack -= view.held[j].colors & colors != 0
        lacks.pips = max(lacks.pips, lack)
        lacks.undrawn += max(0, lack) * aim.roles.scarcity[colors]
    for j in range(min(drops, view.n_held)):
        gap, at_best = gap - view.held[j].units, at_best - (view.held[j].units - 1)
        before_last -= (view.held[j].units - 1) * (j < drops - 1)
    lacks.stuck = before_last > 0 or unplayed >= drops
    for j in range(view.n_held):
        if view.held[j].at_once and not unfit >> j & 1:
            lacks.stuck = False
    lacks.mana, lacks.late = max(0, gap), max(0, at_best, unplayed - drops)
    lacks.cards = max(lacks.mana, lacks.pips, lacks.stuck)
    return lacks


cdef inline long long then(long long score, int gain, int bits) noexcept nogil:
    """Adds a tie-break, which is cut off at what its bits hold."""
    return score << bits | max(0, min(gain, (1 << bits) - 1))


cdef inline int count_colors(int colors) noexcept nogil:
    return (colors & 1) + (colors >> 1 & 1) + (colors >> 2 & 1) + (colors >> 3 & 1) + (colors >> 4 & 1)


cdef long long outlook(State* s, const Aim* aim) noexcept nogil:
    """Higher is better. The position is changed and put back."""
    cdef CardBound view
    cdef Shortfall lacks
    cdef Bill bill
    cdef long long score, best = 0
    cdef int number
    survey(s, aim, 0, &view)
    for number in range(aim.first_quote, aim.end_quote):
        bill = quoted_bill(s, number)
        lacks = shortfall(&view, aim, bill.price, bill.total)
        score = then(then(0, 63 - lacks.late, 6), 63 - lacks.cards, 6)
        score = then(then(score, 63 - lacks.mana - lacks.pips, 6), not lacks.stuck, 1)
        score = then(then(score, 1023 - lacks.undrawn, 10), 64 + view.mana + view.burst - bill.total, 7)
        score = then(then(score, view.promise, 5), view.comfort, 6)
        score = then(then(score, 7 - count_colors(view.wants & ~view.colors), 3), 1023 - lacks.unplayed, 10)
        best = max(best, then(score, count_colors(view.colors) // 2, 2))
    return then(best, not view.doubtful, 1)


cdef bint is_worth_drawing(State* s, const Aim* aim, int card) noexcept nogil:
    cdef Bill bill = quoted_bill(s, aim.end_quote - 1)
    cdef CardBound view
    survey(s, aim, 0, &view)
    cdef Shortfall before = shortfall(&view, aim, bill.price, bill.total)
    if not aim.roles.kinds[card].land:
        if before.mana < before.cards or not before.mana:
            return False
        return aim.roles.kinds[card].burst or (aim.roles.kinds[card].ramp and view.drops > 1)
    survey(s, aim, card, &view)
    return shortfall(&view, aim, bill.price, bill.total).cards < before.cards
