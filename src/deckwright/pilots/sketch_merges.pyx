"""Making one sketch that covers two: they have the same outline, and it has a permanent for each of the other's."""

from libc.string cimport memcmp, memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport ABSENT, DYING, GONE, Body, Permit, bit, lowest
from deckwright.pilots.sketch_events cimport add_to_hand, endanger
from deckwright.pilots.sketch_keys cimport without_places

cdef enum:
    BLENDED = DYING | ABSENT | c.STATUS_SICK | c.STATUS_TAPPED


cdef inline bint stands_for(const Body* body, const Body* other) noexcept nogil:
    """What can be used up is never blended, since a use would then be had for nothing."""
    if body.kind != other.kind or body.card != other.card or body.base != other.base:
        return False
    if (body.status ^ other.status) & ~BLENDED or body.x != other.x or body.paid != other.paid:
        return False
    if body.used & ~other.used or (body.used != other.used and body.marks != other.marks):
        return False
    return other.status & c.STATUS_TAPPED or (body.credit == other.credit and not body.status & c.STATUS_TAPPED)


cdef bint pair(const Sketch* k, int at, const Sketch* other, int twin, Pairing* pairing) noexcept nogil:
    """Places may be -1, for nothing. A failure can leave part of its work in `pairing`."""
    if twin < 0 or at < 0:
        return twin < 0
    if pairing.places[twin] >= 0:
        return pairing.places[twin] == at
    if pairing.taken >> at & 1 or not stands_for(&k.bodies[at], &other.bodies[twin]):
        return False
    pairing.places[twin], pairing.taken = at, pairing.taken | bit(at)
    return pair(k, k.bodies[at].host - 1, other, other.bodies[twin].host - 1, pairing)


cdef bint pair_tasks(
    const Sketch* k, const Task* t, const Sketch* other, const Task* u, Pairing* pairing
) noexcept nogil:
    cdef Task ours = without_places(t[0]), theirs = without_places(u[0])
    cdef uint64_t many = t.many, twins = u.many
    if memcmp(&ours, &theirs, sizeof(Task)):
        return False
    while many:
        if not pair(k, lowest(many), other, lowest(twins), pairing):
            return False
        many, twins = many & (many - 1), twins & (twins - 1)
    return (
        pair(k, t.source.body - 1, other, u.source.body - 1, pairing)
        and pair(k, t.it.body - 1, other, u.it.body - 1, pairing)
        and pair(k, t.that.body - 1, other, u.that.body - 1, pairing)
        and pair(k, t.held.body - 1, other, u.held.body - 1, pairing)
        and pair(k, t.target - 1, other, u.target - 1, pairing)
    )


cdef bint find_twin(const Sketch* k, const Sketch* other, int twin, Pairing* pairing) noexcept nogil:
    """The very same is best, so that nothing is blended for no reason."""
    cdef Pairing trial
    cdef int at, exactly
    for exactly in range(1, -1, -1):
        for at in range(k.n_bodies):
            if k.bodies[at].kind != other.bodies[twin].kind or pairing.taken >> at & 1:
                continue
            if not (exactly and memcmp(&k.bodies[at], &other.bodies[twin], sizeof(Body))):
                trial = pairing[0]
                if pair(k, at, other, twin, &trial):
                    pairing[0] = trial
                    return True
    return False


cdef bint pair_up(
    const Sketch* k, const Task* tasks, const Sketch* other, const Task* other_tasks, Pairing* pairing
) noexcept nogil:
    """It is greedy, and may miss a way."""
    cdef Pairing trial
    cdef int at, twin, paired = 0
    pairing.taken = 0
    memset(pairing.places, -1, sizeof(pairing.places))
    for twin in range(other.n_tasks):
        for at in range(k.n_tasks):
            trial = pairing[0]
            if not paired >> at & 1 and pair_tasks(k, &tasks[at], other, &other_tasks[twin], &trial):
                pairing[0], paired = trial, paired | 1 << at
                break
        else:
            return False
    for twin in range(other.n_bodies):
        if pairing.places[twin] < 0 and not other.bodies[twin].status & GONE and not find_twin(k, other, twin, pairing):
            return False
    return True


