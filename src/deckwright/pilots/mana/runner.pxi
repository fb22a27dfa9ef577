"""Plays games whose only purpose is to pay one cost, and plays them again with one land changed."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport (
    Move, Rulebook, Rules, State, apply, begin, deal, next_random, put, random_below, set_up, take
)

from deckwright.engine.tables import fields_of

cdef enum:
    MAX_TURNS = 64
    MAX_DEALS = 8
    MAX_SWAPS = 512
    MAX_PLANS_A_TURN = 200
    HAND = 7

cdef struct Deal:
    int dealt, size
    int lands_kept[HAND + 1]  # -1 for a mulligan

cdef struct Options:
    int on  # 0 the play, 1 the draw, 2 each in turn
    int turns, cuts
    bint scry  # after a mulligan
    uint64_t seed

cdef struct Table:
    const Rules* rules
    Options options
    Deal deals[MAX_DEALS]
    int n_slots
    uint8_t slots[c.MAX_CARDS]  # the card in each place of the list

# One place of the list holds another card.
cdef struct Swap:
    int slot, card

cdef struct Game:
    State state
    uint8_t order[c.MAX_CARDS]  # slots, top first
    int mulligans
    Verdict on_curve

cdef struct Sums:
    long long mulligans, hurried, stopped, positions
    long long verdicts[4]
    long long paid[MAX_TURNS]  # by turn; 0 for never


cdef int spare_card(State* s, const Aim* aim, bint land) noexcept nogil:
    """The land whose loss hurts least, or else a spell that gives no mana, or else the dearest."""
    cdef const Role* role
    cdef long long score, best = -1
    cdef int i, card, chosen = 0
    for i in range(s.n_hand):
        card = s.hand[i]
        role = &aim.roles.kinds[card]
        if (role.land != 0) != land:
            continue
        if land:
            take(s, card, c.ZONE_HAND)
            score = outlook(s, aim)
            put(s, card, c.ZONE_HAND)
        else:
            score = s.rules.kinds[card].value if role.twin else 1 << 30
        if score > best:
            best, chosen = score, card
    return chosen


cdef void keep_a_hand(const Table* table, const Aim* aim, Swap swap, Game* game) noexcept nogil:
    cdef State* s = &game.state
    cdef const Deal* hand = table.deals
    cdef uint8_t cards[c.MAX_CARDS]
    cdef int i, j, lands, n = table.n_slots
    for i in range(n):
        game.order[i] = i
    while True:
        lands = 0
        for i in range(n):
            j = i + random_below(&s.random, n - i)
            game.order[i], game.order[j] = game.order[j], game.order[i]
            cards[i] = swap.card if game.order[i] == swap.slot else table.slots[game.order[i]]
            lands += i < hand.dealt and aim.roles.kinds[cards[i]].land != 0
        if hand.lands_kept[lands] >= 0:
            break
        hand += 1
    game.mulligans = hand - table.deals
    deal(s, cards, n, hand.dealt)
    for i in range(hand.dealt - hand.size):
        j = spare_card(s, aim, i < lands - hand.lands_kept[lands])
        take(s, j, c.ZONE_HAND)
        put(s, j, c.ZONE_BOTTOM)


cdef int play(Desk* desk, const Table* table, uint64_t number, Swap swap, int last_turn, Game* game) noexcept nogil:
    """Returns the first turn, from the one when it is due, on which the cost can be paid; or 0."""
    cdef const Aim* aim = desk.aim
    cdef const Options* options = &table.options
    cdef State* s = &game.state
    cdef uint64_t seed = options.seed
    cdef Move wait
    cdef int i, sightings, turn = 0, plans = 0
    memset(&wait, 0, sizeof(Move))
    set_up(s, table.rules, options.on == 0 or (options.on == 2 and number % 2 == 0), last_turn, options.cuts)
    seed = next_random(&seed) ^ number
    s.random, game.on_curve = next_random(&seed), TOO_FEW
    keep_a_hand(table, aim, swap, game)
    begin(s, options.scry and s.n_hand < HAND)
    while s.outcome == c.OUTCOME_PLAYING:
        if only_passes(s):
            apply(s, &wait)
            continue
        turn, plans = s.turn, plans + 1 if s.turn == turn else 0
        if plans > MAX_PLANS_A_TURN:
            s.outcome = c.OUTCOME_LIMIT
            break
        plan(desk, s)
        # A plan that counted on a card that it had not seen may not come off.
        if s.turn == aim.turn and desk.nearest != PAID:
            game.on_curve = max(game.on_curve, desk.nearest)
        i, sightings = 0, s.sightings
        while i < desk.n_line and s.sightings == sightings and s.turn == turn and s.outcome == c.OUTCOME_PLAYING:
            apply(s, &desk.line[i])
            i += 1
        if s.sightings == sightings and s.turn == turn and s.outcome == c.OUTCOME_PLAYING and is_at_rest(s):
            if desk.nearest == PAID and verdict(s, aim) == PAID:
                game.on_curve = PAID if s.turn == aim.turn else game.on_curve
                return s.turn
            apply(s, &wait)
    return 0


cdef bint could_differ(const Table* table, const Aim* aim, const Game* game, Swap swap, bint strict) noexcept nogil:
    """Whether a game could go another way with the swap. Unless `strict`, one more land to find does not count."""
    cdef const State* s = &game.state
    cdef const Role* roles = aim.roles.kinds
    cdef bint digs = False
    cdef int i
    # The hand, a draw for each turn, and a scry.
    for i in range(min(table.n_slots, HAND + aim.turn + 1)):
        if game.order[i] == swap.slot:
            return True
        digs |= roles[table.slots[game.order[i]]].digs
    for i in range(s.rules.deck.n_cards - 2, s.rules.deck.n_cards):
        if i > 0 and s.rules.kinds[i].commander:
            digs |= roles[i].digs
    if strict or not digs:
        return digs
    for i in range(s.n_permanents):
        if s.permanents[i].card == table.slots[swap.slot]:
            return True
    return False


cdef class ManaRunner:
    """Each call has its own desk, so calls from several threads do not meet."""

    cdef Rulebook book
    cdef Table table
    cdef Use uses[c.MAX_ACTIONS]
    cdef Roles* roles
    cdef Aim* aims

    def __init__(self, Rulebook book, dict options, list slots, list deals, list uses, list castings, list aims):
        cdef int i, j
        self.book, self.table.rules, self.table.options = book, &book.rules, options
        self.table.n_slots = len(slots)
        self.roles, self.aims = <Roles*>calloc(len(castings), sizeof(Roles)), <Aim*>calloc(len(aims), sizeof(Aim))
        if self.roles == NULL or self.aims == NULL:
            raise MemoryError()
        for i, card in enumerate(slots):
            self.table.slots[i] = card
        for i, hand in enumerate(deals):
            self.table.deals[i].dealt, self.table.deals[i].size = hand.dealt, hand.size
            for j, kept in enumerate(hand.lands_kept):
                self.table.deals[i].lands_kept[j] = -1 if kept is None else kept
        for i, use in enumerate(uses):
            self.uses[i] = fields_of(use)
        for i, (roles, scarcity) in enumerate(castings):
            self.roles[i].scarcity = scarcity
            for j, role in enumerate(roles):
                self.roles[i].kinds[j] = fields_of(role)
        for i, aim in enumerate(aims):
            self.aims[i] = Aim(&self.roles[<int>aim.casting], &self.uses[0], aim.first, aim.end, aim.turn, aim.colors)

    def __dealloc__(self):
        free(self.roles)
        free(self.aims)

    def play(self, int aim, uint64_t first, uint64_t count):
        cdef Desk* desk = new_desk()
        cdef Sums sums
        cdef Game game
        cdef uint64_t number
        cdef int last_turn = max(self.table.options.turns, self.aims[aim].turn)
        memset(&sums, 0, sizeof(Sums))
        desk.aim = &self.aims[aim]
        with nogil:
            for number in range(first, first + count):
                desk.hurried = False
                sums.paid[play(desk, &self.table, number, Swap(-1, 0), last_turn, &game)] += 1
                sums.verdicts[<int>game.on_curve] += 1
                sums.mulligans += game.mulligans > 0
                sums.hurried += desk.hurried
                sums.stopped += game.state.outcome == c.OUTCOME_LOST or game.state.outcome == c.OUTCOME_LIMIT
        sums.positions = desk.positions
        free(desk)
        return sums

    def compare(self, list wanted, list swaps, bint strict, uint64_t first, uint64_t count):
        """Games gained and lost on curve by each swap, and the positions that it took.

        Each game is played for one of the `wanted` aims, taken at random.
        """
        cdef int aims[4 * c.MAX_CARDS]
        cdef Swap changes[MAX_SWAPS]
        cdef long long gained[MAX_SWAPS]
        cdef long long lost[MAX_SWAPS]
        cdef Game game, other
        cdef uint64_t number, dice
        cdef int i, n = len(swaps), n_aims = len(wanted)
        cdef bint before, after
        if n > MAX_SWAPS or n_aims > 4 * c.MAX_CARDS:
            raise ValueError("too many swaps or aims")
        for i in range(n_aims):
            aims[i] = wanted[i]
        for i in range(n):
            changes[i], gained[i], lost[i] = Swap(swaps[i][0], swaps[i][1]), 0, 0
        cdef Desk* desk = new_desk()
        with nogil:
            for number in range(first, first + count):
                dice = ~self.table.options.seed
                dice = next_random(&dice) ^ number
                desk.aim = &self.aims[aims[random_below(&dice, n_aims)]]
                before = play(desk, &self.table, number, Swap(-1, 0), desk.aim.turn, &game) != 0
                for i in range(n):
                    if could_differ(&self.table, desk.aim, &game, changes[i], strict):
                        after = play(desk, &self.table, number, changes[i], desk.aim.turn, &other) != 0
                        gained[i] += after and not before
                        lost[i] += before and not after
        positions = desk.positions
        free(desk)
        return [gained[i] for i in range(n)], [lost[i] for i in range(n)], positions


cdef Desk* new_desk() except NULL:
    cdef Desk* desk = <Desk*>malloc(sizeof(Desk))
    if desk == NULL:
        raise MemoryError()
    desk.positions, desk.hurried = 0, False
    return desk
