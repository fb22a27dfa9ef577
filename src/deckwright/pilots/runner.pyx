"""Plays whole games with either pilot."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport count_lands
from deckwright.engine.game cimport apply, begin, deal, set_up
from deckwright.engine.rules cimport Rulebook, log_entries
from deckwright.engine.sources cimport available_mana
from deckwright.engine.state cimport Log, Move, Rules, State, copy_state, in_main_phase, next_random, note
from deckwright.pilots.clairvoyant cimport soonest
from deckwright.pilots.guide cimport Guidebook
from deckwright.pilots.opening cimport VANCOUVER, Rule, keep_a_hand
from deckwright.pilots.quick cimport Progress, next_move
from deckwright.pilots.walk cimport Walk, Workspace

cdef enum:
    MAX_TURNS = 64
    MAX_MOVES_A_TURN = 1000

cdef struct Options:
    bint clairvoyant
    int on  # 0 the play, 1 the draw, 2 each in turn
    int mulligan, turns, cuts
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

# The board in each turn of one game.
cdef struct Growth:
    int lands[MAX_TURNS]
    int mana[MAX_TURNS]


cdef inline void measure(const State* s, Growth* growth) noexcept nogil:
    growth.lands[s.turn] = count_lands(s)
    growth.mana[s.turn] = max(growth.mana[s.turn], s.spent + available_mana(s))


cdef void play_out(Walk* walk, State* s, bint scry, bint follows_line, Sums* sums) noexcept nogil:
    """Plays the line in `walk.best`, or else lets the quick pilot play."""
    cdef Growth growth
    cdef Progress progress = Progress(0, -1, 0, 0)
    cdef Move move
    cdef int slot, turn = 0, moves = 0, landed = 0
    memset(&growth, 0, sizeof(Growth))
    begin(s, scry)
    while s.outcome == c.OUTCOME_PLAYING:
        if follows_line:
            move = walk.best.moves[progress.step]
            progress.step += 1
        else:
            move = next_move(walk, s, &progress)
        if move.type == c.MOVE_PASS and s.n_stack == 0 and in_main_phase(s):
            measure(s, &growth)
        if move.type == c.MOVE_ACT and s.rules.actions[move.what].zone == c.ZONE_COMMAND:
            slot = s.rules.kinds[s.rules.actions[move.what].card].commander - 1
            sums.commanders[slot][max(1, s.turn)] += not landed >> slot & 1
            landed |= 1 << slot
        apply(s, &move)
        turn, moves = s.turn, moves + 1 if s.turn == turn else 0
        if moves > MAX_MOVES_A_TURN and s.outcome == c.OUTCOME_PLAYING:
            s.outcome = c.OUTCOME_LIMIT
    if s.outcome != c.OUTCOME_HORIZON:
        measure(s, &growth)
    for turn in range(1, s.turn + 1):
        sums.played[turn] += 1
        sums.lands[turn] += growth.lands[turn]
        sums.mana[turn] += growth.mana[turn]


cdef int fall_back(Walk* walk, State* s, bint scry, const Options* options, Sums* sums) noexcept nogil:
    """A search that gave up still owes a line if the quick pilot can find one. Returns its turn, or 0."""
    cdef State trial
    cdef Sums unused
    memset(&unused, 0, sizeof(Sums))
    copy_state(&trial, s)
    trial.log, walk.budget, walk.cut_short = NULL, options.plan_budget, False
    play_out(walk, &trial, scry, False, &unused)
    if trial.outcome == c.OUTCOME_REACHED:
        walk.cut_short = False
        play_out(walk, s, scry, False, sums)
    return max(1, s.turn) if trial.outcome == c.OUTCOME_REACHED else 0


cdef int play_kept_hand(Walk* walk, State* s, const Options* options, bint scry, Sums* sums) noexcept nogil:
    """Returns the turn on which the goal was reached, or 0."""
    cdef int turn
    walk.cut_short = walk.hit_limit = False
    walk.budget = options.search_budget if options.clairvoyant else options.plan_budget
    if options.clairvoyant:
        s.library_mode = c.LIBRARY_FIXED
        turn = soonest(walk, s, scry)
        sums.undecided += walk.cut_short
        sums.full += walk.hit_limit
        if turn:
            play_out(walk, s, scry, True, sums)
        elif walk.cut_short:
            turn = fall_back(walk, s, scry, options, sums)
    else:
        play_out(walk, s, scry, False, sums)
        turn = max(1, s.turn) if s.outcome == c.OUTCOME_REACHED else 0
        sums.lost += s.outcome == c.OUTCOME_LOST
        # A line that the pilot passed over for outgrowing the engine might have been the fastest.
        sums.undecided += s.outcome == c.OUTCOME_LIMIT or walk.hit_limit
        sums.full += s.outcome == c.OUTCOME_LIMIT or walk.hit_limit
        sums.hurried += walk.cut_short
    sums.games += 1
    sums.reached[turn] += 1
    return turn


cdef void play_game(
    Walk* walk, const Rules* rules, const Options* options, uint64_t game, Log* log, Sums* sums
) noexcept nogil:
    cdef State s
    cdef uint64_t seed = options.seed
    set_up(&s, rules, options.on == 0 or (options.on == 2 and game % 2 == 0), options.turns, options.cuts)
    seed = next_random(&seed) ^ game
    s.random, s.log = next_random(&seed), log
    cdef int mulligans = keep_a_hand(&s, &walk.guide.aims, <Rule>options.mulligan)
    sums.mulligans[mulligans] += 1
    play_kept_hand(walk, &s, options, mulligans > 0 and options.mulligan == VANCOUVER, sums)


cdef class Runner:
    """Each call has its own workspace, so calls from several threads do not meet."""

    cdef Rulebook book
    cdef Guidebook guide
    cdef Options options
    cdef list spare

    def __init__(self, Rulebook book, Guidebook guide, dict options):
        self.book, self.guide, self.options, self.spare = book, guide, options, []

    cdef Workspace borrow(self, Sums* sums):
        cdef Workspace space
        try:
            space = self.spare.pop()
        except IndexError:
            space = Workspace()
        space.walk.guide, space.walk.positions = &self.guide.guide, 0
        memset(sums, 0, sizeof(Sums))
        return space

    cdef dict give_back(self, Workspace space, Sums* sums):
        sums.positions = space.walk.positions
        self.spare.append(space)
        return sums[0]

    def play(self, uint64_t first, uint64_t count):
        cdef Sums sums
        cdef Workspace space = self.borrow(&sums)
        cdef uint64_t game
        with nogil:
            for game in range(first, first + count):
                play_game(&space.walk, &self.book.rules, &self.options, game, NULL, &sums)
        return self.give_back(space, &sums)

    def watch(self, uint64_t game, bint stacked):
        """One game and its log. A stacked game is played from the library in the order given."""
        cdef Sums sums
        cdef State s
        cdef Workspace space = self.borrow(&sums)
        cdef Log* log = <Log*>malloc(sizeof(Log))
        if log == NULL:
            raise MemoryError()
        log.n = 0
        try:
            with nogil:
                if stacked:
                    set_up(&s, &self.book.rules, self.options.on == 0, self.options.turns, self.options.cuts)
                    deal(&s, self.book.library, self.book.n_library, 7)
                    s.log, s.random = log, game
                    for game in range(7):
                        note(&s, c.LOG_HAND, s.hand[game], 0, 0)
                    play_kept_hand(&space.walk, &s, &self.options, False, &sums)
                else:
                    play_game(&space.walk, &self.book.rules, &self.options, game, log, &sums)
            return self.give_back(space, &sums), log_entries(log)
        finally:
            free(log)
