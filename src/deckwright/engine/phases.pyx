"""The turn: what each phase does by itself, combat, and the opponent's turn."""

from libc.stdint cimport uint16_t
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport can_attack, keywords, power
from deckwright.engine.choices cimport has_earlier_twin
from deckwright.engine.payment cimport add_move
from deckwright.engine.state cimport (
    Kind, Permanent, card_matches, clamp, in_main_phase, kind_of, note, skips_combat
)
from deckwright.engine.zones cimport draw, exile, fire, hit, leave, push_frame, tally

cdef enum:
    HAND_SIZE = 7
    COMMANDER_DAMAGE = 21
    DOOMED = c.STATUS_TO_GRAVEYARD | c.STATUS_TO_HAND | c.STATUS_TO_EXILE


cdef void age_exile(State* s, int first, int last, bint expire) noexcept nogil:
    """Lowers by one the state of each card in exile that is between two states, or ends it."""
    cdef uint16_t before[c.MAX_CARDS]
    cdef int i, state, n = s.n_exile
    if n == 0 or s.exile[n - 1] >> 8 < first:
        return
    memcpy(before, s.exile, 2 * n)
    s.n_exile = 0
    for i in range(n):
        state = before[i] >> 8
        exile(s, before[i] & 255, state if not first <= state <= last else c.EXILED_GONE if expire else state - 1)


cdef bint is_suspended_ready(const State* s) noexcept nogil:
    cdef int i
    for i in range(s.n_exile):
        if s.exile[i] >> 8 == c.EXILED_SUSPENDED:
            return True
    return False


cdef void drop_suspended(State* s) noexcept nogil:
    age_exile(s, c.EXILED_SUSPENDED, c.EXILED_SUSPENDED, True)


cdef void begin_turn(State* s) noexcept nogil:
    cdef Permanent* p
    cdef int i
    s.turn += 1
    s.drops, s.spent = 1, 0
    note(s, c.LOG_TURN, s.turn, 0, 0)
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not (p.status & c.STATUS_EXERTED or kind_of(s, p).traits & c.TRAIT_STAYS_TAPPED):
            p.status &= ~c.STATUS_TAPPED
        p.status &= ~(c.STATUS_SICK | c.STATUS_EXERTED)
    age_exile(s, c.EXILED_NEXT_TURN, c.EXILED_NEXT_TURN, False)
    age_exile(s, c.EXILED_SUSPENDED + 1, 255, False)
    for i in range(s.n_delayed):
        push_frame(s, s.delayed[i].code, s.delayed[i].kind, 0).trigger = True
    s.n_delayed = 0
    fire(s, c.EVENT_UPKEEP, NULL, 0, 0)


cdef inline bint would_attack(const State* s, const Permanent* p) noexcept nogil:
    cdef int events = 1 << c.EVENT_ATTACKS | 1 << c.EVENT_ATTACK
    if p.status & c.STATUS_HOME or not can_attack(s, p):
        return False
    if not s.cuts & c.CUT_COMBAT or s.rules.deck.events & events or s.rules.deck.uses & c.USES_ATTACKERS:
        return True
    return power(s, p) > 0


cdef inline bint may_stay_home(const State* s, const Permanent* p) noexcept nogil:
    return (kind_of(s, p).traits & c.TRAIT_MAY_STAY_HOME or not s.cuts & c.CUT_COMBAT) and would_attack(s, p)


cdef void list_stay_home(const State* s, Moves* out) noexcept nogil:
    """Creatures are held back one by one, in order; passing attacks with the rest."""
    cdef int i, first = s.n_permanents
    while first and not s.permanents[first - 1].status & c.STATUS_HOME:
        first -= 1
    add_move(out, c.MOVE_PASS, 0)
    for i in range(first, s.n_permanents):
        if may_stay_home(s, &s.permanents[i]) and not has_earlier_twin(s, first, i):
            add_move(out, c.MOVE_PICK, i)


