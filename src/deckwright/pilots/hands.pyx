"""An opening hand as a list of features. Its learnt value is the sum of their weights."""

from libc.string cimport memset

from deckwright.pilots.guide cimport Worth

FAMILIES = (GENERAL, STEPS, SEAT, CELLS, SHAPE, COUNTS, FIRSTS, WITH_LANDS, PAIRS, FEATURES)

cdef struct Features:
    int n
    int* out

# The mana that a hand can make by itself.
cdef struct Means:
    int lands, mana, colors, tapped


cdef void set_judge(Judge* judge, const Aims* aims, int n_cards) noexcept nogil:
    cdef int card, other, lands = 0, size = 0
    judge.aims = aims
    memset(judge.rank, 0, sizeof(judge.rank))
    for card in range(n_cards):
        size += aims.copies[card]
        lands += aims.copies[card] * (aims.cards[card].land > 0)
        for other in range(n_cards):
            judge.rank[card] += aims.copies[other] + (other < card) > aims.copies[card]
    judge.land_percent = 100 * lands // size


cdef int lands_in(const Judge* judge, const Hand* hand) noexcept nogil:
    cdef int i, n = 0
    for i in range(hand.n):
        n += judge.aims.cards[hand.cards[i]].land > 0
    return n


cdef bint has_usual_lands(const Judge* judge, const Hand* hand, int size) noexcept nogil:
    """The rule of thumb for keeping `size` of these cards. A deck with very few lands or very many bends it."""
    cdef int lands = lands_in(judge, hand), least = 2 if size > 5 else 1, most = hand.n - (2 if size > 5 else 1)
    if judge.land_percent < 25:
        least = 1 if judge.land_percent >= 10 else 0
    return lands >= least and (lands <= most or judge.land_percent > 50)


cdef inline void add(Features* f, int feature, int times) noexcept nogil:
    for _ in range(times):
        f.out[f.n] = feature
        f.n += 1


cdef inline void add_steps(Features* f, int first, int steps, int count) noexcept nogil:
    """One feature each for "at least 1", "at least 2" and so on, so that near counts get near values."""
    cdef int step
    for step in range(min(steps, count)):
        add(f, first + step, 1)


cdef inline bint has_colors(const Worth* worth, const Means* means) noexcept nogil:
    cdef int color
    for color in range(6):
        if worth.pips[color] and not means.colors >> color & 1:
            return False
    return True


cdef Means means_of(const Judge* judge, const Hand* hand) noexcept nogil:
    cdef const Worth* worth
    cdef Means means = Means(0, 0, 0, 0)
    cdef int i, cost
    for i in range(hand.n):
        worth = &judge.aims.cards[hand.cards[i]]
        if worth.land > 0:
            means.lands, means.tapped = means.lands + 1, means.tapped + (worth.land < 1)
            means.colors |= worth.colors
    means.mana = means.lands
    for cost in range(4):
        for i in range(hand.n):
            worth = &judge.aims.cards[hand.cards[i]]
            if worth.land == 0 and worth.cheap == cost <= means.mana and has_colors(worth, &means):
                if worth.mana > 0 or worth.ritual > cost:
                    means.mana, means.colors = means.mana + 1, means.colors | worth.colors
    return means


cdef void add_shape(Features* f, const Judge* judge, const Hand* hand, const Means* means) noexcept nogil:
    """What any deck's hands can be compared by, however many different cards it has."""
    cdef const Worth* worth
    cdef int costs[4]
    cdef int i, want, ready = 0, threats = 0, draws = 0, off_color = 0, dear = 0, wanted = 0
    memset(costs, 0, sizeof(costs))
    for i in range(hand.n):
        worth = &judge.aims.cards[hand.cards[i]]
        for want in range(judge.aims.n_wants):
            wanted |= (worth.lead_in_hand[want] >= 0.5) << want
        if worth.land > 0 or worth.damage + worth.power + worth.cards + worth.other <= 0:
            continue
        if not has_colors(worth, means):
            off_color += 1
        elif worth.cheap > means.mana + 1:
            dear += 1
        else:
            costs[max(0, min(worth.cheap - 1, 3))] += 1
            ready += worth.cheap <= means.mana
            threats += worth.power > 0
            draws += worth.cards > 0 and worth.cheap <= means.mana
    for i in range(4):
        add_steps(f, SHAPE + 2 * i, 2, costs[i])
    add_steps(f, SHAPE + 8, 4, ready)
    add_steps(f, SHAPE + 12, 3, threats)
    add(f, SHAPE + 15, off_color)
    add(f, SHAPE + 16, dear)
    add(f, SHAPE + 17, means.tapped)
    add(f, SHAPE + 18 + (means.mana > 1), draws)
    add(f, SHAPE + 20, ready * (means.mana == 1))
    add(f, SHAPE + 21, means.mana - means.lands)
    add(f, SHAPE + 22, costs[0] and costs[1])
    add(f, SHAPE + 23, wanted and wanted == (1 << judge.aims.n_wants) - 1)
    for want in range(judge.aims.n_wants):
        add(f, SHAPE + 24 + want, wanted >> want & 1)


cdef void add_cards(Features* f, const Judge* judge, const Hand* hand, int lands) noexcept nogil:
    cdef int ranks[8]
    cdef int i, j, rank, high, earlier, n = 0
    for i in range(hand.n):
        rank, earlier = judge.rank[hand.cards[i]], 0
        add(f, COUNTS + rank, 1)
        if rank >= PLAYED:
            continue
        if lands != 3:
            add(f, WITH_LANDS + 3 * rank + (lands > 1) + (lands > 3), 1)
        for j in range(i):
            earlier += hand.cards[j] == hand.cards[i]
        if earlier < 2 and judge.aims.copies[hand.cards[i]] > 1:
            add(f, FIRSTS + 2 * rank + earlier, 1)
        if earlier == 0 and rank < PAIRED:
            for j in range(n):
                high = max(rank, ranks[j])
                add(f, PAIRS + high * (high - 1) // 2 + min(rank, ranks[j]), 1)
            ranks[n], n = rank, n + 1


cdef int describe(const Judge* judge, const Hand* hand, bint on_the_draw, int* out) noexcept nogil:
    """Lists the hand's features, each as often as it holds, and returns how many there are."""
    cdef Features f = Features(0, out)
    cdef Means means = means_of(judge, hand)
    cdef int spells = hand.n - means.lands
    add(&f, GENERAL, 1)
    add(&f, GENERAL + 1, 7 - hand.n)
    add(&f, GENERAL + 2, not has_usual_lands(judge, hand, hand.n))
    add(&f, GENERAL + 3, on_the_draw)
    add_steps(&f, STEPS, 6, means.lands)
    add_steps(&f, STEPS + 6, 6, spells)
    add_steps(&f, STEPS + 12, 5, means.mana)
    if on_the_draw:
        add_steps(&f, SEAT, 6, means.lands)
        add(&f, SEAT + 6, 7 - hand.n)
    add(&f, CELLS + hand.n * (hand.n + 1) // 2 + spells, 1)
    add_shape(&f, judge, hand, &means)
    add_cards(&f, judge, hand, means.lands)
    return f.n


cdef double hand_value(const Judge* judge, const double* weights, const Hand* hand, bint on_the_draw) noexcept nogil:
    """Lower is better."""
    cdef int features[MOST_FEATURES]
    cdef double value = 0
    cdef int i
    for i in range(describe(judge, hand, on_the_draw, features)):
        value += weights[features[i]]
    return value
