"""Runs the instructions of the spell or ability on top of the stack, stopping wherever there is a choice."""

cimport deckwright.engine.codes as c

cdef enum:
    A_SPELL = 1
    A_COPY = 2


cdef void act_on_opponents(State* s, const Frame* f, const Op* op, int amount) noexcept nogil:
    cdef const Permanent* p = find(s, f.source.id)
    cdef int seat, has = 0, aim = MOST_LIFE
    if op.code == c.OP_DAMAGE:
        has = s.rules.kinds[f.source.kind].keywords if p == NULL else keywords(s, p, -1)
    if op.code == c.OP_POISON or has & c.KEYWORD_INFECT:
        aim = MOST_POISON
    elif op.code == c.OP_MILL or op.code == c.OP_DRAW:
        aim = FEWEST_CARDS
    aim = victim(s, aim)
    for seat in range(s.rules.deck.opponents):
        if seat != aim and (s.opponents[seat].out or not op.how & c.HOW_MANY):
            continue
        if op.code == c.OP_DAMAGE:
            hit(s, seat, amount, f.source, has, False)
        elif op.code == c.OP_POISON:
            poison(s, seat, amount, f.source.kind)
        elif op.code == c.OP_DRAW:
            they_draw(s, seat, amount)
        elif op.code == c.OP_MILL:
            s.opponents[seat].library = max(0, s.opponents[seat].library - amount)
            note(s, c.LOG_MILL_THEM, amount, s.opponents[seat].library, seat)
        else:
            drain(s, seat, amount if op.code == c.OP_LOSE_LIFE else -amount, f.source.kind)


cdef void act_on_spell(State* s, const Frame* f, const Op* op, int amount) noexcept nogil:
    cdef int at = s.n_stack - 2
    cdef Frame* copy
    while at >= 0 and not (s.frames[at].spell == A_SPELL and s.frames[at].source.kind == f.that.kind):
        at -= 1
    if at < 0:
        return
    note(s, c.LOG_COPY, f.that.kind, amount if op.code == c.OP_COPY_SPELL else 0, 0)
    if op.code == c.OP_COUNTER_SPELL:
        s.frames[at].code = s.rules.deck.countered_code
        return
    for _ in range(min(amount, c.MAX_FRAMES + 1)):
        copy = push_frame(s, 0, f.that)
        copy[0] = s.frames[at]
        copy.card, copy.spell, copy.rank, copy.spent, copy.paid = 0, A_COPY, c.RANK_HELP, 0, copy.paid & ~3


cdef void add_emblem(State* s, const Frame* f, const Op* op) noexcept nogil:
    """`who` is the number of our turns that it sees end; its marks count everyone's."""
    cdef Permanent* p
    cdef int i
    for i in range(s.n_permanents if op.how & c.HOW_FOREVER else 0):
        if s.permanents[i].kind == op.arg:
            return
    p = enter(s, op.arg, 0, 0, NULL)
    p.status, p.x, p.paid = 0, f.x, f.paid
    refresh(s)
    p.marks = 0 if op.who == 0 else 1 if op.who == 1 else 3 if s.phase < c.PHASE_THEIR_END else 2


cdef void leave_exile(State* s, const Frame* f, const Op* op) noexcept nogil:
    """With an `arg`, the source's last time counter is gone. Otherwise all that was away until now comes back."""
    cdef int at = 0, card, how
    while at < s.n_exile:
        card, how = s.exile[at] & 255, detail_of(s.exile[at])
        if op.arg and s.exile[at] == exile_entry(c.EXILED_SUSPENDED, 0, f.source.card):
            take_exiled(s, at)
            exile(s, card, c.EXILED_OFFERED, c.ZONE_SUSPENDED | c.ZONE_EXILE << 5)
            return
        if not op.arg and state_of(s.exile[at]) == c.EXILED_RETURNING:
            if s.rules.kinds[card].traits & c.TRAIT_PERMANENT:
                take_exiled(s, at)
                enter(s, card, card, how, NULL)
                continue
        at += 1


cdef void carry_out(State* s, Frame* f, const Op* op) noexcept nogil:
    """An instruction that takes an amount and involves no choice."""
    cdef const Yield* made
    cdef int i, code = op.code, amount = value(s, op.amount, f)
    if code == c.OP_PLAYER:
        s.counters[op.arg] = max(0, clamp(s.counters[op.arg] + amount))
        note(s, c.LOG_PLAYER, op.arg, amount, s.counters[op.arg])
    elif op.who != c.WHO_OPPONENT and c.OP_MILL <= code <= c.OP_REVEAL:
        from_top(s, f, op, amount)
    elif amount <= 0:
        return
    elif op.who == c.WHO_OPPONENT:
        act_on_opponents(s, f, op, amount)
    elif code == c.OP_DAMAGE or code == c.OP_LOSE_LIFE or code == c.OP_GAIN_LIFE:
        change_life(s, amount if code == c.OP_GAIN_LIFE else -amount)
    elif code == c.OP_DRAW:
        draw(s, amount)
    elif code == c.OP_MANA:
        made = &s.rules.yields[op.arg]
        for i in range(made.n_units):
            add_mana(s, made.units[i] & s.rules.deck.colors, op.arg if made.only or made.haste else 0, amount)
    elif code == c.OP_CREATE:
        create(s, op.arg, amount, op.how)
    elif code == c.OP_EMBLEM:
        add_emblem(s, f, op)
    elif code == c.OP_EXTRA_LAND:
        s.drops = clamp(s.drops + amount)
    elif code == c.OP_EXTRA_COMBAT:
        s.combats += s.combats < 255
    elif code == c.OP_EXTRA_TURN:
        s.extra_turns += s.extra_turns < 255
    elif code == c.OP_SHUFFLE:
        note(s, c.LOG_SHUFFLE, 0, 0, 0)
        shuffle(s)
    elif code == c.OP_PROLIFERATE:
        proliferate(s)
    elif code == c.OP_COPY_SPELL or code == c.OP_COUNTER_SPELL:
        act_on_spell(s, f, op, amount)
    elif code == c.OP_FIRE:
        fire(s, op.arg, amount)
    elif code == c.OP_RETURN:
        leave_exile(s, f, op)
    elif code == c.OP_WIN:
        win(s)
    elif code == c.OP_LOSE:
        s.decked = True


