"""How good a position is for the goal, in points of damage.

The weights are judgement, checked on a field of real decks. Their one firm rule is that a card is worth less in hand
than played.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport keywords, land_drops, power, value_for
from deckwright.engine.sources cimport available_mana
from deckwright.engine.state cimport Op, Opponent, Yield, glance_at, in_main_phase, kind_of, library_size
from deckwright.engine.zones cimport detail_of, state_of
from deckwright.pilots.guide cimport Digest, Worth

cdef double IN_HAND = 0.4
cdef double SPARE_MANA = 0.3
cdef double GOAL_CARD = 8, GOAL_DONE = 12
cdef double PIECE = 0.7
cdef double LETHAL = 30, LUCKY_WIN = 60

cdef enum:
    DOOMED = c.STATUS_TO_GRAVEYARD | c.STATUS_TO_HAND | c.STATUS_TO_EXILE
    OF_ATTACKS = c.KEYWORD_DEFENDER | c.KEYWORD_DOUBLE_STRIKE | c.KEYWORD_INFECT | c.KEYWORD_HASTE
    MOST_CARDS = 3 * c.MAX_CARDS
    MOST_MANA = 24  # that a plan looks for a use of

# The cards that we may play: later, and after those the ones that are gone by the end of the turn.
cdef struct Cards:
    int n, n_now
    uint8_t cards[MOST_CARDS]


cdef inline double distance(const State* s) noexcept nogil:
    """The damage that is still to be dealt."""
    cdef const Opponent* o
    cdef double total = 0
    cdef int seat
    for seat in range(s.rules.deck.opponents):
        o = &s.opponents[seat]
        if not o.out:
            total += o.life * (1 - 0.1 * o.poison) if o.poison else o.life
    return total


cdef void set_scales(Scales* scales, const Aims* aims, const State* s) noexcept nogil:
    cdef int want
    scales.aims, scales.sightings = aims, s.sightings
    scales.attacks = min(5.0, max(1.0, distance(s) / 6))
    scales.mana = 0.4 + 0.5 * scales.attacks if aims.damage else 1.6
    scales.land_share, scales.cost = aims.mean.land, max(1.0, aims.mean.mana)
    scales.card = aims.mean.other + aims.damage * (aims.mean.damage + aims.mean.power * (scales.attacks - 0.9))
    scales.card = 0.3 + 0.37 * max(0.0, scales.card)
    for want in range(aims.n_wants):
        scales.lead[want] = aims.mean.lead_in_hand[want]


cdef inline double mana_worth(const Scales* scales, double mana, int needed) noexcept nogil:
    return scales.mana * min(mana, <double>needed) + SPARE_MANA * max(0.0, min(mana - needed, 12.0))


cdef double mana_now(const State* s, const Permanent* p, double usual) noexcept nogil:
    cdef const Yield* made
    cdef int i, most = 0
    for i in range(kind_of(s, p).first_yield, kind_of(s, p).end_yield):
        made = &s.rules.yields[i]
        if not made.only and value_for(s, made.condition, p):
            most = max(most, made.n_units * value_for(s, made.times, p))
    return max(<double>min(most, 8), 0.5 * usual) if most != 1 else max(1.0, min(usual, 1.2))


cdef inline void add_source(Board* b, uint64_t colors) noexcept nogil:
    b.sources |= (b.sources << 1 | 0x0101010101010101ULL) & colors


cdef inline double count_attack(const State* s, const Permanent* p, const Worth* worth, Board* b) noexcept nogil:
    """Adds what a creature is about to deal, and returns what it will deal in each later turn."""
    cdef int has = keywords(s, p, OF_ATTACKS if p.status & c.STATUS_SICK else OF_ATTACKS & ~c.KEYWORD_HASTE)
    cdef int size = power(s, p)
    cdef double blow = 0 if has & c.KEYWORD_DEFENDER else 2 if has & c.KEYWORD_DOUBLE_STRIKE else 1
    if has & c.KEYWORD_INFECT:
        blow *= 0.1 * s.rules.deck.life
    if s.phase == c.PHASE_ATTACK:
        b.now += blow * max(0, size) if p.status & c.STATUS_ATTACKING else 0
    elif s.phase <= c.PHASE_COMBAT or s.combats:
        if blow and not p.status & c.STATUS_TAPPED and (has & c.KEYWORD_HASTE or not p.status & c.STATUS_SICK):
            b.now += blow * max(0, size) + worth.on_attack
    if p.keywords & c.KEYWORD_DOUBLE_STRIKE:
        blow *= 0.5
    return blow * max(0, size - p.power)


cdef inline void count_permanent(const Scales* scales, const State* s, const Permanent* p, Board* b) noexcept nogil:
    cdef const Worth* worth = &scales.aims.cards[p.kind]
    cdef int traits = glance_at(s, p).traits
    cdef double hits = 0, mana
    cdef uint64_t colors = scales.aims.digests[p.base if p.base else p.kind].colors
    if traits & c.TRAIT_CREATURE:
        hits = count_attack(s, p, worth, b)
        if s.rules.deck.versus == c.VERSUS_REMOVAL:
            return
    if p.status & DOOMED or (traits & c.TRAIT_EMBLEM and p.marks):
        b.points += 0.3 if traits & c.TRAIT_EMBLEM else IN_HAND * played(scales, p.card) * (p.card != 0) * (
            p.status & (c.STATUS_TO_HAND | c.STATUS_RECAST) != 0
        )
        return
    if p.base:
        worth = &scales.aims.cards[p.base]
        hits = max(0, power(s, p) - p.power) if s.rules.kinds[p.base].traits & c.TRAIT_CREATURE else 0
    b.hits += worth.each_turn + hits
    if worth.piece and not b.pieces >> (p.kind & 63) & 1:
        b.points += PIECE * (1 + 2 * (b.pieces != 0))
        b.pieces |= 1ULL << (p.kind & 63)
    b.ready += 0 if p.status & c.STATUS_TAPPED else worth.ready
    b.points += scales.aims.digests[p.base if p.base else p.kind].points
    if p.host:
        b.points -= 0.5 * worth.loose
    if p.marks:
        b.points += (0.4 if traits & c.TRAIT_PLANESWALKER else 0.05) * min(p.marks, 12)
    if not (traits & c.TRAIT_STAYS_TAPPED and p.status & c.STATUS_TAPPED):
        mana = mana_now(s, p, worth.mana) if worth.varies else worth.mana
        b.mana += 0.5 * mana if p.status & c.STATUS_EXERTED else mana
    if s.land_types and traits & c.TRAIT_LAND:
        colors |= ((s.land_types & 63) * 0x0002040810204081ULL & 0x0101010101010101ULL) * 255  # a byte for each bit
    add_source(b, colors)


cdef void survey(const Scales* scales, const State* s, Board* board) noexcept nogil:
    cdef const Permanent* p
    cdef const Digest* digest
    cdef Board b = Board(0, 0, 0, 0, 0, 0, 0)
    cdef int i, odd = s.land_types | (s.rules.deck.versus == c.VERSUS_REMOVAL)
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        digest = &scales.aims.digests[p.kind]
        if not digest.plain or p.status & (DOOMED | c.STATUS_EXERTED) | p.base | p.host | p.marks | odd:
            board[0] = b
            count_permanent(scales, s, p, board)
            b = board[0]
            continue
        if digest.creature:
            b.hits += count_attack(s, p, &scales.aims.cards[p.kind], &b)
        b.points, b.mana, b.hits = b.points + digest.points, b.mana + digest.mana, b.hits + digest.each_turn
        b.ready += 0 if p.status & c.STATUS_TAPPED else digest.ready
        add_source(&b, digest.colors)
    board[0] = b


cdef double kept(const Scales* scales, const State* s, const Permanent* p) noexcept nogil:
    """What one permanent adds."""
    cdef Board b
    memset(&b, 0, sizeof(Board))
    count_permanent(scales, s, p, &b)
    return b.points + scales.mana * b.mana + scales.aims.damage * (b.now + scales.attacks * b.hits)


cdef double held(const Scales* scales, const Board* board, int card) noexcept nogil:
    return worth_in_hand(scales, board, card)


cdef inline double worth_in_hand(const Scales* scales, const Board* board, int card) noexcept nogil:
    """Dear cards are worth a little less to hold, and much less while they cannot be cast."""
    cdef int cost = scales.aims.cards[card].cost
    cdef double worth = played(scales, card)
    if card == 0:
        return scales.card
    if worth <= 0:
        return 0.05
    return 0.05 + IN_HAND * worth / (1 + 0.04 * cost + 0.5 * max(0.0, cost - board.mana - 1))


cdef double goal_points(const Scales* scales, const State* s, const uint8_t* cards, int n) noexcept nogil:
    """Credit for the wanted cards that we have or can get. No card counts toward two of them."""
    cdef const Aims* aims = scales.aims
    cdef uint8_t used[MOST_CARDS + c.MAX_PERMANENTS]
    cdef int want, i, have, chosen, unseen = 0
    cdef double lead, best, points = 0
    memset(used, 0, n + s.n_permanents)
    for i in range(n):
        unseen += cards[i] == 0
    for want in range(aims.n_wants):
        have = min(value_for(s, aims.wants[want].have, NULL), aims.wants[want].count)
        points += GOAL_DONE * have * aims.wants[want].weight
        for _ in range(min(aims.wants[want].count - have, 8)):
            best, chosen = min(0.7, unseen * scales.lead[want]), -1
            for i in range(n + s.n_permanents):
                if i < n:
                    lead = aims.cards[cards[i]].lead_in_hand[want]
                else:
                    lead = aims.cards[s.permanents[i - n].kind].lead_in_play[want]
                if lead > best and not used[i]:
                    best, chosen = lead, i
            points += GOAL_CARD * best * aims.wants[want].weight
            if chosen >= 0:
                used[chosen] = True
    return points


cdef inline double gather_cards(const Scales* scales, const State* s, Cards* out) noexcept nogil:
    """Returns the worth of those that are suspended."""
    cdef int i, state, n = s.n_hand
    cdef double points = 0
    memcpy(out.cards, s.hand, n)
    for i in range(2):
        out.cards[n] = s.command[i]
        n += s.command[i] != 0
    for i in range(s.n_exile):
        state = state_of(s.exile[i])
        if state == c.EXILED_SUSPENDED or state == c.EXILED_RETURNING or detail_of(s.exile[i]) == c.ZONE_PLOTTED:
            state = detail_of(s.exile[i]) if state == c.EXILED_SUSPENDED else 0 if state == c.EXILED_RETURNING else 3
            points += max(1.0, played(scales, s.exile[i] & 255)) * max(0.3, 1.05 - 0.1 * state)
        elif state == c.EXILED_LATER or state >= c.EXILED_NEXT_TURN:
            out.cards[n] = s.exile[i] & 255
            n += 1
    out.n = n
    for i in range(s.n_exile):
        if c.EXILED_PERMIT <= state_of(s.exile[i]) <= c.EXILED_THIS_TURN:
            out.cards[n] = s.exile[i] & 255
            n += 1
    out.n_now = n
    return points


cdef double graveyard_points(const Scales* scales, const State* s) noexcept nogil:
    cdef double points = 0, best = 0, share = 0.15
    cdef int i
    for i in range(s.n_graveyard):
        points += scales.aims.cards[s.graveyard[i]].buried + 0.02
        if scales.aims.cards[s.graveyard[i]].revivable:
            best = max(best, played(scales, s.graveyard[i]))
    for i in range(s.n_hand if best else 0):
        share = 0.45 if scales.aims.cards[s.hand[i]].revives else share
    return points + share * best


cdef Judgement prospects(const Scales* scales, const State* s, const Board* board, const Cards* cards) noexcept nogil:
    """What the mana that is left could add: by the unseen cards alone, as points, and by all, as promise."""
    cdef double best[MOST_MANA + 1]
    cdef const Worth* worth
    cdef int i, m, card, cost, unseen = 0, spare = available_mana(s) + board.ready, mana = spare
    cdef bint drop = land_drops(s) > 0
    cdef double gain, hope = 0
    for i in range(cards.n_now):
        worth = &scales.aims.cards[cards.cards[i]]
        unseen += cards.cards[i] == 0
        if drop and worth.land > 0:
            drop, mana, hope = False, mana + (worth.land == 1), 0.5 * scales.mana
    for i in range(cards.n_now):
        worth = &scales.aims.cards[cards.cards[i]]
        if worth.ritual > worth.cost <= mana:
            mana += worth.ritual - worth.cost
    mana = min(mana, MOST_MANA)
    memset(best, 0, (mana + 1) * sizeof(double))
    for i in range(cards.n_now):
        card = cards.cards[i]
        worth = &scales.aims.cards[card]
        cost = worth.cheap
        if s.rules.kinds[card].commander:
            cost += 2 * s.command_casts[s.rules.kinds[card].commander - 1]
        if card == 0 or cost > mana or worth.ritual:
            continue
        if scales.aims.digests[card].pips & ~board.sources and not s.n_pool:
            continue
        gain = played(scales, card)
        if worth.storm:
            # It grows with every spell before it, so a line that casts it early has less promise.
            gain = worth.damage * (s.tallies[c.TALLY_SPELLS_CAST] + min(cards.n_now, mana))
        gain -= worth_in_hand(scales, board, card) if i < cards.n else 0
        for m in range(mana, cost - 1 if gain > 0 else mana, -1):
            best[m] = max(best[m], best[m - cost] + gain)
    gain = 0
    if unseen:
        gain = 0.8 * scales.card * min(unseen * (1 - scales.land_share), spare / scales.cost)
        gain += 0.5 * scales.mana * min(1.0, unseen * scales.land_share) * drop
    return Judgement(gain, max(gain, best[mana]) + hope + 0.1 * mana - 0.02 * board.ready)


cdef int draws_at(const State* s, int code) noexcept nogil:
    """The cards that a delayed trigger will draw. An amount that is not fixed counts as one."""
    cdef const Op* op = &s.rules.ops[code]
    cdef int cards = 0
    while op.code != c.OP_END:
        if op.code == c.OP_DRAW and op.who != c.WHO_OPPONENT:
            cards += s.rules.exprs[op.amount].a if s.rules.exprs[op.amount].code == c.EXPR_CONST else 1
        op += 1
    return cards


cdef double standing(const Scales* scales, const State* s, const Board* board, const Cards* cards) noexcept nogil:
    """The cards, and the mana and colours for them."""
    cdef const Aims* aims = scales.aims
    cdef const Worth* worth
    cdef uint64_t pips = 0
    cdef int i, card, needed, dearest = 0
    cdef double lands = 0, points = 0
    for i in range(cards.n + 1):
        card = cards.cards[i] if i < cards.n else s.library[s.n_library - 1] if s.known_top else 0
        worth = &aims.cards[card]
        points += worth_in_hand(scales, board, card)
        lands += worth.land if card else scales.land_share
        dearest, pips = max(dearest, worth.cost), pips | aims.digests[card].pips
    needed = max(aims.mana, min(dearest, aims.mana + 2))
    points += 0.5 * mana_worth(scales, board.mana, needed) + 0.02 * lands
    points += 0.3 * mana_worth(scales, board.mana + min(lands, 1.0), needed)
    points += 0.2 * mana_worth(scales, board.mana + min(lands, 3.0), needed)
    points += 0.12 * count_bits(board.sources & aims.pip_bits)
    if pips & ~board.sources:
        points -= 0.5 * count_bits(pips & ~board.sources)
    for i in range(s.n_delayed):
        points += scales.card * draws_at(s, s.delayed[i].code) - scales.mana * aims.cards[s.delayed[i].kind].debt
    return points - 0.9 * scales.card * max(0, s.n_hand - 7)


cdef inline double tally_points(
    const Scales* scales, const State* s, int depth, Board* board, Cards* cards
) noexcept nogil:
    """Seeing cards is worth a little, and a move that achieves nothing is left out."""
    cdef const Aims* aims = scales.aims
    cdef double left, points = 0.03 * min(s.sightings - scales.sightings, 20) - 0.001 * depth
    cdef int i, library = library_size(s)
    if s.outcome == c.OUTCOME_REACHED and not s.guessed:
        return WIN
    if s.outcome == c.OUTCOME_LOST or s.outcome == c.OUTCOME_LIMIT:
        return LOSS
    survey(scales, s, board)
    points += gather_cards(scales, s, cards) + board.points + standing(scales, s, board, cards)
    if s.outcome == c.OUTCOME_REACHED:
        points += LUCKY_WIN
    if aims.damage:
        # More than wins in one attack is no use, which is also what ends a loop.
        left = max(0.0, distance(s))
        points += LETHAL if board.now >= left else board.now - left
        points += min(board.hits, left + 6) * (scales.attacks + min(s.extra_turns, 2))
        for i in range(s.rules.deck.opponents):
            points -= 0 if s.opponents[i].out else 0.3 * s.opponents[i].library
    if aims.n_wants:
        points += goal_points(scales, s, cards.cards, cards.n)
    if s.rules.deck.uses & c.USES_GRAVEYARD:
        points += graveyard_points(scales, s)
    for i in range(s.rules.deck.n_counters):
        points += 0.25 * min(s.counters[i], 12)
    points += 0.01 * min(s.life, 40) + 3 * min(s.extra_turns, 2)
    if s.life < 6:
        points -= 0.15 * (6 - s.life) * (6 - s.life)
    return points - (200 if library == 0 else 3 * max(0, 10 - library))


cdef double points_of(const Scales* scales, const State* s, int depth) noexcept nogil:
    """With no credit for mana that is left."""
    cdef Board board
    cdef Cards cards
    return tally_points(scales, s, depth, &board, &cards)


cdef Judgement judged(const Scales* scales, const State* s, int depth) noexcept nogil:
    cdef Board board
    cdef Cards cards
    cdef Judgement more = Judgement(0, 0)
    cdef double points = tally_points(scales, s, depth, &board, &cards)
    if s.outcome == c.OUTCOME_PLAYING and in_main_phase(s):
        more = prospects(scales, s, &board, &cards)
    return Judgement(points + more.points, points + more.promise)


cdef bint is_closing(const Scales* scales, const State* s, double hope) noexcept nogil:
    """Whether the goal looks near enough this turn to be worth a harder look. `hope` weighs the cards in hand."""
    cdef Board board
    cdef Judgement now
    if not scales.aims.damage:
        return False
    survey(scales, s, &board)
    if board.now >= distance(s) or (hope < 1 and 3 * board.now < distance(s)):
        return False
    now = judged(scales, s, 0)
    return 1.5 * board.now + hope * (now.promise - now.points) >= distance(s)


cdef bint may_go_off(const Scales* scales, const State* s) noexcept nogil:
    """Whether we have the makings of a loop or an outright win, which often start with a step that gains nothing."""
    cdef const Worth* worth
    cdef int i, first = 0
    cdef bint motor = False, pair = False
    for i in range(s.n_hand):
        if scales.aims.cards[s.hand[i]].wins:
            return True
    for i in range(s.n_permanents):
        worth = &scales.aims.cards[s.permanents[i].kind]
        if worth.piece:
            first = first if first else s.permanents[i].kind
            motor, pair = motor or worth.motor, pair or s.permanents[i].kind != first
    return motor and pair