cdef void attack(State* s) noexcept nogil:
    cdef Permanent* p
    cdef int i, n = 0
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if would_attack(s, p):
            p.status |= c.STATUS_ATTACKING | (0 if keywords(s, p) & c.KEYWORD_VIGILANCE else c.STATUS_TAPPED)
            note(s, c.LOG_ATTACK, p.kind, 0, 0)
            n += 1
        p.status &= ~c.STATUS_HOME
    if n == 0:
        return
    tally(s, c.TALLY_ATTACKERS, n)
    fire(s, c.EVENT_ATTACK, NULL, 0, n)
    for i in range(s.n_permanents):
        if s.permanents[i].status & c.STATUS_ATTACKING:
            fire(s, c.EVENT_ATTACKS, &s.permanents[i], 0, 0)


cdef void begin_attack(State* s) noexcept nogil:
    cdef int i
    for i in range(s.n_permanents):
        if may_stay_home(s, &s.permanents[i]):
            s.ask = c.ASK_ATTACKERS
            return
    attack(s)


cdef void deal_combat_damage(State* s, bint first_strike) noexcept nogil:
    cdef Permanent* p
    cdef int i, has, amount, slot
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if not p.status & c.STATUS_ATTACKING:
            continue
        has, amount = keywords(s, p), clamp(power(s, p))
        if amount > 0 and (has & c.KEYWORD_DOUBLE_STRIKE or not first_strike):
            hit(s, amount, p.kind, has)
            slot = s.rules.kinds[kind_of(s, p).card].commander - 1
            if slot >= 0:
                s.commander_damage[slot] = clamp(s.commander_damage[slot] + amount)
                s.won |= s.commander_damage[slot] >= COMMANDER_DAMAGE
            fire(s, c.EVENT_HITS, p, 0, amount)


cdef void end_step(State* s) noexcept nogil:
    cdef Permanent* p
    cdef int i = 0
    fire(s, c.EVENT_EACH_END_STEP, NULL, 0, 0)
    while i < s.n_permanents:
        p = &s.permanents[i]
        if not p.status & DOOMED:
            i += 1
        elif p.status & c.STATUS_TO_HAND:
            leave(s, p, c.ZONE_HAND, False)
        elif p.status & c.STATUS_TO_GRAVEYARD:
            leave(s, p, c.ZONE_GRAVEYARD, True)
        else:
            leave(s, p, c.ZONE_EXILE, False)


cdef void end_turn(State* s) noexcept nogil:
    cdef Permanent* p
    cdef int i
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        p.keywords = p.used = p.damage = p.power = p.toughness = 0
    memset(s.tallies, 0, sizeof(s.tallies))
    age_exile(s, c.EXILED_THIS_TURN, c.EXILED_THIS_TURN, True)


cdef void their_turn(State* s) noexcept nogil:
    end_turn(s)
    note(s, c.LOG_THEIR_TURN, 0, 0, 0)
    if s.their_library == 0:
        s.won = True
        note(s, c.LOG_MILL_THEM, 0, 0, 0)
    else:
        s.their_library -= 1
    end_step(s)


cdef void kill_creatures(State* s) noexcept nogil:
    cdef int i = 0
    while i < s.n_permanents:
        if kind_of(s, &s.permanents[i]).traits & c.TRAIT_CREATURE:
            leave(s, &s.permanents[i], c.ZONE_GRAVEYARD, False)
        else:
            i += 1


