"""Instructions that move cards: which may be picked, and what becomes of them."""

from libc.stdint cimport uint8_t
from libc.string cimport memmove, memset


cdef enum:
    ALL = 999


cdef inline bint takes_any_order(const State* s, const Op* op) noexcept nogil:
    if op.how & (c.HOW_DISTINCT | c.HOW_THEIRS):
        return False
    if op.zone == c.ZONE_GRAVEYARD and s.rules.deck.uses & c.USES_ORDER:
        return True
    return op.code == c.OP_ARRANGE or op.zone == c.ZONE_TOP or not s.cuts & c.CUT_PICKS


cdef inline int end_of_view(const State* s, const Frame* f, const Op* op) noexcept nogil:
    """Where the library's cards to choose from end: those already put on top lie above them."""
    if op.zone != c.ZONE_TOP:
        return s.n_library
    return s.n_library - f.amount


cdef int aimed_cards(const State* s, const Frame* f, int slot, uint8_t* out) noexcept nogil:
    """A slot's targets that are still in the graveyard."""
    cdef int i, card, n = 0
    for i in range(f.n_targets):
        card = f.targets[i] & 255
        if f.targets[i] == target_entry(slot, c.TARGET_CARD, card):
            out[n] = card
            n += occurrences(out, n, card) < occurrences(s.graveyard, s.n_graveyard, card)
    return n


