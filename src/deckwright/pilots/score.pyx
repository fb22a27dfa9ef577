"""How good a position between turns is for the goal, in points of damage.

The weights are judgement, not fitted. Their one firm rule is that a card is worth less in hand than played.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from deckwright.engine.board cimport keywords, power, value_for
from deckwright.engine.state cimport Permanent, kind_of, library_size
from deckwright.pilots.guide cimport Worth

cdef double IN_HAND = 0.7
cdef double NEEDED_MANA = 1.6, SPARE_MANA = 0.3
cdef double GOAL_CARD = 8, GOAL_DONE = 12

cdef struct Tally:
    double points, mana, lands
    int dearest
    int sources[6]
    int pips[6]


cdef void set_scales(Scales* scales, const Aims* aims, const State* s) noexcept nogil:
    cdef const Worth* worth
    cdef int kind, want, copies = 0
    cdef double total = 0, lands = 0
    scales.aims = aims
    scales.attacks = min(4.0, max(1.0, s.opponents[0].life / 6.0))
    memset(scales.lead, 0, sizeof(scales.lead))
    for kind in range(1, s.rules.deck.n_kinds):
        worth = &aims.cards[kind]
        scales.played[kind] = worth.other + aims.damage * (worth.damage + worth.power * (scales.attacks - 0.9))
        copies += aims.copies[kind]
        total += aims.copies[kind] * max(0.0, scales.played[kind])
        lands += aims.copies[kind] * worth.land
        for want in range(aims.n_wants):
            scales.lead[want] += aims.copies[kind] * worth.lead_in_hand[want]
    for want in range(aims.n_wants):
        scales.lead[want] /= copies
    scales.land_share, scales.card = lands / copies, 0.3 + 0.55 * total / copies
    for kind in range(1, s.rules.deck.n_kinds):
        scales.played[kind] += aims.cards[kind].cards * scales.card


cdef inline double mana_worth(double mana, int needed) noexcept nogil:
    return NEEDED_MANA * min(mana, <double>needed) + SPARE_MANA * max(0.0, mana - needed)


cdef inline void count_permanent(const Scales* scales, const State* s, const Permanent* p, Tally* t) noexcept nogil:
    cdef const Worth* worth = &scales.aims.cards[p.kind]
    cdef int color, has, traits = kind_of(s, p).traits
    cdef double hits = worth.each_turn
    if traits & c.TRAIT_CREATURE:
        has = keywords(s, p)
        if not has & c.KEYWORD_DEFENDER:
            hits += max(0, power(s, p)) << (has & c.KEYWORD_DOUBLE_STRIKE != 0) + (has & c.KEYWORD_INFECT != 0)
    t.points += worth.standing + scales.aims.damage * (worth.stored + hits * scales.attacks)
    if traits & c.TRAIT_PLANESWALKER:
        t.points += 0.3 * p.marks
    if not (traits & c.TRAIT_STAYS_TAPPED and p.status & c.STATUS_TAPPED):
        t.mana += worth.mana * (0.5 if p.status & c.STATUS_EXERTED else 1.0)
    has = worth.colors | (s.land_types if traits & c.TRAIT_LAND else 0)
    for color in range(6):
        t.sources[color] += has >> color & 1


cdef inline void count_card(const Scales* scales, int card, Tally* t) noexcept nogil:
    """A card that we may play next turn. The permanents are counted already."""
    cdef const Worth* worth = &scales.aims.cards[card]
    cdef int color
    if card == 0:
        t.points += scales.card
        t.lands += scales.land_share
        return
    t.lands += worth.land
    t.dearest = max(t.dearest, worth.cost)
    for color in range(6):
        t.pips[color] = max(t.pips[color], worth.pips[color])
    # Dear cards are worth a little less to hold, and much less while they cannot be cast.
    t.points += 0.05 + IN_HAND * max(0.0, scales.played[card]) / (
        1 + 0.04 * worth.cost + 0.6 * max(0.0, worth.cost - t.mana - 1)
    )


cdef double goal_points(const Scales* scales, const State* s, const uint8_t* cards, int n) noexcept nogil:
    """Credit for the wanted cards that we have or can get. No card counts toward two of them."""
    cdef const Aims* aims = scales.aims
    cdef uint8_t used[3 * c.MAX_CARDS + c.MAX_PERMANENTS]
    cdef int want, i, have, chosen, unseen = 0
    cdef double lead, best, points = 0
    memset(used, 0, n + s.n_permanents)
    for i in range(n):
        unseen += cards[i] == 0
    for want in range(aims.n_wants):
        have = min(value_for(s, aims.wants[want].have, NULL), aims.wants[want].count)
        points += GOAL_DONE * have
        for _ in range(min(aims.wants[want].count - have, 8)):
            best, chosen = min(0.7, unseen * scales.lead[want]), -1
            for i in range(n + s.n_permanents):
                if i < n:
                    lead = aims.cards[cards[i]].lead_in_hand[want]
                else:
                    lead = aims.cards[s.permanents[i - n].kind].lead_in_play[want]
                if lead > best and not used[i]:
                    best, chosen = lead, i
            points += GOAL_CARD * best
            if chosen >= 0:
                used[chosen] = True
    return points


cdef double score(const Scales* scales, const State* s) noexcept nogil:
    cdef const Aims* aims = scales.aims
    cdef uint8_t cards[3 * c.MAX_CARDS]
    cdef Tally t
    cdef int i, card, wait, needed, n = s.n_hand
    memset(&t, 0, sizeof(Tally))
    for i in range(s.n_permanents):
        count_permanent(scales, s, &s.permanents[i], &t)
    memcpy(cards, s.hand, n)
    cards[n] = s.library[s.n_library - 1] if s.known_top else 0
    n += 1
    for i in range(2):
        cards[n] = s.command[i]
        n += s.command[i] != 0
    for i in range(s.n_exile):
        card, wait = s.exile[i] & 255, s.exile[i] >> 8 & 255 if s.exile[i] >> 16 == c.EXILED_SUSPENDED else 0
        if wait > 0:
            t.points += scales.played[card] * max(0.3, 1.05 - 0.1 * wait)
        elif s.exile[i] >> 16 >= c.EXILED_LATER:
            cards[n] = card
            n += 1
    for i in range(n):
        count_card(scales, cards[i], &t)

    needed = max(aims.mana, min(t.dearest, aims.mana + 2))
    t.points += 0.4 * mana_worth(t.mana, needed) + 0.4 * mana_worth(t.mana + min(t.lands, 1.0), needed)
    t.points += 0.2 * mana_worth(t.mana + min(t.lands, 3.0), needed) + 0.02 * t.lands
    for i in range(6):
        t.points += 0.12 * min(t.sources[i], aims.pips[i]) - 0.4 * max(0, t.pips[i] - t.sources[i])
    for i in range(s.n_delayed):
        t.points += aims.cards[s.delayed[i].kind].cards * scales.card - NEEDED_MANA * aims.cards[s.delayed[i].kind].debt
    if aims.damage:
        t.points += 2 * s.opponents[0].poison - s.opponents[0].life - 0.3 * s.opponents[0].library
    if aims.n_wants:
        t.points += goal_points(scales, s, cards, n)
    t.points += 0.01 * min(s.life, 40) - 0.05 * max(0, 6 - s.life) * max(0, 6 - s.life)
    return t.points - (100 if library_size(s) == 0 else 0)