cdef void next_phase(State* s) noexcept nogil:
    """Moves on, past any phase in which nothing can happen."""
    cdef int i, phase = s.phase + 1
    s.n_pool = 0
    if phase > c.PHASE_THEIR_CLEANUP:
        if s.turn >= s.last_turn:
            s.outcome = c.OUTCOME_HORIZON
            return
        end_turn(s)
        phase = c.PHASE_UPKEEP
    elif phase == c.PHASE_COMBAT and skips_combat(s):
        phase = c.PHASE_END
    elif phase == c.PHASE_COMBAT and not s.rules.deck.events >> c.EVENT_COMBAT & 1:
        phase = c.PHASE_ATTACK
    elif phase == c.PHASE_FIRST_STRIKE and not s.tallies[c.TALLY_ATTACKERS]:
        phase = c.PHASE_SECOND_MAIN
        if s.cuts & c.CUT_WINDOWS and not s.rules.deck.events >> c.EVENT_COMBAT & 1:
            phase = c.PHASE_END
    s.phase = phase
    if phase == c.PHASE_UPKEEP:
        begin_turn(s)
    elif phase == c.PHASE_DRAW:
        if s.turn > 1 or not s.on_the_play:
            draw(s)
    elif phase == c.PHASE_COMBAT:
        fire(s, c.EVENT_COMBAT, NULL, 0, 0)
    elif phase == c.PHASE_ATTACK:
        begin_attack(s)
    elif phase == c.PHASE_FIRST_STRIKE or phase == c.PHASE_DAMAGE:
        deal_combat_damage(s, phase == c.PHASE_FIRST_STRIKE)
    elif phase == c.PHASE_SECOND_MAIN:
        for i in range(s.n_permanents):
            s.permanents[i].status &= ~c.STATUS_ATTACKING
    elif phase == c.PHASE_END:
        fire(s, c.EVENT_END_STEP, NULL, 0, 0)
        end_step(s)
    elif phase == c.PHASE_CLEANUP:
        if s.n_hand > HAND_SIZE:
            push_frame(s, s.rules.deck.discard_code, 0, 0).x = s.n_hand - HAND_SIZE
            s.n_stack, s.resolving = s.n_frames, True
    elif phase == c.PHASE_THEIR_END:
        their_turn(s)
    elif phase == c.PHASE_THEIR_CLEANUP and s.rules.deck.uses & c.USES_REMOVAL:
        kill_creatures(s)


cdef inline void consider(const State* s, int kind, int top, int* windows, int* searchers) noexcept nogil:
    cdef const Kind* k = &s.rules.kinds[kind]
    windows[0] |= k.windows
    if k.traits & c.TRAIT_SEARCHES and top >= 0:
        searchers[0] += s.library_mode != c.LIBRARY_FIXED or card_matches(s, k.searches, top)


cdef bint offers_priority(const State* s) noexcept nogil:
    """Whether we may act now that the stack is empty."""
    cdef int i, top = -1, windows = 0, searchers = 0, copies = 0
    if in_main_phase(s):
        return True
    if s.phase != c.PHASE_UPKEEP and s.phase != c.PHASE_THEIR_END:
        if s.phase != c.PHASE_ATTACK or not s.tallies[c.TALLY_ATTACKERS]:
            return False
    if s.n_pool or not s.cuts & c.CUT_WINDOWS:
        return True
    if not s.rules.deck.windows >> s.phase & 1:
        return False
    if s.phase == c.PHASE_UPKEEP and s.n_library and (s.known_top or s.library_mode == c.LIBRARY_FIXED):
        top = s.library[s.n_library - 1]
    for i in range(s.n_hand):
        consider(s, s.hand[i], top, &windows, &searchers)
    for i in range(s.n_permanents):
        consider(s, s.permanents[i].kind, top, &windows, &searchers)
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        consider(s, s.graveyard[i], top, &windows, &searchers)
    for i in range(s.n_exile):
        consider(s, s.exile[i] & 255, top, &windows, &searchers)
    for i in range(2):
        consider(s, s.command[i], top, &windows, &searchers)
    # A search before the draw matters if it shuffles a known card away or, in a fixed order, can take the top card.
    if searchers and s.library_mode == c.LIBRARY_FIXED:
        for i in range(s.n_library):
            copies += s.library[i] == top
    return windows >> s.phase & 1 or searchers >= max(1, copies)
