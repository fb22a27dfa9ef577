"""The pilot that compares moves on the same sampled orders of the unseen cards, starting from the quick pilot's."""

from libc.math cimport fabs, sqrt
from libc.string cimport memcmp, memset

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport apply, list_moves
from deckwright.engine.library cimport mask
from deckwright.engine.payment cimport Moves, no_moves
from deckwright.engine.state cimport copy_state, next_random
from deckwright.pilots.clairvoyant cimport reaches_after
from deckwright.pilots.opening cimport shuffle_cards
from deckwright.pilots.quick cimport MAX_MOVES_A_TURN, foresee, next_move, no_plan, plan_turn
from deckwright.pilots.score cimport LOSS, Scales, judged, set_scales
from deckwright.pilots.seen cimport forget, is_half_full
from deckwright.pilots.sensible cimport sensible_moves
from deckwright.pilots.walk cimport MAX_DEPTH, Trail, fresh_trail

cdef enum:
    MAX_CANDIDATES = 24
    PLAYED_OUT = 4  # the most candidates when samples are not searched
    # Positions: for one sample, and for each point of effort one choice and one turn.
    SEARCH_BUDGET = 4000
    CHOICE_BUDGET = 25000
    TURN_BUDGET = 150000

cdef double HOPELESS = 1.7  # standard errors behind the leader
cdef double CONVINCING = 1.0  # and ahead of the quick pilot's move, when that pilot plays the samples out
cdef double SAME_PLAN = 0.005  # points

# The first candidate is the quick pilot's move.
cdef struct Race:
    int n, n_left, samples, telling  # telling: samples on which the goal was reached at all
    int sight
    Move moves[MAX_CANDIDATES]
    bint dropped[MAX_CANDIDATES]
    int total[MAX_CANDIDATES]
    int squares[MAX_CANDIDATES][MAX_CANDIDATES]  # of the differences between two candidates
    uint8_t turns[MAX_CANDIDATES][MAX_SAMPLES]  # what the search found, or 0 if there was none


cdef void start_game(Care* care, Walk* walk, Walk* ahead, uint64_t seed) noexcept nogil:
    care.walk, care.ahead, care.seed, care.turn = walk, ahead, seed, -1
    ahead.guide, ahead.budget, ahead.by_curve = walk.guide, walk.budget, False


cdef inline bint is_same(const Move* a, const Move* b) noexcept nogil:
    return memcmp(a, b, sizeof(Move)) == 0


cdef void enter_all(Race* race, const Care* care, const State* game) noexcept nogil:
    """Those that show cards come first, and so win ties: a search, knowing the cards, sees no merit in that."""
    cdef Moves out = no_moves(care.ahead.moves, c.MAX_MOVES)
    cdef const Move* move
    cdef int i, shows
    list_moves(game, NULL, &out)
    for shows in range(1, -1, -1):
        for i in range(out.n):
            move = &out.moves[i]
            if shows == (move.type == c.MOVE_ACT and care.walk.guide.hints[move.what] & c.HINT_REVEALS != 0):
                if race.n < MAX_CANDIDATES and not is_same(move, race.moves):
                    race.moves[race.n] = move[0]
                    race.n += 1


cdef double points_after(Care* care, const Scales* scales, const State* start, const Move* move) noexcept nogil:
    cdef State s
    copy_state(&s, start)
    apply(&s, move)
    if s.outcome != c.OUTCOME_PLAYING:
        return judged(scales, &s, 0).points
    care.ahead.cut_short = care.walk.cut_short
    # Without the small charge for each move, two ways to one position score alike.
    return plan_turn(care.ahead, scales, &s, 0, False) + 0.001 * care.ahead.best.n


cdef bint is_new(Care* care, double points) noexcept nogil:
    cdef int i
    for i in range(care.n_tried):
        if fabs(care.tried[i] - points) < SAME_PLAN:
            return False
    if care.n_tried < MAX_TRIED:
        care.tried[care.n_tried] = points
        care.n_tried += 1
    return True


cdef void enter_best(Race* race, Care* care, const State* game) noexcept nogil:
    """The moves whose plans score best, leaving out those that come to the same as one that has been tried."""
    cdef Move moves[c.MAX_MOVES]
    cdef double points[PLAYED_OUT + 1]
    cdef Trail trail = fresh_trail()
    cdef Scales scales
    cdef State start
    cdef double found
    cdef int i, at, n = min(sensible_moves(care.walk.guide, game, &trail, moves), MAX_CANDIDATES)
    if n < 2:
        return
    foresee(&start, game)
    set_scales(&scales, &care.walk.guide.aims, &start)
    scales.sightings = 0
    is_new(care, points_after(care, &scales, &start, race.moves))
    for i in range(n):
        if is_same(&moves[i], race.moves):
            continue
        found, at = points_after(care, &scales, &start, &moves[i]), race.n
        if found > LOSS // 200 and is_new(care, found):
            while at > 1 and points[at - 1] < found:
                points[at], race.moves[at] = points[at - 1], race.moves[at - 1]
                at -= 1
            points[at], race.moves[at], race.n = found, moves[i], min(race.n + 1, PLAYED_OUT)


cdef void deal_sample(State* s, const State* game, uint64_t seed) noexcept nogil:
    """Masking first erases the true order, so the sample depends only on what a player knows."""
    copy_state(s, game)
    mask(s)
    s.library_mode, s.random = c.LIBRARY_SHUFFLED, next_random(&seed)
    shuffle_cards(&s.library[s.known_bottom], s.n_library - s.known_top - s.known_bottom, &s.random)


