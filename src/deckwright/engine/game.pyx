"""What pilots use: start a game, list the moves of a position, and apply one to reach the next choice."""

from libc.string cimport memcmp, memset

cimport deckwright.engine.codes as c
from deckwright.engine.actions cimport act, list_actions
from deckwright.engine.board cimport compute, keywords, toughness
from deckwright.engine.choices cimport has_earlier_twin, list_choices, make_choice
from deckwright.engine.effects cimport resolve
from deckwright.engine.payment cimport add_move
from deckwright.engine.phases cimport (
    attack, drop_suspended, is_suspended_ready, list_stay_home, next_phase, offers_priority
)
from deckwright.engine.sources cimport available_mana, float_mana
from deckwright.engine.state cimport Frame, Op, Permanent, clamp, find, kind_of, note
from deckwright.engine.zones cimport leave, push_frame, put


cdef void set_up(State* s, const Rules* rules, bint on_the_play, int last_turn, int cuts) noexcept nogil:
    cdef int kind
    memset(s, 0, <char*>s.hand - <char*>s)
    s.rules, s.on_the_play, s.last_turn, s.cuts = rules, on_the_play, last_turn, cuts
    s.life = s.their_life = rules.deck.life
    s.their_library = rules.deck.opponent_deck - 7
    for kind in range(rules.deck.n_kinds):
        if rules.kinds[kind].commander:
            s.command[rules.kinds[kind].commander - 1] = kind


cdef void deal(State* s, const uint8_t* top_first, int n, int hand_size) noexcept nogil:
    cdef int i
    s.n_hand, s.n_library = 0, n - hand_size
    for i in range(hand_size):
        put(s, top_first[i], c.ZONE_HAND)
    for i in range(s.n_library):
        s.library[i] = top_first[n - 1 - i]


cdef void begin(State* s, bint scry) noexcept nogil:
    """Plays up to the first choice after the hand is kept."""
    if scry:
        push_frame(s, s.rules.deck.scry_code, 0, 0)
        s.n_stack, s.resolving = 1, True
    advance(s)


cdef inline bint must_die(const State* s, const Permanent* p) noexcept nogil:
    cdef int left, traits = kind_of(s, p).traits
    if traits & c.TRAIT_CREATURE:
        left = toughness(s, p)
        return left <= 0 or (p.damage >= left and not keywords(s, p) & c.KEYWORD_INDESTRUCTIBLE)
    return (traits & c.TRAIT_AURA and not p.host) or (traits & c.TRAIT_PLANESWALKER and p.marks <= 0)


cdef int doubled_legend(const State* s) noexcept nogil:
    cdef int i, j
    for i in range(s.n_permanents):
        if kind_of(s, &s.permanents[i]).traits & c.TRAIT_LEGENDARY:
            for j in range(i):
                if s.permanents[j].kind == s.permanents[i].kind:
                    return s.permanents[i].kind
    return 0


cdef inline bint settle(State* s) noexcept nogil:
    """The state-based rules and the goal. Returns whether anything came of them."""
    cdef Frame context
    cdef int i
    if s.life <= 0 or s.decked:
        s.outcome = c.OUTCOME_LOST
        return True
    for i in range(s.n_permanents if s.rules.deck.uses & c.USES_DEATHS else 0):
        if must_die(s, &s.permanents[i]):
            leave(s, &s.permanents[i], c.ZONE_GRAVEYARD, False)
            return True
    if s.legends:
        if doubled_legend(s):
            s.ask = c.ASK_LEGEND
            return True
        s.legends = False
    context.source = 0
    context.x = clamp(available_mana(s)) if s.rules.deck.uses & c.USES_MANA_GOAL else 0
    if <int>s.won if s.rules.exprs[s.rules.deck.goal].code == c.EXPR_WON else compute(s, s.rules.deck.goal, &context):
        s.outcome = c.OUTCOME_REACHED
        return True
    return False


cdef inline bint are_alike(const Frame* a, const Frame* b) noexcept nogil:
    return memcmp(a, b, sizeof(Frame)) == 0


cdef inline int rank_of(const State* s, const Frame* f) noexcept nogil:
    return f.rank if s.cuts & c.CUT_TRIGGERS else c.RANK_CHOICE


cdef void stack_trigger(State* s, int at) noexcept nogil:
    cdef Frame chosen = s.frames[at]
    while at > s.n_stack:
        s.frames[at] = s.frames[at - 1]
        at -= 1
    s.frames[at] = chosen
    s.n_stack += 1


