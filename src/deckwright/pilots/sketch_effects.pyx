"""Runs the instructions of a spell or ability in a sketch."""

from libc.stdint cimport uint64_t, uint8_t

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Delayed, Op, clamp
from deckwright.pilots.guide cimport AIMED, COST, GAINS, HARMLESS
from deckwright.pilots.sketch cimport (
    ANY_CARD, MAX_BODIES, MAX_TASKS, Body, Ref, Span, bit, body_ref, card_ref, choose, choose_among, increased, is_here,
    is_watched, kind_at, lowest, may_be_false, may_be_true, may_die, may_hold, most, referent, size_of, span
)
from deckwright.pilots.sketch_events cimport (
    add_task, add_to_hand, arrive, become, count, credit, drain, draw, endanger, enter, fire, gain_life, hit, leave,
    pay, permit, put, they_draw
)
from deckwright.pilots.sketch_picks cimport (
    MOST_PICKS, bodies_passing, from_top, marks_of, pick_bodies, pick_cards, point_at
)

cdef enum:
    # The keywords that can add to what a sketch does.
    USEFUL = (
        c.KEYWORD_HASTE | c.KEYWORD_DOUBLE_STRIKE | c.KEYWORD_FIRST_STRIKE | c.KEYWORD_LIFELINK | c.KEYWORD_INFECT
    )


cdef void create(Sketch* k, int kind, int n, int how) noexcept nogil:
    for _ in range(min(increased(k, c.MORE_TOKENS, n), MAX_BODIES + 1)):
        enter(k, kind, 0, how, NULL)


cdef void change(Sketch* k, int at, int kind, int base, bint forever) noexcept nogil:
    cdef Body* body = &k.bodies[at]
    cdef int before = body.kind, usual = body.base
    credit(k, at)
    if forever:
        body.base = k.leeway.alike[base] if body.base else 0
    elif not body.base:
        body.base = body.kind
    become(k, at, kind)
    body.base *= body.base != body.kind
    k.gained |= body.kind != before or body.base != usual
    if kind_at(k, at).toughness < k.rules.kinds[before].toughness:
        endanger(k, at)


cdef void act_on(Sketch* k, Task* t, const Op* op, int at, Span amount, bint surely) noexcept nogil:
    cdef const unsigned int* changed = k.rules.filters[op.arg if op.code == c.OP_BECOME else 0].kinds
    cdef Body* body = &k.bodies[at]
    cdef int n, other = t.held.body - 1
    if op.code == c.OP_PUMP:
        k.gained |= amount.most > 0 or op.how & USEFUL != 0
        body.power, body.keywords = clamp(body.power + max(0, amount.most)), body.keywords | op.how & USEFUL
        if span(k, op.arg, t, 0).least < 0:
            endanger(k, at)
    elif op.code == c.OP_COUNTERS:
        if amount.most > 0 and op.arg > 0:
            n = increased(k, c.MORE_COUNTERS, amount.most)
            body.plus = clamp(body.plus + n)
            fire(k, c.EVENT_COUNTERS, body_ref(k, at), n, NULL)
        if op.arg < 0 or amount.least < 0:
            endanger(k, at)
    elif op.code == c.OP_MARKS:
        body.marks = max(0, clamp(body.marks + (amount.most if surely else max(0, amount.most))))
        body.least_marks = max(0, clamp(body.least_marks + (amount.least if surely else min(0, amount.least))))
    elif op.code == c.OP_UNTAP:
        credit(k, at)
        body.status, body.credit = body.status & ~c.STATUS_TAPPED, 0
    elif op.code == c.OP_TAP:
        fire(k, c.EVENT_TAPPED, body_ref(k, at), 1, NULL)
        body.status |= c.STATUS_TAPPED if surely and marks_of(k, op) & COST else 0
    elif op.code == c.OP_WOUND:
        if amount.most > 0:
            body.least_marks *= not kind_at(k, at).traits & c.TRAIT_PLANESWALKER
            endanger(k, at)
            fire(k, c.EVENT_DAMAGED, body_ref(k, at), amount.most, NULL)
    elif op.code == c.OP_DOOM and not op.arg & (c.STATUS_TO_GRAVEYARD | c.STATUS_TO_HAND | c.STATUS_TO_EXILE):
        return
    elif not surely:
        k.wild = True
    elif op.code == c.OP_DOOM:
        body.status |= op.arg
    elif op.code == c.OP_ATTACH:
        k.wild |= t.held.kind == ANY_CARD
        if is_here(k, other) and other != at:
            if op.how & c.HOW_REVERSED:
                at, other = other, at
            k.gained |= k.bodies[other].host != at + 1
            k.bodies[other].host = at + 1
    elif op.code == c.OP_BECOME:
        k.propped = op[1].code == c.OP_COUNTERS and op[1].who == op.who == c.WHO_IT and op[1].arg > 0
        k.propped &= k.rules.exprs[op[1].amount].code == c.EXPR_CONST and k.rules.exprs[op[1].amount].a > 0
        change(k, at, changed[body.kind], changed[body.base], op.how & c.HOW_FOREVER)
        k.propped = False
    elif op.code == c.OP_TRANSFORM:
        if kind_at(k, at).other:
            change(k, at, kind_at(k, at).other, 0, True)
    else:
        k.wild = True


