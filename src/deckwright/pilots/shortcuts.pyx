"""What a plan can tell about a position without trying it. See heeding.py."""

from libc.string cimport memcmp

cimport deckwright.engine.codes as c
from deckwright.engine.board cimport can_attack, keywords, land_drops, power
from deckwright.engine.state cimport Action, Kind, Opponent, Permanent, has_yields, in_main_phase, kind_of
from deckwright.engine.zones cimport state_of
from deckwright.pilots.sensible cimport has_use

cdef enum:
    DOOMED = c.STATUS_TO_GRAVEYARD | c.STATUS_TO_HAND | c.STATUS_TO_EXILE
    ODD_DAMAGE = c.KEYWORD_DOUBLE_STRIKE | c.KEYWORD_INFECT | c.KEYWORD_LIFELINK
    AMPLE_LIFE = 8
    NEVER = 999  # as in heeding.py


cdef inline bint ends_plainly(const Guide* guide, const State* s, int mana) noexcept nogil:
    """As far as all but the permanents go."""
    cdef int i
    if s.rules.deck.versus or s.rules.deck.opponents > 1 or s.rules.exprs[s.rules.deck.goal].code != c.EXPR_WON:
        return False
    if s.n_delayed | s.extra_turns | s.combats | s.command_casts[0] | s.command_casts[1] | s.command[0] | s.command[1]:
        return False
    if s.n_hand > 7 or s.opponents[0].library == 0:
        return False
    for i in range(s.n_exile):
        if state_of(s.exile[i]) != c.EXILED_GONE and state_of(s.exile[i]) != c.EXILED_SUSPENDED:
            return False
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        if guide.heeding[s.graveyard[i]].buried <= mana:
            return False
    return s.n_sideboard == 0 or mana < 3


cdef int coast(const Guide* guide, State* s, int mana) noexcept nogil:
    """Ends the turn at once, if passing in this main phase would lead to a plain attack and to nothing else.

    Returns the number of passes that this stands for, or 0. `mana` is what is available.
    """
    cdef const Permanent* p
    cdef int i, size, damage = 0, late = NEVER
    cdef double stored = 0
    if not ends_plainly(guide, s, mana):
        return False
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if guide.heeding[p.kind].heeds & c.HEED_COMBAT or p.status & DOOMED or p.base:
            return False
        late = min(late, guide.heeding[p.kind].late_in_play)
        stored += guide.aims.cards[p.kind].stored
        if s.phase == c.PHASE_MAIN and can_attack(s, p):
            size = power(s, p)
            if size <= 0 or keywords(s, p, ODD_DAMAGE) or kind_of(s, p).traits & c.TRAIT_MAY_STAY_HOME:
                return False
            damage += size
    for i in range(s.n_hand if damage else 0):
        late = min(late, guide.heeding[s.hand[i]].late_in_hand)
    if damage + stored >= s.opponents[0].life or (damage and late <= mana):
        return False
    s.opponents[0].life -= damage
    s.opponents[0].library -= 1
    s.phase, s.outcome, s.n_pool = c.PHASE_THEIR_END, c.OUTCOME_HORIZON, 0
    return 1 + (damage > 0)


cdef bint pays_plainly(const State* s) noexcept nogil:
    """Whether all ways to pay leave as much mana and the same attackers."""
    cdef const Kind* kind
    cdef int i
    for i in range(s.n_permanents):
        kind = kind_of(s, &s.permanents[i])
        if has_yields(kind) or kind.traits & c.TRAIT_LAND:
            if kind.traits & (c.TRAIT_AGES | c.TRAIT_SINGLE | c.TRAIT_STAYS_TAPPED) != c.TRAIT_SINGLE:
                return False
            if has_yields(kind) and s.rules.yields[kind.first_yield].sacrifice:
                return False
    return not (s.n_pool or s.statics >> c.STATIC_GRANT & 1 or s.rules.deck.events >> c.EVENT_TAPPED & 1)


