"""Which position to look at next. Three queues take turns, since each alone is misled by some combo.

One goes by the fewest actions, one by the most progress and wealth, and one by novelty, as in best-first width search:
a position is new if it has a feature, or else a pair of them, that no other as far advanced has had.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Permanent, kind_of

cdef enum:
    LARGE = 40
    RICHEST = 1 << 20


cdef void push(Queue* queue, uint64_t rank, int node) noexcept nogil:
    queue.n += 1
    cdef int at = queue.n
    while at > 1 and queue.items[at // 2].rank > rank:
        queue.items[at] = queue.items[at // 2]
        at //= 2
    queue.items[at] = Waiting(rank, node)


cdef int pop(Queue* queue) noexcept nogil:
    cdef Waiting last = queue.items[queue.n]
    cdef int child = 2, at = 1, node = queue.items[1].node
    queue.n -= 1
    while child <= queue.n:
        child += child < queue.n and queue.items[child + 1].rank < queue.items[child].rank
        if queue.items[child].rank >= last.rank:
            break
        queue.items[at] = queue.items[child]
        at, child = child, 2 * child
    queue.items[at] = last
    return node


cdef inline void add_feature(Features* out, int sort, int what) noexcept nogil:
    if out.n < MOST_FEATURES:
        out.items[out.n] = mixed(<uint64_t>sort << 32 | <uint32_t>what) % FEATURE_SLOTS
        out.n += 1


cdef void list_features(const State* s, const Wealth* wealth, Features* out) noexcept nogil:
    cdef const Permanent* p
    cdef int i
    out.n = 0
    add_feature(out, 0, question_of(s) << 8 | s.phase << 4 | s.ask)
    for i in range(MANA, AMOUNTS):
        add_feature(out, i, level_of(max(wealth.amounts[i], -wealth.amounts[i])))
    for i in range(s.n_permanents):
        p = &s.permanents[i]
        if i == 0 or p.kind != (p - 1).kind or p.status != (p - 1).status:
            add_feature(out, AMOUNTS + (p.status & (c.STATUS_TAPPED | c.STATUS_SICK)), p.kind << 1 | (p.plus > 0))
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        if i < 2 or s.graveyard[i] != s.graveyard[i - 2]:
            add_feature(out, 1, s.graveyard[i] << 1 | (i > 0 and s.graveyard[i] == s.graveyard[i - 1]))
    for i in range(s.n_hand):
        if i == 0 or s.hand[i] != s.hand[i - 1]:
            add_feature(out, 2, s.hand[i])


cdef inline bint is_new(Finder* finder, uint64_t key) noexcept nogil:
    key *= 0x9E3779B97F4A7C15ULL
    cdef uint64_t* word = &finder.seen[key >> 40 & finder.mask]
    cdef uint64_t bit = 1ULL << (key >> 58), known = word[0] & bit
    word[0] |= bit
    return not known


cdef int width_of(Finder* finder, const State* s, const Wealth* wealth) noexcept nogil:
    """0 for a new feature, 1 for a new pair, else 2. Only features that the last move brought are looked at."""
    cdef Features features
    cdef int i, j, width = 2, cards = s.n_permanents - wealth.amounts[TOKENS]
    cdef uint64_t stage = mixed(s.turn << 16 | cards << 8 | wealth.amounts[PROGRESS] // 100), one
    list_features(s, wealth, &features)
    for i in range(features.n):
        if finder.inherited[features.items[i]]:
            continue
        one = features.items[i] + FEATURE_SLOTS
        if is_new(finder, stage + one):
            width = 0
        for j in range(features.n):
            if is_new(finder, stage + one * (features.items[j] + FEATURE_SLOTS)):
                width = min(width, 1)
    return width


cdef int worth_of(const Finder* finder, const State* s, const Wealth* wealth) noexcept nogil:
    """Cards in play count for more than cards in hand, and those for more than cards in the graveyard."""
    cdef int i, worth = 0
    for i in range(s.n_permanents):
        if s.permanents[i].card:
            worth += 12 + 2 * min(kind_of(s, &s.permanents[i]).value, 6)
    for i in range(s.n_hand):
        worth += 4 * has_use(s, s.hand[i])
    for i in range(s.n_graveyard if s.rules.deck.uses & c.USES_GRAVEYARD else 0):
        worth += 2 * has_use(s, s.graveyard[i])
    worth += level_of(wealth.amounts[BURIED]) // 2
    for i in range(MANA, TURNS + 1):
        worth += level_of(max(0, min(wealth.amounts[i], finder.plenty[i])))
    return worth


cdef inline uint64_t holdings_of(const Wealth* wealth) noexcept nogil:
    """A bit for each amount that is large, and for each colour that is floating at all."""
    cdef uint64_t bits = 0
    cdef int i
    for i in range(MANA, AMOUNTS):
        bits = bits << 1 | (wealth.amounts[i] > (0 if i >= POOL else LARGE))
    return bits


cdef void line_up(Finder* finder, const State* s, int at) noexcept nogil:
    cdef Node* node = &finder.nodes[at]
    cdef uint16_t* crowd = &finder.crowds[mixed(node.wealth.shape + holdings_of(&node.wealth)) & finder.mask]
    cdef uint64_t width = width_of(finder, s, &node.wealth), newest = MOST_NODES - at
    node.worth = worth_of(finder, s, &node.wealth)
    if s.n_frames:  # the cost is paid, and what it buys is yet to come
        node.worth = max(node.worth, finder.nodes[node.parent].worth)
    cdef uint64_t poverty = RICHEST - node.worth, gap = WHOLE - node.wealth.amounts[PROGRESS]
    cdef uint64_t company = level_of(crowd[0])
    crowd[0] += crowd[0] < 0xFFFF
    push(&finder.queues[0], (node.actions + company) << 42 | poverty << 20 | newest, at)
    push(&finder.queues[1], width << 60 | (poverty + gap // 8) << 20 | newest, at)
    push(&finder.queues[2], (poverty + 2 * gap + 4 * company) << 20 | newest, at)
