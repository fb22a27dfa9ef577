"""Whether a hand is kept, and what goes to the bottom. A set of a hand's cards is a bit for each place."""

from libc.stdlib cimport abs

from deckwright.engine.core.native cimport Kind, has_yields

cdef enum:
    ALWAYS_KEPT = 4  # by the count of lands

TEST_LIMIT = MAX_TESTS


cdef class Judge:
    """A source of learnt values for hands."""


cdef class Policybook:
    """Never changed once loaded. `row` comes from policies.py."""

    def __init__(self, Rulebook book, Judge judge, row):
        cdef Policy* policy = &self.policy
        cdef int lands = sum([book.rules.cached[book.library[i]].plays_as_land for i in range(book.n_library)])
        self.book, self.judge = book, judge
        policy.rules, policy.land_percent = &book.rules, 100 * lands // book.n_library
        if judge is not None:
            policy.value, policy.judge = judge.value, judge.data
        elif row.method == BY_VALUE:
            raise ValueError("no values have been learnt for these hands")
        policy.method, policy.given.n, policy.given_bottom = row.method, len(row.given), row.given_bottom
        for i, card in enumerate(row.given):
            policy.given.cards[i] = card
        for taken in range(MOST_TAKEN + 1):
            policy.tests_from[taken] = row.rules[taken] if taken < len(row.rules) else -1
            for seat, limits in enumerate(row.limits):
                policy.limits[seat][taken] = limits[taken] if taken < len(limits) else float("inf")
        for i, test in enumerate(row.tests):
            policy.tests[i].join, policy.tests[i].least, policy.tests[i].end = test.join, test.least, test.end
            for card, value in test.values.items():
                policy.tests[i].values[card] = value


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


cdef inline int lands_in(const Policy* policy, const Hand* hand) noexcept nogil:
    cdef int i, n = 0
    for i in range(hand.n):
        n += policy.rules.cached[hand.cards[i]].plays_as_land
    return n


cdef bint has_usual_lands(const Policy* policy, const Hand* hand, int size) noexcept nogil:
    """The rule of thumb for keeping `size` of these cards. A deck with very few lands or very many bends it."""
    cdef int lands = lands_in(policy, hand), least = 2 if size > 5 else 1, most = hand.n - (2 if size > 5 else 1)
    if policy.land_percent < 25:
        least = 1 if policy.land_percent >= 10 else 0
    return lands >= least and (lands <= most or policy.land_percent > 50)


cdef int rough_loss(const Policy* policy, const Hand* hand) noexcept nogil:
    """The rule of thumb: about half lands, a card that the goal names, and then the cheapest spells."""
    cdef const Kind* kind
    cdef int i, wanted = 0, loss = 1000 * abs(lands_in(policy, hand) - min((hand.n + 1) // 2, 3))
    for i in range(hand.n):
        kind = &policy.rules.kinds[hand.cards[i]]
        if kind.first_action == kind.end_action and not has_yields(kind):
            loss += 20
        elif kind.goal_casts & ~wanted:
            wanted, loss = wanted | kind.goal_casts, loss - 20
        else:
            loss += min(kind.value, 15)
    return loss


cdef inline bint is_repeat(const Hand* seen, int bottom) noexcept nogil:
    """Whether it takes a later copy of a card and leaves the one before."""
    cdef int i
    for i in range(1, seen.n):
        if bottom >> i - 1 & 3 == 2 and seen.cards[i] == seen.cards[i - 1]:
            return True
    return False


cdef int best_bottom(
    const Policy* policy, const Hand* seen, int size, int rule, bint on_the_draw, double* value
) noexcept nogil:
    """Of those that leave a hand that meets `rule`: by the learnt values if there are any, else by rule of thumb."""
    cdef Hand kept
    cdef int bottom, best = THROWN_BACK
    cdef double found
    value[0] = 1e18
    for bottom in range(1 << seen.n if size < seen.n else 1):
        if size_of(bottom) != seen.n - size or is_repeat(seen, bottom):
            continue
        leave_out(seen, bottom, &kept)
        if rule < 0 or meets(policy, rule, &kept):
            if policy.value:
                found = policy.value(policy.judge, policy.rules, &kept, on_the_draw)
            else:
                found = rough_loss(policy, &kept)
            if found < value[0] or best == THROWN_BACK:
                value[0], best = found, bottom
    return best


cdef int spare_cards(const Policy* policy, const Hand* seen, int size, int rule, bint on_the_draw) noexcept nogil:
    cdef double unused
    return best_bottom(policy, seen, size, rule, on_the_draw, &unused)


cdef int decide(const Policy* policy, const Hand* seen, int size, int taken, bint on_the_draw) noexcept nogil:
    """The cards to bottom, or THROWN_BACK."""
    cdef double value
    if policy.method == BY_LANDS and size > ALWAYS_KEPT and not has_usual_lands(policy, seen, size):
        return THROWN_BACK
    cdef int bottom = best_bottom(policy, seen, size, policy.tests_from[taken], on_the_draw, &value)
    return THROWN_BACK if policy.method == BY_VALUE and value > policy.limits[on_the_draw][taken] else bottom