cdef void copy(Sketch* k, Task* t, const Op* op, Ref ref, int n) noexcept nogil:
    cdef int kind = ref.kind
    if ref.body:
        kind = (k.bodies[ref.body - 1].base if is_here(k, ref.body - 1) else 0) or k.bodies[ref.body - 1].kind
    if kind == ANY_CARD:
        k.wild = True
    elif not k.rules.kinds[kind].traits & c.TRAIT_PERMANENT:
        return
    elif op.code == c.OP_COPY:
        create(k, k.rules.filters[op.arg].kinds[kind] if op.arg else kind, n, op.how)
    elif is_here(k, t.source.body - 1):
        change(k, t.source.body - 1, kind, 0, op.how & c.HOW_FOREVER)


cdef void remove(Sketch* k, Task* t, const Op* op, uint64_t bodies, bint surely) noexcept nogil:
    cdef int card
    # What is destroyed could be indestructible. Keeping a target too makes one sketch of them all.
    surely &= op.code != c.OP_DESTROY and not marks_of(k, op) & AIMED
    if op.code == c.OP_DESTROY and size_of(bodies) == 1 and is_watched(k, lowest(bodies)):
        # Its death is then a move of its own, after which it is gone.
        endanger(k, lowest(bodies))
    else:
        leave(k, bodies, op.zone, op.code == c.OP_MOVE and op.zone == c.ZONE_GRAVEYARD, surely)
    t.many = 0
    if op.code != c.OP_FLICKER:
        t.amount = size_of(bodies)
        return
    while bodies:
        card, bodies = k.bodies[lowest(bodies)].card, bodies & (bodies - 1)
        if card and op.how & c.HOW_LATER:
            permit(k, bit(card), c.EXILED_RETURNING, op.how & (c.HOW_TAPPED | c.HOW_TRANSFORMED), False)
        elif card and k.rules.kinds[card].traits & c.TRAIT_PERMANENT:
            enter(k, card, card, op.how, NULL)
        elif card:
            put(k, bit(card), 1, c.ZONE_EXILE)


cdef void act_on_all(Sketch* k, Task* t, const Op* op) noexcept nogil:
    cdef Span amount = span(k, op.amount, t, 0)
    cdef bint copies = op.code == c.OP_COPY or op.code == c.OP_BECOME_COPY, surely = True
    cdef uint64_t bodies = 0
    cdef Ref one
    cdef int at
    if op.who == c.WHO_EACH:
        bodies, surely = bodies_passing(k, op.filter, t), False
    elif op.who == c.WHO_IT and (t.many or t.vague):
        for at in range(k.n_bodies):
            bodies |= t.many & <uint64_t>is_here(k, at) << at
        surely = not t.vague
    else:
        one = referent(k, op.who, t)
        if copies:
            copy(k, t, op, one, amount.most)
            return
        if op.code == c.OP_SELECT:
            point_at(t, one)
            return
        bodies = bit(one.body - 1) if is_here(k, one.body - 1) else 0
    if op.code == c.OP_SELECT:
        t.it, t.many, t.vague = card_ref(ANY_CARD), bodies, not surely
    elif op.code == c.OP_MOVE or op.code == c.OP_DESTROY or op.code == c.OP_FLICKER:
        remove(k, t, op, bodies, surely)
    else:
        k.wild |= op.code == c.OP_BECOME_COPY and not surely
        while bodies:
            at, bodies = lowest(bodies), bodies & (bodies - 1)
            if copies:
                copy(k, t, op, body_ref(k, at), amount.most)
            else:
                act_on(k, t, op, at, amount, surely)


