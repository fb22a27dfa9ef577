"""The inner loop of every_deck.py: the value of many decks, from counts of winning draws that hold for them all."""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free, malloc

cdef enum:
    LANES = 16  # decks at a time, which the compiler turns into vector instructions
    HAND = 0  # the columns of a hand's row
    FIRST_WAY = 1


cdef inline void add_up(
    double* gain, const double* chances, const int32_t* seen, const double* gains, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    cdef double total[LANES]
    cdef const double* chance
    cdef Py_ssize_t term
    cdef int lane
    for lane in range(LANES):
        total[lane] = 0
    for term in range(first, end):
        chance = chances + <Py_ssize_t>seen[term] * LANES
        for lane in range(LANES):
            total[lane] += gains[term] * chance[lane]
    for lane in range(LANES):
        gain[lane] = max(gain[lane], total[lane])


def value_decks(sums, const double[:, ::1] decks, double size, bint optimal, double[::1] values):
    """`sums` is a `Sums`; `decks` has a row for each kind, and a multiple of LANES columns."""
    cdef const int32_t[:, ::1] piles = sums.piles
    cdef const int64_t[::1] rounds = sums.rounds, ways = sums.ways
    cdef const int64_t[:, ::1] hands = sums.hands
    cdef const double[::1] orders = sums.orders, gains = sums.gains
    cdef const int32_t[::1] seen = sums.seen
    cdef double failure = sums.failure, scale, chance, keep
    cdef double gain[LANES]
    cdef double total[LANES]
    cdef double mulligan[LANES]
    cdef Py_ssize_t block, pile, step, hand, way
    cdef const double* copies
    cdef const double* parent
    cdef int lane
    cdef bint kept
    # For each pile of cards, the chance that the deck starts with one given order of them.
    cdef double* chances = <double*>malloc(piles.shape[0] * LANES * sizeof(double))
    if chances == NULL:
        raise MemoryError()
    with nogil:
        for block in range(decks.shape[1] // LANES):
            for lane in range(LANES):
                chances[lane], mulligan[lane] = 1, 2 * failure
            for pile in range(1, piles.shape[0]):
                parent, copies = chances + piles[pile, 0] * LANES, &decks[piles[pile, 1], block * LANES]
                scale, keep = 1 / (size - piles[pile, 3]), piles[pile, 2]
                for lane in range(LANES):
                    total[lane] = parent[lane] * (copies[lane] - keep) * scale
                for lane in range(LANES):
                    chances[pile * LANES + lane] = total[lane]
            for step in range(rounds.shape[0] - 1):
                for lane in range(LANES):
                    total[lane] = 0
                for hand in range(rounds[step], rounds[step + 1]):
                    for lane in range(LANES):
                        gain[lane] = 0
                    for way in range(hands[hand, FIRST_WAY], hands[hand + 1, FIRST_WAY]):
                        add_up(gain, chances, &seen[0], &gains[0], ways[way], ways[way + 1])
                    kept = hands[hand + 1, FIRST_WAY] > hands[hand, FIRST_WAY]
                    for lane in range(LANES):
                        chance = chances[hands[hand, HAND] * LANES + lane]
                        keep = chance * failure - gain[lane] if kept else chance * mulligan[lane]
                        total[lane] += orders[hand] * (min(keep, chance * mulligan[lane]) if optimal else keep)
                for lane in range(LANES):
                    mulligan[lane] = total[lane]
            for lane in range(LANES):
                values[block * LANES + lane] = mulligan[lane]
    free(chances)


LANE_COUNT = LANES
