"""Shuffling and mulligans, by a count of lands that never looks past the hand."""

from libc.stdint cimport uint8_t

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport deal
from deckwright.engine.state cimport note, random_below
from deckwright.engine.zones cimport put, take
from deckwright.pilots.guide cimport Worth


cdef int lands_in_hand(const State* s, const Aims* aims) noexcept nogil:
    cdef int i, n = 0
    for i in range(s.n_hand):
        n += aims.cards[s.hand[i]].land > 0
    return n


cdef bint is_keepable(int lands, int seen, int size, int land_percent) noexcept nogil:
    """A deck with very few lands or very many is built to keep hands that others would not."""
    cdef int least = 2 if size > 5 else 1, most = seen - 2 if size > 5 else seen - 1
    if land_percent < 25:
        least = 1 if land_percent >= 10 else 0
    return size <= 4 or (lands >= least and (lands <= most or land_percent > 50))


cdef int spare_card(const State* s, const Aims* aims, int size) noexcept nogil:
    """A land if there are more than the kept hand needs, else the spell that gives least for its mana."""
    cdef const Worth* worth
    cdef bint spare_land = lands_in_hand(s, aims) > min((size + 1) // 2, aims.mana)
    cdef int i, want, color, chosen = 0
    cdef double keep, least = 1e9
    for i in range(s.n_hand):
        worth = &aims.cards[s.hand[i]]
        if worth.land > 0:
            keep = worth.land + worth.mana - (100 if spare_land else -100)
            for color in range(6):
                keep += 0.5 * (worth.colors >> color & 1) * (aims.pips[color] > 0)
        else:
            keep = worth.other + worth.cards + aims.damage * (worth.damage + 2 * worth.power)
            keep /= 1 + worth.cost * worth.cheap
        for want in range(aims.n_wants if i == 0 or s.hand[i] != s.hand[i - 1] else 0):
            keep += 20 * worth.lead_in_hand[want]
        if keep < least:
            least, chosen = keep, s.hand[i]
    return chosen


cdef int keep_a_hand(State* s, const Aims* aims, Rule rule) noexcept nogil:
    """Deals until a hand is kept, and returns the number of mulligans."""
    cdef uint8_t deck[c.MAX_CARDS]
    cdef int i, j, size = 7, taken = 0, seen, n = 0, lands = 0
    for i in range(s.rules.deck.n_cards):
        lands += aims.copies[i] * (aims.cards[i].land > 0)
        for _ in range(aims.copies[i]):
            deck[n] = i
            n += 1
    while True:
        for i in range(n - 1):
            j = i + random_below(&s.random, n - i)
            deck[i], deck[j] = deck[j], deck[i]
        seen = 7 if rule == LONDON else size
        deal(s, deck, n, seen)
        for i in range(s.n_hand if s.log != NULL else 0):
            note(s, c.LOG_HAND, s.hand[i], 0, 0)
        if rule == NO_MULLIGANS or is_keepable(lands_in_hand(s, aims), seen, size, 100 * lands // n):
            break
        taken += 1
        size -= taken > 1 or s.rules.deck.opponents == 1
        note(s, c.LOG_MULLIGAN, size, 0, 0)
    while s.n_hand > size:
        j = spare_card(s, aims, size)
        note(s, c.LOG_MOVE, j, c.ZONE_HAND, c.ZONE_BOTTOM)
        take(s, j, c.ZONE_HAND)
        put(s, j, c.ZONE_BOTTOM)
    return taken
