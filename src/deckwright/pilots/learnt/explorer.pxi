"""Finds wins that the policy would never stumble on, by restarting from positions that showed something new.

It replays one shuffle, so it profits by hindsight. The policy only takes a hint from its lines, and then practises
from their positions with the unseen cards shuffled again.
"""

from libc.stdint cimport uint16_t
from libc.string cimport memmove, memset

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport copy_state, next_random, random_below, reshuffle
from deckwright.pilots.search.native cimport pack, packed_size, unpack

cdef enum:
    NEW_PAIR = 1
    NEW_FEATURE = 2
    CONTESTANTS = 6  # nodes that are drawn for each restart
    NOVELTY_WORK = 40
    USUAL_WORK = 120  # of one position

# The features of the last position, whose pairs have been looked at.
cdef struct Seen:
    int n
    uint16_t features[MOST_SEEN + RESOURCES]
    uint8_t had[FEATURES]


cdef void add_node(Explorer* explorer, const State* s, int made, int novelty) noexcept nogil:
    cdef int at = explorer.n_nodes % NODES
    if packed_size(s) <= PACKED:
        pack(explorer.packed[at], s)
        explorer.nodes[at] = Node(made, novelty, 0, s.turn)
        explorer.n_nodes += 1


cdef void begin_deal(Explorer* explorer, Mind* mind, const Search* search) noexcept nogil:
    """From `explorer.root`."""
    cdef State s
    copy_state(&s, &explorer.root)
    mind.turn = -1
    play_out(mind, &s)
    explorer.own_turn = max(1, s.turn) if s.outcome == c.OUTCOME_REACHED else s.last_turn + 1
    begin_search(explorer, min(explorer.own_turn - 1, search.horizon))
    explorer.deals += 1


cdef void begin_search(Explorer* explorer, int deadline) noexcept nogil:
    explorer.deadline = deadline
    explorer.n_nodes, explorer.n_made, explorer.found = 0, 1, 0
    add_node(explorer, &explorer.root, 0, NEW_FEATURE)
    explorer.busy = explorer.deadline > 0 and explorer.n_nodes and explorer.root.outcome == c.OUTCOME_PLAYING
    if explorer.busy:
        memset(explorer.first_seen, 255, FEATURES + PAIRS)


cdef int novelty_of(Explorer* explorer, const Choice* choice, Seen* seen) noexcept nogil:
    """What was seen only on a later turn counts as new."""
    cdef uint16_t features[MOST_SEEN + RESOURCES]
    cdef uint8_t* first
    cdef int i, j, novelty = 0, n = min(choice.view.n, MOST_SEEN)
    for i in range(n):
        features[i] = mixed(choice.view.items[i].row) % FEATURES
    for i in range(RESOURCES):
        features[n + i] = mixed((i + 1) << 24 | max(-128, min(choice.stock.resources[i], 40)) & 0xFFFF) % FEATURES
    n += RESOURCES
    for i in range(n):
        if seen.had[features[i]]:
            continue
        if explorer.first_seen[features[i]] > choice.turn:
            explorer.first_seen[features[i]], novelty = choice.turn, NEW_FEATURE
        for j in range(n):
            first = &explorer.first_seen[FEATURES + ((features[i] + 4099u) * (features[j] + 4099u) * 2654435761u >> 15)]
            if first[0] > choice.turn:
                first[0], novelty = choice.turn, novelty or NEW_PAIR
    for i in range(seen.n):
        seen.had[seen.features[i]] = False
    for i in range(n):
        seen.had[features[i]], seen.features[i] = True, features[i]
    seen.n = n
    return novelty


cdef int pick_node(Explorer* explorer) noexcept nogil:
    """Favours the newest, the most novel and the least tried."""
    cdef const Node* node
    cdef double weight, most = -1
    cdef int i, at, back, best = 0
    for i in range(CONTESTANTS):
        back = random_below(&explorer.random, min(explorer.n_nodes, 16 if i < 2 else NODES))
        at = (explorer.n_nodes - 1 - back) % NODES
        node = &explorer.nodes[at]
        weight = random_below(&explorer.random, 1024) * (8 if node.novelty == NEW_FEATURE else 1) / (1.0 + node.tries)
        if weight * (node.turn <= explorer.deadline) > most:
            most, best = weight * (node.turn <= explorer.deadline), at
    explorer.nodes[best].tries += 1
    return best


