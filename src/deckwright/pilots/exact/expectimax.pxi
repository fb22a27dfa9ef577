"""Expectimax over a graph of chance events, memoised by the event, the turn and the counts of the unseen cards."""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Rulebook, State, put, set_up
from deckwright.pilots.search.native cimport DeckAnalysis, Workspace

cdef enum:
    MAX_TURNS = 64
    FIRST_SLOTS = 1 << 12
    MAX_ENTRIES = 1 << 23
    DEEPEST = 2000  # chance events in one game; a loop with a shuffle in it has no end

ENTRY_LIMIT = MAX_ENTRIES

cdef struct Entry:
    uint64_t unseen
    uint32_t chance, turn
    double value, mass

cdef struct Solution:
    Chances graph
    int turns, n_left, depth
    bint counting  # mass is a number of orders of draws, and not their chance
    long long states, most_states
    double losses[MAX_TURNS]  # of reaching the goal on each turn; after the last, of not reaching it
    double ends[MAX_TURNS]
    int left[c.MAX_CARDS]
    uint64_t places[c.MAX_CARDS + 1]  # of each card's count in `Entry.unseen`
    uint32_t n, mask
    Entry* entries  # from 1, each after all that it leads to
    uint32_t* slots


cdef inline uint32_t* slot_of(const Solution* x, uint32_t chance, uint32_t turn, uint64_t unseen) noexcept nogil:
    cdef uint64_t mixed = (unseen * 0x9E3779B97F4A7C15ULL ^ (<uint64_t>chance << 6 | turn)) * 0xBF58476D1CE4E5B9ULL
    cdef uint32_t i = mixed >> 36 & x.mask
    cdef const Entry* entry
    while x.slots[i]:
        entry = &x.entries[x.slots[i]]
        if entry.chance == chance and entry.unseen == unseen and entry.turn == turn:
            break
        i = (i + 1) & x.mask
    return &x.slots[i]


cdef void resize(Solution* x, uint32_t slots) noexcept nogil:
    cdef uint32_t i
    x.mask = slots - 1
    memset(x.slots, 0, slots * sizeof(uint32_t))
    for i in range(1, x.n):
        slot_of(x, x.entries[i].chance, x.entries[i].turn, x.entries[i].unseen)[0] = i


cdef void remember(Solution* x, Entry entry) noexcept nogil:
    if x.n == MAX_ENTRIES or x.states > x.most_states:
        x.graph.trouble = TOO_MANY
        return
    x.entries[x.n] = entry
    slot_of(x, entry.chance, entry.turn, entry.unseen)[0] = x.n
    x.n += 1
    if 2 * x.n > x.mask + 1:
        resize(x, min(4 * (x.mask + 1), 2 * MAX_ENTRIES))


cdef inline int end_of(const Solution* x, uint32_t chance, int turn) noexcept nogil:
    """The turn on which the game is sure to end, counting a failure as one past the last; or -1."""
    if chance == FAILED or turn > x.turns:
        return x.turns + 1
    if chance == WON:
        return turn
    # In a bare deck's graph no card is ruled out, so this holds whatever is left.
    if x.graph.chances[chance].n_wins + x.graph.chances[chance].is_card == x.graph.chances[chance].n_branches > 0:
        return turn if x.n_left else -1
    return -1


cdef inline const Option* best_option(
    Solution* x, const Branch* branch, int turn, uint64_t unseen, double* best
) noexcept nogil:
    cdef const Option* option = &x.graph.options[branch.first_option]
    cdef const Option* chosen = option
    cdef double found
    cdef int end
    best[0] = 1e18
    for _ in range(branch.n_options):
        if best[0] > x.losses[min(turn + <int>option.later, x.turns + 1)]:
            end = end_of(x, option.chance, turn + option.later)
            found = x.losses[end] if end >= 0 else value_of(x, option.chance, turn + option.later, unseen)
            if found < best[0]:
                best[0], chosen = found, option
        option += 1
    return chosen


