"""A coarser search of a sketch. It goes forward in time, and all lines that come to one outline go on as one."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from deckwright.pilots.sketch cimport Choices, Permit, Task, copy_sketch, next_way
from deckwright.pilots.sketch_keys cimport take_outline, take_roll
from deckwright.pilots.sketch_merges cimport Pairing, merge, pair_up
from deckwright.pilots.sketch_moves cimport ACT, DIE, MAX_STROKES, SHIFT, Stroke, list_strokes, make_stroke

cdef enum:
    SLOTS = 1 << 16
    MAX_STAGES = 1 << 17
    ROOM = 96 << 20  # bytes, which are touched only as they are needed
    LONGEST_CHAIN = 60
    STAGES_A_SKETCH = 16  # passing over this many takes as long as making one

# All the lines with one outline. The used parts of their sketch follow it in memory.
cdef struct Stage:
    uint64_t outline[2]
    uint64_t roll
    int spent  # mana, in this phase
    int steps  # moves, in this phase
    int chain  # moves since nothing was waiting to resolve
    uint32_t free  # stands for the moves that have cost nothing, since the last that did
    uint32_t next  # in its slot
    bint absorbed
    bint queued

cdef struct Front:
    char* room
    uint32_t* slots  # places in `room`, or 0
    uint64_t* queue  # a heap, soonest first, with a place in the low bits of each entry
    uint64_t counted
    long long* budget
    int used, n, n_queued, mask


cdef inline Sketch* sketch_at(Stage* stage) noexcept nogil:
    """Its tasks and permits are not in their places."""
    return <Sketch*>(stage + 1)


cdef inline char* past_bodies(const Sketch* k) noexcept nogil:
    return <char*>&k.bodies[k.n_bodies]


cdef inline const Task* tasks_at(Stage* stage) noexcept nogil:
    return <const Task*>past_bodies(sketch_at(stage))


cdef int pack(Sketch* to, const Sketch* k) noexcept nogil:
    """Returns the bytes taken."""
    memcpy(to, k, past_bodies(k) - <char*>k)
    cdef char* end = past_bodies(to)
    memcpy(end, k.tasks, k.n_tasks * sizeof(Task))
    end += k.n_tasks * sizeof(Task)
    memcpy(end, k.permits, k.n_permits * sizeof(Permit))
    return (end - <char*>to + k.n_permits * sizeof(Permit) + 7) // 8 * 8


cdef void unpack(Sketch* to, const Sketch* k) noexcept nogil:
    memcpy(to, k, past_bodies(k) - <char*>k)
    memcpy(to.tasks, past_bodies(k), k.n_tasks * sizeof(Task))
    memcpy(to.permits, past_bodies(k) + k.n_tasks * sizeof(Task), k.n_permits * sizeof(Permit))


cdef void push(Front* front, Stage* stage) noexcept nogil:
    """The order only saves work: a stage that grows after its turn is queued again."""
    cdef const Sketch* k = sketch_at(stage)
    cdef uint64_t entry = k.turn << 4 | k.phase
    cdef int at = front.n_queued
    entry = (entry << 16 | min(stage.spent, 255) << 8 | min(stage.steps, 255)) << 32 | <char*>stage - front.room
    while at and front.queue[(at - 1) // 2] > entry:
        front.queue[at], at = front.queue[(at - 1) // 2], (at - 1) // 2
    front.queue[at], front.n_queued, stage.queued = entry, front.n_queued + 1, True


cdef Stage* pop(Front* front) noexcept nogil:
    cdef Stage* stage = <Stage*>(front.room + <uint32_t>front.queue[0])
    cdef uint64_t last = front.queue[front.n_queued - 1]
    cdef int at = 0, child = 1
    front.n_queued, stage.queued = front.n_queued - 1, False
    while child < front.n_queued:
        child += child + 1 < front.n_queued and front.queue[child + 1] < front.queue[child]
        if front.queue[child] >= last:
            break
        front.queue[at], at, child = front.queue[child], child, 2 * child + 1
    front.queue[at] = last
    return stage


cdef bint is_covered(
    Stage* stage, const Sketch* k, const Stage* way, const Pairing* pairing, Front* front
) noexcept nogil:
    """Merges a sketch into a stage. If their free moves differ, that could undo a cost, so nothing may come of it."""
    cdef Sketch known, spare
    unpack(&known, sketch_at(stage))
    copy_sketch(&spare, k)
    if not (merge(&known, &spare, pairing) or way.chain > stage.chain):
        return True
    if way.free != stage.free:
        return False
    pack(sketch_at(stage), &known)
    stage.chain = max(stage.chain, way.chain)
    if not stage.queued:
        push(front, stage)
    return True


cdef inline bint is_alike(const Stage* stage, const Stage* other) noexcept nogil:
    return stage.outline[0] == other.outline[0] and stage.outline[1] == other.outline[1]


cdef bint add(Front* front, Sketch* k, Stage way) noexcept nogil:
    """False if the sweep has to give up. Triggers that go round and round may really stop, so they are a reason."""
    cdef Pairing pairing
    cdef Sketch known
    cdef Stage* stage
    cdef int passed = 0
    if k.wild or k.needed <= 0 or way.chain > LONGEST_CHAIN:
        return False
    if k.over:
        return True
    take_outline(k, front.counted, way.outline)
    way.outline[0], way.roll = way.outline[0] + way.spent, take_roll(k)
    cdef uint32_t* first = &front.slots[way.outline[0] & front.mask]
    cdef uint32_t* link = first
    while link[0]:
        stage = <Stage*>(front.room + link[0])
        if is_alike(stage, &way) and not way.roll & ~stage.roll:
            front.budget[0] -= 1
            if pair_up(sketch_at(stage), tasks_at(stage), k, k.tasks, &pairing):
                if is_covered(stage, k, &way, &pairing, front):
                    return True
        link, passed = &stage.next, passed + 1
    front.budget[0] -= passed // STAGES_A_SKETCH
    link = first
    while link[0]:
        stage = <Stage*>(front.room + link[0])
        if (
            is_alike(stage, &way) and stage.free == way.free and not stage.roll & ~way.roll
            and pair_up(k, k.tasks, sketch_at(stage), tasks_at(stage), &pairing)
        ):
            unpack(&known, sketch_at(stage))
            merge(k, &known, &pairing)
            way.chain, stage.absorbed, link[0] = max(way.chain, stage.chain), True, stage.next
        else:
            link = &stage.next
    if front.n == MAX_STAGES or front.used + sizeof(Stage) + sizeof(Sketch) > ROOM:
        return False
    stage = <Stage*>(front.room + front.used)
    way.next, way.absorbed = first[0], False
    stage[0], first[0], front.n = way, front.used, front.n + 1
    front.used += sizeof(Stage) + pack(sketch_at(stage), k)
    push(front, stage)
    return True


cdef inline Stage way_on(const Stage* stage, const Sketch* k, Stroke stroke, const Sketch* child) noexcept nogil:
    cdef Stage way
    way.spent = way.steps = way.free = 0
    way.chain = stage.chain + (stroke.sort != SHIFT) if child.n_tasks and k.n_tasks else 0
    if child.phase != k.phase:
        return way
    way.spent, way.steps = stage.spent + max(0, k.mana - child.mana), stage.steps + 1
    if way.spent == stage.spent:
        way.free = stage.free
        if (stroke.sort == ACT and child.drops >= k.drops) or stroke.sort == DIE:
            way.free += (stroke.what + 1) * (stroke.what + 77777)
    return way


cdef bint go_on(Front* front, Stage* stage) noexcept nogil:
    """False if the sweep has to give up."""
    cdef Stroke strokes[MAX_STROKES]
    cdef Sketch k, child
    cdef Choices choices
    cdef Stage way
    if stage.absorbed:
        return True
    unpack(&k, sketch_at(stage))
    cdef int i, n = list_strokes(&k, strokes)
    for i in range(n):
        choices.n = 0
        while True:
            copy_sketch(&child, &k)
            child.choices, choices.used = &choices, 0
            make_stroke(&child, &k, strokes[i])
            front.budget[0] -= 1
            way = way_on(stage, &k, strokes[i], &child)
            if child.wild or front.budget[0] <= 0 or not (child.illegal or add(front, &child, way)):
                return False
            if not next_way(&choices):
                break
    return not k.wild


cdef char* open_sweeps() noexcept nogil:
    """Memory for any number of sweeps, one at a time; or NULL."""
    return <char*>malloc(ROOM + SLOTS * sizeof(uint32_t) + MAX_STAGES * sizeof(uint64_t))


cdef bint sweep(char* memory, const Sketch* start, uint64_t counted, long long* budget) noexcept nogil:
    """Whether enough damage may be possible. Lines are kept apart by how many `counted` cards they have played."""
    cdef uint32_t* slots = <uint32_t*>(memory + ROOM)
    cdef Front front = Front(memory, slots, <uint64_t*>(slots + SLOTS), counted, budget, 8, 0, 0, 63)
    cdef Stage first
    cdef Sketch k
    while front.mask < min(budget[0] // 4, SLOTS - 1):
        front.mask = 2 * front.mask + 1
    memset(slots, 0, (front.mask + 1) * sizeof(uint32_t))
    copy_sketch(&k, start)
    first.spent = first.steps = first.chain = first.free = 0
    cdef bint falls_short = add(&front, &k, first)
    while falls_short and front.n_queued:
        falls_short = go_on(&front, pop(&front))
    return not falls_short
