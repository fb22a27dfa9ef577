from libc.stdint cimport uint64_t

from deckwright.pilots.sketch cimport Ref, Sketch, Task

cdef Task* add_task(Sketch* k, int code, Ref source) noexcept nogil
cdef void count(Sketch* k, int tally, int amount) noexcept nogil
cdef void fire(Sketch* k, int event, Ref subject, int amount, const Task* spell) noexcept nogil
cdef void fire_on_cards(Sketch* k, int event, uint64_t cards, int n) noexcept nogil
cdef void gain_life(Sketch* k, int amount) noexcept nogil
cdef void drain(Sketch* k, int amount) noexcept nogil
cdef int hit(Sketch* k, Ref source, int amount, bint combat) noexcept nogil
cdef void they_draw(Sketch* k, int amount) noexcept nogil
cdef void own(Sketch* k, uint64_t cards, int n) noexcept nogil
cdef void add_to_hand(Sketch* k, uint64_t cards, int n, bint new) noexcept nogil
cdef void peek(Sketch* k, int n) noexcept nogil
cdef void dig(Sketch* k, int n) noexcept nogil
cdef void draw(Sketch* k, int n) noexcept nogil
cdef void permit(Sketch* k, uint64_t cards, int state, int detail, bint seen) noexcept nogil
cdef void put(Sketch* k, uint64_t cards, int n, int zone) noexcept nogil
cdef void discard(Sketch* k, uint64_t cards, int n) noexcept nogil
cdef void credit(Sketch* k, int at) noexcept nogil
cdef void pay(Sketch* k, int cost, int spared) noexcept nogil
cdef void endanger(Sketch* k, int at) noexcept nogil
cdef void become(Sketch* k, int at, int kind) noexcept nogil
cdef int forms_of(const Sketch* k, int at, int* out) noexcept nogil
cdef void dismiss(Sketch* k, int at) noexcept nogil
cdef int enter(Sketch* k, int kind, int card, int how, Task* spell) noexcept nogil
cdef void arrive(Sketch* k, Task* t, bint remember) noexcept nogil
cdef void mourn(Sketch* k, int at, int zone, bint sacrificed) noexcept nogil
cdef void lose_legends(Sketch* k) noexcept nogil
cdef void leave(Sketch* k, uint64_t bodies, int zone, bint sacrificed, bint surely) noexcept nogil
