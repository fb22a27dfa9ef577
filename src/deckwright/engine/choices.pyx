"""Choices in the middle of an effect. Each is a position of its own, so a search can stop and resume there."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport value
from deckwright.engine.library cimport reveal, shuffle, take_at, take_found
from deckwright.engine.payment cimport Bill, add_move, list_payments, pay
from deckwright.engine.sources cimport Purpose
from deckwright.engine.state cimport Price, card_matches, kind_of, matches, note
from deckwright.engine.zones cimport change_life, enter, put, take


cdef bint is_mentioned(const State* s, int id) noexcept nogil:
    cdef int i
    for i in range(s.n_frames):
        if s.frames[i].source == id or s.frames[i].subject == id or s.frames[i].target == id:
            return True
    for i in range(s.n_permanents):
        if s.permanents[i].host == id:
            return True
    return False


cdef inline void go_to(Frame* f, int code) noexcept nogil:
    f.code, f.started, f.least, f.left = code, False, 0, 0


cdef Permanent* unpaid(const State* s) noexcept nogil:
    cdef int i = s.n_permanents - 1
    while i >= 0 and s.permanents[i].status & c.STATUS_ENTERING:
        if s.permanents[i].status & c.STATUS_UNPAID:
            return <Permanent*>&s.permanents[i]
        i -= 1
    return NULL


cdef inline int end_of_view(const State* s, const Frame* f, const Op* op) noexcept nogil:
    """Where the cards to choose from end: those already put on top lie above them."""
    if op.code == c.OP_LOOK and op.zone == c.ZONE_TOP:
        return s.n_library - (op.arg - f.left)
    return s.n_library - (f.seen if op.code == c.OP_SEARCH and op.zone == c.ZONE_TOP else 0)


cdef void end_pick(State* s, Frame* f, const Op* op) noexcept nogil:
    cdef int card, at
    if op.code == c.OP_LOOK and op.who != c.ZONE_TOP:
        at = s.n_library - end_of_view(s, f, op)
        while f.seen:
            card = take_at(s, s.n_library - 1 - at)
            note(s, c.LOG_MOVE, card, c.ZONE_TOP, op.who)
            put(s, card, op.who)
            f.seen -= 1
    elif op.code == c.OP_ARRANGE:
        for at in range(f.seen if s.log != NULL else 0):
            note(s, c.LOG_KEEP_ON_TOP, s.library[s.n_library - 1 - at], 0, 0)
    go_to(f, f.code + 1)


cdef bint begin_choice(State* s, Frame* f, const Op* op) noexcept nogil:
    """Whether the instruction has something to ask. If it picks cards and is done, the frame moves on."""
    cdef int at
    if op.code == c.OP_ARRIVE:
        return unpaid(s) != NULL
    if not picks_cards(op):
        return True
    if not f.started:
        f.started, f.left = True, value(s, op.amount, f)
        if op.code == c.OP_LOOK:
            f.seen, f.left = reveal(s, f.left), op.arg
            for at in range(f.seen if s.log != NULL else 0):
                note(s, c.LOG_LOOK, s.library[s.n_library - 1 - at], 0, 0)
        elif op.code == c.OP_ARRANGE:
            f.left = f.seen - 1
        elif op.code == c.OP_SEARCH:
            # Shuffling first comes to the same, and leaves a card that is put on top in its place.
            shuffle(s)
            f.seen = 0
        else:
            f.amount = 0
    if f.left > 0:
        return True
    end_pick(s, f, op)
    return False


cdef void list_cards(const State* s, const Frame* f, const Op* op, Moves* out) noexcept nogil:
    cdef uint8_t copies[c.MAX_KINDS]
    cdef const uint8_t* cards = s.library
    cdef int at, card, traits, first = 0, end, matching = 0, later
    if op.code == c.OP_PUT and op.who == c.ZONE_HAND:
        cards, end = s.hand, s.n_hand
    elif op.code == c.OP_PUT:
        cards, end = s.graveyard, s.n_graveyard
    else:
        end = end_of_view(s, f, op)
        first = 0 if op.code == c.OP_SEARCH else end - (f.left + 1 if op.code == c.OP_ARRANGE else f.seen)
    memset(copies, 0, s.rules.deck.n_kinds)
    for at in range(first, end):
        card, traits = cards[at], s.rules.kinds[cards[at]].traits
        if card == 0:
            # A plan may hope that an unseen card is a hit, but cannot search for one or put one in.
            if op.code == c.OP_SEARCH or (op.code == c.OP_PUT and (op.filter or op.zone == c.ZONE_BATTLEFIELD)):
                continue
        elif not card_matches(s, op.filter, card):
            continue
        elif op.zone == c.ZONE_BATTLEFIELD and traits & (c.TRAIT_PERMANENT | c.TRAIT_UNPLAYABLE) != c.TRAIT_PERMANENT:
            continue
        if card >= f.least and copies[card] < 255:
            copies[card] += 1
            matching += 1
    # Cards are picked in rising order, so a forced pick must leave enough for the picks after it.
    later = matching
    for card in range(f.least, s.rules.deck.n_kinds):
        if copies[card] and (op.how & c.HOW_OPTIONAL or keeps_order(op) or later >= min(f.left, matching)):
            add_move(out, c.MOVE_PICK, card)
        later -= copies[card]
    if op.how & c.HOW_OPTIONAL or matching == 0:
        add_move(out, c.MOVE_PASS, 0)


cdef inline bint keeps_order(const Op* op) noexcept nogil:
    return op.code == c.OP_ARRANGE or op.zone == c.ZONE_TOP


cdef inline Bill bill_for(const State* s, const Op* op) noexcept nogil:
    cdef const Price* price = &s.rules.prices[op.arg]
    return Bill(price, price.generic + price.pips, Purpose(0, True), -1)


cdef void list_choices(const State* s, Moves* out) noexcept nogil:
    cdef const Frame* f = &s.frames[s.n_stack - 1]
    cdef const Op* op = &s.rules.ops[f.code]
    cdef Move move
    cdef Bill bill
    cdef int i
    if picks_cards(op):
        list_cards(s, f, op, out)
        return
    if op.code == c.OP_TARGET or op.code == c.OP_CHOOSE:
        for i in range(s.n_permanents):
            if matches(s, op.filter, &s.permanents[i], f.source) and not has_earlier_twin(s, 0, i):
                add_move(out, c.MOVE_PICK, i)
    elif op.code == c.OP_MODES:
        for i in range(op.arg):
            if value(s, op[1 + i].amount, f):
                add_move(out, c.MOVE_PICK, i)
    elif op.code == c.OP_PAY:
        if s.life >= op.who and value(s, op.amount, f):
            memset(&move, 0, sizeof(Move))
            move.type, bill = c.MOVE_PAY, bill_for(s, op)
            list_payments(s, &bill, NULL, move, out)
    elif op.code == c.OP_MAY or s.life >= kind_of(s, unpaid(s)).untap_life:
        add_move(out, c.MOVE_PICK, 0)
    if out.n == 0 or op.how & c.HOW_OPTIONAL or op.code in (c.OP_MAY, c.OP_PAY, c.OP_ARRIVE):
        add_move(out, c.MOVE_PASS, 0)


cdef void pick_card(State* s, Frame* f, const Op* op, int card) noexcept nogil:
    cdef int at = end_of_view(s, f, op) - 1, source = c.ZONE_TOP
    if op.code == c.OP_ARRANGE:
        # The chosen card goes below those that are still to be placed.
        at = s.n_library - 1 - f.left
        for source in range(at, s.n_library):
            if s.library[source] == card:
                s.library[source], s.library[at] = s.library[at], card
                break
        f.left -= 1
        return
    if op.code == c.OP_PUT:
        source = op.who
        take(s, card, source)
        f.amount += 1
    elif op.code == c.OP_SEARCH:
        source = c.ZONE_BOTTOM
        take_found(s, card, s.n_library - 1 - at)
        f.seen += 1
    else:
        while s.library[at] != card:
            at -= 1
        take_at(s, at)
        f.seen -= 1
    f.left -= 1
    f.least = 0 if keeps_order(op) else card
    note(s, c.LOG_MOVE, card, source, op.zone)
    if op.zone != c.ZONE_BATTLEFIELD:
        put(s, card, op.zone)
    elif card:
        enter(s, card, op.how, 0)
    else:
        put(s, card, c.ZONE_HAND)  # a plan counts an unseen card as one more card in hand


cdef void make_choice(State* s, const Move* move) noexcept nogil:
    cdef Frame* f = &s.frames[s.n_stack - 1]
    cdef const Op* op = &s.rules.ops[f.code]
    cdef bint declined = move.type == c.MOVE_PASS
    cdef Permanent* p
    cdef Bill bill
    if picks_cards(op):
        if declined:
            end_pick(s, f, op)
        else:
            pick_card(s, f, op, move.what)
    elif op.code == c.OP_ARRIVE:
        p = unpaid(s)
        p.status &= ~(c.STATUS_UNPAID if declined else c.STATUS_UNPAID | c.STATUS_TAPPED)
        change_life(s, 0 if declined else -kind_of(s, p).untap_life)
    elif op.code == c.OP_TARGET:
        f.target = 0 if declined else s.permanents[move.what].id
        f.code += 1
    elif op.code == c.OP_CHOOSE:
        f.subject = 0 if declined else s.permanents[move.what].id
        f.code += 1
    elif op.code == c.OP_MODES:
        f.code = op.jump if declined else op[1 + move.what].jump
    else:
        f.code = op.jump if declined else f.code + 1
        if op.code == c.OP_PAY:
            note(s, c.LOG_PAY, f.kind, not declined, 0)
        if move.type == c.MOVE_PAY:
            bill = bill_for(s, op)
            pay(s, &bill, move)
            s.spent += bill.total
