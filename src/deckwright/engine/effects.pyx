"""Runs the instructions of the spell or ability on top of the stack, stopping wherever there is a choice."""

from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport keywords, value
from deckwright.engine.choices cimport begin_choice, picks_cards
from deckwright.engine.library cimport shuffle, take_top
from deckwright.engine.sources cimport add_mana, float_mana
from deckwright.engine.state cimport (
    Delayed, Frame, Op, Permanent, Yield, clamp, find, kind_of, library_size, matches, note
)
from deckwright.engine.zones cimport arrive, change_life, drain, draw, enter, exile, fire, hit, leave, put, tally


cdef void act_on(State* s, const Frame* f, const Op* op, Permanent* p, int amount, int second) noexcept nogil:
    cdef Permanent* source
    if op.code == c.OP_PUMP:
        p.power, p.toughness = clamp(p.power + amount), clamp(p.toughness + second)
        p.keywords |= op.how
        note(s, c.LOG_PUMP, p.kind | op.how << 8, amount, second)
    elif op.code == c.OP_UNTAP:
        float_mana(s, p)
        p.status &= ~c.STATUS_TAPPED
        note(s, c.LOG_UNTAP, p.kind, 0, 0)
    elif op.code == c.OP_MOVE or op.code == c.OP_DESTROY:
        if op.code == c.OP_MOVE or not keywords(s, p) & c.KEYWORD_INDESTRUCTIBLE:
            float_mana(s, p)
            leave(s, p, op.zone if op.code == c.OP_MOVE else c.ZONE_GRAVEYARD, op.zone == c.ZONE_GRAVEYARD)
    elif op.code == c.OP_TAP:
        p.status |= c.STATUS_TAPPED
    elif op.code == c.OP_DOOM:
        p.status |= op.arg
    elif op.code == c.OP_ATTACH:
        source = find(s, f.source)
        if source != NULL and source != p:
            source.host = p.id
            note(s, c.LOG_ATTACH, source.kind, p.kind, 0)
    elif amount <= 0:
        return
    elif op.code == c.OP_COUNTERS:
        p.plus = clamp(p.plus + amount * op.arg)
        note(s, c.LOG_COUNTERS, p.kind, amount, op.arg)
    elif op.code == c.OP_MARKS:
        p.marks = clamp(p.marks + amount)
        note(s, c.LOG_COUNTERS, p.kind, amount, 0)
    elif kind_of(s, p).traits & c.TRAIT_PLANESWALKER:
        p.marks = max(0, p.marks - amount)
    else:
        p.damage = min(255, p.damage + amount)


cdef void act_on_all(State* s, const Frame* f, const Op* op) noexcept nogil:
    cdef uint8_t ids[c.MAX_PERMANENTS]
    cdef Permanent* p
    cdef int i, n = 0
    cdef int amount = value(s, op.amount, f), second = value(s, op.arg, f) if op.code == c.OP_PUMP else 0
    if op.who == c.WHO_EACH or op.who == c.WHO_MADE:
        for i in range(s.n_permanents):
            p = &s.permanents[i]
            if matches(s, op.filter, p, f.source) if op.who == c.WHO_EACH else p.status & c.STATUS_MADE != 0:
                ids[n] = p.id
                n += 1
    else:
        ids[0], n = f.subject if op.who == c.WHO_IT else f.source, 1
        if op.who == c.WHO_HOST:
            p = find(s, f.source)
            ids[0] = 0 if p == NULL else p.host
    for i in range(n):
        p = find(s, ids[i])
        if p != NULL:
            act_on(s, f, op, p, amount, second)


cdef void damage_player(State* s, const Frame* f, int who, int amount) noexcept nogil:
    cdef const Permanent* p = find(s, f.source)
    cdef int has = s.rules.kinds[f.kind].keywords if p == NULL else keywords(s, p)
    if who == c.WHO_YOU:
        change_life(s, -amount)
    else:
        tally(s, c.TALLY_NONCOMBAT_DAMAGE, amount)
        hit(s, amount, f.kind, has)


cdef void from_top(State* s, const Op* op, int amount) noexcept nogil:
    cdef int card
    for _ in range(min(amount, library_size(s))):
        card = take_top(s)
        note(s, c.LOG_MOVE, card, c.ZONE_TOP, c.ZONE_GRAVEYARD if op.code == c.OP_MILL else c.ZONE_EXILE)
        if op.code == c.OP_MILL:
            put(s, card, c.ZONE_GRAVEYARD)
        else:
            exile(s, card, op.arg)


