"""What can happen in a sketch: triggers, damage, cards changing zones, mana, and permanents coming and going."""

from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Kind, Static, Trigger, clamp
from deckwright.pilots.guide cimport AT_ONCE, FRAIL, HARMLESS, HOLLOW, WILD
from deckwright.pilots.sketch cimport (
    ANY_CARD, DYING, GONE, LOTS, MAX_BODIES, MAX_GRANTED, MAX_PERMITS, MAX_TASKS, Body, Permit, Span, bit, body_ref,
    card_ref, choose, choose_among, follows_graveyard, heard, increased, is_here, is_watched, kind_at, kind_passes,
    kinds_of, lowest, may_affect, may_be_false, may_be_true, may_hold, may_pass, most, most_keywords, most_mana,
    most_power, size_of, span, task_for
)

cdef enum:
    MOST_AT_ONCE = 24  # cards or events


cdef Task* add_task(Sketch* k, int code, Ref source) noexcept nogil:
    if k.n_tasks == MAX_TASKS:
        k.wild, k.n_tasks = True, k.n_tasks - 1
    cdef Task* t = &k.tasks[k.n_tasks]
    k.n_tasks, k.gained = k.n_tasks + 1, True
    memset(t, 0, sizeof(Task))
    t.code, t.source = code, source
    return t


cdef void count(Sketch* k, int tally, int amount) noexcept nogil:
    if k.leeway.tallies >> tally & 1:
        k.tallies[tally], k.gained = clamp(k.tallies[tally] + amount), True


cdef void queue(Sketch* k, const Trigger* trigger, Task* t, Ref subject, int amount, const Task* spell) noexcept nogil:
    """`t` is the point of view of the ability's source."""
    cdef int copies = 1, marks = k.leeway.codes[trigger.code]
    if trigger.who == c.WHO_EACH or not t.source.body and trigger.zone:
        if trigger.event < c.EVENT_OPENING_HAND and not may_pass(k, trigger.filter, subject, t, 0):
            return
    t.code, t.amount, t.it, t.that = trigger.code, LOTS if trigger.batch else clamp(amount), subject, subject
    if spell != NULL:
        t.x, t.spent = spell.x, spell.spent
    if not may_hold(k, trigger.condition, t):
        return
    if t.source.body:
        if trigger.once or trigger.single:
            # The real game may not trigger here, and so keep its one use for later.
            if k.bodies[t.source.body - 1].used & (trigger.once or 1) or choose(k, 2):
                return
            k.bodies[t.source.body - 1].used |= trigger.once or 1
        copies = increased(k, c.MORE_TRIGGERS, 1)
        copies = increased(k, c.MORE_ENTERS_TRIGGERS, copies) if trigger.event == c.EVENT_ENTERS else copies
    t.optional, t.at_once = not marks & HARMLESS, marks & AT_ONCE != 0
    t.invites = trigger.rank == c.RANK_PARTING or trigger.rank == c.RANK_UNTAP
    t.invites |= k.phase == c.PHASE_UPKEEP and k.rules.ops[t.code].code == c.OP_PAY
    for _ in range(min(copies, MAX_TASKS + 1)):
        add_task(k, 0, subject)[0] = t[0]


cdef void trigger_card(
    Sketch* k, int card, int zone, int event, Ref subject, int amount, const Task* spell
) noexcept nogil:
    cdef Task t
    cdef int j
    for j in range(k.rules.kinds[card].first_trigger, k.rules.kinds[card].end_trigger):
        if k.rules.triggers[j].event == event and k.rules.triggers[j].zone == zone:
            task_for(k, -1, &t)
            t.source, t.paid = card_ref(card), spell.paid if spell != NULL and not zone else 0
            queue(k, &k.rules.triggers[j], &t, subject, amount, spell)