cdef void wander(Explorer* explorer, Mind* mind, const Search* search, Seen* seen) noexcept nogil:
    """From one node, for as long as new things turn up."""
    cdef int novelty, dull = 0, at = pick_node(explorer), made = explorer.nodes[at].made
    cdef State s
    cdef Choice choice
    unpack(&s, explorer.packed[at])
    s.last_turn, mind.turn = explorer.deadline, -1
    while s.outcome == c.OUTCOME_PLAYING and dull < search.patience and explorer.n_made < search.budget + 1024:
        clear_room(mind)
        list_options(mind, &s, &choice)
        if choice.what.n > 1:
            novelty = novelty_of(explorer, &choice, seen)
            dull, mind.work = 0 if novelty else dull + 1, mind.work + NOVELTY_WORK
            if novelty == NEW_FEATURE or (novelty and s.n_stack == 0):
                add_node(explorer, &s, made, novelty)
            weigh(mind, &choice, &choice.what)
            sample(mind, &choice.what, search.heat)
            if random_below(&mind.random, 1024) < 1024 * search.noise:
                choice.what.chosen = random_below(&mind.random, choice.what.n)
        choose_way(mind, &s, &choice, search.heat)
        explorer.made[explorer.n_made] = Made(play_of(&s, &choice), made)
        made, explorer.n_made = explorer.n_made, explorer.n_made + 1
        play(mind, &s, &choice)
    if s.outcome == c.OUTCOME_REACHED and max(1, s.turn) <= explorer.deadline:
        explorer.found, explorer.deadline = made, max(1, s.turn) - 1


cdef void add_start(Explorer* explorer, const State* s) noexcept nogil:
    if packed_size(s) <= PACKED and explorer.n_starts - explorer.published < STARTS - PUBLIC_STARTS:
        pack(explorer.starts[explorer.n_starts % STARTS], s)
        explorer.n_starts += 1


cdef int line_found(Explorer* explorer, Mind* mind, Play* line) noexcept nogil:
    """Writes the plays that the soonest win so far needs, and returns their number."""
    cdef State s
    cdef int n = 0, made = explorer.found
    while made and n < MAX_PLAYS:
        n += 1
        line[MAX_PLAYS - n], made = explorer.made[made].play, explorer.made[made].parent
    memmove(line, &line[MAX_PLAYS - n], n * sizeof(Play))
    copy_state(&s, &explorer.root)
    s.last_turn, mind.turn = explorer.deadline + 1, -1
    clear_room(mind)
    return shorten(mind, &s, line, n)


cdef void pass_on(Explorer* explorer, Mind* mind, Notes* notes, const Search* search) noexcept nogil:
    """Has the policy copy the line that was found, and keeps some of its last positions."""
    cdef Play line[MAX_PLAYS]
    cdef Script script = Script(&line[0], line_found(explorer, mind, line), 0)
    cdef State s
    cdef Choice* step
    cdef int what, way
    copy_state(&s, &explorer.root)
    s.last_turn, mind.turn, notes.n = explorer.deadline + 1, -1, 0
    while s.outcome == c.OUTCOME_PLAYING:
        step = next_step(notes, mind)
        list_options(mind, &s, step)
        if not follow(mind, &s, step, &script):
            return
        what, way = step.what.chosen, step.way.chosen
        if step.what.n > 1:
            weigh(mind, step, &step.what)
            sample(mind, &step.what, 1)
            if s.turn >= explorer.deadline and random_below(&mind.random, 3) == 0:
                add_start(explorer, &s)
        if step.way.n > 1:
            weigh(mind, step, &step.way)
            sample(mind, &step.way, 1)
        step.what.chosen, step.way.chosen = what, way
        keep_step(notes, mind)
        play(mind, &s, step)
    if s.outcome == c.OUTCOME_REACHED:
        explorer.wins += not search.by or s.turn <= search.by < explorer.own_turn
        imitate(notes, mind, search.imitation)


cdef void explore(Explorer* explorer, Mind* mind, Notes* notes, const Search* search, long long until) noexcept nogil:
    """Until the mind has done that much work, or the deal is done with."""
    cdef Seen seen
    memset(&seen, 0, sizeof(Seen))
    while explorer.n_made < search.budget and explorer.deadline > 0:
        if mind.work >= until:
            return
        wander(explorer, mind, search, &seen)
    explorer.busy = False
    if explorer.found:
        pass_on(explorer, mind, notes, search)


cdef int find_sooner(
    Explorer* explorer, Mind* mind, int first, int last, long long budget, Play* line
) noexcept nogil:
    """For the clairvoyant pilot: a line from `explorer.root` that wins from turn `first` to `last`. Returns its length.

    Led by the policy, it comes on wins long before a search of every line would.
    """
    cdef Search search = Search(30000, last, 0, 8, 1.5, 0.1, 0)
    cdef Seen seen
    cdef long long stop_at = mind.work + USUAL_WORK * budget
    cdef int n = 0
    begin_search(explorer, last)
    while explorer.busy and explorer.deadline >= first and mind.work < stop_at:
        memset(&seen, 0, sizeof(Seen))
        while explorer.n_made < search.budget and explorer.deadline >= first and mind.work < stop_at:
            wander(explorer, mind, &search, &seen)
        if explorer.found:
            n = line_found(explorer, mind, line)
        begin_search(explorer, explorer.deadline)
    return n


cdef bint take_start(const Explorer* explorer, State* s, uint64_t* random) noexcept nogil:
    """Makes `s` a position from a line that was found, if there is one yet."""
    if explorer.published == 0:
        return False
    cdef int last_turn = s.last_turn
    cdef int back = random_below(random, min(explorer.published, PUBLIC_STARTS))
    unpack(s, explorer.starts[(explorer.published - 1 - back) % STARTS])
    reshuffle(s, next_random(random))
    s.last_turn = last_turn
    return True