cdef bint has_settled_land(const Guide* guide, const State* s) noexcept nogil:
    """Whether the turn's land is down, and is not about to fetch another."""
    if s.n_permanents == 0 or not in_main_phase(s) or land_drops(s) > 0:
        return False
    cdef int kind = s.permanents[s.n_permanents - 1].kind
    return s.rules.kinds[kind].traits & c.TRAIT_LAND and not guide.heeding[kind].fetches


cdef inline bint only_makes_mana(const Guide* guide, const State* s, const Permanent* p, int mana) noexcept nogil:
    cdef const Kind* kind = kind_of(s, p)
    cdef const Action* action
    cdef int number
    if kind.end_static > kind.first_static or guide.heeding[p.kind].heeds & c.HEED_EVENTS:
        return False
    for number in range(kind.first_action, kind.end_action):
        action = &s.rules.actions[number]
        if action.zone != c.ZONE_BATTLEFIELD or (action.tap and p.status & c.STATUS_TAPPED):
            continue
        if not guide.hints[number] & c.HINT_FOR_HASTE or has_use(guide, s, number, mana):
            return False
    return p.status & c.STATUS_TAPPED or kind.traits & (c.TRAIT_SINGLE | c.TRAIT_CREATURE) == c.TRAIT_SINGLE


cdef inline bint hold_same_spells(const State* s, const State* other) noexcept nogil:
    cdef int i, j = 0
    for i in range(s.n_hand):
        if not s.rules.kinds[s.hand[i]].traits & c.TRAIT_LAND:
            while j < other.n_hand and other.hand[j] < s.hand[i]:
                j += 1
            if j == other.n_hand or other.hand[j] != s.hand[i]:
                return False
            j += 1
    return s.n_hand == other.n_hand


cdef inline int heeded(const Guide* guide, const State* s) noexcept nogil:
    cdef int i, heeds = guide.heeding[0].heeds | (c.HEED_LIFE if s.life < AMPLE_LIFE else 0)
    for i in range(s.n_hand):
        # With the land drop gone, a land counts only for what it can do from the hand.
        if s.rules.glances[s.hand[i]].least_in_hand < NEVER:
            heeds |= guide.heeding[s.hand[i]].heeds
    for i in range(s.n_permanents):
        heeds |= guide.heeding[s.permanents[i].kind].heeds
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        heeds |= guide.heeding[s.graveyard[i]].heeds if guide.heeding[s.graveyard[i]].buried < NEVER else 0
    for i in range(s.n_exile):
        heeds |= guide.heeding[s.exile[i] & 255].heeds if state_of(s.exile[i]) > c.EXILED_SUSPENDED else 0
    return heeds | guide.heeding[s.command[0]].heeds | guide.heeding[s.command[1]].heeds


cdef bint is_covered(const Guide* guide, const State* s, int mana, const State* other, int lacking) noexcept nogil:
    """Whether all that can be done this turn can be done in the other position too.

    Both have just settled their land, and the other has at least this much mana. `lacking` is the colours that some
    line from it went short of.
    """
    cdef int differs, last = s.n_permanents - 1
    cdef const Permanent* land = &s.permanents[last]
    if s.n_permanents != other.n_permanents or s.n_exile != other.n_exile or s.n_pool or other.n_pool:
        return False
    if guide.aims.cards[land.kind].colors & lacking and not land.status & c.STATUS_TAPPED:
        return False
    if not only_makes_mana(guide, s, land, mana) or not hold_same_spells(s, other):
        return False
    if memcmp(s.permanents, other.permanents, last * sizeof(Permanent)):
        return False
    if memcmp(s.opponents, other.opponents, sizeof(Opponent) * c.MAX_OPPONENTS):
        return False
    if memcmp(s.counters, other.counters, sizeof(s.counters)):
        return False
    differs = c.HEED_LANDS | c.HEED_LIFE * (s.life != other.life)
    differs |= c.HEED_GRAVEYARD * (s.n_graveyard != other.n_graveyard)
    differs |= c.HEED_LIBRARY * (s.n_library != other.n_library or s.known_top + other.known_top > 0)
    return not differs & (heeded(guide, s) | (c.HEED_LIFE if other.life < AMPLE_LIFE else 0))
