"""Shuffling, dealing and mulligans."""

from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.game cimport deal
from deckwright.engine.state cimport note, random_below
from deckwright.engine.zones cimport put, take
from deckwright.pilots.hands cimport Hand
from deckwright.pilots.keeping cimport EVERY_SIZE, GIVEN, THROWN_BACK, decide, spare_cards


cdef void shuffle_cards(uint8_t* cards, int n, uint64_t* random) noexcept nogil:
    """Moves places, whatever lies in them, so two lists that differ in a few places are dealt alike."""
    cdef int i, j
    for i in range(n - 1):
        j = i + random_below(random, n - i)
        cards[i], cards[j] = cards[j], cards[i]


cdef int close_gaps(const uint8_t* places, int n, uint8_t* cards) noexcept nogil:
    """A gap is a 0. It lets a list be shuffled like a longer one."""
    cdef int i, size = 0
    for i in range(n):
        cards[size] = places[i]
        size += places[i] != 0
    return size


cdef void stack_hand(uint8_t* deck, const Hand* hand) noexcept nogil:
    cdef int i, at
    for i in range(hand.n):
        at = i
        while deck[at] != hand.cards[i]:
            at += 1
        deck[i], deck[at] = deck[at], deck[i]


cdef inline int size_to_try(uint64_t game) noexcept nogil:
    """Sevens matter most. The lowest bit of a game's number is its seat."""
    cdef int turn = game >> 1 & 7
    return 7 if turn < 4 else 6 if turn < 6 else 11 - turn


cdef int keep_a_hand(State* s, const Opening* opening, uint64_t game) noexcept nogil:
    """Deals until a hand is kept, and returns the number of mulligans."""
    cdef const Policy* policy = opening.policy
    cdef uint8_t deck[c.MAX_CARDS]
    cdef uint8_t cards[c.MAX_CARDS]
    cdef Hand seen
    cdef int i, size, bottom = THROWN_BACK, taken = opening.taken - 1, free = s.rules.deck.opponents > 1
    memcpy(deck, opening.deck, opening.n)
    stack_hand(deck, &policy.given)
    while bottom == THROWN_BACK:
        taken += 1
        size = size_to_try(game) if policy.method == EVERY_SIZE else 7 - max(0, taken - free)
        if taken > opening.taken:
            note(s, c.LOG_MULLIGAN, size, 0, 0)
        shuffle_cards(deck + policy.given.n, opening.n - policy.given.n, &s.random)
        # Half of the London hands that are tried are left to chance, so that every way to bottom is seen.
        seen.n = 7 if opening.rule == LONDON and not (policy.method == EVERY_SIZE and game & 16) else size
        deal(s, cards, close_gaps(deck, opening.n, cards), seen.n)
        memcpy(seen.cards, s.hand, seen.n)
        for i in range(seen.n if s.log != NULL else 0):
            note(s, c.LOG_HAND, s.hand[i], 0, 0)
        if policy.method == GIVEN:
            bottom = policy.given_bottom
        elif policy.method == EVERY_SIZE or opening.rule == NO_MULLIGANS:
            bottom = spare_cards(policy, &seen, size, -1)
        else:
            bottom = decide(policy, &seen, size, taken, not s.on_the_play)
    for i in range(seen.n):
        if bottom >> i & 1:
            note(s, c.LOG_MOVE, seen.cards[i], c.ZONE_HAND, c.ZONE_BOTTOM)
            take(s, seen.cards[i], c.ZONE_HAND)
            put(s, seen.cards[i], c.ZONE_BOTTOM)
    return taken
