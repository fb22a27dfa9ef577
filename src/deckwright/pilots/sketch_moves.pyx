"""The sketch of a position, and its moves."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Action, Kind, Permanent, Price, clamp, find
from deckwright.engine.zones cimport detail_of, state_of
from deckwright.pilots.guide cimport IDLE, LATE, WATCHED, WITNESS
from deckwright.pilots.sketch cimport (
    DYING, GONE, LOTS, MAX_BODIES, MAX_GRANTED, MAX_SIGHT, MOURNED, Body, Permit, Span, Task, bit, body_ref, card_ref,
    cards_buried, cards_held, choose, extra_mana, is_here, kind_at, kinds_of, lowest, may_die, may_hold, may_tap,
    most_keywords, most_mana, most_power, span, static_total, task_for
)
from deckwright.pilots.sketch_effects cimport run
from deckwright.pilots.sketch_events cimport (
    add_to_hand, become, credit, discard, dismiss, endanger, fire, fire_on_cards, forms_of, leave, mourn, own, pay,
    permit, put
)
from deckwright.pilots.sketch_turns cimport DOOMED, has_window, may_attack, pass_on, resolve, settle

cdef enum:
    KEPT = DOOMED | c.STATUS_RECAST | c.STATUS_TAPPED | c.STATUS_SICK | c.STATUS_ATTACKING | c.STATUS_EXERTED

cdef struct Listing:
    Sketch* k
    Stroke* out
    int n, mana
    bint instants, sorceries


cdef void sketch_board(const State* s, Sketch* k) noexcept nogil:
    cdef const Permanent* p
    cdef Body* body
    cdef int i
    for i in range(s.n_permanents):
        p, body, k.n_bodies = &s.permanents[i], &k.bodies[i], i + 1
        memset(body, 0, sizeof(Body))
        body.card, body.base, body.keywords = k.leeway.alike[p.card], k.leeway.alike[p.base], p.keywords
        body.status = p.status & (KEPT | c.STATUS_TOKEN)
        body.plus, body.power, body.marks, body.least_marks = max(0, p.plus), max(0, p.power), p.marks, p.marks
        body.used, body.x, body.paid = p.used, p.x, p.paid
        body.host = find(s, p.host) - s.permanents + 1 if p.host else 0
        k.propped = p.plus > 0
        become(k, i, p.kind)
        if p.damage or p.toughness < 0 or p.plus < 0:
            endanger(k, i)
        k.owned[body.card] += body.card != 0
    k.propped = False
    for i in range(k.n_bodies):
        credit(k, i)


cdef void sketch_of(const State* s, const Leeway* leeway, Setting* setting, Sketch* k) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order."""
    cdef int i, card, state, goal = s.rules.deck.goal
    cdef bint graveyard = s.rules.deck.uses & c.USES_GRAVEYARD != 0
    memset(k, 0, <char*>k.bodies - <char*>k)
    memset(setting, 0, sizeof(Setting))
    k.rules, k.leeway, k.setting = s.rules, leeway, setting
    k.wild = s.n_permanents > MAX_BODIES or s.combats or s.extra_turns or s.won
    if k.wild:
        return
    k.needed = s.opponents[0].life if s.rules.exprs[goal].code == c.EXPR_WON else s.rules.exprs[goal].b - s.life_taken
    k.poison, k.their_library, k.drops = s.opponents[0].poison, s.opponents[0].library, s.drops
    k.turn, k.last_turn, k.phase, k.skips_draw = s.turn, s.last_turn, s.phase, s.skips_draw
    k.stirred, k.attacking, k.n_hand, k.n_delayed = True, s.attacking, s.n_hand, s.n_delayed
    memcpy(k.counters, s.counters, sizeof(k.counters))
    for i in range(c.MAX_TALLIES):
        k.tallies[i] = s.tallies[i] if leeway.tallies >> i & 1 else 0
    k.fewest_spells = min(255, k.tallies[c.TALLY_SPELLS_CAST])
    for i in range(s.n_delayed):
        k.delayed[i] = s.delayed[i]
    for i in range(s.n_pool):
        k.mana, k.hasty = clamp(k.mana + s.pool[i].count), k.hasty | s.rules.yields[s.pool[i].rider].haste
    for i in range(1, s.rules.deck.n_cards):
        setting.cards |= bit(leeway.alike[i])
    for i in range(s.n_sideboard):
        setting.sideboard |= bit(leeway.alike[s.sideboard[i]])
    setting.n_top = min(s.n_library, MAX_SIGHT)
    for i in range(setting.n_top):
        setting.top[i] = leeway.alike[s.library[s.n_library - 1 - i]]
    for i in range(s.n_hand):
        add_to_hand(k, bit(leeway.alike[s.hand[i]]), 1, True)
    for i in range(s.n_graveyard if graveyard else 0):
        card = leeway.alike[s.graveyard[i]]
        k.buried, k.n_graveyard, k.owned[card] = k.buried | bit(card), i + 1, k.owned[card] + 1
    for i in range(s.n_exile):
        card, state = leeway.alike[s.exile[i] & 255], state_of(s.exile[i])
        put(k, bit(card), 1, c.ZONE_LINKED if state == c.EXILED_LINKED else c.ZONE_EXILE)
        if state > c.EXILED_LINKED:
            permit(k, bit(card), state, detail_of(s.exile[i]), False)
        k.owned[card] += state != c.EXILED_GONE and state != c.EXILED_PERMIT
    sketch_board(s, k)
    k.legends = False