cdef int view(const State* s, const Frame* f, const Op* op, uint8_t* out) noexcept nogil:
    """The cards that an instruction may pick, with repeats."""
    cdef const uint8_t* cards = s.library
    cdef int at, card, traits, first = 0, end, n = 0
    if op.code != c.OP_PUT or op.who == c.ZONE_LIBRARY:
        end = end_of_view(s, f, op)
        if op.code == c.OP_LOOK or op.code == c.OP_ARRANGE:
            first = end - (f.left + 1 if op.code == c.OP_ARRANGE else f.seen)
    elif op.how & c.HOW_TARGETED:
        cards, end = out, aimed_cards(s, f, op.jump, out)
    else:
        cards, end = out, cards_for(s, op.filter, op.who, f, out)
    for at in range(first, end):
        card = cards[at]
        traits = s.rules.kinds[card].traits
        if card == 0:
            # A plan may hope that an unseen card that it looks at is a hit, but cannot search for one or pay with it.
            if op.code == c.OP_SEARCH:
                continue
            if op.code == c.OP_PUT and not (op.who == c.ZONE_ASIDE and f.left < ALL // 2):
                if op.filter or op.zone == c.ZONE_BATTLEFIELD:
                    continue
        elif card < f.least or not card_matches(s, op.filter, card, f):
            continue
        elif op.how & c.HOW_FACE_DOWN:
            pass
        elif op.zone == c.ZONE_BATTLEFIELD and traits & c.TRAIT_UNPLAYABLE:
            continue
        elif op.zone == c.ZONE_BATTLEFIELD and not (traits & c.TRAIT_PERMANENT or op.how & c.HOW_TRANSFORMED):
            continue
        if card >= f.least:
            out[n] = card
            n += 1
    if op.how & c.HOW_TOPMOST and n > 1:
        out[0], n = out[n - 1], 1
    return n


cdef inline int weight(const State* s, const Op* op, int card) noexcept nogil:
    cdef Thing thing
    if not op.how & c.HOW_TOTAL:
        return 1
    thing = card_thing(s, card)
    return max(0, measure(s, &thing, op.arg, 0))


cdef void list_cards(const State* s, const Frame* f, const Op* op, Moves* out) noexcept nogil:
    cdef uint8_t cards[c.MAX_LIBRARY]
    cdef uint8_t copies[c.MAX_CARDS]
    cdef int at, card, later = 0, n = view(s, f, op, cards)
    memset(copies, 0, s.rules.deck.n_cards)
    for at in range(n):
        if copies[cards[at]] < 255:
            copies[cards[at]] += 1
            later += weight(s, op, cards[at])
    # Cards are picked in rising order, so a forced pick must leave enough for the picks after it.
    cdef int needed = min(f.left, later)
    for card in range(f.least, s.rules.deck.n_cards):
        if copies[card]:
            if op.how & c.HOW_OPTIONAL or takes_any_order(s, op) or later >= needed:
                add_move(out, c.MOVE_PICK, card)
            later -= copies[card] * weight(s, op, card)
    if op.how & c.HOW_OPTIONAL or n == 0:
        add_move(out, c.MOVE_PASS, 0)


cdef void end_pick(State* s, Frame* f, const Op* op) noexcept nogil:
    cdef int card, at
    if op.code == c.OP_LOOK and op.who != c.ZONE_TOP:
        at = s.n_library - end_of_view(s, f, op)
        while f.seen:
            card = take_at(s, s.n_library - 1 - at)
            note(s, c.LOG_MOVE, card, c.ZONE_TOP, op.who)
            send(s, card, c.ZONE_TOP, op.who, 0)
            f.seen -= 1
    elif op.code == c.OP_ARRANGE:
        for at in range(f.seen if s.log != NULL else 0):
            note(s, c.LOG_KEEP_ON_TOP, s.library[s.n_library - 1 - at], 0, 0)
    if op.how & c.HOW_REMEMBER:
        recall_picked(s, f)
    go_to(f, f.code + 1)


cdef inline void remember(State* s, int card) noexcept nogil:
    if s.n_recent + s.n_picked < c.MAX_RECENT:
        s.recent[s.n_recent + s.n_picked] = card
        s.n_picked += 1


cdef void recall_picked(State* s, Frame* f) noexcept nogil:
    """The cards that an instruction has moved become IT."""
    memmove(s.recent, &s.recent[s.n_recent], s.n_picked)
    f.it, f.many = card_thing(s, s.recent[s.n_picked - 1] if s.n_picked else 0), False
    s.n_recent, s.n_picked = s.n_picked, 0


cdef int barred_faces(const State* s, const Frame* f, const Op* op, int card) noexcept nogil:
    cdef const Action* action
    cdef int number, faces = 0
    for number in range(s.rules.kinds[card].first_action, s.rules.kinds[card].end_action):
        action = &s.rules.actions[number]
        if action.zone == op.arg >> 8 & 31 and not card_matches(s, op.filter, action.kind, f):
            faces |= 1 << action.face
    return faces


cdef void deliver(State* s, Frame* f, const Op* op, int card, int source) noexcept nogil:
    """For a `PUT`, `arg` may say how the card can then be played: an `Exiled`, and its detail above that."""
    cdef int state = op.arg & 255 if op.code == c.OP_PUT and not op.how & c.HOW_TOTAL else 0
    if state == c.EXILED_OFFERED:
        add_exiled(s, exile_entry(state, op.arg >> 8, card) | barred_faces(s, f, op, card) << 24)
    elif state:
        exile(s, card, state, op.arg >> 8)
    elif op.zone == source and op.code == c.OP_PUT:
        return
    elif op.zone != c.ZONE_BATTLEFIELD:
        send(s, card, source, op.zone, link_of(f))
    elif card:
        enter_from(s, s.rules.filters[op.jump].kinds[card] if op.how & c.HOW_FACE_DOWN else card, card, op.how, source)
    else:
        put(s, card, c.ZONE_HAND)  # a plan counts an unseen card as one more card in hand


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
    if op.code == c.OP_SEARCH:
        source = c.ZONE_LIBRARY
        take_found(s, card, s.n_library - 1 - at)
    elif op.code == c.OP_LOOK or op.who == c.ZONE_LIBRARY:
        while s.library[at] != card:
            at -= 1
        take_at(s, at)
        f.seen -= 1
    else:
        source = op.who
        if op.how & c.HOW_TARGETED:
            lose_target(f, op.jump, c.TARGET_CARD, card)
        if op.how & c.HOW_COPY:
            pass
        elif source == c.ZONE_EXILE or source == c.ZONE_LINKED:
            at = 0
            while s.exile[at] & 255 != card or not lies_in(s.exile[at], source, f):
                at += 1
            if source != op.zone or op.arg:
                take_exiled(s, at)
        elif source != op.zone:
            if op.how & c.HOW_TOPMOST:
                lower_topmost(s, card)
            take(s, card, source)
    f.left -= weight(s, op, card)
    f.amount += 1
    f.least = 0 if takes_any_order(s, op) else min(card + (op.how & c.HOW_DISTINCT != 0), 255)
    if op.how & c.HOW_REMEMBER:
        remember(s, card)
    if (source != op.zone or op.code != c.OP_PUT) and not op.how & c.HOW_COPY:
        note(s, c.LOG_MOVE, card, source, op.zone)
    deliver(s, f, op, card, source)


cdef bint pick_unasked(State* s, Frame* f, const Op* op) noexcept nogil:
    """Takes all the cards if there is no choice, or some at random. A fixed order lets the pilot pick its luck."""
    cdef uint8_t cards[c.MAX_LIBRARY]
    cdef int at, n
    if op.how & (c.HOW_OPTIONAL | c.HOW_TOTAL | c.HOW_TOPMOST):
        return False
    n = view(s, f, op, cards)
    if n <= f.left and (op.zone != c.ZONE_TOP or n <= 1 or op.how & c.HOW_RANDOM):
        scramble(s, cards, n if op.zone == c.ZONE_BOTTOM or op.zone == c.ZONE_TOP else 0)
        for at in range(n):
            pick_card(s, f, op, cards[at])
        return True
    if not op.how & c.HOW_RANDOM or chooses_luck(s):
        return False
    while f.left > 0:
        at = roll(s, n)
        pick_card(s, f, op, cards[at])
        n -= 1
        cards[at] = cards[n]
    return True


cdef bint begin_pick(State* s, Frame* f, const Op* op) noexcept nogil:
    """Whether there is something to ask. If not, the frame moves on."""
    cdef int at
    if not f.started:
        f.started, f.left = True, value(s, op.amount, f)
        if op.code == c.OP_ARRANGE:
            f.left = f.seen - 1
        else:
            f.amount = 0
        if op.code == c.OP_LOOK:
            f.seen, f.left = reveal(s, f.left), min(f.left, op.arg)
            for at in range(f.seen if s.log != NULL else 0):
                note(s, c.LOG_LOOK, s.library[s.n_library - 1 - at], 0, 0)
        elif op.code == c.OP_SEARCH:
            # Shuffling first comes to the same, and leaves a card that is put on top in its place.
            shuffle(s)
        elif op.code == c.OP_PUT and f.left > 0:
            if op.who == c.ZONE_LIBRARY:
                reveal_all(s)
            if pick_unasked(s, f, op):
                f.left = 0
    if f.left > 0:
        return True
    end_pick(s, f, op)
    return False


cdef int guess_the_hit(State* s, Frame* f, const Op* op) noexcept nogil:
    """A plan expects the commonest match, after the mean number of misses. With no match it knows: -1."""
    cdef uint8_t copies[c.MAX_CARDS]
    cdef int at, card, hits = 0, commonest = 0
    memset(copies, 0, s.rules.deck.n_cards)
    for at in range(s.n_library):
        card = s.library[at]
        if card and card_matches(s, op.filter, card, f):
            copies[card], hits = copies[card] + 1, hits + 1
            commonest = card if copies[card] > copies[commonest] else commonest
    if hits == 0:
        reveal_all(s)
        return -1
    s.guessed = True
    s.sightings += 1
    for _ in range((library_size(s) - hits) // (hits + 1)):
        put(s, take_top(s), c.ZONE_ASIDE)
        f.amount += 1
    take_found(s, commonest, 0)
    return commonest


cdef void from_top(State* s, Frame* f, const Op* op, int amount) noexcept nogil:
    """Milling, impulse draw and revealing."""
    cdef bint until = op.how & c.HOW_UNTIL
    cdef int card, last = 0
    f.amount = 0
    while amount > 0 and library_size(s) > 0:
        card = -1
        if until and s.library_mode == c.LIBRARY_MASKED and s.known_top == 0:
            card = guess_the_hit(s, f, op)
        card = take_top(s) if card < 0 else card
        if card < 0:
            break
        f.amount += 1
        if not until or (card and card_matches(s, op.filter, card, f)):
            amount, last = amount - 1, card
        note(s, c.LOG_MOVE, card, c.ZONE_TOP, op.zone)
        if op.how & c.HOW_REMEMBER and op.code != c.OP_REVEAL:
            remember(s, card)
        if op.code == c.OP_IMPULSE:
            exile(s, card, op.arg, c.ZONE_EXILE)
        else:
            send(s, card, c.ZONE_TOP, op.zone, 0)
    if op.how & c.HOW_REMEMBER:
        recall_picked(s, f)
        f.it = card_thing(s, 0 if until and amount > 0 else last)