cdef void stack_triggers(State* s) noexcept nogil:
    """Puts the waiting triggers on the stack, until their order is a real choice."""
    cdef int i, lowest
    while s.n_stack < s.n_frames:
        lowest = s.n_stack
        for i in range(s.n_stack + 1, s.n_frames):
            if rank_of(s, &s.frames[i]) < rank_of(s, &s.frames[lowest]):
                lowest = i
            elif rank_of(s, &s.frames[i]) == c.RANK_CHOICE and not are_alike(&s.frames[i], &s.frames[lowest]):
                s.ask = c.ASK_ORDER
                return
        stack_trigger(s, lowest)


cdef inline bint invites_response(const State* s, const Frame* f) noexcept nogil:
    """A debt that we may want mana for, or an untap that would be wasted on a permanent with a use."""
    cdef const Op* op = &s.rules.ops[f.code]
    cdef const Permanent* p
    if not f.trigger:
        return False
    if f.rank == c.RANK_UNTAP:
        p = find(s, f.subject)
        return p != NULL and not p.status & c.STATUS_TAPPED and kind_of(s, p).traits & c.TRAIT_TAPS
    return s.phase == c.PHASE_UPKEEP and op.code == c.OP_PAY


cdef void advance(State* s) noexcept nogil:
    cdef int steps = 0
    s.ask = c.ASK_NOTHING
    while s.outcome == c.OUTCOME_PLAYING and s.ask == c.ASK_NOTHING:
        steps += 1
        if steps > c.MAX_STEPS:
            s.outcome = c.OUTCOME_LIMIT
        elif s.resolving:
            resolve(s)
        elif not s.passed and settle(s):
            continue
        elif s.n_frames > s.n_stack:
            stack_triggers(s)
        elif s.n_stack:
            if not s.passed and invites_response(s, &s.frames[s.n_stack - 1]):
                s.ask = c.ASK_PRIORITY
            else:
                s.passed, s.resolving = False, True
                note(s, c.LOG_RESOLVE, s.frames[s.n_stack - 1].kind, s.frames[s.n_stack - 1].trigger, 0)
        elif s.phase == c.PHASE_UPKEEP and s.n_exile and is_suspended_ready(s):
            s.ask = c.ASK_SUSPENDED
        elif not s.passed and offers_priority(s):
            s.ask = c.ASK_PRIORITY
        else:
            s.passed = False
            next_phase(s)


cdef void list_moves(const State* s, const Asleep* asleep, Moves* out) noexcept nogil:
    """There is always at least one. `asleep` may be NULL."""
    cdef int i, j, kind
    out.n = 0
    if s.ask == c.ASK_PRIORITY or s.ask == c.ASK_SUSPENDED:
        list_actions(s, asleep, out)
        out.n = min(out.n, c.MAX_MOVES - 1)
        add_move(out, c.MOVE_PASS, 0)
    elif s.ask == c.ASK_EFFECT:
        list_choices(s, out)
    elif s.ask == c.ASK_ATTACKERS:
        list_stay_home(s, out)
    elif s.ask == c.ASK_LEGEND:
        kind = doubled_legend(s)
        for i in range(s.n_permanents):
            if s.permanents[i].kind == kind and not has_earlier_twin(s, 0, i):
                add_move(out, c.MOVE_PICK, i)
    else:
        for i in range(s.n_stack, s.n_frames):
            j = s.n_stack
            while not are_alike(&s.frames[j], &s.frames[i]):
                j += 1
            if j == i and rank_of(s, &s.frames[i]) == c.RANK_CHOICE:
                add_move(out, c.MOVE_PICK, i)


cdef void lose_legend(State* s, int at) noexcept nogil:
    cdef int n = s.n_permanents, newest = n - 1
    while s.permanents[newest].kind != s.permanents[at].kind:
        newest -= 1
    if at < newest:
        # It could have been tapped before the newcomer entered, but not with the newcomer's help.
        s.n_permanents = newest
        float_mana(s, &s.permanents[at])
        s.n_permanents = n
    leave(s, &s.permanents[at], c.ZONE_GRAVEYARD, False)


cdef void apply(State* s, const Move* move) noexcept nogil:
    """The move must be one that `list_moves` gives for this position."""
    if move.type == c.MOVE_ACT:
        act(s, move)
    elif s.ask == c.ASK_PRIORITY:
        s.passed = True
    elif s.ask == c.ASK_EFFECT:
        make_choice(s, move)
    elif s.ask == c.ASK_SUSPENDED:
        drop_suspended(s)
    elif s.ask == c.ASK_LEGEND:
        lose_legend(s, move.what)
    elif s.ask == c.ASK_ORDER:
        stack_trigger(s, move.what)
    elif move.type == c.MOVE_PASS:
        attack(s)
    else:
        s.permanents[move.what].status |= c.STATUS_HOME
        return
    advance(s)
