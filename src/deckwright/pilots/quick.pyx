"""The pilot that plans one turn at a time, on a copy of the game from which the unseen cards' order is removed."""

cimport deckwright.engine.codes as c
from deckwright.engine.library cimport mask
from deckwright.engine.payment cimport Moves, add_move, no_moves
from deckwright.engine.state cimport copy_state, in_main_phase
from deckwright.pilots.beam cimport beam_search
from deckwright.pilots.lines cimport Verdict, try_every_line
from deckwright.pilots.score cimport UNPLANNED, WIN, is_closing, may_go_off, set_scales
from deckwright.pilots.sensible cimport is_routine, promising_moves, sensible_moves
from deckwright.pilots.walk cimport MAX_WIDTH, Line, Trail, fresh_trail, is_at_rest

cdef enum:
    WHOLE_SEARCH_SHARE = 4  # the part of a plan's budget that trying every line may take
    POSITIONS_PER_WIDTH = 200
    PLANS_A_TURN = 3
    CLOSING_WIDTH = 3  # times as wide when the goal looks near


cdef void shorten(Walk* walk, const Scales* scales, const State* s) noexcept nogil:
    """The first win that is found may have idle moves, which nobody wants to read. A beam tries short lines first."""
    cdef Line first = walk.best
    cdef bint hit_limit = walk.hit_limit
    if beam_search(walk, scales, s, MAX_WIDTH) < WIN:
        walk.best = first
    walk.hit_limit = hit_limit


cdef bint is_plain(Walk* walk, const State* game, bint narrow) noexcept nogil:
    """Whether the next move needs no thought; if so, it is the plan. Listing moves looks at no order of cards."""
    cdef Trail trail = fresh_trail()
    cdef Moves out = no_moves(&walk.best.moves[0], 0)
    if narrow and is_at_rest(game):
        # A first main phase with nothing to do is rare, so its moves are not listed twice.
        add_move(&out, c.MOVE_PASS, 0)
        return game.phase != c.PHASE_MAIN and promising_moves(walk.guide, game, walk.moves, False) == 0
    # In a main phase there is a turn to plan even if its first move is plain.
    if is_at_rest(game) and in_main_phase(game):
        return False
    cdef bint plain = sensible_moves(walk.guide, game, &trail, walk.moves) == 1 or (narrow and is_routine(game))
    walk.best.moves[0] = walk.moves[0]
    return plain


cdef void foresee(State* s, const State* game) noexcept nogil:
    """Makes `s` the game as a plan may know it, ending with this turn."""
    copy_state(s, game)
    s.log, s.last_turn = NULL, max(1, s.turn)
    # Only the clairvoyant's games have a fixed order. It hands them over when its own search gives up.
    if s.library_mode != c.LIBRARY_FIXED:
        mask(s)


cdef double plan_turn(Walk* walk, const Scales* scales, const State* s, long long spent, bint tidy) noexcept nogil:
    """Leaves its line in `walk.best`, and returns its points. `spent` is the positions that this turn has taken."""
    cdef Verdict found
    cdef bint hit_limit = walk.hit_limit
    cdef int width = max(1, min(walk.budget // POSITIONS_PER_WIDTH, MAX_WIDTH // CLOSING_WIDTH))
    if walk.by_curve:
        found = try_every_line(walk, scales, s, walk.budget, False)
        walk.cut_short |= not found.whole
        if found.best > UNPLANNED:
            return found.best
    # Turns only get richer, so after one that was too rich to search whole, the later ones are not tried.
    if not walk.cut_short:
        found = try_every_line(walk, scales, s, walk.budget // WHOLE_SEARCH_SHARE, True)
        if found.best == WIN and tidy:
            shorten(walk, scales, s)
        if found.whole:
            return found.best
    # Trying every line follows a loop to the engine's limits, which the beam has no need to.
    walk.cut_short, walk.hit_limit = True, hit_limit
    # A turn that keeps drawing cards is planned again and again, so each plan gets less.
    if spent > PLANS_A_TURN * walk.budget:
        width = max(1 + (width > 1), width // 3)
    elif in_main_phase(s) and is_closing(scales, s, 1 if width > 1 else 0.25):
        width *= CLOSING_WIDTH
    elif width == 1 and s.phase == c.PHASE_MAIN and may_go_off(scales, s):
        width = CLOSING_WIDTH
    return beam_search(walk, scales, s, width)


cdef bint make_plan(Walk* walk, const State* game, long long spent) noexcept nogil:
    """Returns whether the plan is a sure win."""
    cdef Scales scales
    cdef State s
    walk.best.n = 1
    if is_plain(walk, game, walk.cut_short and walk.budget < 2 * POSITIONS_PER_WIDTH and not walk.by_curve):
        return False
    foresee(&s, game)
    set_scales(&scales, &walk.guide.aims, &s)
    return plan_turn(walk, &scales, &s, spent, game.log != NULL) == WIN


cdef Move next_move(Walk* walk, const State* game, Progress* progress) noexcept nogil:
    """Follows the plan, and makes a new one when it is done or a card has been seen."""
    if progress.step >= walk.best.n or progress.turn != game.turn or progress.sightings != game.sightings:
        if progress.turn != game.turn:
            progress.positions = walk.positions
        progress.wins = make_plan(walk, game, walk.positions - progress.positions)
        progress.step, progress.turn, progress.sightings = 0, game.turn, game.sightings
    progress.step += 1
    return walk.best.moves[progress.step - 1]
