"""The moves that the quick pilot thinks about, and in which order. What is left out here is left out by habit."""

cimport deckwright.engine.codes as c
from deckwright.engine.actions cimport is_met
from deckwright.engine.board cimport can_attack
from deckwright.engine.game cimport list_moves
from deckwright.engine.payment cimport Moves, add_move, no_moves
from deckwright.engine.state cimport Action, Kind, Op, may_match, in_main_phase, kind_of
from deckwright.pilots.guide cimport goes_before
from deckwright.pilots.walk cimport is_at_rest

cdef enum:
    PAYMENTS = 2  # tried for each cost
    SAFE_LIFE = 4


cdef inline bint is_worth_a_stop(const State* s) noexcept nogil:
    """Instants are not kept for the upkeep or for the opponent's turn."""
    return c.PHASE_MAIN <= s.phase <= c.PHASE_END or s.n_pool > 0


cdef bint is_routine(const State* s) noexcept nogil:
    """A pilot in a hurry stacks its triggers as they come, and attacks with everything."""
    return s.ask == c.ASK_ORDER or (s.ask == c.ASK_ATTACKERS and s.life > SAFE_LIFE)


cdef bint finds_something(const State* s, int filter) noexcept nogil:
    cdef int at
    for at in range(s.n_library):
        if may_match(s, filter, s.library[at]):
            return True
    return False


cdef inline bint is_helped(const Guide* guide, int action, int kind) noexcept nogil:
    return guide.helps[action][kind >> 6] >> (kind & 63) & 1


cdef bint grows_by_graveyard(const Guide* guide, const State* s) noexcept nogil:
    """Whether the coming attack could."""
    cdef int i
    for i in range(s.n_permanents if s.phase == c.PHASE_MAIN else 0):
        if guide.heeding[s.permanents[i].kind].heeds & c.HEED_GRAVEYARD:
            if not kind_of(s, &s.permanents[i]).traits & c.TRAIT_LAND:
                return True
    return False


cdef inline bint waits_for_help(const Guide* guide, const State* s, int card, int mana) noexcept nogil:
    """It does not if all that could change is its conditions, and they hold."""
    cdef const Action* action
    cdef int number
    for number in range(s.rules.kinds[card].first_action, s.rules.kinds[card].end_action):
        action = &s.rules.actions[number]
        if action.least <= mana and action.zone == c.ZONE_HAND:
            if guide.hints[number] & c.HINT_GROWS or not is_met(s, number):
                return True
    return False


cdef bint has_use(const Guide* guide, const State* s, int action, int mana) noexcept nogil:
    """For an action that is worth nothing by itself: whether it could help another card, or end the game."""
    cdef const Kind* kind
    cdef int i
    cdef double stored = 0
    if guide.hints[action] & c.HINT_FOR_HASTE:
        for i in range(s.n_hand):
            kind = &s.rules.kinds[s.hand[i]]
            if kind.traits & c.TRAIT_CREATURE and not kind.keywords & c.KEYWORD_HASTE:
                return True
        return s.n_exile or s.command[0] or s.command[1]
    if guide.hints[action] & c.HINT_FUTILE and s.rules.deck.uses & c.USES_GRAVEYARD:
        for i in range(s.n_graveyard):
            if is_helped(guide, action, s.graveyard[i]):
                return True
    for i in range(s.n_hand):
        if is_helped(guide, action, s.hand[i]) and guide.heeding[s.hand[i]].least <= mana:
            if not guide.hints[action] & c.HINT_KEEPS or waits_for_help(guide, s, s.hand[i], mana):
                return True
    for i in range(s.n_permanents):
        stored += guide.aims.cards[s.permanents[i].kind].stored
        if s.n_graveyard and is_helped(guide, action, s.permanents[i].kind):
            if guide.heeding[s.permanents[i].kind].least <= mana:
                return True
    return guide.hints[action] & c.HINT_KEEPS and (stored >= s.opponents[0].life or grows_by_graveyard(guide, s))


