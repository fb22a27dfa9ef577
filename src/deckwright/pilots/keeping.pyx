"""Whether a hand is kept, and what goes to the bottom. A set of a hand's cards is a bit for each place."""

from deckwright.engine.rules cimport Rulebook
from deckwright.pilots.guide cimport Worth
from deckwright.pilots.hands cimport hand_value, has_usual_lands, lands_in, set_judge

cdef enum:
    ALWAYS_KEPT = 4  # by the count of lands

QUIRK_LIMIT, TEST_LIMIT = MAX_QUIRKS, MAX_TESTS


cdef class Policybook:
    """Never changed once loaded. `row` comes from policies.py."""

    def __init__(self, Rulebook book, Guidebook guide, row):
        cdef Policy* policy = &self.policy
        self.guide = guide
        set_judge(&policy.judge, &guide.guide.aims, book.rules.deck.n_cards)
        policy.method, policy.given.n, policy.given_bottom = row.method, len(row.given), row.given_bottom
        for i, card in enumerate(row.given):
            policy.given.cards[i] = card
        for taken in range(MOST_TAKEN + 1):
            policy.rules[taken] = row.rules[taken] if taken < len(row.rules) else -1
            for seat, limits in enumerate(row.limits):
                policy.limits[seat][taken] = limits[taken] if taken < len(limits) else float("inf")
        for i, test in enumerate(row.tests):
            policy.tests[i].join, policy.tests[i].least, policy.tests[i].end = test.join, test.least, test.end
            for card, value in test.values.items():
                policy.tests[i].values[card] = value
        for i, weight in enumerate(row.weights):
            policy.weights[i] = weight
        for key, quirk in row.quirks[:MAX_QUIRKS]:
            policy.quirky[policy.n_quirks], policy.quirks[policy.n_quirks] = key, quirk
            policy.n_quirks += 1


cdef inline int size_of(int cards) noexcept nogil:
    cdef int n = 0
    while cards:
        cards, n = cards & (cards - 1), n + 1
    return n


cdef void leave_out(const Hand* seen, int bottom, Hand* kept) noexcept nogil:
    cdef int i
    kept.n = 0
    for i in range(seen.n):
        kept.cards[kept.n] = seen.cards[i]
        kept.n += not bottom >> i & 1


cdef bint meets(const Policy* policy, int at, const Hand* hand) noexcept nogil:
    cdef const Test* test = &policy.tests[at]
    cdef int i, total = 0
    if test.join == AT_LEAST:
        for i in range(hand.n):
            total += test.values[hand.cards[i]]
        return total >= test.least
    if test.join == NOT:
        return not meets(policy, at + 1, hand)
    i = at + 1
    while i < test.end:
        if meets(policy, i, hand) == (test.join == ANY):
            return test.join == ANY
        i = policy.tests[i].end
    return test.join == ALL


cdef int spare_card(const Judge* judge, const Hand* seen, int bottom, int allowed, int size) noexcept nogil:
    """A land if there are more than the kept hand needs, else the spell that gives least for its mana."""
    cdef const Worth* worth
    cdef Hand left
    cdef int i, j, want, color, copies, chosen = 0
    cdef double keep, least = 1e9
    leave_out(seen, bottom, &left)
    cdef bint spare_land = lands_in(judge, &left) > min((size + 1) // 2, judge.aims.mana)
    for i in range(seen.n):
        worth, copies = &judge.aims.cards[seen.cards[i]], 0
        if worth.land > 0:
            keep = worth.land + worth.mana - (100 if spare_land else -100)
            for color in range(6):
                keep += 0.5 * (worth.colors >> color & 1) * (judge.aims.pips[color] > 0)
        else:
            keep = worth.other + worth.cards + judge.aims.damage * (worth.damage + 2 * worth.power)
            keep /= 1 + worth.cost * worth.cheap
        for j in range(left.n):
            copies += left.cards[j] == seen.cards[i]
        for want in range(judge.aims.n_wants if copies == 1 else 0):
            keep += 20 * worth.lead_in_hand[want]
        if keep < least and allowed >> i & 1:
            least, chosen = keep, i
    return chosen


cdef int spare_cards(const Policy* policy, const Hand* seen, int size, int rule) noexcept nogil:
    """What to bottom by rule of thumb, leaving a hand that meets `rule` if there is one."""
    cdef int ways[35]
    cdef Hand kept
    cdef int i, allowed, bottom, n = 0
    for bottom in range(1 << seen.n if size < seen.n else 1):
        if size_of(bottom) == seen.n - size:
            leave_out(seen, bottom, &kept)
            if rule < 0 or meets(policy, rule, &kept):
                ways[n], n = bottom, n + 1
    if n == 0:
        return THROWN_BACK
    bottom = 0
    for _ in range(seen.n - size):
        allowed = 0
        for i in range(n):
            allowed |= ways[i] if ways[i] & bottom == bottom else 0
        bottom |= 1 << spare_card(&policy.judge, seen, bottom, allowed & ~bottom, size)
    return bottom


cdef double quirk_of(const Policy* policy, const Hand* hand) noexcept nogil:
    """A hand's key has a byte for each card, with the highest kind in the lowest byte."""
    cdef uint64_t key = 0
    cdef int i, j, place, middle, low = 0, high = policy.n_quirks
    for i in range(hand.n if high else 0):
        place = 0
        for j in range(hand.n):
            place += hand.cards[j] + (j < i) > hand.cards[i]
        key |= <uint64_t>hand.cards[i] << 8 * place
    while low < high:
        middle = (low + high) // 2
        if policy.quirky[middle] == key:
            return policy.quirks[middle]
        if policy.quirky[middle] < key:
            low = middle + 1
        else:
            high = middle
    return 0


cdef int best_bottom(const Policy* policy, const Hand* seen, int size, bint on_the_draw, double* value) noexcept nogil:
    cdef Hand kept
    cdef int bottom, best = 0
    cdef double found
    value[0] = 1e18
    for bottom in range(1 << seen.n if size < seen.n else 1):
        if size_of(bottom) == seen.n - size:
            leave_out(seen, bottom, &kept)
            found = hand_value(&policy.judge, policy.weights, &kept, on_the_draw) + quirk_of(policy, &kept)
            if found < value[0]:
                value[0], best = found, bottom
    return best


cdef int decide(const Policy* policy, const Hand* seen, int size, int taken, bint on_the_draw) noexcept nogil:
    """The cards to bottom, or THROWN_BACK."""
    cdef double value
    cdef int bottom
    if policy.method == BY_VALUE:
        bottom = best_bottom(policy, seen, size, on_the_draw, &value)
        return bottom if value <= policy.limits[on_the_draw][taken] else THROWN_BACK
    if policy.method == BY_LANDS and size > ALWAYS_KEPT and not has_usual_lands(&policy.judge, seen, size):
        return THROWN_BACK
    return spare_cards(policy, seen, size, policy.rules[taken])
