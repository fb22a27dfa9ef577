# A sketch is a position of an easier game, in which every line of the real one can be matched or bettered.
#
# It has no colours and no life of ours. Every card that has been looked at counts as in hand, though no more can be
# played than were drawn. Its numbers are upper bounds, and it may hold permanents that the real game lacks, so whatever
# takes something away must be certain, or else be a choice. What it cannot follow makes it `wild`, which is a win.
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.state cimport Delayed, Kind, Rules, Static
from deckwright.pilots.guide cimport WATCHED, Leeway

cdef enum:
    MAX_BODIES = 48
    MAX_TASKS = 24
    MAX_PERMITS = 12
    MAX_CHOICES = 40
    MAX_SIGHT = 56  # cards from the top of the library
    MAX_GRANTED = 16
    LOTS = c.MAX_NUMBER
    ANY_CARD = -1
    # Bits of a status that a sketch has no other use for.
    GONE = c.STATUS_HOME
    DYING = c.STATUS_UNPAID  # the real one may be dead
    MOURNED = c.STATUS_PENDING  # and what watches for that has triggered
    ABSENT = c.STATUS_UNCHOSEN  # it comes from only some of the lines that were merged

cdef struct Span:
    int least, most

# A permanent. It keeps its place when it is gone. It is tapped only if the real one must be.
cdef struct Body:
    uint16_t kind, base, keywords, status
    int16_t plus, power, marks, least_marks
    uint8_t card, used, x, paid
    uint8_t host  # its place, plus one
    uint8_t credit  # what it has put into the turn's mana since it last untapped
    uint16_t unused

# A permanent, or else a card or a spell.
cdef struct Ref:
    int16_t kind  # 0 for nothing, or ANY_CARD
    uint8_t body  # its place, plus one
    uint8_t extra  # what X adds to its mana value; for ANY_CARD, whether it came from the top of the library

# A spell or ability that is waiting. They may resolve in any order.
cdef struct Task:
    uint64_t many  # the permanents that IT means, if it means several
    Ref source, it, that, held
    uint16_t code
    int16_t amount, spent
    uint8_t x, paid, modes, card, target, haste, spell
    uint8_t vague  # `many` may hold too many
    uint8_t optional  # the real game may not have it, and it could do harm
    uint8_t at_once
    uint8_t invites  # we may respond to it
    uint8_t waited
    uint8_t unused[6]

# Leave to play one card of a set, or a card that is away for a time.
cdef struct Permit:
    uint64_t cards
    uint8_t state, detail  # as in exile
    uint8_t seen  # its card is among those of `hand`
    uint8_t unused[5]

# The choices inside one move. The move is made once for each way that they can fall.
cdef struct Choices:
    int n, used
    uint8_t taken[MAX_CHOICES]
    uint8_t sides[MAX_CHOICES]

# What stays the same in all the sketches that follow from one position.
cdef struct Setting:
    uint64_t cards, sideboard
    uint64_t fingerprint[2]
    int n_top
    uint8_t top[MAX_SIGHT]

cdef struct Sketch:
    const Rules* rules
    const Leeway* leeway
    const Setting* setting
    Choices* choices
    int needed  # damage
    int statics  # a bit for each type that may be in play
    int n_bodies, n_tasks, n_permits
    int older  # tasks that are sure to resolve after what is being cast
    bint wild, illegal, gained, over, legends
    bint propped  # the permanent that is changing has a +1/+1 counter, or is about to get one
    # From here to the end of `delayed` is all part of its key.
    uint64_t buried, exiled, linked, aside, searched
    uint64_t on_top  # cards that could be there, besides those not yet seen
    int16_t mana, n_hand, n_graveyard, n_aside, poison, their_library, drops, searches
    int16_t tallies[c.MAX_TALLIES]
    int16_t counters[c.MAX_COUNTERS]
    uint8_t turn, last_turn, phase, skips_draw, dug, sight, hasty, n_delayed
    uint8_t stirred  # something has happened in this phase that we may want to act on
    uint8_t attacking
    uint8_t blurred
    uint8_t calm  # nothing has happened since the last main phase, but for combat damage
    uint8_t put_back  # cards from the hand lie on the library
    uint8_t fewest_spells  # this turn
    uint8_t n_linked
    uint8_t unused
    uint8_t hand[64]
    uint8_t owned[64]  # copies that have been seen, and are not surely in exile
    Delayed delayed[c.MAX_DELAYED]
    Body bodies[MAX_BODIES]
    Task tasks[MAX_TASKS]
    Permit permits[MAX_PERMITS]