cdef void add_emblem(Sketch* k, const Task* t, const Op* op) noexcept nogil:
    cdef int at
    for at in range(k.n_bodies if op.how & c.HOW_FOREVER else 0):
        if is_here(k, at) and k.bodies[at].kind == op.arg and not (k.bodies[at].marks or k.bodies[at].used):
            return
    at = enter(k, op.arg, 0, 0, NULL)
    k.bodies[at].status, k.bodies[at].x, k.bodies[at].paid = 0, t.x, t.paid
    k.bodies[at].marks = 0 if op.who == 0 else 1 if op.who == 1 else 3 if k.phase < c.PHASE_THEIR_END else 2


cdef void act_on_spell(Sketch* k, const Task* t, const Op* op, int n) noexcept nogil:
    cdef uint64_t spells = 0
    cdef Task* twin
    cdef int at
    for at in range(k.n_tasks):
        spells |= <uint64_t>(k.tasks[at].spell != 0 and k.tasks[at].source.kind == t.that.kind) << at
    at = choose_among(k, spells, False)
    if at >= 0 and op.code == c.OP_COUNTER_SPELL:
        k.tasks[at].code = k.rules.deck.countered_code
    for _ in range(min(n, MAX_TASKS + 1) if at >= 0 and op.code == c.OP_COPY_SPELL else 0):
        twin = add_task(k, 0, t.that)
        twin[0] = k.tasks[at]
        twin.card, twin.spell, twin.paid, twin.optional = 0, False, twin.paid & ~3, True


cdef void bring_back(Sketch* k) noexcept nogil:
    cdef int card, at = 0
    while at < k.n_permits:
        card = lowest(k.permits[at].cards)
        if k.permits[at].state == c.EXILED_RETURNING and k.rules.kinds[card].traits & c.TRAIT_PERMANENT:
            k.wild |= k.permits[at].cards != bit(card)
            enter(k, card, card, k.permits[at].detail, NULL)
            k.n_permits -= 1
            k.permits[at] = k.permits[k.n_permits]
        else:
            at += 1


cdef void act_on_them(Sketch* k, const Task* t, int code, int n) noexcept nogil:
    if code == c.OP_DAMAGE:
        hit(k, t.source, n, False)
    elif code == c.OP_LOSE_LIFE:
        drain(k, n)
    elif code == c.OP_POISON:
        k.poison = clamp(k.poison + n)
    elif code == c.OP_DRAW:
        they_draw(k, n)
    elif code == c.OP_MILL:
        k.their_library = max(0, k.their_library - n)
    else:
        k.wild |= code != c.OP_GAIN_LIFE


cdef void carry_out(Sketch* k, Task* t, const Op* op) noexcept nogil:
    cdef int code = op.code, n = most(k, op.amount, t)
    if code == c.OP_PLAYER:
        k.counters[op.arg] = max(0, clamp(k.counters[op.arg] + n))
    elif op.who != c.WHO_OPPONENT and c.OP_MILL <= code <= c.OP_REVEAL:
        from_top(k, t, op, max(0, n))
    elif n <= 0:
        return
    elif op.who == c.WHO_OPPONENT:
        act_on_them(k, t, code, n)
    elif code == c.OP_GAIN_LIFE:
        gain_life(k, n)
    elif code == c.OP_DRAW:
        draw(k, n)
    elif code == c.OP_MANA:
        k.mana, k.stirred = clamp(k.mana + n * k.rules.yields[op.arg].n_units), True
        k.hasty |= k.rules.yields[op.arg].haste
    elif code == c.OP_CREATE:
        create(k, op.arg, n, op.how)
    elif code == c.OP_EMBLEM:
        add_emblem(k, t, op)
    elif code == c.OP_EXTRA_LAND:
        k.drops = clamp(k.drops + n)
    elif code == c.OP_COPY_SPELL or code == c.OP_COUNTER_SPELL:
        act_on_spell(k, t, op, n)
    elif code == c.OP_FIRE:
        fire(k, op.arg, card_ref(0), n, NULL)
    elif code == c.OP_RETURN and not op.arg:
        bring_back(k)
    elif code not in (c.OP_DAMAGE, c.OP_LOSE_LIFE, c.OP_POISON, c.OP_SHUFFLE, c.OP_LOSE):
        k.wild = True


