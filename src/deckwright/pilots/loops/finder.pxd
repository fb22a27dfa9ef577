from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from deckwright.engine.core.native cimport Move, State

cdef enum:
    MOST_NODES = 1 << 17
    ARENA = 48 << 20  # bytes
    QUEUES = 3
    MOST_FEATURES = 160
    FEATURE_SLOTS = 1 << 12

cdef enum Finding:
    NOT_YET, FOUND, NOTHING_LEFT

cdef struct Node:
    int parent, actions, worth
    int packed  # its place in the arena, or 0 while its position has to be worked out from its parent's
    int rival  # the node before it in its slot
    bint expanded
    Step step
    Move move
    Wealth wealth

cdef struct Waiting:
    uint64_t rank  # lowest first
    int node

cdef struct Queue:
    int n
    long long spent  # positions
    Waiting items[MOST_NODES + 1]

cdef struct Features:
    int n
    uint16_t items[MOST_FEATURES]

# A best-first search for a win. The system gives its memory only as it is used.
cdef struct Finder:
    Guide guide
    Route route  # of the win
    int longest_loop  # in rounds, or 0 if none ran for long
    int after_loop  # the node that it led to
    const uint8_t* bystanders  # by card: those that it leaves alone; or NULL
    bint may_skip
    int n_nodes, used
    uint32_t mask  # of the slots of the next four
    int16_t plenty[AMOUNTS]
    uint8_t inherited[FEATURE_SLOTS]  # the features of the node that is being expanded
    int slots[MOST_NODES]  # nodes, by `Wealth.rest`
    uint32_t tried[MOST_NODES]  # loops
    uint16_t crowds[MOST_NODES]  # nodes of one shape
    uint64_t seen[MOST_NODES]  # a bit for each feature, and each pair of them
    Queue queues[QUEUES]
    Node nodes[MOST_NODES]
    uint8_t arena[ARENA]

cdef void start_finding(Finder* finder, const State* s, long long most_positions) noexcept nogil
cdef Finding go_on_finding(Finder* finder, long long budget) noexcept nogil