cdef bint blur(Sketch* k) noexcept nogil:
    """Takes every card seen to be in the graveyard too, which makes many sketches one. False if that is no use."""
    cdef int at, card
    k.blurred, k.n_graveyard = True, LOTS
    for at in range(k.n_bodies):
        if not (k.leeway.kinds[k.bodies[at].kind] | k.leeway.kinds[k.bodies[at].base]) & WATCHED:
            k.bodies[at].status &= ~DYING
    for card in range(k.rules.deck.n_cards):
        if k.owned[card] and k.rules.deck.uses & c.USES_GRAVEYARD:
            k.buried |= bit(card)
        if k.owned[card] and k.leeway.exile:
            k.exiled |= bit(card)
    return k.rules.deck.uses & c.USES_GRAVEYARD


cdef inline void add_stroke(Listing* listing, int sort, int where, int what) noexcept nogil:
    if listing.n == MAX_STROKES:
        listing.k.wild = True
    else:
        listing.out[listing.n] = Stroke(sort, where, what)
        listing.n += 1


cdef inline bint needs_window(const Sketch* k, int kind, int action) noexcept nogil:
    """Any other first action outside a main phase does as well at the end of the last one."""
    if k.phase == c.PHASE_THEIR_END or k.phase == c.PHASE_END:
        return k.leeway.actions[action] & LATE
    return k.rules.kinds[kind].windows >> k.phase & 1


cdef void list_card(Listing* listing, int kind, int zone, int where, bint offered) noexcept nogil:
    cdef const Sketch* k = listing.k
    cdef const Action* action
    cdef int number
    for number in range(k.rules.kinds[kind].first_action, k.rules.kinds[kind].end_action):
        action = &k.rules.actions[number]
        if action.zone != zone or action.least > listing.mana or k.leeway.actions[number] & IDLE:
            continue
        if k.calm and k.phase != c.PHASE_SECOND_MAIN and not needs_window(k, kind, number):
            continue
        if not (offered or listing.sorceries or (listing.instants and action.instant)):
            continue
        if zone == c.ZONE_BATTLEFIELD:
            if k.bodies[where].used & action.once or (action.tap and not may_tap(k, where)):
                continue
        if action.type != c.ACT_LAND or k.drops + static_total(k, c.STATIC_EXTRA_LANDS, 0, -1).most > 0:
            add_stroke(listing, ACT, where, number)


cdef void list_cards(Listing* listing, uint64_t cards, int zone, int where, bint offered) noexcept nogil:
    while cards:
        list_card(listing, lowest(cards), zone, where, offered)
        cards &= cards - 1


cdef void list_actions(Listing* listing) noexcept nogil:
    cdef Sketch* k = listing.k
    cdef const Permit* leave_to
    cdef const Kind* kind
    cdef int kinds[MAX_GRANTED]
    cdef int at, i, n
    for at in range(k.n_bodies):
        kind = kind_at(k, at)
        if is_here(k, at) and kind.end_yield > kind.first_yield and k.rules.yields[kind.first_yield].sacrifice:
            listing.mana += most_mana(k, at)
    for at in range(k.n_permits):
        leave_to = &k.permits[at]
        if leave_to.state >= c.EXILED_OFFERED:
            list_cards(
                listing, leave_to.cards & cards_held(k) if leave_to.seen else leave_to.cards, leave_to.detail & 31, at,
                leave_to.state == c.EXILED_OFFERED,
            )
    if not listing.instants:
        return
    list_cards(listing, cards_held(k) if k.n_hand else 0, c.ZONE_HAND, 0, False)
    for at in range(k.n_bodies):
        n = kinds_of(k, at, kinds) if is_here(k, at) else 0
        k.wild |= n == MAX_GRANTED
        for i in range(n):
            list_card(listing, kinds[i], c.ZONE_BATTLEFIELD, at, False)
    list_cards(listing, cards_buried(k), c.ZONE_GRAVEYARD, 0, False)
    list_cards(listing, k.setting.sideboard, c.ZONE_SIDEBOARD, 0, False)


