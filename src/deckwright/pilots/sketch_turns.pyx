"""The turn in a sketch: its phases, its combat, and the triggers that need not wait."""

from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.pilots.guide cimport AT_ONCE, BURNS, HARMLESS
from deckwright.pilots.sketch cimport (
    GONE, Body, Permit, Task, bit, body_ref, card_ref, cards_held, choose, heard, is_here, kind_at, lowest,
    may_die, most_keywords, most_power
)
from deckwright.pilots.sketch_effects cimport run
from deckwright.pilots.sketch_events cimport (
    add_task, become, count, credit, discard, draw, fire, hit, leave, lose_legends, permit, they_draw
)

cdef enum:
    HAND_SIZE = 7
    LETHAL_POISON = 10
    STRIKES_FIRST = c.KEYWORD_FIRST_STRIKE | c.KEYWORD_DOUBLE_STRIKE


cdef bint has_window(const Sketch* k) noexcept nogil:
    if k.phase == c.PHASE_MAIN or k.phase == c.PHASE_SECOND_MAIN:
        return True
    if k.phase not in (c.PHASE_UPKEEP, c.PHASE_COMBAT, c.PHASE_ATTACK, c.PHASE_END, c.PHASE_THEIR_END):
        return False
    if k.phase == c.PHASE_UPKEEP and not k.leeway.early:
        return False
    if k.phase == c.PHASE_END and not (heard(k, c.EVENT_END_STEP) or heard(k, c.EVENT_EACH_END_STEP)):
        return False
    return (k.stirred or k.leeway.windows >> k.phase & 1) and (k.attacking or k.phase != c.PHASE_ATTACK)


cdef void age_permits(Sketch* k, bint upkeep) noexcept nogil:
    cdef Permit* p
    cdef int at
    for at in range(k.n_permits - 1, -1, -1):
        p = &k.permits[at]
        if upkeep and p.state == c.EXILED_NEXT_TURN:
            p.state = c.EXILED_THIS_TURN
        elif upkeep and p.state == c.EXILED_SUSPENDED and p.detail:
            p.detail -= 1
            if p.detail == 0:
                p.state, p.detail, k.stirred = c.EXILED_OFFERED, c.ZONE_SUSPENDED, True
        elif not upkeep and p.state == c.EXILED_LATER:
            p.state, k.gained = c.EXILED_FOREVER, True
        elif not upkeep and c.EXILED_OFFERED <= p.state <= c.EXILED_THIS_TURN:
            k.n_permits -= 1
            p[0] = k.permits[k.n_permits]


cdef void end_turn(Sketch* k) noexcept nogil:
    cdef Body* body
    cdef int at
    for at in range(k.n_bodies):
        body = &k.bodies[at]
        k.gained |= is_here(k, at) and body.used | body.base != 0
        body.keywords = body.power = body.used = 0
        if body.base and is_here(k, at):
            become(k, at, body.base)
            body.base = 0
        if kind_at(k, at).traits & c.TRAIT_EMBLEM and body.marks:
            body.marks -= 1
            body.status |= 0 if body.marks else GONE
    memset(k.tallies, 0, sizeof(k.tallies))
    k.fewest_spells = 0
    age_permits(k, False)


cdef void begin_turn(Sketch* k) noexcept nogil:
    cdef Body* body
    cdef Task* t
    cdef int at, code
    k.turn, k.drops, k.mana, k.hasty = k.turn + 1, 1, 0, False
    for at in range(k.n_bodies):
        body = &k.bodies[at]
        body.credit = 0
        body.status &= ~(c.STATUS_SICK | c.STATUS_EXERTED | (0 if body.status & c.STATUS_EXERTED else c.STATUS_TAPPED))
    age_permits(k, True)
    for at in range(k.n_delayed):
        code = k.delayed[at].code
        t = add_task(k, code, card_ref(k.delayed[at].kind))
        t.optional, t.at_once = not k.leeway.codes[code] & HARMLESS, k.leeway.codes[code] & AT_ONCE != 0
        t.invites = k.rules.ops[code].code == c.OP_PAY
    k.n_delayed = 0
    memset(k.delayed, 0, sizeof(k.delayed))
    fire(k, c.EVENT_UPKEEP, card_ref(0), 1, NULL)


