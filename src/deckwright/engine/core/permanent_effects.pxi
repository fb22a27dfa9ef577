"""Instructions that act on permanents."""

from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c


cdef void create(State* s, int kind, int count, int how) noexcept nogil:
    cdef Thing token = card_thing(s, kind)
    token.status = c.STATUS_TOKEN
    for _ in range(min(more(s, c.MORE_TOKENS, count, &token), c.MAX_PERMANENTS + 1)):
        enter(s, kind, 0, how, NULL)


cdef void proliferate(State* s) noexcept nogil:
    cdef Permanent* p
    cdef int i
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if p.plus > 0:
            add_counters(s, p, 1)
        if p.marks > 0 and kind_of(s, p).traits & c.TRAIT_PROLIFERATES:
            p.marks = clamp(p.marks + 1)
            note(s, c.LOG_COUNTERS, p.kind, 1, 0)
    for i in range(c.MAX_COUNTERS):
        if s.counters[i] > 0 and s.rules.deck.real_counters >> i & 1:
            s.counters[i] = clamp(s.counters[i] + 1)
    for i in range(s.rules.deck.opponents):
        if s.opponents[i].poison and not s.opponents[i].out:
            poison(s, i, 1, 0)


cdef void change(State* s, Permanent* p, int kind, int base, bint forever) noexcept nogil:
    """`base` is what a lasting change makes of the kind that a passing one will give way to."""
    if forever:
        p.base = base if p.base else 0
    elif not p.base:
        p.base = p.kind
    become(s, p, kind)
    p.base *= p.base != p.kind


cdef void change_counters(State* s, const Op* op, Permanent* p, int amount) noexcept nogil:
    """`arg` is the sign of a +1/+1 or -1/-1 counter."""
    if op.code == c.OP_MARKS:
        amount = max(amount, -p.marks)
        p.marks = clamp(p.marks + amount)
    elif amount > 0 and op.arg > 0:
        add_counters(s, p, amount)
        return
    else:
        amount = max(amount, -max(0, p.plus * op.arg))
        p.plus = clamp(p.plus + amount * op.arg)
    if amount:
        note(s, c.LOG_COUNTERS, p.kind, amount, op.arg)


cdef void act_on(State* s, Frame* f, const Op* op, Permanent* p, int amount, int second) noexcept nogil:
    cdef const unsigned int* changed = s.rules.filters[op.arg if op.code == c.OP_BECOME else 0].kinds
    cdef Permanent* other
    if op.code == c.OP_PUMP:
        p.power, p.toughness = clamp(p.power + amount), clamp(p.toughness + second)
        p.keywords |= op.how
        note(s, c.LOG_PUMP, p.kind | op.how << 10, amount, second)
    elif op.code == c.OP_UNTAP:
        float_mana(s, p)
        p.status &= ~c.STATUS_TAPPED
        note(s, c.LOG_UNTAP, p.kind, 1, 0)
    elif op.code == c.OP_TAP:
        note(s, c.LOG_UNTAP, p.kind, 0, 0)
        tap(s, p)
        p.status |= op.arg
    elif op.code == c.OP_DOOM:
        p.status |= op.arg
    elif op.code == c.OP_COUNTERS or op.code == c.OP_MARKS:
        change_counters(s, op, p, amount)
    elif op.code == c.OP_ATTACH:
        other = find(s, f.held.id)
        if other != NULL and other != p:
            if op.how & c.HOW_REVERSED:
                other, p = p, other
            other.host = p.id
            note(s, c.LOG_ATTACH, other.kind, p.kind, 0)
    elif op.code == c.OP_BECOME:
        change(s, p, changed[p.kind], changed[p.base], op.how & c.HOW_FOREVER)
    elif op.code == c.OP_TRANSFORM:
        if kind_of(s, p).other:
            change(s, p, kind_of(s, p).other, 0, True)
    elif op.code == c.OP_WOUND and amount > 0:
        if kind_of(s, p).traits & c.TRAIT_PLANESWALKER:
            p.marks = max(0, p.marks - amount)
        if kind_of(s, p).traits & c.TRAIT_CREATURE:
            p.damage = min(255, p.damage + amount)
        note(s, c.LOG_WOUND, p.kind, amount, 0)
        fire_on(s, c.EVENT_DAMAGED, p, amount)