cdef int list_strokes(Sketch* k, Stroke* out) noexcept nogil:
    cdef Listing listing = Listing(k, out, 0, k.mana, not k.n_tasks and has_window(k), False)
    cdef int forms[MAX_GRANTED]
    cdef int at, i
    listing.sorceries = not k.n_tasks and (k.phase == c.PHASE_MAIN or k.phase == c.PHASE_SECOND_MAIN)
    for at in range(k.n_tasks):
        listing.instants |= k.tasks[at].invites
        i = 0
        while memcmp(&k.tasks[i], &k.tasks[at], sizeof(Task)):
            i += 1
        if i == at:
            add_stroke(&listing, RESOLVE, at, 0)
    for at in range(k.n_bodies):
        for i in range(forms_of(k, at, forms) if is_here(k, at) and kind_at(k, at).home else 0):
            if k.leeway.alike[forms[i]] != k.bodies[at].kind:
                add_stroke(&listing, SHIFT, at, forms[i])
        if may_die(k, at):
            add_stroke(&listing, DIE, at, 0)
    if listing.instants or k.n_permits:
        list_actions(&listing)
    if not k.n_tasks:
        add_stroke(&listing, PASS, 0, 0)
    return listing.n


cdef int helpers(const Sketch* k, int helped) noexcept nogil:
    cdef int traits = c.TRAIT_CREATURE if helped & c.HELP_CONVOKE else 0, at
    cdef int n = k.n_graveyard if helped & c.HELP_DELVE else 0
    traits |= c.TRAIT_ARTIFACT if helped & c.HELP_IMPROVISE else 0
    for at in range(k.n_bodies if traits else 0):
        n += not k.bodies[at].status & (GONE | c.STATUS_TAPPED) and kind_at(k, at).traits & traits != 0
    return n


cdef int least_cost(Sketch* k, const Action* action, Task* t) noexcept nogil:
    """Also notes the most that could be spent."""
    cdef const Price* price = &k.rules.prices[action.price]
    cdef Span off = span(k, action.discount, t, 0), more_off = Span(0, 0)
    cdef int generic = price.generic + price.xs * t.x
    if action.type == c.ACT_CAST:
        more_off = static_total(k, c.STATIC_DISCOUNT, 0, action.kind)
    t.spent = clamp(max(0, generic - off.least - more_off.least) + price.pips)
    t.spent = max(t.spent, 3 * (k.rules.deck.laws >> c.LAW_THREE_MANA & 1))
    t.amount = min(t.spent, k.n_graveyard) if action.helped & c.HELP_DELVE else 0
    generic = max(0, generic - off.most - more_off.most)
    if action.helped & c.HELP_CONVOKE:
        return max(0, generic + price.pips - helpers(k, action.helped))
    return max(0, generic - helpers(k, action.helped)) + price.pips


cdef void pay_with_source(Sketch* k, const Action* action, int at) noexcept nogil:
    cdef Body* body = &k.bodies[at]
    if action.tap:
        k.mana += extra_mana(k, at) if action.type == c.ACT_MANA else 0
        fire(k, c.EVENT_TAPPED, body_ref(k, at), 1, NULL)
    body.status |= c.STATUS_EXERTED if action.exert else 0
    body.used |= action.once
    k.gained |= action.plus > 0 or action.marks != 0
    body.plus, body.marks = max(0, clamp(body.plus + action.plus)), clamp(body.marks + action.marks)
    body.least_marks = max(0, clamp(body.least_marks + action.marks))
    if action.plus < 0:
        endanger(k, at)
    if action.self_to:
        leave(k, bit(at), action.self_to, action.self_to == c.ZONE_GRAVEYARD, True)


cdef void take_card(Sketch* k, const Action* action, int card, int where) noexcept nogil:
    if action.zone == c.ZONE_HAND:
        k.hand[card], k.n_hand = k.hand[card] - 1, k.n_hand - 1
    elif action.zone == c.ZONE_GRAVEYARD:
        k.illegal |= not k.owned[card]
        k.n_graveyard -= not k.blurred
        fire_on_cards(k, c.EVENT_UNBURIED, bit(card), 1)
    elif action.zone == c.ZONE_SIDEBOARD:
        own(k, bit(card), 1)
    else:
        if k.permits[where].state == c.EXILED_PERMIT:
            k.illegal |= not (k.owned[card] and cards_buried(k) >> card & 1)
            fire_on_cards(k, c.EVENT_UNBURIED, bit(card), 1)
        k.hand[card] -= k.permits[where].seen
        k.n_permits -= 1
        k.permits[where] = k.permits[k.n_permits]