cdef inline bint is_repeat(const Guide* guide, const Trail* trail, const Move* moves, int n, int action) noexcept nogil:
    """Whether the same card under another name has been tried, or is about to be."""
    cdef int i
    for i in range(n):
        if guide.alike[moves[i].what] == guide.alike[action] and moves[i].what != action:
            return True
    for i in range(trail.asleep.n):
        if guide.alike[trail.asleep.actions[i]] == guide.alike[action]:
            return True
    return False


cdef inline bint has_attacker(const State* s) noexcept nogil:
    cdef int i
    for i in range(s.n_permanents):
        if can_attack(s, &s.permanents[i]):
            return True
    return s.rules.deck.uses & c.USES_SECOND_MAIN


cdef inline bint may_afford_later(const Guide* guide, const State* s, int mana) noexcept nogil:
    """Whether an attack could bring the last mana for a card in the graveyard."""
    cdef int i, spare = 0
    for i in range(s.n_permanents if s.n_graveyard else 0):
        spare += guide.heeding[s.permanents[i].kind].heeds & c.HEED_COMBAT != 0
    for i in range(s.n_graveyard if spare and s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        if mana < guide.heeding[s.graveyard[i]].buried <= mana + spare:
            return True
    return False


cdef int drop_useless(
    const Guide* guide, const State* s, const Trail* trail, Move* moves, int n, int mana
) noexcept nogil:
    """The last move is the pass, which goes too if plain damage is at hand and nothing waits for combat."""
    cdef int i, hints, kept = 0
    cdef bint presses = False
    for i in range(n - 1):
        hints = guide.hints[moves[i].what]
        if trail.helper and not hints & c.HINT_KEEPS:
            if not is_helped(guide, trail.helper - 1, s.rules.actions[moves[i].what].card):
                continue
        if hints & (c.HINT_PRESSES | c.HINT_EAGER) and is_repeat(guide, trail, moves, kept, moves[i].what):
            continue
        if not hints & (c.HINT_KEEPS | c.HINT_FOR_HASTE | c.HINT_FUTILE) or has_use(guide, s, moves[i].what, mana):
            presses |= hints & c.HINT_PRESSES != 0
            moves[kept] = moves[i]
            kept += 1
    for i in range(s.n_hand if presses and s.phase == c.PHASE_MAIN else 0):
        if is_helped(guide, guide.combat, s.hand[i]) and has_attacker(s):
            presses = False
    if presses and s.life > SAFE_LIFE and in_main_phase(s) and not may_afford_later(guide, s, mana):
        return kept
    moves[kept] = moves[n - 1]
    return kept + 1


cdef int sort_actions(const Guide* guide, const State* s, Move* moves, int n) noexcept nogil:
    """Puts first what shows cards, then lands. What a land may as well come before is dropped until one is played."""
    cdef Move move
    cdef int i, j, hints, second, kept = 0, n_lands = 0, front = 0
    cdef int lands[16]
    cdef bint eager = False
    for i in range(n - (moves[n - 1].type == c.MOVE_PASS)):
        hints = guide.hints[moves[i].what]
        if s.rules.actions[moves[i].what].type == c.ACT_LAND:
            eager |= hints & c.HINT_EAGER != 0
        elif hints & c.HINT_EAGER and finds_something(s, guide.finds[moves[i].what]):
            eager = True
        else:
            continue
        if n_lands < 16:
            lands[n_lands] = moves[i].what
            n_lands += 1
    for i in range(s.n_hand if eager else 0):
        j = s.rules.kinds[s.hand[i]].first_action
        eager &= not (j < s.rules.kinds[s.hand[i]].end_action and guide.hints[j] & c.HINT_AIDS_LAND)
    for i in range(n):
        move = moves[i]
        second = move.what if move.type == c.MOVE_ACT else guide.combat
        hints = guide.hints[second] if move.type == c.MOVE_ACT else 0
        j = 0
        while j < n_lands and lands[j] != second:
            j += 1
        if j == n_lands and eager and s.life > SAFE_LIFE and not hints & c.HINT_REVEALS:
            j = 0
            while j < n_lands and goes_before(guide, lands[j], second):
                j += 1
            if j == n_lands or (move.type == c.MOVE_PASS and s.phase == c.PHASE_SECOND_MAIN):
                continue
        elif j < n_lands or hints & c.HINT_REVEALS:
            for j in range(kept, 0 if hints & c.HINT_REVEALS else front, -1):
                moves[j] = moves[j - 1]
            moves[0 if hints & c.HINT_REVEALS else front] = move
            front, kept = front + 1, kept + 1
            continue
        moves[kept] = move
        kept += 1
    return kept


cdef int sensible_answers(const State* s, Move* room, int n) noexcept nogil:
    cdef const Op* op
    cdef int i, kept = 1
    if s.ask == c.ASK_ATTACKERS:
        # A mana creature that was not needed before combat is seldom needed after it.
        for i in range(1, n):
            if kind_of(s, &s.permanents[room[i].what]).end_yield == kind_of(s, &s.permanents[room[i].what]).first_yield:
                room[kept] = room[i]
                kept += 1
        return kept
    if s.ask == c.ASK_EFFECT and n > 1:
        op = &s.rules.ops[s.frames[s.n_stack - 1].code]
        if op.code == c.OP_SEARCH and op.zone == c.ZONE_BATTLEFIELD:
            return n - 1
        # Nothing can be decided about a card until it is really seen.
        if op.code == c.OP_PUT and room[0].what == 0:
            return 1
        if op.code == c.OP_LOOK and room[0].what == 0 and n == 2:
            room[0] = room[op.zone != c.ZONE_HAND and op.zone != c.ZONE_BATTLEFIELD]
            return 1
    return n


cdef void list_sensible(const Guide* guide, const State* s, const Trail* trail, Moves* out) noexcept nogil:
    """Lists the moves that are worth a look."""
    out.payments = PAYMENTS
    if is_at_rest(s) and not is_worth_a_stop(s):
        add_move(out, c.MOVE_PASS, 0)
    elif s.ask != c.ASK_PRIORITY:
        list_moves(s, NULL, out)
        out.n = sensible_answers(s, out.moves, out.n)
    else:
        list_moves(s, &trail.asleep, out)
        if out.n > 1:
            out.n = drop_useless(guide, s, trail, out.moves, out.n, out.mana)
        if out.n > 1 and s.n_stack == 0:
            out.n = sort_actions(guide, s, out.moves, out.n)


cdef int sensible_moves(const Guide* guide, const State* s, const Trail* trail, Move* room) noexcept nogil:
    cdef Moves out = no_moves(room, PAYMENTS)
    list_sensible(guide, s, trail, &out)
    return out.n


cdef int promising_moves(const Guide* guide, const State* s, Move* room, bint widely) noexcept nogil:
    """For a beam search, at rest: the largest X only. A narrow one plays its land first and does not try passing."""
    cdef Moves out = no_moves(room, PAYMENTS if widely else 1)
    cdef int i, j, hints, kept = 0
    cdef bint lands = False
    if not is_worth_a_stop(s):
        return 0
    list_moves(s, NULL, &out)
    for i in range(0 if widely else out.n - 1):
        lands |= s.rules.actions[room[i].what].type == c.ACT_LAND and guide.hints[room[i].what] & c.HINT_EAGER != 0
    for i in range(out.n - 1):
        hints, j = guide.hints[room[i].what], i + 1
        while j < out.n - 1 and room[j].what == room[i].what and room[j].x == room[i].x:
            j += 1
        if j < out.n - 1 and room[j].what == room[i].what and (room[i].x or not widely):
            continue
        if not (widely or in_main_phase(s) or s.n_pool or hints & c.HINT_IN_COMBAT):
            continue
        if not widely and (hints & c.HINT_FILTERS or (lands and s.rules.actions[room[i].what].type != c.ACT_LAND)):
            continue
        if not hints & (c.HINT_KEEPS | c.HINT_FOR_HASTE | c.HINT_FUTILE) or has_use(guide, s, room[i].what, out.mana):
            room[kept] = room[i]
            kept += 1
    if not widely or s.phase == c.PHASE_SECOND_MAIN:
        return kept
    # Of several ways to win, the one that just attacks comes first.
    room[kept] = room[out.n - 1]
    room[0], room[kept] = room[kept], room[0]
    return kept + 1