cdef void fire(Sketch* k, int event, Ref subject, int amount, const Task* spell) noexcept nogil:
    cdef const Trigger* trigger
    cdef const Kind* kind
    cdef int kinds[MAX_GRANTED]
    cdef uint64_t cards
    cdef Task t
    cdef int at, i, j, n
    if not heard(k, event):
        return
    for i in range(k.rules.deck.n_counted):
        task_for(k, -1, &t)
        j = k.rules.counted[i].filter
        if k.rules.counted[i].event == event and (not j or may_pass(k, j, subject, &t, 0)):
            count(k, c.TALLY_ATTACKERS + 1 + i, 1)
    for at in range(k.n_bodies):
        kinds[0], n = k.bodies[at].kind, is_here(k, at)
        if n and k.rules.deck.granted_events >> event & 1:
            n = kinds_of(k, at, kinds)
            k.wild |= n == MAX_GRANTED
        for i in range(n):
            kind = &k.rules.kinds[kinds[i]]
            for j in range(kind.first_trigger, kind.end_trigger if kind.events >> event & 1 else 0):
                trigger = &k.rules.triggers[j]
                if trigger.event != event or trigger.zone != c.ZONE_BATTLEFIELD:
                    continue
                if event < c.EVENT_OPENING_HAND and trigger.who != c.WHO_EACH:
                    if not subject.body or subject.body != (at + 1 if trigger.who == c.WHO_SELF else k.bodies[at].host):
                        continue
                task_for(k, at, &t)
                queue(k, trigger, &t, subject, amount, spell)
    if subject.kind > 0 and not subject.body:
        trigger_card(k, subject.kind, 0, event, subject, amount, spell)
    cards = k.buried if k.rules.deck.buried_events >> event & 1 else 0
    while cards:
        for _ in range(k.owned[lowest(cards)]):
            trigger_card(k, lowest(cards), c.ZONE_GRAVEYARD, event, subject, amount, spell)
        cards &= cards - 1


cdef void fire_on_cards(Sketch* k, int event, uint64_t cards, int n) noexcept nogil:
    """The event happens to `n` cards from a set."""
    cdef uint64_t left
    if not cards or not heard(k, event):
        return
    k.wild |= n > MOST_AT_ONCE
    for _ in range(min(n, MOST_AT_ONCE)):
        left = cards if cards & (cards - 1) else 0
        fire(k, event, card_ref(ANY_CARD if left else lowest(cards)), 1, NULL)
        while left:
            trigger_card(k, lowest(left), 0, event, card_ref(lowest(left)), 1, NULL)
            left &= left - 1


cdef void gain_life(Sketch* k, int amount) noexcept nogil:
    amount = increased(k, c.MORE_LIFE, amount)
    if amount:
        count(k, c.TALLY_LIFE_GAINED, amount)
        fire(k, c.EVENT_GAIN_LIFE, card_ref(0), amount, NULL)


cdef void drain(Sketch* k, int amount) noexcept nogil:
    k.needed -= amount
    count(k, c.TALLY_OPPONENT_LIFE_LOST, amount)
    fire(k, c.EVENT_THEIR_LIFE_LOSS, card_ref(0), amount, NULL)


cdef int hit(Sketch* k, Ref source, int amount, bint combat) noexcept nogil:
    cdef int has = k.rules.kinds[source.kind].keywords
    if source.body:
        has |= most_keywords(k, source.body - 1)
    amount = increased(k, c.MORE_DAMAGE, amount if combat else increased(k, c.MORE_NONCOMBAT_DAMAGE, amount))
    if amount:
        k.poison = clamp(k.poison + (amount if has & c.KEYWORD_INFECT else 0))
        drain(k, amount)
        if not combat:
            count(k, c.TALLY_NONCOMBAT_DAMAGE, amount)
        if has & c.KEYWORD_LIFELINK:
            gain_life(k, amount)
        fire(k, c.EVENT_DEALS_DAMAGE, source, amount, NULL)
    return amount


cdef void they_draw(Sketch* k, int amount) noexcept nogil:
    k.wild |= amount > k.their_library
    for _ in range(0 if k.wild else amount):
        k.their_library -= 1
        fire(k, c.EVENT_THEIR_DRAW, card_ref(0), 1, NULL)