cdef double worst_answer(Solution* x, uint32_t at, int turn, uint64_t unseen, double mass) noexcept nogil:
    """The loss after the opponent's best choice, which gets all the mass."""
    cdef const Chance* chance = &x.graph.chances[at]
    cdef const Option* option
    cdef const Option* worst = NULL
    cdef double loss, most = 0
    cdef int face
    for face in range(chance.n_branches):
        if x.graph.branches[chance.first_branch + face].n_options == 0:
            build_branch(&x.graph, at, face)
        if x.graph.trouble:
            return 0
        option = best_option(x, &x.graph.branches[chance.first_branch + face], turn, unseen, &loss)
        if worst == NULL or loss > most:
            worst, most = option, loss
    if mass:
        add_mass(x, worst.chance, turn + worst.later, unseen, mass)
    return most


cdef double average(Solution* x, uint32_t at, int turn, uint64_t unseen, double mass) noexcept nogil:
    """The mean over a chance's branches of the best option. With a mass, each of those gets its share."""
    cdef const Chance* chance = &x.graph.chances[at]
    cdef const Branch* branch
    cdef const Option* option
    cdef bint draws = chance.is_card and x.graph.bare
    cdef double best, share, total = 0
    cdef int face, weight, weights = x.n_left if draws else 0
    if chance.resume == BY_THEM:
        return worst_answer(x, at, turn, unseen, mass)
    for face in range(0 if draws else chance.n_branches):
        weights += x.graph.branches[chance.first_branch + face].weight
    if weights == 0:
        x.graph.trouble = RAN_DRY
    for face in range(chance.n_branches):
        branch = &x.graph.branches[chance.first_branch + face]
        weight = x.left[face] if draws else branch.weight
        if weight and branch.n_options == 0 and not x.graph.trouble:
            build_branch(&x.graph, at, face)
        if weight == 0 or x.graph.trouble:
            continue
        x.left[face], x.n_left = x.left[face] - draws, x.n_left - draws
        option = best_option(x, branch, turn, unseen - draws * x.places[face], &best)
        if mass:
            share = mass if draws and x.counting else mass * weight / weights
            add_mass(x, option.chance, turn + option.later, unseen - draws * x.places[face], share)
        x.left[face], x.n_left = x.left[face] + draws, x.n_left + draws
        total += weight * best
    return total / max(1, weights)


cdef double value_of(Solution* x, uint32_t at, int turn, uint64_t unseen) noexcept nogil:
    cdef uint32_t known = slot_of(x, at, turn, unseen)[0]
    if known:
        return x.entries[known].value
    if x.graph.chances[at].first_branch == 0:
        open_chance(&x.graph, at)
    if x.depth == DEEPEST:
        x.graph.trouble = TOO_MANY
    if x.graph.trouble:
        return 0
    x.depth += 1
    cdef double value = average(x, at, turn, unseen, 0)
    x.depth -= 1
    x.states += 1
    remember(x, Entry(unseen, at, turn, value, 0))
    return value


cdef void add_mass(Solution* x, uint32_t chance, int turn, uint64_t unseen, double mass) noexcept nogil:
    cdef int end = end_of(x, chance, turn)
    if end < 0:
        x.entries[slot_of(x, chance, turn, unseen)[0]].mass += mass
    elif not x.counting:
        x.ends[max(1, end)] += mass
    elif end <= x.turns:
        if not slot_of(x, WON, end, unseen)[0]:
            remember(x, Entry(unseen, WON, end, 0, 0))
        x.entries[slot_of(x, WON, end, unseen)[0]].value += mass


cdef void pass_mass_on(Solution* x) noexcept nogil:
    cdef Entry* entry
    cdef uint32_t at
    cdef int card
    for at in range(x.n - 1, 0, -1):
        entry = &x.entries[at]
        if entry.mass and not x.graph.trouble:
            x.n_left = not x.graph.bare
            for card in range(x.graph.n_cards if x.graph.bare else 0):
                x.left[card] = entry.unseen % x.places[card + 1] // x.places[card]
                x.n_left += x.left[card]
            average(x, entry.chance, entry.turn, entry.unseen, entry.mass)
            entry.mass = 0