cdef Span span(const Sketch* k, int expr, const Task* t, int depth) noexcept nogil
cdef bint may_pass(const Sketch* k, int filter, Ref ref, const Task* t, int depth) noexcept nogil
cdef uint64_t cards_passing(const Sketch* k, int filter, uint64_t cards, const Task* t) noexcept nogil
cdef uint64_t cards_held(const Sketch* k) noexcept nogil
cdef uint64_t cards_buried(const Sketch* k) noexcept nogil
cdef Ref referent(const Sketch* k, int who, const Task* t) noexcept nogil
cdef void task_for(const Sketch* k, int at, Task* t) noexcept nogil
cdef bint may_affect(const Sketch* k, const Static* static, int giver, int at, int depth) noexcept nogil
cdef int most_power(const Sketch* k, int at, int depth) noexcept nogil
cdef int most_keywords(const Sketch* k, int at) noexcept nogil
cdef int kinds_of(const Sketch* k, int at, int* out) noexcept nogil
cdef int increased(const Sketch* k, int what, int amount) noexcept nogil
cdef Span static_total(const Sketch* k, int type, int bits, int kind) noexcept nogil
cdef bint may_tap(const Sketch* k, int at) noexcept nogil
cdef int extra_mana(const Sketch* k, int at) noexcept nogil
cdef int most_mana(Sketch* k, int at) noexcept nogil


cdef inline const Kind* kind_at(const Sketch* k, int at) noexcept nogil:
    return &k.rules.kinds[k.bodies[at].kind]


cdef inline Ref body_ref(const Sketch* k, int at) noexcept nogil:
    return Ref(k.bodies[at].kind, at + 1, 0)


cdef inline Ref card_ref(int kind) noexcept nogil:
    return Ref(kind, 0, 0)


cdef inline bint is_here(const Sketch* k, int at) noexcept nogil:
    return at >= 0 and not k.bodies[at].status & GONE


cdef inline bint kind_passes(const Sketch* k, int filter, int kind) noexcept nogil:
    return k.leeway.passes[filter][kind >> 6] >> (kind & 63) & 1


cdef inline uint64_t bit(int n) noexcept nogil:
    return 1ULL << n


cdef inline int lowest(uint64_t members) noexcept nogil:
    cdef int n = 0
    while not members & 255:
        members, n = members >> 8, n + 8
    while not members & 1:
        members, n = members >> 1, n + 1
    return n


cdef inline int size_of(uint64_t members) noexcept nogil:
    cdef int n = 0
    while members:
        members, n = members & (members - 1), n + 1
    return n


cdef inline int most(const Sketch* k, int expr, const Task* t) noexcept nogil:
    return k.rules.exprs[expr].a if k.rules.exprs[expr].code == c.EXPR_CONST else span(k, expr, t, 0).most


cdef inline bint may_be_true(Span value) noexcept nogil:
    return value.least != 0 or value.most != 0


cdef inline bint may_be_false(Span value) noexcept nogil:
    return value.least <= 0 <= value.most


cdef inline bint may_hold(const Sketch* k, int condition, const Task* t) noexcept nogil:
    return condition == 0 or may_be_true(span(k, condition, t, 0))


cdef inline bint follows_graveyard(const Sketch* k) noexcept nogil:
    return k.rules.deck.uses & c.USES_GRAVEYARD and not k.blurred


cdef inline bint heard(const Sketch* k, int event) noexcept nogil:
    return k.leeway.events >> event & 1


cdef inline int choose(Sketch* k, int sides) noexcept nogil:
    cdef Choices* choices = k.choices
    if sides <= 1:
        return 0
    if choices.used == choices.n:
        if choices.n == MAX_CHOICES or sides > 255:
            k.wild = True
            return 0
        choices.taken[choices.n], choices.sides[choices.n] = 0, sides
        choices.n += 1
    choices.used += 1
    return choices.taken[choices.used - 1]


cdef inline int choose_among(Sketch* k, uint64_t members, bint optional) noexcept nogil:
    """A member, or -1 for none."""
    for _ in range(choose(k, size_of(members) + (1 if optional else 0))):
        members &= members - 1
    return lowest(members) if members else -1


cdef inline void copy_sketch(Sketch* to, const Sketch* k) noexcept nogil:
    memcpy(to, k, <const char*>&k.bodies[k.n_bodies] - <const char*>k)
    if k.n_tasks:
        memcpy(to.tasks, k.tasks, k.n_tasks * sizeof(Task))
    if k.n_permits:
        memcpy(to.permits, k.permits, k.n_permits * sizeof(Permit))


cdef inline bint next_way(Choices* choices) noexcept nogil:
    while choices.n and choices.taken[choices.n - 1] + 1 == choices.sides[choices.n - 1]:
        choices.n -= 1
    if choices.n:
        choices.taken[choices.n - 1] += 1
    return choices.n


cdef inline bint is_watched(const Sketch* k, int at) noexcept nogil:
    return (k.leeway.kinds[k.bodies[at].kind] | k.leeway.kinds[k.bodies[at].base]) & WATCHED


cdef inline bint may_die(const Sketch* k, int at) noexcept nogil:
    """And set something off."""
    return k.bodies[at].status & (GONE | DYING | MOURNED) == DYING and is_watched(k, at)