cdef void own(Sketch* k, uint64_t cards, int n) noexcept nogil:
    if k.blurred and k.rules.deck.uses & c.USES_GRAVEYARD:
        k.buried |= cards
    while cards:
        k.owned[lowest(cards)], k.gained = min(255, k.owned[lowest(cards)] + n), True
        cards &= cards - 1


cdef inline void bury(Sketch* k, uint64_t cards, int n) noexcept nogil:
    if follows_graveyard(k):
        k.buried, k.n_graveyard, k.gained = k.buried | cards, clamp(k.n_graveyard + n), True
    if k.leeway.exile and cards & ~k.exiled:
        k.exiled, k.gained = k.exiled | cards, True  # a replacement could send it there


cdef void add_to_hand(Sketch* k, uint64_t cards, int n, bint new) noexcept nogil:
    """Up to `n` more of each can be played. They are `new` unless they come from play or the graveyard."""
    cdef int card
    while cards:
        card, cards, k.gained = lowest(cards), cards & (cards - 1), True
        k.hand[card] = min(255, k.hand[card] + n)
        if new:
            own(k, bit(card), n)


cdef void peek(Sketch* k, int n) noexcept nogil:
    """Sees `n` cards beyond those that may have left the top, and past any that a search could have taken out."""
    cdef int at = 0, card, left = k.dug + n, skips = k.searches
    while left > 0 and at < k.setting.n_top:
        card, at = k.setting.top[at], at + 1
        if skips and k.searched >> card & 1:
            skips -= 1
        else:
            left -= 1
        if at > k.sight:
            k.sight, k.on_top = at, k.on_top | bit(card)
            add_to_hand(k, bit(card), 1, True)
    k.wild |= left > 0


cdef void dig(Sketch* k, int n) noexcept nogil:
    peek(k, n)
    k.dug = min(255, k.dug + n)


cdef void draw(Sketch* k, int n) noexcept nogil:
    n = increased(k, c.MORE_DRAWS, n)
    dig(k, n)
    for _ in range(0 if k.wild else n):
        k.n_hand += 1
        count(k, c.TALLY_CARDS_DRAWN, 1)
        fire(k, c.EVENT_DRAW, card_ref(0), 1, NULL)


cdef void permit(Sketch* k, uint64_t cards, int state, int detail, bint seen) noexcept nogil:
    if k.n_permits == MAX_PERMITS:
        k.wild = True
    elif cards:
        memset(&k.permits[k.n_permits], 0, sizeof(Permit))
        k.permits[k.n_permits].cards, k.permits[k.n_permits].seen = cards, seen
        k.permits[k.n_permits].state, k.permits[k.n_permits].detail = state, detail
        k.n_permits, k.gained = k.n_permits + 1, True
        put(k, cards, 1, c.ZONE_LINKED if state == c.EXILED_LINKED else c.ZONE_EXILE)


cdef void put(Sketch* k, uint64_t cards, int n, int zone) noexcept nogil:
    """Up to `n` cards of a set reach a zone. If they can be drawn or held there, `hand` must count them already."""
    if not cards or n <= 0:
        return
    if zone == c.ZONE_GRAVEYARD:
        bury(k, cards, n)
        fire_on_cards(k, c.EVENT_BURIED, cards, n)
    elif zone == c.ZONE_HAND:
        k.n_hand, k.gained = clamp(k.n_hand + n), True
    elif zone == c.ZONE_ASIDE:
        k.aside, k.n_aside = k.aside | cards, clamp(k.n_aside + n)
    elif zone == c.ZONE_TOP:
        k.on_top, k.gained = k.on_top | cards, True
    elif k.leeway.exile and cards & ~k.exiled and (zone == c.ZONE_EXILE or zone == c.ZONE_LINKED):
        k.exiled, k.gained = k.exiled | cards, True
    if zone == c.ZONE_LINKED:
        k.linked, k.n_linked, k.gained = k.linked | cards, min(255, k.n_linked + n), True


cdef void discard(Sketch* k, uint64_t cards, int n) noexcept nogil:
    for _ in range(min(n, MAX_PERMITS + 1) if cards & k.leeway.madness else 0):
        permit(k, cards & k.leeway.madness, c.EXILED_OFFERED, c.ZONE_OWN_COST, True)
    put(k, cards, n, c.ZONE_GRAVEYARD)
    fire_on_cards(k, c.EVENT_DISCARDED, cards, n)