cdef void act(Sketch* k, const Action* action, int where) noexcept nogil:
    cdef bint in_play = action.zone == c.ZONE_BATTLEFIELD
    cdef int cost, spare = 0, at, card = k.leeway.alike[action.card]
    cdef Task t
    task_for(k, where if in_play else -1, &t)
    if not in_play:
        t.source, t.paid = card_ref(action.kind), action.paid
    # What is cast in the middle of an effect goes under the triggers that are waiting.
    k.older = k.n_tasks if in_play or action.zone == c.ZONE_HAND or action.zone == c.ZONE_GRAVEYARD else 0
    t.x = action.x
    if k.rules.prices[action.price].xs:
        for at in range(k.n_bodies):
            spare += most_mana(k, at) if is_here(k, at) and not k.bodies[at].credit else 0
        while t.x < 255 and least_cost(k, action, &t) <= k.mana + spare:
            t.x += 1
        k.wild |= t.x == 255
        t.x = max(action.x, t.x - 1 - choose(k, t.x - action.x))
    if not may_hold(k, action.condition, &t):
        k.illegal = True
        return
    cost = least_cost(k, action, &t)
    if in_play and action.tap:
        k.mana -= k.bodies[where].credit
        k.bodies[where].status, k.bodies[where].credit = k.bodies[where].status | c.STATUS_TAPPED, 0
    pay(k, cost, where if in_play and (action.tap or action.self_to) else -1)
    if k.illegal:
        return
    t.code, t.haste = action.code, k.hasty or action.zone == c.ZONE_SUSPENDED
    k.counters[k.rules.deck.energy] -= action.energy
    if in_play:
        if is_here(k, where):
            pay_with_source(k, action, where)
        if action.type == c.ACT_CAST:
            t.source, t.paid = card_ref(action.kind), action.paid
    elif action.type <= c.ACT_SUSPEND:
        take_card(k, action, card, where)
        t.card = card
        if action.type == c.ACT_LAND:
            k.drops -= 1
            fire(k, c.EVENT_PLAYED, card_ref(action.kind), 1, NULL)
    elif action.self_to:
        take_card(k, action, card, where)
        if action.cycling:
            fire(k, c.EVENT_CYCLED, card_ref(action.kind), 1, NULL)
        if action.self_to == c.ZONE_HAND or action.self_to == c.ZONE_TOP:
            add_to_hand(k, bit(card), 1, False)
        elif action.self_to == c.ZONE_EXILE and k.owned[card]:
            k.owned[card] -= 1
        if action.zone == c.ZONE_HAND and action.self_to == c.ZONE_GRAVEYARD:
            k.hand[card] += k.leeway.madness >> card & 1
            discard(k, bit(card), 1)
        else:
            put(k, bit(card), 1, action.self_to)
    run(k, &t)
    k.older = 0


cdef bint attacks_as_well(const Sketch* k, const Sketch* before) noexcept nogil:
    """If so, what led from one to the other could have been done before combat."""
    cdef int at
    for at in range(before.n_bodies):
        if may_attack(before, at):
            if not may_attack(k, at) or most_power(k, at, 0) < most_power(before, at, 0):
                return False
            if most_keywords(before, at) & ~most_keywords(k, at):
                return False
    return True


cdef void make_stroke(Sketch* k, const Sketch* before, Stroke stroke) noexcept nogil:
    """`k` starts as a copy of `before`. It is left `illegal` if the move cannot be made this way, or can do no good."""
    cdef bint calm = k.calm and stroke.sort == ACT and k.phase == c.PHASE_SECOND_MAIN
    k.gained, k.calm = stroke.sort != ACT and stroke.sort != DIE, k.calm and stroke.sort == PASS
    if stroke.sort == ACT:
        act(k, &k.rules.actions[stroke.what], stroke.where)
    elif stroke.sort == RESOLVE:
        resolve(k, stroke.where)
    elif stroke.sort == SHIFT:
        become(k, stroke.where, stroke.what)
    elif stroke.sort == DIE:
        mourn(k, stroke.where, c.ZONE_GRAVEYARD, False)
        k.bodies[stroke.where].status |= MOURNED
        if not k.leeway.kinds[k.bodies[stroke.where].kind] & WITNESS:
            dismiss(k, stroke.where)
        fire_on_cards(k, c.EVENT_BURIED, bit(k.bodies[stroke.where].card) & ~1ULL, 1)
    else:
        pass_on(k)
        k.gained = True
    k.illegal |= not k.gained
    settle(k)
    k.illegal |= calm and not k.n_tasks and attacks_as_well(k, before)
    k.stirred &= k.phase != c.PHASE_MAIN and k.phase != c.PHASE_SECOND_MAIN
