cdef void trigger_all(State* s, int event, Thing subject, int amount, const Frame* spell) noexcept nogil


cdef inline void fire(State* s, int event, int amount) noexcept nogil:
    """Something happened that has no subject."""
    if s.watched >> event & 1:
        trigger_all(s, event, card_thing(s, 0), amount, NULL)


cdef inline void fire_on(State* s, int event, const Permanent* p, int amount) noexcept nogil:
    if is_heard(s, event, p.kind):
        trigger_all(s, event, thing_of(p), amount, NULL)


cdef inline void fire_for(State* s, int event, int seat, int amount) noexcept nogil:
    """Something happened to an opponent."""
    if s.watched >> event & 1:
        s.seat = seat + 1 if s.rules.deck.opponents > 1 else 0
        trigger_all(s, event, card_thing(s, 0), amount, NULL)
        s.seat = 0


cdef inline void fire_on_card(State* s, int event, int kind) noexcept nogil:
    if is_heard(s, event, kind):
        trigger_all(s, event, card_thing(s, kind), 1, NULL)


cdef inline void tally(State* s, int what, int amount) noexcept nogil:
    s.tallies[what] = clamp(s.tallies[what] + amount)