cdef inline bint is_spent_for_mana(const Sketch* k, int at) noexcept nogil:
    cdef const Kind* kind = kind_at(k, at)
    return kind.end_yield > kind.first_yield and k.rules.yields[kind.first_yield].sacrifice


cdef void credit(Sketch* k, int at) noexcept nogil:
    """The turn's mana holds the most that each source could have made at any time since it untapped."""
    if k.bodies[at].status & (GONE | c.STATUS_TAPPED) or is_spent_for_mana(k, at):
        return
    cdef int mana = most_mana(k, at)
    if mana > k.bodies[at].credit:
        k.wild |= mana > 255
        k.mana, k.bodies[at].credit = clamp(k.mana + mana - k.bodies[at].credit), mana


cdef void pay(Sketch* k, int cost, int spared) noexcept nogil:
    """Sources are sacrificed only when they must be, unless something could gain by it."""
    cdef bint matters = cost and (k.leeway.mourns or heard(k, c.EVENT_SACRIFICED))
    cdef bint buries = cost and (k.rules.deck.uses & c.USES_GRAVEYARD or k.leeway.exile)
    cdef int at, mana
    for at in range(k.n_bodies):
        if at != spared and is_here(k, at) and is_spent_for_mana(k, at):
            mana = most_mana(k, at)
            if mana and (k.mana < cost or matters or (buries and k.bodies[at].card)) and not choose(k, 2):
                k.mana = clamp(k.mana + mana)
                leave(k, bit(at), c.ZONE_GRAVEYARD, True, True)
    k.mana -= cost
    k.illegal |= k.mana < 0


cdef void endanger(Sketch* k, int at) noexcept nogil:
    """The real permanent could die at any time from now on. This one stays, but its card counts as buried."""
    cdef Body* body = &k.bodies[at]
    if not body.status & (DYING | GONE) and (follows_graveyard(k) or is_watched(k, at)):
        body.status, k.gained = body.status | DYING, True
        if body.card:
            bury(k, bit(body.card), 1)
    elif body.card and not follows_graveyard(k):
        bury(k, bit(body.card), 1)


cdef void become(Sketch* k, int at, int kind) noexcept nogil:
    cdef const Kind* row = &k.rules.kinds[k.leeway.alike[kind]]
    cdef int i
    k.bodies[at].kind = kind = k.leeway.alike[kind]
    k.wild |= k.leeway.kinds[kind] & WILD != 0
    for i in range(row.first_static, row.end_static):
        k.statics |= 1 << k.rules.statics[i].type
    if k.leeway.kinds[kind] & FRAIL and not (k.propped and k.leeway.kinds[kind] & HOLLOW):
        endanger(k, at)
    k.legends |= row.traits & c.TRAIT_LEGENDARY != 0


cdef int forms_of(const Sketch* k, int at, int* out) noexcept nogil:
    """The kinds that a permanent's own conditions could make it. The last that holds is the one that counts."""
    cdef int j, n = 0, home = kind_at(k, at).home
    cdef Span holds
    cdef Task t
    task_for(k, at, &t)
    for j in range(k.rules.kinds[home].end_static - 1, k.rules.kinds[home].first_static - 1, -1):
        if k.rules.statics[j].type == c.STATIC_SHIFT and n < MAX_GRANTED - 1:
            holds = span(k, k.rules.statics[j].condition, &t, 0)
            out[n] = k.rules.statics[j].bits
            n += may_be_true(holds)
            if not may_be_false(holds):
                return n
    out[n] = home
    return n + 1


