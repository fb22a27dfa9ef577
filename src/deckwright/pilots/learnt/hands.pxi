"""A kept hand as inputs of the network, which learns what the games from it come to."""

cimport deckwright.pilots.learnt.rows as r
from deckwright.pilots.mulligan.native cimport Judge

cdef enum:
    FIVE_COLORS = 31


cdef void look_at_opener(
    const Net* net, const Rules* rules, const Hand* hand, bint on_the_draw, Terms* view
) noexcept nogil:
    """In the order of the rows, so that the order of the cards changes no bit of the value."""
    cdef int kinds[8]
    cdef int i, at, kind, copy = 0, lands = 0, colors = 0, off_color = 0
    for i in range(hand.n):
        kind, at = net.kinds[hand.cards[i]], i
        while at and kinds[at - 1] > kind:
            kinds[at] = kinds[at - 1]
            at -= 1
        kinds[at] = kind
        if rules.cached[kind].plays_as_land:
            lands, colors = lands + 1, colors | (rules.cached[kind].colors or FIVE_COLORS)
    view.n = 0
    for i in range(hand.n):
        kind, copy = kinds[i], copy + 1 if i and kinds[i] == kinds[i - 1] else 0
        add(view, kind_row(net, kind, r.KEPT + min(copy, 2)), 1)
        add(view, r.KEPT_JOBS + net.jobs[kind], 1)
        add(view, r.KEPT_COSTS + net.costs[kind], 1)
        off_color += rules.kinds[kind].colors & ~colors != 0
    for i in range(lands):
        add(view, r.KEPT_LANDS + i, 1)
    add(view, r.KEPT_SEAT + on_the_draw, 1)
    add(view, r.KEPT_SHAPE + 8 * hand.n + lands, 1)
    add(view, r.KEPT_SIZE, 7 - hand.n)
    add(view, r.KEPT_OFF_COLOR, off_color * (lands > 0))


cdef float hand_value(const Net* net, const float* units) noexcept nogil:
    """Squashed into its range, if it has one: to a combo deck most hands are worth all or nothing."""
    cdef const float* bounds = net.weights + r.HAND_RANGE * UNITS
    cdef float total = head(net, r.HAND_VALUE, units)
    return bounds[0] + bounds[1] * logistic(4 * total / bounds[1]) if bounds[1] else total


cdef float value_of(const void* net, const Rules* rules, const Hand* hand, bint on_the_draw) noexcept nogil:
    cdef Term inputs[MOST_HAND_INPUTS]
    cdef Terms view = Terms(&inputs[0], 0)
    cdef float units[UNITS]
    look_at_opener(<const Net*>net, rules, hand, on_the_draw, &view)
    activate(<const Net*>net, view, units)
    return hand_value(<const Net*>net, units)


cdef class HandJudge(Judge):
    cdef readonly Network network

    def __init__(self, Network network):
        self.network, self.value, self.data = network, value_of, &network.net
