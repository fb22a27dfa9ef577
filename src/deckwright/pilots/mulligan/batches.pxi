"""Many opening hands at once, as rows of an array."""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport shuffle_cards


cdef inline void read_hand(Hand* hand, const uint8_t[:, :] hands, Py_ssize_t row) noexcept nogil:
    """A row ends with zeros, which are no card."""
    hand.n = 0
    while hand.n < 7 and hands[row, hand.n]:
        hand.cards[hand.n] = hands[row, hand.n]
        hand.n += 1


def value_hands(
    Policybook book, const uint8_t[:, :] hands, int size, bint on_the_draw, double[:] values, uint8_t[:] bottoms
):
    cdef Hand hand
    cdef Py_ssize_t row
    with nogil:
        for row in range(hands.shape[0]):
            read_hand(&hand, hands, row)
            bottoms[row] = best_bottom(&book.policy, &hand, size, -1, on_the_draw, &values[row])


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