cdef int pick_modes(Sketch* k, Task* t, const Op* op) noexcept nogil:
    """Returns the next instruction."""
    cdef uint64_t left = 0
    cdef uint8_t spare = 0
    cdef uint8_t* used = &k.bodies[t.source.body - 1].used if is_here(k, t.source.body - 1) else &spare
    cdef int i, mode
    for i in range(op.arg):
        left |= <uint64_t>(may_hold(k, op[1 + i].amount, t) and not used[0] & op[1 + i].arg) << i
    if not op.how & c.HOW_MANY:
        # The real game may have no mode that it can take.
        mode = choose_among(k, left, not sure_mode(k, t, op))
        used[0] |= 0 if mode < 0 else op[1 + mode].arg
        return op.jump if mode < 0 else op[1 + mode].jump
    t.modes = 0
    for _ in range(min(op.arg, most(k, op.amount, t))):
        mode = choose_among(k, left, True)
        if mode < 0:
            break
        t.modes, left = t.modes | 1 << mode, left & ~(bit(mode + 1) - 1)
    return op.jump


cdef int pick_number(Sketch* k, Span among) noexcept nogil:
    k.wild |= among.most > MOST_PICKS
    return max(0, among.most) - choose(k, 1 + among.most - max(0, among.least))


cdef bint sure_mode(const Sketch* k, const Task* t, const Op* op) noexcept nogil:
    cdef int i
    for i in range(op.arg):
        if op[1 + i].amount == 0 and not op[1 + i].arg:
            return not (op.how & c.HOW_OPTIONAL and t.modes)
    return False


cdef bint skips(Sketch* k, const Task* t, const Op* op) noexcept nogil:
    """Whether a branch is left out."""
    cdef Span holds = Span(0, 1) if op.code == c.OP_MAY else span(k, op.amount, t, 0)
    cdef int at
    if not may_be_true(holds):
        return True
    if (op.code == c.OP_PAY or may_be_false(holds)) and not marks_of(k, op) & HARMLESS and choose(k, 2):
        return True
    if op.code == c.OP_PAY:
        for at in range(k.n_bodies):
            credit(k, at)
        pay(k, k.rules.prices[op.arg].generic + k.rules.prices[op.arg].pips, -1)
    return False


cdef void put_away(Sketch* k, Task* t, const Op* op) noexcept nogil:
    if t.card and op.arg:
        permit(k, bit(t.card), op.arg & 255, op.arg >> 8, False)
    elif t.card:
        if op.zone == c.ZONE_HAND or op.zone == c.ZONE_TOP:
            add_to_hand(k, bit(t.card), 1, False)
        elif op.zone == c.ZONE_EXILE and k.owned[t.card]:
            k.owned[t.card] -= 1
        put(k, bit(t.card), 1, op.zone)
    t.card = 0