cdef void end_step(Sketch* k) noexcept nogil:
    cdef int at, status
    for at in range(k.n_bodies):
        status = k.bodies[at].status
        if status & GONE or not status & DOOMED:
            continue
        k.gained = True
        if status & c.STATUS_TO_HAND:
            leave(k, bit(at), c.ZONE_HAND, False, True)
        elif status & c.STATUS_TO_GRAVEYARD:
            leave(k, bit(at), c.ZONE_GRAVEYARD, True, True)
        else:
            leave(k, bit(at), c.ZONE_EXILE, False, True)
            if status & c.STATUS_RECAST and k.bodies[at].card:
                permit(k, bit(k.bodies[at].card), c.EXILED_LATER, c.ZONE_FRONT, False)
    for at in range(k.n_permits):
        if k.permits[at].state == c.EXILED_RETURNING:
            add_task(k, k.rules.deck.return_code, card_ref(lowest(k.permits[at].cards)))
            return


cdef bint may_attack(const Sketch* k, int at) noexcept nogil:
    if k.bodies[at].status & (GONE | c.STATUS_TAPPED) or not kind_at(k, at).traits & c.TRAIT_CREATURE:
        return False
    if kind_at(k, at).keywords & c.KEYWORD_DEFENDER:
        return False
    return not k.bodies[at].status & c.STATUS_SICK or most_keywords(k, at) & c.KEYWORD_HASTE


cdef void attack(Sketch* k) noexcept nogil:
    """With everything, and without tapping."""
    cdef int at, n = 0
    for at in range(k.n_bodies):
        if may_attack(k, at):
            k.bodies[at].status, n = k.bodies[at].status | c.STATUS_ATTACKING, n + 1
    if n:
        k.attacking = True
        count(k, c.TALLY_ATTACKERS, n)
        fire(k, c.EVENT_ATTACK, card_ref(0), n, NULL)
    for at in range(k.n_bodies if n else 0):
        if k.bodies[at].status & c.STATUS_ATTACKING:
            fire(k, c.EVENT_TAPPED, body_ref(k, at), 1, NULL)
            fire(k, c.EVENT_ATTACKS, body_ref(k, at), 1, NULL)


cdef inline bint strikes_apart(const Sketch* k) noexcept nogil:
    """Whether a first strike could change what the second does."""
    return k.rules.deck.uses & c.USES_FIRST_STRIKE and (
        k.leeway.tallies >> c.TALLY_LIFE_GAINED & 3 or heard(k, c.EVENT_HITS) or heard(k, c.EVENT_DEALS_DAMAGE)
        or heard(k, c.EVENT_GAIN_LIFE) or heard(k, c.EVENT_THEIR_LIFE_LOSS)
    )


cdef void strike(Sketch* k) noexcept nogil:
    cdef int at, has, times, amount
    for at in range(k.n_bodies):
        if k.bodies[at].status & (GONE | c.STATUS_ATTACKING) != c.STATUS_ATTACKING:
            continue
        has = most_keywords(k, at)
        if k.phase == c.PHASE_FIRST_STRIKE:
            times = has & STRIKES_FIRST != 0
        elif strikes_apart(k):
            times = has & c.KEYWORD_DOUBLE_STRIKE or not kind_at(k, at).keywords & c.KEYWORD_FIRST_STRIKE
            times = times != 0
        else:
            times = 2 if has & c.KEYWORD_DOUBLE_STRIKE else 1
        for _ in range(times):
            amount = hit(k, body_ref(k, at), most_power(k, at, 0), True)
            if amount:
                fire(k, c.EVENT_HITS, body_ref(k, at), amount, NULL)


