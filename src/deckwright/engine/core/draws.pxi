"""Drawing cards, and what may happen instead."""

cimport deckwright.engine.codes as c


cdef bint draw_one(State* s) noexcept nogil:
    cdef int card = take_top(s)
    if card < 0:
        if has_law(s, c.LAW_WIN_ON_EMPTY):
            win(s)
        else:
            s.decked = True
        return False
    note(s, c.LOG_DRAW, card, 0, 0)
    add_sorted(s, s.hand, &s.n_hand, card)
    tally(s, c.TALLY_CARDS_DRAWN, 1)
    fire(s, c.EVENT_DRAW, 1)
    fire_on_card(s, c.EVENT_DRAWN, card)
    return True


cdef void draw(State* s, int count) noexcept nogil:
    for _ in range(more(s, c.MORE_DRAWS, count, NULL)):
        if not draw_one(s):
            return


cdef const Trigger* replacement(const State* s, int at, Frame* view) noexcept nogil:
    """What a permanent or, past those, a card in the graveyard could do in place of a draw. It may be NULL."""
    cdef const Permanent* p = &s.permanents[at] if at < s.n_permanents else NULL
    cdef int j, kind = s.graveyard[at - s.n_permanents] if p == NULL else p.kind
    cdef const Trigger* t
    if not s.rules.cached[kind].events >> c.EVENT_WOULD_DRAW & 1:
        return NULL
    frame_for(view, p)
    if p == NULL:
        view.source = card_thing(s, kind)
    for j in range(s.rules.kinds[kind].first_trigger, s.rules.kinds[kind].end_trigger):
        t = &s.rules.triggers[j]
        if t.event == c.EVENT_WOULD_DRAW and (t.zone == c.ZONE_GRAVEYARD) == (p == NULL):
            if not (t.single and p.damage) and value(s, t.condition, view):
                return t
    return NULL


cdef void list_replacements(const State* s, Moves* out) noexcept nogil:
    """By kind. To pass is to draw."""
    cdef const Trigger* t
    cdef Frame view
    cdef bint optional = True
    cdef int at, i
    for at in range(s.n_permanents + s.n_graveyard):
        t = replacement(s, at, &view)
        if t != NULL:
            optional, i = optional and t.optional, 0
            while i < out.n and out.moves[i].what != view.source.kind:
                i += 1
            if i == out.n:
                add_move(out, c.MOVE_PICK, view.source.kind)
    if optional:
        add_move(out, c.MOVE_PASS, 0)


cdef void replace_draw(State* s, int kind) noexcept nogil:
    cdef const Trigger* t
    cdef Frame view
    cdef int at
    for at in range(s.n_permanents + s.n_graveyard):
        t = replacement(s, at, &view)
        if t != NULL and view.source.kind == kind:
            note(s, c.LOG_INSTEAD, kind, 0, 0)
            if t.single:
                s.permanents[at].damage = True
            call(s, t.code, &view)
            return