cdef void see_as_far(Sketch* k, int sight) noexcept nogil:
    while k.sight < sight:
        k.on_top |= bit(k.setting.top[k.sight])
        add_to_hand(k, bit(k.setting.top[k.sight]), 1, True)
        k.sight += 1


cdef void merge_bodies(Sketch* k, Sketch* other, const Pairing* pairing) noexcept nogil:
    cdef Body* body
    cdef Body* twin
    cdef int at
    for at in range(other.n_bodies):
        if pairing.places[at] < 0:
            continue
        body, twin = &k.bodies[pairing.places[at]], &other.bodies[at]
        # Its card must count as buried in both, since it will not be buried again.
        if twin.status & ~body.status & DYING:
            endanger(k, pairing.places[at])
        elif body.status & ~twin.status & DYING:
            endanger(other, at)
        body.status = (body.status | twin.status & (ABSENT | DYING)) & (twin.status | ~c.STATUS_SICK)
        body.plus, body.power = max(body.plus, twin.plus), max(body.power, twin.power)
        body.marks, body.least_marks = max(body.marks, twin.marks), min(body.least_marks, twin.least_marks)
        body.keywords |= twin.keywords
    for at in range(k.n_bodies if k.rules.deck.uses & c.USES_GRAVEYARD else 0):
        if k.bodies[at].card and not (pairing.taken >> at & 1 or k.bodies[at].status & GONE):
            k.bodies[at].status |= ABSENT


cdef bint merge_permits(Sketch* k, const Sketch* other) noexcept nogil:
    cdef const Permit* theirs
    cdef Permit* ours
    cdef int at, twin, paired = 0
    cdef bint grew = False
    for at in range(k.n_permits):
        ours = &k.permits[at]
        for twin in range(other.n_permits if ours.state >= c.EXILED_OFFERED else 0):
            theirs = &other.permits[twin]
            if paired >> twin & 1 or theirs.seen != ours.seen:
                continue
            if theirs.state == ours.state and theirs.detail == ours.detail:
                grew |= theirs.cards & ~ours.cards != 0
                ours.cards, paired = ours.cards | theirs.cards, paired | 1 << twin
                break
    return grew


cdef bint merge(Sketch* k, Sketch* other, const Pairing* pairing) noexcept nogil:
    """Makes `k` cover the other, which is spoilt. Returns whether `k` had to change."""
    cdef Sketch before
    cdef int at, size = <char*>&k.bodies[k.n_bodies] - <char*>&k.buried
    cdef bint grew = other.needed < k.needed
    memcpy(&before.buried, &k.buried, size)
    see_as_far(k, other.sight)
    see_as_far(other, k.sight)
    merge_bodies(k, other, pairing)
    grew |= merge_permits(k, other)
    k.needed, k.their_library = min(k.needed, other.needed), min(k.their_library, other.their_library)
    k.buried, k.exiled, k.aside = k.buried | other.buried, k.exiled | other.exiled, k.aside | other.aside
    k.searched, k.on_top = k.searched | other.searched, k.on_top | other.on_top
    k.n_hand, k.n_graveyard = max(k.n_hand, other.n_hand), max(k.n_graveyard, other.n_graveyard)
    k.n_aside, k.poison = max(k.n_aside, other.n_aside), max(k.poison, other.poison)
    k.searches, k.dug = max(k.searches, other.searches), max(k.dug, other.dug)
    k.put_back, k.fewest_spells = max(k.put_back, other.put_back), min(k.fewest_spells, other.fewest_spells)
    k.hasty, k.stirred, k.calm = k.hasty | other.hasty, k.stirred | other.stirred, k.calm & other.calm
    k.linked, k.n_linked = k.linked | other.linked, max(k.n_linked, other.n_linked)
    k.statics |= other.statics
    for at in range(c.MAX_TALLIES):
        k.tallies[at] = max(k.tallies[at], other.tallies[at])
    for at in range(c.MAX_COUNTERS):
        k.counters[at] = max(k.counters[at], other.counters[at])
    for at in range(64):
        k.hand[at], k.owned[at] = max(k.hand[at], other.hand[at]), max(k.owned[at], other.owned[at])
    return grew or memcmp(&before.buried, &k.buried, size) != 0