cdef int play_out(Care* care, const State* sample, const Move* first) noexcept nogil:
    cdef Progress progress = no_plan()
    cdef State s
    cdef Move move = first[0]
    cdef int turn, moves = 0
    copy_state(&s, sample)
    care.ahead.cut_short = care.walk.cut_short
    while moves < MAX_MOVES_A_TURN:
        turn = s.turn
        apply(&s, &move)
        if s.outcome != c.OUTCOME_PLAYING:
            break
        move, moves = next_move(care.ahead, &s, &progress), moves + 1 if s.turn == turn else 0
    return max(1, s.turn) if s.outcome == c.OUTCOME_REACHED else s.last_turn + 1


cdef bint search_sample(Race* race, Care* care, const State* sample) noexcept nogil:
    """False if that takes too long. The candidates, and later choices on the same samples, share what is found."""
    cdef Walk* ahead = care.ahead
    cdef int i, turn, at = race.samples
    for i in range(race.n):
        race.turns[i][at] = 0 if race.dropped[i] else race.sight + 1
    if is_half_full(&ahead.seen):
        forget(&ahead.seen)
    ahead.stop_at = ahead.positions + SEARCH_BUDGET
    for turn in range(max(1, sample.turn, care.soonest[at]), race.sight + 1):
        for i in range(race.n):
            if race.turns[i][at] > race.sight:
                ahead.cut_short = False
                if reaches_after(ahead, sample, &race.moves[i], turn):
                    race.turns[i][at] = turn
                elif ahead.positions >= ahead.stop_at:
                    return False
    return True


cdef void try_sample(Race* race, Care* care, const State* game) noexcept nogil:
    cdef State sample
    cdef int losses[MAX_CANDIDATES]
    cdef int i, j, turn, last = min(care.by, game.last_turn) if care.by >= max(1, game.turn) else game.last_turn
    cdef bint telling = False
    deal_sample(&sample, game, care.seed + race.samples)
    sample.last_turn = last
    if not search_sample(race, care, &sample):
        # A few samples would take most of the time, and those have so many lines that the next move matters least.
        for i in range(race.n):
            race.turns[i][race.samples] = 0
        race.samples += 1
        return
    for i in range(race.n):
        if race.dropped[i]:
            continue
        turn = race.turns[i][race.samples]
        if race.sight < turn <= last:
            turn = max(turn, play_out(care, &sample, &race.moves[i]))
            forget(&care.ahead.seen)
        telling |= turn <= last
        losses[i] = (turn > last) if last == care.by else turn
        race.total[i] += losses[i]
        for j in range(i):
            if not race.dropped[j]:
                race.squares[i][j] += (losses[i] - losses[j]) * (losses[i] - losses[j])
                race.squares[j][i] = race.squares[i][j]
    race.samples, race.telling = race.samples + 1, race.telling + telling


cdef int leader(const Race* race) noexcept nogil:
    cdef int i, best = -1
    for i in range(race.n):
        if not race.dropped[i] and (best < 0 or race.total[i] < race.total[best]):
            best = i
    return best


cdef void drop_hopeless(Race* race, int effort) noexcept nogil:
    """And those that have long done the same as an earlier one."""
    cdef int i, j, best = leader(race)
    cdef bint drop
    for i in range(race.n):
        if i == best or race.dropped[i]:
            continue
        drop = race.total[i] - race.total[best] > HOPELESS * sqrt(race.squares[i][best])
        for j in range(i if race.telling >= 4 + 3 * effort else 0):
            drop |= not race.dropped[j] and race.squares[i][j] == 0
        race.dropped[i], race.n_left = drop, race.n_left - drop


cdef int run_race(Race* race, Care* care, const State* game) noexcept nogil:
    cdef long long stop_at = care.ahead.positions + <long long>CHOICE_BUDGET * care.effort
    cdef int i, best
    race.n_left, race.samples, race.telling = race.n, 0, 0
    for i in range(race.n):
        race.dropped[i], race.total[i] = False, 0
        memset(race.squares[i], 0, race.n * sizeof(int))
    while race.n_left > 1 and race.samples < SAMPLES_PER_EFFORT * care.effort and care.ahead.positions < stop_at:
        try_sample(race, care, game)
        drop_hopeless(race, care.effort)
    best = leader(race)
    if not (race.sight or race.dropped[0]):
        best *= race.total[0] - race.total[best] > CONVINCING * sqrt(race.squares[0][best])
    for i in range(race.samples if race.sight else 0):
        care.soonest[i] = race.turns[best][i]
    return best


cdef void take_stock(Care* care, const State* game) noexcept nogil:
    cdef int known = game.known_top << 16 | game.known_bottom
    if care.turn != game.turn:
        care.turn_start = care.ahead.positions
    elif care.sightings == game.sightings and care.n_library == game.n_library and care.known == known:
        return
    care.turn, care.sightings, care.n_library, care.known = game.turn, game.sightings, game.n_library, known
    care.seed, care.n_tried = next_random(&care.seed), 0
    forget(&care.ahead.seen)
    memset(care.soonest, 0, SAMPLES_PER_EFFORT * care.effort)


cdef Move careful_move(Care* care, const State* game, Progress* progress) noexcept nogil:
    cdef Race race
    cdef int best, last = min(care.by, game.last_turn) if care.by >= max(1, game.turn) else game.last_turn
    race.moves[0], race.n = next_move(care.walk, game, progress), 1
    take_stock(care, game)
    if progress.wins or care.ahead.positions - care.turn_start > <long long>TURN_BUDGET * care.effort:
        return race.moves[0]
    race.sight = min(max(care.sight, game.turn), last) if care.sight else 0
    if race.sight:
        enter_all(&race, care, game)
    else:
        enter_best(&race, care, game)
    best = run_race(&race, care, game) if race.n > 1 else 0
    if best:
        progress.step = MAX_DEPTH  # the plan is void
    return race.moves[best]
