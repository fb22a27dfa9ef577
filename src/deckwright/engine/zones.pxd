cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Frame, Permanent, State

cdef Frame* push_frame(State* s, int code, int kind, int source) noexcept nogil
cdef void trigger_all(State* s, int event, const Permanent* subject, int spell, int amount) noexcept nogil
cdef void take(State* s, int card, int zone) noexcept nogil
cdef void put(State* s, int card, int zone) noexcept nogil
cdef void exile(State* s, int card, int state) noexcept nogil
cdef Permanent* enter(State* s, int kind, int how, int x) noexcept nogil
cdef void arrive(State* s, bint remember) noexcept nogil
cdef void leave(State* s, Permanent* p, int zone, bint sacrificed) noexcept nogil
cdef void draw(State* s) noexcept nogil
cdef void change_life(State* s, int change) noexcept nogil
cdef void drain(State* s, int amount, int source) noexcept nogil
cdef void hit(State* s, int amount, int source, int keywords) noexcept nogil


cdef inline void fire(State* s, int event, const Permanent* subject, int spell, int amount) noexcept nogil:
    """Something happened: to a permanent, to a spell of that kind, or to neither."""
    if s.rules.deck.events >> event & 1:
        trigger_all(s, event, subject, spell, amount)


cdef inline void tally(State* s, int what, int amount) noexcept nogil:
    s.tallies[what] = min(c.MAX_NUMBER, s.tallies[what] + amount)
