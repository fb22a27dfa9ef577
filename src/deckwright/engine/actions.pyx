"""Playing lands, casting spells and activating abilities: which are legal, and paying for one."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport can_tap, discount, land_drops, value_for
from deckwright.engine.choices cimport has_earlier_twin
from deckwright.engine.payment cimport Bill, Supply, gather, list_payments, pay
from deckwright.engine.sources cimport Purpose, float_mana, is_sacrificed_for_mana
from deckwright.engine.state cimport (
    Action, Frame, Permanent, clamp, copy_state, find, in_main_phase, matches, note
)
from deckwright.engine.zones cimport change_life, leave, push_frame, put, take

cdef struct Listing:
    const State* s
    const Asleep* asleep
    Moves* out
    bint sorcery_time, gathered
    Supply supply  # for every cost that neither uses a mana source nor meets restricted mana


cdef inline Bill bill_for(const State* s, const Action* action, int where, int x) noexcept nogil:
    cdef Bill bill
    bill.price = &s.rules.prices[action.price]
    cdef int generic = bill.price.generic + bill.price.xs * x
    if action.type == c.ACT_CAST:
        generic -= value_for(s, action.discount, 0)
        if s.rules.deck.uses & c.USES_DISCOUNTS:
            generic -= discount(s, action.kind)
        if action.zone == c.ZONE_COMMAND:
            generic += 2 * s.command_casts[s.rules.kinds[action.card].commander - 1]
    bill.total = max(0, generic) + bill.price.pips
    bill.purpose = Purpose(0 if action.type == c.ACT_SUSPEND else action.kind, action.type != c.ACT_CAST)
    bill.source = -1
    if action.zone == c.ZONE_BATTLEFIELD:
        if action.tap or (action.self_to and is_sacrificed_for_mana(s, action.kind)):
            bill.source = where
    return bill


cdef void drop_greedy_payments(
    const State* s, const Action* action, const Bill* bill, Moves* out, int first
) noexcept nogil:
    """Removes the payments that would use up permanents that the rest of the cost needs."""
    cdef State after
    cdef int i, j, left, kept = first
    cdef int source = s.permanents[out.moves[first].where].id if action.zone == c.ZONE_BATTLEFIELD else 0
    for i in range(first, out.n):
        copy_state(&after, s)
        after.log, left = NULL, 0
        pay(&after, bill, &out.moves[i])
        for j in range(after.n_permanents):
            left += matches(&after, action.pick, &after.permanents[j], source)
        if left >= action.picks:
            out.moves[kept] = out.moves[i]
            kept += 1
    out.n = kept


cdef inline bint is_asleep(const Asleep* asleep, int action) noexcept nogil:
    cdef int i
    for i in range(asleep.n):
        if asleep.actions[i] == action:
            return True
    return False


cdef void list_one(Listing* listing, int number, int where) noexcept nogil:
    cdef const State* s = listing.s
    cdef const Action* action = &s.rules.actions[number]
    cdef const Permanent* p = &s.permanents[where]
    cdef const Supply* supply = &listing.supply
    cdef Moves* out = listing.out
    cdef Move move
    cdef Bill bill
    cdef int first, source = 0
    if not (action.instant or listing.sorcery_time) or s.life < action.life:
        return
    if listing.gathered and listing.supply.total < s.rules.prices[action.price].pips:
        return
    if action.zone == c.ZONE_BATTLEFIELD:
        source = p.id
        if p.used & action.once or (action.tap and not can_tap(s, p)) or has_earlier_twin(s, 0, where):
            return
    if action.type == c.ACT_LAND and land_drops(s) <= 0:
        return
    if (listing.asleep != NULL and is_asleep(listing.asleep, number)) or not value_for(s, action.condition, source):
        return
    memset(&move, 0, sizeof(Move))
    move.type, move.what, move.where = c.MOVE_ACT, number, where
    bill = bill_for(s, action, where, 0)
    if bill.total == 0 and not bill.price.xs:
        if out.n < c.MAX_MOVES - 1:
            out.moves[out.n] = move
            out.n += 1
        else:
            out.cut_short = True
        return
    if not listing.gathered:
        bill.source, bill.purpose.kind, listing.gathered = -1, -1, True
        gather(s, &bill, 0, &listing.supply)
        bill = bill_for(s, action, where, 0)
    if bill.source >= 0 or s.rules.deck.uses & c.USES_RESTRICTED_MANA:
        supply = NULL
    while bill.total <= listing.supply.total:
        first = out.n
        list_payments(s, &bill, supply, move, out)
        if action.picks and out.n > first:
            drop_greedy_payments(s, action, &bill, out, first)
        if not bill.price.xs or out.n == first:
            return
        move.x += 1
        bill = bill_for(s, action, where, move.x)


cdef inline void list_card(Listing* listing, int kind, int zone, int where) noexcept nogil:
    cdef int number
    for number in range(listing.s.rules.kinds[kind].first_action, listing.s.rules.kinds[kind].end_action):
        if listing.s.rules.actions[number].zone == zone:
            list_one(listing, number, where)


cdef inline void list_cards(Listing* listing, const uint8_t* cards, int n, int zone) noexcept nogil:
    cdef int i
    for i in range(n):
        if i == 0 or cards[i] != cards[i - 1]:
            list_card(listing, cards[i], zone, 0)


cdef void list_actions(const State* s, const Asleep* asleep, Moves* out) noexcept nogil:
    cdef Listing listing
    cdef int i, state
    cdef bint suspended = s.ask == c.ASK_SUSPENDED
    listing.s, listing.asleep, listing.out, listing.gathered = s, asleep, out, False
    listing.sorcery_time = suspended or (in_main_phase(s) and s.n_stack == 0)
    for i in range(s.n_exile):
        state = s.exile[i] >> 8
        if i and s.exile[i] == s.exile[i - 1]:
            continue
        if state == c.EXILED_SUSPENDED if suspended else c.EXILED_GONE < state < c.EXILED_SUSPENDED:
            list_card(&listing, s.exile[i] & 255, c.ZONE_SUSPENDED if suspended else c.ZONE_EXILE, 0)
    if suspended:
        return
    list_cards(&listing, s.hand, s.n_hand, c.ZONE_HAND)
    for i in range(s.n_permanents):
        list_card(&listing, s.permanents[i].kind, c.ZONE_BATTLEFIELD, i)
    if s.rules.deck.uses & c.USES_GRAVEYARD:
        list_cards(&listing, s.graveyard, s.n_graveyard, c.ZONE_GRAVEYARD)
    for i in range(2):
        if s.command[i]:
            list_card(&listing, s.command[i], c.ZONE_COMMAND, 0)


cdef void pay_with_source(State* s, const Action* action, Permanent* p) noexcept nogil:
    if action.tap:
        p.status |= c.STATUS_TAPPED
    if action.exert:
        p.status |= c.STATUS_EXERTED
    p.used |= action.once
    p.plus, p.marks = clamp(p.plus + action.plus), clamp(p.marks + action.marks)
    if action.self_to:
        float_mana(s, p)
        leave(s, p, action.self_to, action.self_to == c.ZONE_GRAVEYARD)


cdef void act(State* s, const Move* move) noexcept nogil:
    """Pays all of a listed action's costs but the cards to pick, which are its first instructions."""
    cdef const Action* action = &s.rules.actions[move.what]
    cdef Bill bill = bill_for(s, action, move.where, move.x)
    cdef Frame* f = push_frame(s, action.code, action.kind, 0)
    cdef Permanent* p
    cdef int slot
    note(s, c.LOG_ACT, move.what, move.x, bill.total)
    s.n_stack, s.resolving, f.x = s.n_frames, True, move.x
    if action.zone == c.ZONE_BATTLEFIELD:
        f.source = s.permanents[move.where].id
    if bill.total:
        f.haste = pay(s, &bill, move)
        s.spent += bill.total * (action.type != c.ACT_MANA)
    f.haste |= action.zone == c.ZONE_SUSPENDED
    change_life(s, -action.life)
    if action.zone == c.ZONE_BATTLEFIELD:
        p = find(s, f.source)
        if p != NULL:
            pay_with_source(s, action, p)
    elif action.type <= c.ACT_SUSPEND:
        take(s, action.card, action.zone)
        f.card = action.card
        s.drops -= action.type == c.ACT_LAND
        if action.zone == c.ZONE_COMMAND:
            slot = s.rules.kinds[action.card].commander - 1
            s.command_casts[slot] += s.command_casts[slot] < 255
    elif action.self_to:
        take(s, action.card, action.zone)
        put(s, action.card, action.self_to)
