"""Plays whole games with any pilot."""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport count_lands
from deckwright.engine.game cimport apply, begin, deal, list_moves, set_up
from deckwright.engine.payment cimport Moves, no_moves
from deckwright.engine.rules cimport Rulebook, log_entries
from deckwright.engine.sources cimport available_mana
from deckwright.engine.state cimport (
    Kind, Log, Move, Rules, State, copy_state, has_yields, in_main_phase, next_random, note, random_below
)
from deckwright.pilots.careful cimport Care, careful_move, start_game
from deckwright.pilots.clairvoyant cimport soonest
from deckwright.pilots.keeping cimport Policybook
from deckwright.pilots.opening cimport VANCOUVER, Opening, keep_a_hand
from deckwright.pilots.quick cimport MAX_MOVES_A_TURN, Progress, next_move, no_plan
from deckwright.pilots.repeats cimport MAX_TURNS, Deal, Ending, Growth, Repeats, Tree, read_deal, recall, remember
from deckwright.pilots.walk cimport Walk, Workspace

# As in records.py.
cdef enum Pilot:
    CURVE, QUICK, CAREFUL, CLAIRVOYANT, RANDOM

cdef struct Options:
    int pilot
    int on  # 0 the play, 1 the draw, 2 each in turn
    int mulligan, taken, turns, cuts, effort, sight, by
    long long search_budget, plan_budget
    uint64_t seed

cdef struct Sums:
    long long games, lost, undecided, full, hurried, positions
    long long mulligans[9]
    long long reached[MAX_TURNS]
    long long played[MAX_TURNS]
    long long lands[MAX_TURNS]
    long long mana[MAX_TURNS]
    long long commanders[2][MAX_TURNS]

# One game, as `GAME` in records.py.
cdef struct Record:
    int32_t mana
    uint8_t turn, undecided, on_the_draw, taken
    uint8_t hand[8]

# What one thread plays with.
cdef struct Seat:
    const Rules* rules
    const Options* options
    const Opening* opening
    Walk* walk
    Walk* ahead
    Tree* repeats  # or NULL
    Care care
    Record record
    Ending ending
    bint scry


cdef inline void measure(const State* s, Growth* growth) noexcept nogil:
    growth[s.turn] = Growth(count_lands(s), max(growth[s.turn].mana, s.spent + available_mana(s)))


cdef inline int mana_score(const State* s, const Move* move) noexcept nogil:
    """A spell scores its mana value in this turn and every later one, unless it is a mana rock."""
    cdef const Kind* kind = &s.rules.kinds[s.rules.actions[move.what].kind]
    if s.rules.actions[move.what].type != c.ACT_CAST or (has_yields(kind) and not kind.traits & c.TRAIT_CREATURE):
        return 0
    return (kind.value + kind.xs * move.x) * (s.last_turn + 1 - max(1, s.turn))


cdef Move random_move(Seat* seat, const State* s) noexcept nogil:
    """One payment for each cost, so that a spell is no likelier for being easy to pay for."""
    cdef Moves out = no_moves(seat.walk.moves, 1)
    list_moves(s, NULL, &out)
    seat.walk.positions += 1
    return out.moves[random_below(&seat.care.seed, out.n)]


cdef void play_out(Seat* seat, State* s, int pilot, Sums* sums) noexcept nogil:
    """The clairvoyant pilot plays the line that it left in `walk.best`."""
    cdef Ending* ending = &seat.ending
    cdef Progress progress = no_plan()
    cdef Move move
    cdef int slot, turn = 0, moves = 0, landed = 0
    begin(s, seat.scry)
    while s.outcome == c.OUTCOME_PLAYING:
        if pilot == CLAIRVOYANT:
            move = seat.walk.best.moves[progress.step]
            progress.step += 1
        elif pilot == CAREFUL:
            move = careful_move(&seat.care, s, &progress)
        elif pilot == RANDOM:
            move = random_move(seat, s)
        else:
            move = next_move(seat.walk, s, &progress)
        if move.type == c.MOVE_PASS and s.n_stack == 0 and in_main_phase(s):
            measure(s, ending.growth)
        if move.type == c.MOVE_ACT:
            ending.mana += mana_score(s, &move)
            if s.rules.actions[move.what].zone == c.ZONE_COMMAND:
                slot = s.rules.kinds[s.rules.actions[move.what].card].commander - 1
                sums.commanders[slot][max(1, s.turn)] += not landed >> slot & 1
                landed |= 1 << slot
        apply(s, &move)
        turn, moves = s.turn, moves + 1 if s.turn == turn else 0
        if moves > MAX_MOVES_A_TURN and s.outcome == c.OUTCOME_PLAYING:
            s.outcome = c.OUTCOME_LIMIT
    if s.outcome != c.OUTCOME_HORIZON:
        measure(s, ending.growth)
    ending.turns_played = s.turn