cdef bint announce(Sketch* k, Task* t, const Op* op) noexcept nogil:
    """Returns whether the rest has to wait."""
    cdef Ref spell = t.source
    cdef int at
    if op.arg:
        t.spell, spell.extra = True, min(255, t.x * k.rules.kinds[spell.kind].xs)
        count(k, c.TALLY_SPELLS_CAST, 1)
        k.fewest_spells = min(k.fewest_spells + 1, k.tallies[c.TALLY_SPELLS_CAST], 255)
        fire(k, c.EVENT_CAST, spell, t.spent, t)
    t.many = t.vague = 0
    cdef bint waits = k.rules.deck.uses & c.USES_DUMPS_HAND != 0, dying = False
    cdef uint64_t events = k.rules.deck.buried_events | k.rules.deck.granted_events
    for at in range(k.older, k.n_tasks):
        waits |= not k.tasks[at].at_once
    for at in range(k.n_bodies):
        if is_here(k, at):
            events |= kind_at(k, at).events | k.rules.kinds[k.bodies[at].card].events
            waits, dying = waits or kind_at(k, at).home != 0, dying or may_die(k, at)
    waits |= dying and events & (bit(c.EVENT_DIES) | bit(c.EVENT_LEAVES) | bit(c.EVENT_BURIED)) != 0
    if waits or k.n_tasks:
        t.invites, t.at_once = k.rules.deck.uses & c.USES_DUMPS_HAND != 0, 0 if waits else 2
        t.waited = waits and t.target != 0
        add_task(k, 0, spell)[0] = t[0]
    return waits or k.n_tasks


cdef void run(Sketch* k, Task* t) noexcept nogil:
    """`t` is not among those that wait."""
    cdef const Op* op
    cdef Task* later
    cdef int at, code, loops = 0
    while not (k.wild or k.illegal):
        op = &k.rules.ops[t.code]
        code, t.code = op.code, t.code + 1
        k.gained |= marks_of(k, op) & GAINS
        if code == c.OP_END:
            k.aside = k.n_aside = 0
            return
        elif code == c.OP_ANNOUNCE:
            if announce(k, t, op):
                return
        elif code == c.OP_JUMP:
            t.code = op.jump
        elif code == c.OP_UNLESS or code == c.OP_MAY or code == c.OP_PAY:
            t.code = op.jump if skips(k, t, op) else t.code
        elif code == c.OP_FIZZLE:
            # A target that has waited may be gone in the real game.
            t.code = op.jump if not is_here(k, t.target - 1) or (t.waited and choose(k, 2)) else t.code
        elif code == c.OP_RECALL:
            point_at(t, body_ref(k, t.target - 1) if is_here(k, t.target - 1) else card_ref(0))
        elif code == c.OP_HOLD:
            t.held = referent(k, op.who, t)
        elif code == c.OP_REPEAT:
            loops = pick_number(k, span(k, op.amount, t, 0))
        elif code == c.OP_NUMBER:
            t.x = pick_number(k, Span(0, most(k, op.amount, t)))
        elif code == c.OP_AGAIN:
            loops -= 1
            t.code = op.jump if loops < 0 else t.code
        elif code == c.OP_DEFER:
            later = add_task(k, t.code, t.source)
            later.it, later.invites, t.code = t.it, True, op.jump
        elif code == c.OP_LATER and k.n_delayed < c.MAX_DELAYED:
            k.delayed[k.n_delayed] = Delayed(t.code, t.source.kind)
            k.n_delayed, t.code = k.n_delayed + 1, op.jump
        elif code == c.OP_ENTER:
            at = enter(k, t.source.kind, t.card, 0, t)
            k.bodies[at].keywords |= c.KEYWORD_HASTE if t.haste and kind_at(k, at).traits & c.TRAIT_CREATURE else 0
            k.bodies[at].host = t.target if op.how & c.HOW_ATTACHED and is_here(k, t.target - 1) else 0
        elif code == c.OP_PUT_AWAY:
            put_away(k, t, op)
        elif code == c.OP_LOOK or code == c.OP_SEARCH or code == c.OP_PUT:
            pick_cards(k, t, op)
        elif code == c.OP_MODES:
            t.code = pick_modes(k, t, op)
        elif code == c.OP_TARGET or code == c.OP_CHOOSE:
            pick_bodies(k, t, op)
        elif code == c.OP_ARRIVE:
            arrive(k, t, op.how & c.HOW_REMEMBER)
        elif code >= c.OP_WOUND:
            act_on_all(k, t, op)
        elif code >= c.OP_DAMAGE:
            carry_out(k, t, op)
        elif code != c.OP_ARRANGE:
            k.wild = True
