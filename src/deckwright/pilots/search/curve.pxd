cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Kind, Move, State, has_yields

# How far a game has followed the plan in `Walk.best`.
cdef struct Progress:
    int step, turn, sightings

cdef Move curve_move(Walk* walk, const State* game, Progress* progress) noexcept nogil


cdef inline Progress no_plan() noexcept nogil:
    return Progress(0, -1, 0)


cdef inline int mana_score(const State* s, const Move* move) noexcept nogil:
    """A spell scores its mana value in this turn and every later one, unless it is a mana rock."""
    if move.type != c.MOVE_ACT or s.rules.actions[move.what].type != c.ACT_CAST:
        return 0
    cdef const Kind* kind = &s.rules.kinds[s.rules.actions[move.what].kind]
    if has_yields(kind) and not kind.traits & c.TRAIT_CREATURE:
        return 0
    return (kind.value + kind.xs * move.x) * (s.last_turn + 1 - max(1, s.turn))