cdef int fall_back(Seat* seat, State* s, Sums* sums) noexcept nogil:
    """A search that gave up still owes a line if the quick pilot can find one. Returns its turn, or 0."""
    cdef State trial
    cdef Sums unused
    memset(&unused, 0, sizeof(Sums))
    copy_state(&trial, s)
    trial.log, seat.walk.budget, seat.walk.cut_short = NULL, seat.options.plan_budget, False
    play_out(seat, &trial, QUICK, &unused)
    memset(&seat.ending, 0, sizeof(Ending))
    if trial.outcome == c.OUTCOME_REACHED:
        seat.walk.cut_short = False
        play_out(seat, s, QUICK, sums)
    return max(1, s.turn) if trial.outcome == c.OUTCOME_REACHED else 0


cdef void play_kept_hand(Seat* seat, State* s, uint64_t seed, Sums* sums) noexcept nogil:
    cdef const Options* options = seat.options
    cdef Ending* ending = &seat.ending
    cdef Walk* walk = seat.walk
    cdef long long before = walk.positions + seat.ahead.positions
    cdef int turn
    cdef bint undecided, full
    memset(ending, 0, sizeof(Ending))
    walk.cut_short = walk.hit_limit = False
    walk.budget = options.search_budget if options.pilot == CLAIRVOYANT else options.plan_budget
    if options.pilot == CLAIRVOYANT:
        s.library_mode = c.LIBRARY_FIXED
        turn = soonest(walk, s, seat.scry)
        undecided, full = walk.cut_short, walk.hit_limit
        if turn:
            play_out(seat, s, CLAIRVOYANT, sums)
        elif walk.cut_short:
            turn = fall_back(seat, s, sums)
            if turn == walk.cleared + 1:
                undecided = full = False
    else:
        start_game(&seat.care, walk, seat.ahead, seed)
        play_out(seat, s, options.pilot, sums)
        turn = max(1, s.turn) if s.outcome == c.OUTCOME_REACHED else 0
        # A line that the pilot passed over for outgrowing the engine might have been the fastest.
        undecided = full = s.outcome == c.OUTCOME_LIMIT or walk.hit_limit
        ending.lost, ending.hurried = s.outcome == c.OUTCOME_LOST, walk.cut_short
    ending.turn, ending.undecided, ending.full = turn, undecided, full
    ending.positions = walk.positions + seat.ahead.positions - before


cdef inline int unseen(const State* s) noexcept nogil:
    return s.n_library - s.known_top - s.known_bottom


cdef const Ending* play_or_recall(Seat* seat, State* s, Sums* sums) noexcept nogil:
    cdef Deal dealt
    cdef uint64_t random = s.random
    cdef int n_unseen = unseen(s)
    read_deal(&dealt, s)
    cdef const Ending* known = recall(seat.repeats, &dealt)
    if known != NULL:
        return known
    play_kept_hand(seat, s, 0, sums)
    # A coin, or a card from the bottom, may fall otherwise next time.
    if s.random == random and unseen(s) > 0:
        remember(seat.repeats, &dealt, n_unseen - unseen(s), &seat.ending)
    return &seat.ending


cdef void count_game(const Ending* ending, Record* record, Sums* sums) noexcept nogil:
    cdef int turn
    record.mana, record.turn, record.undecided = ending.mana, ending.turn, ending.undecided
    sums.games += 1
    sums.reached[ending.turn] += 1
    sums.undecided += ending.undecided
    sums.lost += ending.lost
    sums.full += ending.full
    sums.hurried += ending.hurried
    sums.positions += ending.positions
    for turn in range(1, ending.turns_played + 1):
        sums.played[turn] += 1
        sums.lands[turn] += ending.growth[turn].lands
        sums.mana[turn] += ending.growth[turn].mana


