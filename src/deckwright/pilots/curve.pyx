"""The fixed order of the curve pilot, as a score for the lines of one turn. It knows nothing of the list."""

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Action, Kind
from deckwright.pilots.score cimport LOSS, WIN


cdef inline double then(double points, double digit, double base) noexcept nogil:
    """Adds a tie-break."""
    return points * base + max(0.0, min(digit, base - 1))


cdef double curve_points(const State* s, const Move* line, int n) noexcept nogil:
    """A win; else a land, the most mana on permanents, the dearest of those, and the most mana on other spells."""
    cdef const Action* action
    cdef const Kind* kind
    cdef int i, mana, lands = 0, permanents = 0, dearest = 0, others = 0, spells = 0, life = 0, held = 0, copies = 0
    if s.outcome == c.OUTCOME_REACHED and not s.guessed:
        return WIN
    if s.outcome == c.OUTCOME_LOST or s.outcome == c.OUTCOME_LIMIT:
        return LOSS
    for i in range(n):
        if line[i].type != c.MOVE_ACT:
            continue
        action = &s.rules.actions[line[i].what]
        kind = &s.rules.kinds[action.kind]
        mana = kind.value + kind.xs * line[i].x
        lands += action.type == c.ACT_LAND
        if action.type == c.ACT_CAST:
            spells += 1
            if kind.traits & c.TRAIT_PERMANENT:
                permanents, dearest = permanents + mana, dearest + (1 << 2 * min(mana, 7))
            else:
                others += mana
    for i in range(s.rules.deck.opponents):
        life += s.opponents[i].life
    # If it must discard, it lets go what it holds most of.
    for i in range(s.n_hand):
        copies = copies + 1 if i and s.hand[i] == s.hand[i - 1] else 0
        held += copies
    cdef double points = then(then(then(min(lands, 3), permanents, 64), dearest, 1 << 17), others, 64)
    return then(then(then(points, spells, 16), 127 - life, 128), 127 - held, 128) / (1LL << 40)
