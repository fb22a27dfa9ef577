"""Which answer to a choice in the middle of an effect looks best, before any is tried."""

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport can_attack, value_for
from deckwright.engine.state cimport Frame, Op, Permanent, kind_of
from deckwright.pilots.guide cimport Worth
from deckwright.pilots.score cimport Board, held, kept, played, sources_of, survey


cdef inline bint is_in_hand(const State* s, int card) noexcept nogil:
    cdef int i, copies = 0
    for i in range(s.n_hand):
        copies += s.hand[i] == card
    return copies


cdef double desire(
    const Scales* scales, const State* s, const Board* board, int card, int lands, int zone
) noexcept nogil:
    """`lands` are those in hand."""
    cdef const Worth* worth = &scales.aims.cards[card]
    cdef double points = played(scales, card) if zone == c.ZONE_BATTLEFIELD and card else held(scales, board, card)
    cdef int i
    if zone == c.ZONE_HAND and worth.cheap <= board.mana + (lands > 0):
        points *= 1.3
    for i in range(scales.aims.n_wants):
        if worth.lead_in_hand[i] and value_for(s, scales.aims.wants[i].have, NULL) < scales.aims.wants[i].count:
            points += 8 * worth.lead_in_hand[i] * scales.aims.wants[i].weight * (0.3 if is_in_hand(s, card) else 1)
    if worth.land > 0 and (zone != c.ZONE_BATTLEFIELD or s.rules.kinds[card].traits & c.TRAIT_LAND):
        points += scales.mana * (1.0 if board.mana + lands < scales.aims.mana else 0.2) * (1.5 if lands == 0 else 0.7)
        points += 0.3 * worth.land + 0.3 * worth.mana + 0.3 * worth.standing
        for i in range(6):
            if worth.colors >> i & 1 and scales.aims.pips[i]:
                points += 0.6 / (1 + sources_of(board, i)) / (1 + sources_of(board, i))
    return points


cdef bint keeps_card(const Op* op) noexcept nogil:
    """Whether the card that is picked is ours to use."""
    if op.zone == c.ZONE_HAND or op.zone == c.ZONE_BATTLEFIELD:
        return True
    if op.code == c.OP_PUT and op.arg and not op.how & c.HOW_TOTAL:
        return True
    if op.code == c.OP_PUT and op.who == c.ZONE_HAND:
        return False
    return op.zone in (c.ZONE_TOP, c.ZONE_ASIDE, c.ZONE_LINKED)


cdef void rate_cards(
    const Scales* scales, const State* s, const Op* op, const Move* moves, int n, double* out
) noexcept nogil:
    cdef const Worth* worth
    cdef Board board
    cdef int i, lands = 0
    cdef bint keeps = keeps_card(op), unburies = op.code == c.OP_PUT and op.who == c.ZONE_GRAVEYARD
    survey(scales, s, &board)
    for i in range(s.n_hand):
        lands += scales.aims.cards[s.hand[i]].land > 0
    for i in range(n):
        worth = &scales.aims.cards[moves[i].what]
        if moves[i].type == c.MOVE_PASS:
            out[i] = -1 if keeps else -0.9 * scales.card if op.code == c.OP_LOOK else 0
        elif keeps:
            out[i] = desire(scales, s, &board, moves[i].what, lands, op.zone)
        else:
            out[i] = worth.buried + (0.4 * played(scales, moves[i].what) if worth.revivable else 0)
            out[i] *= -1 if unburies else 1 if op.zone == c.ZONE_GRAVEYARD else 0
            if op.code != c.OP_SEARCH and not unburies:
                out[i] -= desire(scales, s, &board, moves[i].what, lands - (op.who == c.ZONE_HAND), c.ZONE_HAND)


cdef void rate_permanents(
    const Scales* scales, const State* s, const Op* op, const Move* moves, int n, double* out
) noexcept nogil:
    cdef const Op* use = op + 1
    cdef const Permanent* p
    cdef int i
    cdef bint announced = op.code == c.OP_TARGET
    while use.code != c.OP_END and (use.code < c.OP_WOUND or (announced and (use - 1).code != c.OP_RECALL)):
        use += 1
    cdef bint harms = use.code in (c.OP_WOUND, c.OP_MOVE, c.OP_DESTROY, c.OP_TAP) or use.arg < 0
    for i in range(n):
        p = &s.permanents[moves[i].what]
        if moves[i].type == c.MOVE_PASS:
            # Giving up any number of permanents is for a purpose, which trying all of them shows best.
            out[i] = 0 if harms and not op.how & c.HOW_MANY else -1000
        elif use.code == c.OP_TAP:
            out[i] = -kept(scales, s, p) if can_attack(s, p) or not kind_of(s, p).traits & c.TRAIT_CREATURE else -0.1
        elif harms:
            out[i] = 0.1 * (p.status & c.STATUS_TAPPED != 0) - kept(scales, s, p)
        elif use.code == c.OP_UNTAP:
            out[i] = scales.aims.cards[p.kind].mana + 0.01 * kept(scales, s, p) + 10 * (p.status & c.STATUS_TAPPED != 0)
        else:
            out[i] = kept(scales, s, p) + 20 * (can_attack(s, p) or p.status & c.STATUS_ATTACKING != 0)


cdef bint has_variants(const State* s) noexcept nogil:
    cdef int i = s.n_permanents - 1
    while i and not s.permanents[i].status & (c.STATUS_UNCHOSEN | c.STATUS_UNPAID):
        i -= 1
    return kind_of(s, &s.permanents[i]).variants


cdef void rank_choices(const Scales* scales, const State* s, Move* moves, int n) noexcept nogil:
    """Sorts the moves, best first. Those that it knows nothing about keep their order."""
    cdef double ratings[c.MAX_MOVES]
    cdef const Frame* f = &s.frames[s.n_stack - 1]
    cdef const Op* op = &s.rules.ops[f.code]
    cdef Board board
    cdef Move move
    cdef double rating
    cdef int i, at
    if c.OP_LOOK <= op.code <= c.OP_PUT:
        rate_cards(scales, s, op, moves, n, ratings)
    elif op.code == c.OP_TARGET or op.code == c.OP_CHOOSE:
        rate_permanents(scales, s, op, moves, n, ratings)
    elif op.code == c.OP_ARRIVE and moves[0].what and has_variants(s):
        survey(scales, s, &board)
        for i in range(n):
            ratings[i] = -1 if moves[i].type == c.MOVE_PASS else s.rules.kinds[moves[i].what].power
            for at in range(6):
                ratings[i] += (scales.aims.cards[moves[i].what].colors >> at & 1) / (1.0 + sources_of(&board, at))
    elif op.code == c.OP_NUMBER and n > 3:
        moves[1], moves[n - 1] = moves[n - 1], moves[1]
        moves[2], moves[n // 2] = moves[n // 2], moves[2]
        return
    else:
        return
    for i in range(1, n):
        move, rating, at = moves[i], ratings[i], i
        while at and ratings[at - 1] < rating:
            moves[at], ratings[at] = moves[at - 1], ratings[at - 1]
            at -= 1
        moves[at], ratings[at] = move, rating