cdef int choose_variant(Sketch* k, int kind) noexcept nogil:
    cdef const Kind* row = &k.rules.kinds[kind]
    cdef uint64_t bodies = 0
    cdef int i, n = 0, chosen = -1
    if row.copy_zone == c.ZONE_BATTLEFIELD:
        for i in range(k.n_bodies):
            bodies |= <uint64_t>(is_here(k, i) and kind_passes(k, row.variants, k.bodies[i].kind)) << i
        i = choose_among(k, bodies, True)
        chosen = -1 if i < 0 else k.bodies[i].base or k.bodies[i].kind
    elif row.copy_zone:
        chosen = choose_among(k, k.buried & k.leeway.cards[row.variants], True)
    else:
        for i in range(k.rules.deck.n_kinds):
            n += kind_passes(k, row.variants, i)
        n = choose(k, n)
        for i in range(k.rules.deck.n_kinds):
            if kind_passes(k, row.variants, i):
                chosen, n = i if n == 0 else chosen, n - 1
    return kind if chosen < 0 else k.rules.filters[row.copy_change].kinds[chosen] if row.copy_change else chosen


cdef void heed_others(Sketch* k, int at) noexcept nogil:
    cdef const Static* static
    cdef Task t
    cdef int giver, j
    for giver in range(k.n_bodies):
        for j in range(kind_at(k, giver).first_static, kind_at(k, giver).end_static):
            static = &k.rules.statics[j]
            if static.type == c.STATIC_ENTRY and giver != at and is_here(k, giver):
                if may_affect(k, static, giver, at, 0):
                    task_for(k, giver, &t)
                    k.bodies[at].plus = clamp(k.bodies[at].plus + max(0, most(k, static.amount, &t)))
                    k.bodies[at].status &= ~(c.STATUS_TAPPED if static.bits & 2 else 0)


cdef void dismiss(Sketch* k, int at) noexcept nogil:
    """The real permanent is gone already, and all that follows from that has been seen to."""
    cdef int i
    k.bodies[at].power = clamp(most_power(k, at, 0) - kind_at(k, at).power - k.bodies[at].plus)
    k.bodies[at].status |= GONE
    for i in range(k.n_bodies):
        k.bodies[i].host *= k.bodies[i].host != at + 1


cdef void make_room(Sketch* k, int card) noexcept nogil:
    """If every copy of a card is on the battlefield and one more enters, one of them is not really there."""
    cdef uint64_t copies = 0
    cdef int at
    for at in range(k.n_bodies):
        copies |= <uint64_t>(k.bodies[at].card == card and is_here(k, at)) << at
    if copies and size_of(copies) >= k.owned[card]:
        dismiss(k, choose_among(k, copies, False))


cdef int enter(Sketch* k, int kind, int card, int how, Task* spell) noexcept nogil:
    """Returns its place. `spell` is its own, or NULL."""
    cdef uint64_t hosts = 0
    cdef Span marks
    cdef Task own
    cdef int i
    if k.n_bodies == MAX_BODIES:
        k.wild = True
        return MAX_BODIES - 1
    if card:
        make_room(k, card)
    if how & c.HOW_TRANSFORMED and k.rules.kinds[kind].other:
        kind = k.rules.kinds[kind].other
    cdef int at = k.n_bodies
    cdef Body* body = &k.bodies[at]
    cdef const Kind* row = &k.rules.kinds[kind]
    memset(body, 0, sizeof(Body))
    body.card, body.status = card, c.STATUS_ENTERING | (0 if card else c.STATUS_TOKEN)
    if spell != NULL and row.traits & c.TRAIT_REMEMBERS:
        body.x, body.paid = spell.x, spell.paid
    if row.variants:
        kind = choose_variant(k, kind)
    elif row.enchants and card and spell == NULL:
        for i in range(at):
            hosts |= <uint64_t>(is_here(k, i) and kind_passes(k, row.enchants, k.bodies[i].kind)) << i
        body.host = 1 + choose_among(k, hosts, True)
    k.n_bodies += 1
    become(k, at, kind)
    row = kind_at(k, at)
    if spell == NULL:
        task_for(k, at, &own)
        spell = &own
    spell.card, spell.source = 0, body_ref(k, at)
    marks = span(k, row.marks, spell, 0)
    body.plus, body.least_marks, body.marks = max(0, most(k, row.plus, spell)), max(0, marks.least), max(0, marks.most)
    body.status |= c.STATUS_SICK if row.traits & c.TRAIT_AGES else 0
    if how & c.HOW_TAPPED or (row.untapped == 1 and not row.untap_life):
        body.status |= c.STATUS_TAPPED
    if how & c.HOW_ATTACKING and k.phase == c.PHASE_ATTACK:
        body.status, k.attacking = body.status | c.STATUS_ATTACKING, True
    if k.statics >> c.STATIC_ENTRY & 1:
        heed_others(k, at)
    body.plus = increased(k, c.MORE_COUNTERS, body.plus)
    return at


