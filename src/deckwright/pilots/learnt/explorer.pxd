from libc.stdint cimport uint8_t, uint64_t

from deckwright.engine.core.native cimport State

cdef enum:
    PACKED = 2560  # bytes; a larger position is not kept
    NODES = 1024
    MOST_MADE = 1 << 16
    STARTS = 1024
    PUBLIC_STARTS = 768  # the latest, which games may read while the explorer writes the others
    FEATURES = 1 << 12
    PAIRS = 1 << 17
    MOST_SEEN = 256

cdef struct Node:
    int made, novelty, tries, turn

cdef struct Made:
    Play play
    int parent

# A search of one deal for a sooner win than the policy's. It goes on a little in each batch.
cdef struct Explorer:
    uint64_t random
    bint busy
    int own_turn  # of the policy's win, or the one after the last
    int deadline, found, n_nodes, n_made
    int n_starts, published
    int deals, wins
    State root
    Node nodes[NODES]
    Made made[MOST_MADE + 2048]
    uint8_t first_seen[FEATURES + PAIRS]  # the soonest turn
    uint8_t packed[NODES][PACKED]
    uint8_t starts[STARTS][PACKED]

cdef struct Search:
    int budget, horizon  # plays for one deal, and its last turn
    int by  # the only turn that counts, or 0
    int patience  # positions in a row with nothing new, after which it goes back
    float heat, noise  # of the policy, and the share of moves that are left to chance
    float imitation  # the weight of a found line

cdef int find_sooner(
    Explorer* explorer, Mind* mind, int first, int last, long long budget, Play* line
) noexcept nogil