cdef void next_phase(Sketch* k) noexcept nogil:
    cdef int at, phase = k.phase + 1
    k.stirred &= k.phase == c.PHASE_CLEANUP
    phase += phase == c.PHASE_COMBAT and not heard(k, c.EVENT_COMBAT)
    if phase == c.PHASE_FIRST_STRIKE and not k.attacking:
        phase = c.PHASE_SECOND_MAIN if k.rules.deck.uses & c.USES_SECOND_MAIN else c.PHASE_END
    phase += phase == c.PHASE_FIRST_STRIKE and not strikes_apart(k)
    if phase > c.PHASE_THEIR_END:
        if k.turn >= k.last_turn:
            k.over = True
            return
        end_turn(k)
        phase = c.PHASE_UPKEEP
    k.phase = phase
    if phase == c.PHASE_UPKEEP:
        begin_turn(k)
    elif phase == c.PHASE_DRAW:
        if not k.skips_draw:
            draw(k, 1)
            fire(k, c.EVENT_DRAW_STEP, card_ref(0), 1, NULL)
        k.skips_draw = False
    elif phase == c.PHASE_MAIN or phase == c.PHASE_COMBAT:
        fire(k, c.EVENT_MAIN if phase == c.PHASE_MAIN else c.EVENT_COMBAT, card_ref(0), 1, NULL)
    elif phase == c.PHASE_ATTACK:
        attack(k)
    elif phase == c.PHASE_FIRST_STRIKE or phase == c.PHASE_DAMAGE:
        strike(k)
    elif phase == c.PHASE_SECOND_MAIN:
        for at in range(k.n_bodies):
            k.bodies[at].status &= ~c.STATUS_ATTACKING
        k.attacking = False
        fire(k, c.EVENT_SECOND_MAIN, card_ref(0), 1, NULL)
    elif phase == c.PHASE_END:
        fire(k, c.EVENT_END_STEP, card_ref(0), 1, NULL)
        fire(k, c.EVENT_EACH_END_STEP, card_ref(0), 1, NULL)
        end_step(k)
    elif phase == c.PHASE_CLEANUP:
        if k.n_hand > HAND_SIZE:
            discard(k, cards_held(k), k.n_hand - HAND_SIZE)
        k.stirred = k.gained
    else:
        end_turn(k)
        fire(k, c.EVENT_THEIR_UPKEEP, card_ref(0), 1, NULL)
        they_draw(k, 1)
        fire(k, c.EVENT_EACH_END_STEP, card_ref(0), 1, NULL)
        end_step(k)


cdef void resolve(Sketch* k, int at) noexcept nogil:
    cdef Task t = k.tasks[at]
    k.n_tasks -= 1
    k.tasks[at] = k.tasks[k.n_tasks]
    k.stirred |= not t.at_once
    if not (t.optional and choose(k, 2)):
        run(k, &t)


cdef void settle(Sketch* k) noexcept nogil:
    """Resolves the triggers that need not wait, and then a spell that waited only for them."""
    cdef int at, next = 0
    while next >= 0 and not (k.wild or k.illegal):
        if k.legends:
            lose_legends(k)
        for at in range(k.n_bodies):
            credit(k, at)
        next = -1
        for at in range(k.n_tasks):
            if k.tasks[at].at_once and (next < 0 or k.tasks[at].at_once < k.tasks[next].at_once):
                next = at
        if next >= 0:
            resolve(k, next)
    k.wild |= k.poison >= LETHAL_POISON


cdef bint may_burn(const Sketch* k) noexcept nogil:
    """Whether anything that is in play, or could be found, can win outside combat."""
    cdef int i
    if k.n_tasks or k.n_delayed or k.their_library == 0:
        return True
    for i in range(k.n_bodies):
        if k.leeway.kinds[k.bodies[i].kind] & BURNS or k.leeway.kinds[k.bodies[i].base] & BURNS:
            return True
    for i in range(1, k.rules.deck.n_cards):
        if k.leeway.kinds[i] & BURNS:
            return True
    return False


cdef void pass_on(Sketch* k) noexcept nogil:
    """To the next phase in which there is anything to choose."""
    cdef bint shifts = False
    cdef int at
    for at in range(k.n_bodies):
        shifts |= kind_at(k, at).home != 0 or may_die(k, at)
    while True:
        k.calm |= k.phase == c.PHASE_MAIN or k.phase == c.PHASE_SECOND_MAIN
        k.gained = False
        next_phase(k)
        k.calm &= not (k.gained or k.phase <= c.PHASE_MAIN or k.statics >> c.STATIC_MORE & 1)
        settle(k)
        k.over |= k.turn == k.last_turn and k.phase >= c.PHASE_DAMAGE and not may_burn(k)
        if k.wild or k.illegal or k.over or k.needed <= 0 or k.n_tasks or k.n_permits or shifts or has_window(k):
            return
        if k.phase == c.PHASE_UPKEEP:
            return