cdef class Expectation:
    """For one thread. Hands and libraries are counts by kind. After `trouble`, no value is to be trusted."""

    cdef Solution x
    cdef Rulebook book
    cdef DeckAnalysis analysis
    cdef Workspace space
    cdef dict options, starts

    def __init__(self, Rulebook book, DeckAnalysis analysis, dict options, list places):
        cdef Solution* x = &self.x
        self.book, self.analysis, self.options, self.starts, self.space = book, analysis, options, {}, Workspace()
        x.entries = <Entry*>malloc(MAX_ENTRIES * sizeof(Entry))
        x.slots = <uint32_t*>malloc(2 * MAX_ENTRIES * sizeof(uint32_t))
        if not (open_chances(&x.graph) and x.entries and x.slots):
            raise MemoryError()
        x.graph.walk, x.graph.planner = &self.space.walk, &self.space.ahead if options["curve"] else NULL
        self.space.walk.analysis = self.space.ahead.analysis = &analysis.analysis
        self.space.ahead.budget = options["plan_budget"]
        x.graph.bare, x.graph.plain, x.graph.n_cards = options["bare"], options["plain"], book.rules.deck.n_cards
        x.graph.most_positions, x.most_states = options["positions"], options["states"]
        for i, place in enumerate(places):
            x.places[i] = place
        self.forget()

    def set_losses(self, list losses):
        """For turns from 0, and last for failing. Their number sets the horizon."""
        self.forget()
        self.x.turns = len(losses) - 2
        for i, loss in enumerate(losses):
            self.x.losses[i] = loss

    def __dealloc__(self):
        close_chances(&self.x.graph)
        free(self.x.entries)
        free(self.x.slots)

    @property
    def trouble(self):
        return self.x.graph.trouble

    @property
    def work(self):
        """Positions visited, states valued, and states in memory."""
        return self.space.walk.positions, self.x.states, self.x.n

    cdef uint32_t start(self, tuple hand, tuple bottom, tuple unseen, bint scry) except? 0:
        cdef State s
        cdef bint bare = self.x.graph.bare
        key = (hand, scry) if bare else (hand, bottom, unseen, scry)
        if key not in self.starts:
            turns = MAX_TURNS if bare else self.options["turns"]
            set_up(&s, &self.book.rules, self.options["on_the_play"], turns, self.options["cuts"])
            s.library_mode, s.throws = c.LIBRARY_EVERY, &self.x.graph.throws
            for zone, counts in ((c.ZONE_HAND, hand), (c.ZONE_TOP, bottom), (c.ZONE_TOP, unseen))[:1 if bare else 3]:
                for card, copies in enumerate(counts):
                    for _ in range(copies):
                        put(&s, card, zone)
            s.known_top, s.known_bottom = 0, 0 if bare else sum(bottom)
            self.starts[key] = add_chance(&self.x.graph, &s, BY_SCRYING if scry else BY_BEGINNING, NULL)
        return self.starts[key]

    def value(self, tuple hand, tuple bottom, tuple unseen, bint scry, double mass=0):
        """The mean loss of a kept hand. `mass` is its share of the games that `ends` will count."""
        cdef Solution* x = &self.x
        cdef uint32_t at = self.start(hand, bottom, unseen, scry)
        cdef uint64_t code = 0
        cdef double value
        x.n_left = sum(unseen) if x.graph.bare else 1
        for card, copies in enumerate(unseen if x.graph.bare else ()):
            x.left[card], code = copies, code + copies * x.places[card]
        if x.graph.trouble:
            return 0
        with nogil:
            value = value_of(x, at, 0, code)
            if not x.graph.trouble:
                x.entries[slot_of(x, at, 0, code)[0]].mass += mass
        return value

    def forget(self):
        """Frees the states' memory. The graph stays."""
        if self.x.n:
            with nogil:
                pass_mass_on(&self.x)
        self.x.n = 1
        resize(&self.x, FIRST_SLOTS)

    def count_wins(self):
        cdef Solution* x = &self.x
        cdef uint32_t at, first = x.n
        x.counting = True
        pass_mass_on(x)
        x.counting = False
        return [(x.entries[at].unseen, max(1, x.entries[at].turn), x.entries[at].value) for at in range(first, x.n)]

    def ends(self):
        """The mass that reaches the goal on each turn from 1, and last the rest. It starts the count afresh."""
        with nogil:
            pass_mass_on(&self.x)
        found = [self.x.ends[turn] for turn in range(1, self.x.turns + 2)]
        memset(self.x.ends, 0, sizeof(self.x.ends))
        return found