cdef void arrive(Sketch* k, Task* t, bint remember) noexcept nogil:
    cdef int forms[MAX_GRANTED]
    cdef int at, first = k.n_bodies
    while first and k.bodies[first - 1].status & c.STATUS_ENTERING:
        first -= 1
    if remember:
        t.it = body_ref(k, first) if first < k.n_bodies else card_ref(0)
        t.many, t.vague = bit(k.n_bodies) - bit(first) if k.n_bodies - first > 1 else 0, False
    for at in range(first, k.n_bodies):
        k.bodies[at].status &= ~c.STATUS_ENTERING
        if kind_at(k, at).home:
            become(k, at, forms[choose(k, forms_of(k, at, forms))])
        if kind_at(k, at).traits & c.TRAIT_LAND:
            count(k, c.TALLY_LANDS_ENTERED, 1)
    for at in range(first, k.n_bodies):
        fire(k, c.EVENT_ENTERS, body_ref(k, at), 1, NULL)
        if k.bodies[at].plus:
            fire(k, c.EVENT_COUNTERS, body_ref(k, at), k.bodies[at].plus, NULL)


cdef void lose_legends(Sketch* k) noexcept nogil:
    """If the real game lacks one of the two, that is among the choices."""
    cdef int at, i
    k.legends = False
    for at in range(k.n_bodies):
        for i in range(at if kind_at(k, at).traits & c.TRAIT_LEGENDARY else 0):
            if kind_at(k, i).traits & c.TRAIT_LEGENDARY and kind_at(k, i).name == kind_at(k, at).name:
                if is_here(k, i) and is_here(k, at):
                    leave(k, bit(i if choose(k, 2) else at), c.ZONE_GRAVEYARD, False, True)


cdef void mourn(Sketch* k, int at, int zone, bint sacrificed) noexcept nogil:
    if sacrificed:
        fire(k, c.EVENT_SACRIFICED, body_ref(k, at), 1, NULL)
    if zone == c.ZONE_GRAVEYARD:
        fire(k, c.EVENT_DIES, body_ref(k, at), 1, NULL)
    elif zone == c.ZONE_HAND:
        fire(k, c.EVENT_RETURNED, body_ref(k, at), 1, NULL)
    fire(k, c.EVENT_LEAVES, body_ref(k, at), 1, NULL)


cdef void leave(Sketch* k, uint64_t bodies, int zone, bint sacrificed, bint surely) noexcept nogil:
    """Unless they `surely` go, they also stay. With no zone, the caller looks after their cards."""
    cdef Body* body
    cdef int at, i
    for at in range(k.n_bodies):
        if bodies >> at & 1:
            credit(k, at)
            mourn(k, at, zone, sacrificed)
        if bodies >> at & 1 and surely:
            k.bodies[at].power = clamp(most_power(k, at, 0) - kind_at(k, at).power - k.bodies[at].plus)
    for at in range(k.n_bodies):
        body = &k.bodies[at]
        if bodies >> at & 1:
            if surely:
                body.status |= GONE
            elif follows_graveyard(k) and zone != c.ZONE_GRAVEYARD:
                endanger(k, at)
            elif follows_graveyard(k) and body.card:
                body.status |= DYING
            for i in range(k.n_bodies if surely else 0):
                k.bodies[i].host *= k.bodies[i].host != at + 1
            if body.card and zone:
                if zone == c.ZONE_HAND or zone == c.ZONE_TOP or zone == c.ZONE_ASIDE:
                    add_to_hand(k, bit(body.card), 1, False)
                put(k, bit(body.card), 1, zone)