cdef void carry_out(State* s, Frame* f, const Op* op) noexcept nogil:
    """An instruction that takes an amount and involves no choice."""
    cdef const Yield* made
    cdef int i, amount = value(s, op.amount, f)
    if amount <= 0:
        return
    if op.code == c.OP_DAMAGE:
        damage_player(s, f, op.who, amount)
    elif op.code == c.OP_LOSE_LIFE:
        if op.who == c.WHO_YOU:
            change_life(s, -amount)
        else:
            drain(s, amount, f.kind)
    elif op.code == c.OP_GAIN_LIFE:
        change_life(s, amount)
    elif op.code == c.OP_DRAW:
        for _ in range(min(amount, library_size(s) + 1)):
            draw(s)
    elif op.code == c.OP_MILL and op.who == c.WHO_OPPONENT:
        s.their_library = max(0, s.their_library - amount)
        note(s, c.LOG_MILL_THEM, amount, s.their_library, 0)
    elif op.code == c.OP_MILL or op.code == c.OP_IMPULSE:
        from_top(s, op, amount)
    elif op.code == c.OP_MANA:
        made = &s.rules.yields[op.arg]
        for i in range(made.n_units):
            add_mana(s, made.units[i] & s.rules.deck.colors, op.arg if made.only or made.haste else 0, amount)
    elif op.code == c.OP_CREATE:
        for _ in range(min(amount, c.MAX_PERMANENTS + 1)):
            enter(s, op.arg, op.how, 0)
    elif op.code == c.OP_EXTRA_LAND:
        s.drops = clamp(s.drops + amount)
    elif op.code == c.OP_SHUFFLE:
        shuffle(s)
    elif op.code == c.OP_WIN:
        s.won = True
    elif op.code == c.OP_LOSE:
        s.outcome = c.OUTCOME_LOST


cdef void announce(State* s, const Frame* f) noexcept nogil:
    cdef int slot
    s.has_cast = True
    tally(s, c.TALLY_SPELLS_CAST, 1)
    if s.rules.kinds[f.kind].goal_casts:
        for slot in range(8):
            if s.rules.kinds[f.kind].goal_casts >> slot & 1 and s.goal_casts[slot] < 255:
                s.goal_casts[slot] += 1
    fire(s, c.EVENT_CAST, NULL, f.kind, 0)


cdef void enter_itself(State* s, Frame* f, const Op* op) noexcept nogil:
    cdef Permanent* p = enter(s, f.kind, 0, f.x)
    f.card, f.source = 0, p.id
    if f.haste and kind_of(s, p).traits & c.TRAIT_CREATURE:
        p.keywords |= c.KEYWORD_HASTE
    if op.how & c.HOW_ATTACHED:
        p.host = f.target


cdef void finish(State* s, const Frame* f) noexcept nogil:
    cdef int i
    if f.made:
        for i in range(s.n_permanents):
            s.permanents[i].status &= ~c.STATUS_MADE
    s.n_stack -= 1
    s.n_frames -= 1
    for i in range(s.n_stack, s.n_frames):
        s.frames[i] = s.frames[i + 1]
    s.resolving = False


cdef void resolve(State* s) noexcept nogil:
    cdef Frame* f = &s.frames[s.n_stack - 1]
    cdef const Op* op
    cdef int code
    while s.outcome == c.OUTCOME_PLAYING:
        op = &s.rules.ops[f.code]
        code = op.code
        if code == c.OP_END:
            finish(s, f)
            return
        elif code == c.OP_ANNOUNCE:
            f.code += 1
            s.resolving = False
            if op.arg:
                announce(s, f)
            return
        elif code in (c.OP_MAY, c.OP_PAY, c.OP_MODES, c.OP_TARGET, c.OP_CHOOSE) or picks_cards(op):
            if begin_choice(s, f, op):
                s.ask = c.ASK_EFFECT
                return
            continue
        elif code == c.OP_ARRIVE:
            if begin_choice(s, f, op):
                s.ask = c.ASK_EFFECT
                return
            f.made |= op.how != 0
            arrive(s, op.how != 0)
        elif code == c.OP_ENTER:
            enter_itself(s, f, op)
        elif code == c.OP_PUT_AWAY:
            put(s, f.card, op.zone)
            f.card = 0
        elif code == c.OP_SUSPEND:
            exile(s, f.card, c.EXILED_SUSPENDED + op.arg)
            f.card = 0
        elif code == c.OP_RECALL:
            f.subject = f.target
        elif code in (c.OP_JUMP, c.OP_UNLESS, c.OP_FIZZLE):
            if code == c.OP_JUMP or not (<int>f.target if code == c.OP_FIZZLE else value(s, op.amount, f)):
                f.code = op.jump
                continue
        elif code == c.OP_LATER:
            if s.n_delayed == c.MAX_DELAYED:
                s.outcome = c.OUTCOME_LIMIT
                return
            s.delayed[s.n_delayed] = Delayed(f.code + 1, f.kind)
            s.n_delayed += 1
            f.code = op.jump
            continue
        elif code >= c.OP_WOUND:
            act_on_all(s, f, op)
        else:
            carry_out(s, f, op)
        f.code += 1
