from deckwright.engine.state cimport State, Thing

cdef enum Aim:
    MOST_LIFE
    MOST_POISON
    FEWEST_CARDS
    FIRST_COMMANDER  # most damage from it
    SECOND_COMMANDER

cdef int victim(const State* s, int aim) noexcept nogil
cdef void change_life(State* s, int change) noexcept nogil
cdef void drain(State* s, int seat, int amount, int source) noexcept nogil
cdef void poison(State* s, int seat, int amount, int source) noexcept nogil
cdef void they_draw(State* s, int seat, int amount) noexcept nogil
cdef int hit(State* s, int seat, int amount, Thing source, int keywords, bint combat) noexcept nogil
cdef void win(State* s) noexcept nogil