cdef void play_game(Seat* seat, uint64_t game, Log* log, Sums* sums) noexcept nogil:
    cdef const Options* options = seat.options
    cdef State s
    cdef uint64_t seed = options.seed
    set_up(&s, seat.rules, options.on == 0 or (options.on == 2 and game % 2 == 0), options.turns, options.cuts)
    seed = next_random(&seed) ^ game
    s.random, s.log = next_random(&seed), log
    memset(&seat.record, 0, sizeof(Record))
    seat.record.taken, seat.record.on_the_draw = keep_a_hand(&s, seat.opening, game), not s.on_the_play
    memcpy(seat.record.hand, s.hand, s.n_hand)
    sums.mulligans[seat.record.taken] += 1
    seat.scry = options.mulligan == VANCOUVER and s.n_hand < 7
    if seat.repeats != NULL and log == NULL:
        count_game(play_or_recall(seat, &s, sums), &seat.record, sums)
    else:
        play_kept_hand(seat, &s, next_random(&seed), sums)
        count_game(&seat.ending, &seat.record, sums)


cdef list spare_workspaces = []


cdef class Runner:
    """Each call has its own workspace, so calls from several threads do not meet."""

    cdef Rulebook book
    cdef Policybook policy
    cdef Repeats repeats
    cdef bytes library
    cdef Options options
    cdef Opening opening

    def __init__(self, Rulebook book, Policybook policy, bytes library, dict options, Repeats repeats):
        self.repeats = repeats
        self.book, self.policy, self.library, self.options = book, policy, library, options
        self.opening = Opening(&policy.policy, library, len(library), options["mulligan"], options["taken"])

    cdef Workspace borrow(self, Seat* seat, Sums* sums):
        cdef Workspace space
        try:
            space = spare_workspaces.pop()
        except IndexError:
            space = Workspace()
        memset(seat, 0, sizeof(Seat))
        memset(sums, 0, sizeof(Sums))
        seat.rules, seat.options, seat.opening = &self.book.rules, &self.options, &self.opening
        seat.walk, seat.ahead = &space.walk, &space.ahead
        seat.repeats = NULL if self.repeats is None else &self.repeats.tree
        seat.care.effort, seat.care.sight, seat.care.by = self.options.effort, self.options.sight, self.options.by
        space.walk.guide, space.walk.by_curve = &self.policy.guide.guide, self.options.pilot == CURVE
        space.walk.positions = space.ahead.positions = 0
        return space

    cdef dict give_back(self, Workspace space, Sums* sums):
        spare_workspaces.append(space)
        return sums[0]

    def play(self, uint64_t first, uint64_t count, uint8_t[::1] records=None):
        """`records`, if given, has room for one record of each game."""
        cdef Seat seat
        cdef Sums sums
        cdef Workspace space = self.borrow(&seat, &sums)
        cdef bint recorded = records is not None
        cdef uint64_t game
        with nogil:
            for game in range(count):
                play_game(&seat, first + game, NULL, &sums)
                if recorded:
                    memcpy(&records[game * sizeof(Record)], &seat.record, sizeof(Record))
        return self.give_back(space, &sums)

    def watch(self, uint64_t game, bint stacked):
        """One game and its log. A stacked game is played from the library in the order given."""
        cdef Seat seat
        cdef Sums sums
        cdef State s
        cdef Workspace space = self.borrow(&seat, &sums)
        cdef Log* log = <Log*>malloc(sizeof(Log))
        if log == NULL:
            raise MemoryError()
        log.n = 0
        try:
            with nogil:
                if stacked:
                    set_up(&s, &self.book.rules, self.options.on == 0, self.options.turns, self.options.cuts)
                    deal(&s, self.opening.deck, self.opening.n, 7)
                    s.log, s.random = log, game
                    for game in range(7):
                        note(&s, c.LOG_HAND, s.hand[game], 0, 0)
                    play_kept_hand(&seat, &s, 0, &sums)
                    count_game(&seat.ending, &seat.record, &sums)
                else:
                    play_game(&seat, game, log, &sums)
            return self.give_back(space, &sums), log_entries(log)
        finally:
            free(log)