cdef void remove_all(State* s, Frame* f, const Op* op, uint8_t* ids, int n) noexcept nogil:
    cdef uint8_t cards[c.MAX_PERMANENTS]
    cdef Permanent* p
    cdef int i, going = 0
    for i in range(n):
        p = find(s, ids[i])
        if op.code != c.OP_DESTROY or not keywords(s, p, c.KEYWORD_INDESTRUCTIBLE):
            float_mana(s, p)
            ids[going], cards[going] = p.id, p.card
            going += 1
    leave_together(s, ids, going, op.zone, op.code == c.OP_MOVE and op.zone == c.ZONE_GRAVEYARD, f.source.id)
    f.many = False
    if op.code != c.OP_FLICKER:
        f.amount = going
        return
    for i in range(going):
        if cards[i] and op.how & c.HOW_LATER:
            exile(s, cards[i], c.EXILED_RETURNING, op.how & (c.HOW_TAPPED | c.HOW_TRANSFORMED))
        elif cards[i] and s.rules.kinds[cards[i]].traits & c.TRAIT_PERMANENT:
            enter(s, cards[i], cards[i], op.how, NULL)
        elif cards[i]:
            exile(s, cards[i], c.EXILED_GONE, 0)


cdef void copy(State* s, Frame* f, const Op* op, Thing thing, int amount) noexcept nogil:
    cdef Permanent* p = find(s, thing.id)
    cdef int kind = thing.kind if p == NULL else p.base if p.base else p.kind
    if not s.rules.kinds[kind].traits & c.TRAIT_PERMANENT:
        return
    if op.code == c.OP_COPY:
        create(s, s.rules.filters[op.arg].kinds[kind] if op.arg else kind, amount, op.how)
    elif find(s, f.source.id) != NULL:
        change(s, find(s, f.source.id), kind, 0, op.how & c.HOW_FOREVER)


cdef void act_on_all(State* s, Frame* f, const Op* op) noexcept nogil:
    cdef uint8_t ids[c.MAX_PERMANENTS]
    cdef Permanent* p
    cdef Thing one
    cdef int i, n = 0
    cdef int amount = value(s, op.amount, f), second = value(s, op.arg, f) if op.code == c.OP_PUMP else 0
    cdef bint copies = op.code == c.OP_COPY or op.code == c.OP_BECOME_COPY
    if op.who == c.WHO_EACH or (op.who == c.WHO_IT and f.many):
        for i in range(s.n_permanents):
            p = &s.permanents[i]
            if matches(s, op.filter, p, f) if op.who == c.WHO_EACH else p.status & c.STATUS_MADE != 0:
                ids[n] = p.id
                n += 1
    else:
        one = referent(s, op.who, f)
        ids[0], n = one.id, one.id != 0
        if copies:
            copy(s, f, op, one, amount)
            return
        if op.code == c.OP_SELECT:
            f.it, f.many = one, False
            return
    if op.code == c.OP_SELECT:
        for i in range(s.n_permanents):
            s.permanents[i].status &= ~c.STATUS_MADE
        for i in range(n):
            find(s, ids[i]).status |= c.STATUS_MADE
        f.made = f.many = True
        f.it = thing_of(find(s, ids[0])) if n else card_thing(s, 0)
    if op.code == c.OP_MOVE or op.code == c.OP_DESTROY or op.code == c.OP_FLICKER:
        remove_all(s, f, op, ids, n)
        return
    for i in range(n):
        p = find(s, ids[i])
        if p != NULL and copies:
            copy(s, f, op, thing_of(p), amount)
        elif p != NULL:
            act_on(s, f, op, p, amount, second)
