"""The inner loops of learning what hands are worth."""

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.pilots.hands cimport MOST_FEATURES, Hand, describe
from deckwright.pilots.keeping cimport Policybook, best_bottom, decide
from deckwright.pilots.opening cimport shuffle_cards


cdef inline void read_hand(Hand* hand, const uint8_t[:, :] hands, Py_ssize_t row) noexcept nogil:
    """A row ends with zeros, which are no card."""
    hand.n = 0
    while hand.n < 7 and hands[row, hand.n]:
        hand.cards[hand.n] = hands[row, hand.n]
        hand.n += 1


def add_games(
    Policybook book, const uint8_t[:, :] hands, const uint8_t[:] on_the_draw, const int64_t[:] losses,
    int64_t[:, ::1] products, int64_t[::1] sums,
):
    """Adds to the normal equations, in whole numbers, so that the order of the games does not matter."""
    cdef int features[MOST_FEATURES]
    cdef Hand hand
    cdef Py_ssize_t game
    cdef int i, j, n
    with nogil:
        for game in range(hands.shape[0]):
            read_hand(&hand, hands, game)
            n = describe(&book.policy.judge, &hand, on_the_draw[game], features)
            for i in range(n):
                sums[features[i]] += losses[game]
                for j in range(n):
                    products[features[i], features[j]] += 1


def value_hands(
    Policybook book, const uint8_t[:, :] hands, int size, bint on_the_draw, double[:] values, uint8_t[:] bottoms
):
    cdef Hand hand
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            read_hand(&hand, hands, row)
            bottoms[row] = best_bottom(&book.policy, &hand, size, on_the_draw, &values[row])


def decide_hands(Policybook book, const uint8_t[:, :] hands, int size, int taken, bint on_the_draw, int8_t[:] bottoms):
    cdef Hand hand
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            read_hand(&hand, hands, row)
            bottoms[row] = decide(&book.policy, &hand, size, taken, on_the_draw)


def deal_hands(const uint8_t[::1] library, int size, uint64_t seed, uint8_t[:, ::1] hands):
    cdef uint8_t deck[c.MAX_CARDS]
    cdef Py_ssize_t row
    memcpy(deck, &library[0], library.shape[0])
    with nogil:
        for row in range(hands.shape[0]):
            shuffle_cards(deck, library.shape[0], &seed)
            memcpy(&hands[row, 0], deck, size)