cdef void announce(State* s, Frame* f) noexcept nogil:
    cdef int slot, goal_casts = s.rules.kinds[f.source.kind].goal_casts
    cdef Thing spell = f.source
    s.has_cast, f.spell = True, A_SPELL
    tally(s, c.TALLY_SPELLS_CAST, 1)
    for slot in range(8 if goal_casts else 0):
        if goal_casts >> slot & 1 and s.goal_casts[slot] < 255:
            s.goal_casts[slot] += 1
    if is_heard(s, c.EVENT_CAST, spell.kind):
        spell.marks = clamp(f.x * s.rules.kinds[spell.kind].xs)
        spell.status = c.STATUS_ENTERING if spell.marks else 0
        trigger_all(s, c.EVENT_CAST, spell, f.spent, f)


cdef void enter_itself(State* s, Frame* f, const Op* op) noexcept nogil:
    cdef Permanent* p = enter(s, f.source.kind, f.card, 0, f)
    if f.haste and kind_of(s, p).traits & c.TRAIT_CREATURE:
        p.keywords |= c.KEYWORD_HASTE
    if op.how & c.HOW_ATTACHED:
        p.host = f.target


cdef bint next_pending(State* s, Frame* f) noexcept nogil:
    cdef int i
    for i in range(s.n_permanents):
        if s.permanents[i].status & c.STATUS_PENDING:
            s.permanents[i].status &= ~c.STATUS_PENDING
            f.it, f.many = thing_of(&s.permanents[i]), False
            return True
    return False


cdef bint steer(State* s, Frame* f, const Op* op) noexcept nogil:
    """An instruction about the frame itself. Returns whether it jumps."""
    cdef int code = op.code
    cdef Frame* later
    cdef Permanent* p
    if code == c.OP_PUT_AWAY:
        # `arg` is an `Exiled`, with its detail above that.
        if f.card and op.arg:
            exile(s, f.card, op.arg & 255, op.arg >> 8)
        elif f.card:
            put(s, f.card, op.zone)
        f.card = 0
    elif code == c.OP_ENTER:
        enter_itself(s, f, op)
    elif code == c.OP_UNLESS:
        return not value(s, op.amount, f)
    elif code == c.OP_FIZZLE:
        return not f.target
    elif code == c.OP_RECALL:
        p = find(s, f.target)
        f.it, f.many = card_thing(s, 0) if p == NULL else thing_of(p), False
    elif code == c.OP_HOLD:
        f.held = referent(s, op.who, f)
    elif code == c.OP_REPEAT:
        f.loops = max(0, value(s, op.amount, f))
    elif code == c.OP_AGAIN:
        f.loops -= 1
        return f.loops < 0
    elif code == c.OP_NEXT:
        return not next_pending(s, f)
    elif code == c.OP_DEFER:
        later = push_frame(s, f.code + 1, f.source)
        later.trigger, later.rank, later.it = True, c.RANK_PARTING, f.it
    elif code == c.OP_LATER and s.n_delayed == c.MAX_DELAYED:
        s.outcome = c.OUTCOME_LIMIT
    elif code == c.OP_LATER:
        s.delayed[s.n_delayed] = Delayed(f.code + 1, f.source.kind)
        s.n_delayed += 1
    return code == c.OP_JUMP or code == c.OP_LATER or code == c.OP_DEFER


cdef void finish(State* s, Frame* f) noexcept nogil:
    cdef int i
    if f.made:
        unmark(s, f)
    while s.n_aside:
        i = s.aside[0]
        take(s, i, c.ZONE_ASIDE)
        note(s, c.LOG_MOVE, i, c.ZONE_ASIDE, c.ZONE_BOTTOM)
        put(s, i, c.ZONE_BOTTOM)
    if f.spell != A_COPY:
        note(s, c.LOG_RESOLVE, 0, 0, 0)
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
            if f.made:
                unmark(s, f)
            if op.arg:
                announce(s, f)
            return
        elif code < c.OP_LOOK:
            if steer(s, f, op):
                f.code = op.jump
                continue
        elif code <= c.OP_ARRIVE:
            if begin_choice(s, f, op):
                s.ask = c.ASK_EFFECT
                return
            if code != c.OP_ARRIVE:
                continue
            arrive(s, f, op.how & c.HOW_REMEMBER)
        elif code >= c.OP_WOUND:
            act_on_all(s, f, op)
        else:
            carry_out(s, f, op)
        f.code += 1
