"""Whether enough damage could still be done by the horizon, found by searching the sketch of a position."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport GONE, LOTS, Body, Choices, Permit, Setting, Task, bit
from deckwright.pilots.sketch_moves cimport MAX_STROKES, Stroke, blur, list_strokes, make_stroke, sketch_of

cdef enum:
    LONGEST_LINE = 160
    RESERVE = 4  # times the budget
    FIRST_VERDICTS = 256
    MAX_VERDICTS = 1 << 20
    NO_LOOP = LONGEST_LINE + 1

cdef struct Result:
    int damage  # the most that can be done; or else, at least what is needed
    int loop  # the depth of the first sketch on the line that the search came back to, and so did not count


cdef void open_sketchbook(Sketchbook* book, long long budget) noexcept nogil:
    """Without the memory for it, nothing is ever ruled out."""
    book.verdicts = <Verdict*>malloc(MAX_VERDICTS * sizeof(Verdict)) if budget else NULL
    book.line = <Sketch*>malloc((LONGEST_LINE + 1) * sizeof(Sketch)) if budget else NULL
    book.left, book.mask, book.n = budget if book.verdicts and book.line else 0, FIRST_VERDICTS - 1, 0
    book.reserve, book.spent = RESERVE * book.left, 0
    if book.left:
        memset(book.verdicts, 0, FIRST_VERDICTS * sizeof(Verdict))


cdef void close_sketchbook(Sketchbook* book) noexcept nogil:
    free(book.verdicts)
    free(book.line)


cdef inline void mix(uint64_t* into, const void* data, int size) noexcept nogil:
    cdef uint64_t word, first = into[0], second = into[1]
    cdef int at
    for at in range(0, size, 8):
        memcpy(&word, <const char*>data + at, 8)
        first, second = (first ^ word) * 0x9E3779B97F4A7C15ULL, (second + word) * 0xBF58476D1CE4E5B9ULL
        first, second = first ^ first >> 32, second ^ second >> 29
    into[0], into[1] = first, second


cdef inline void add_part(uint64_t* into, const void* data, int size, uint64_t salt) noexcept nogil:
    """Parts are summed, so that their order does not count."""
    cdef uint64_t part[2]
    part[0], part[1] = 0x94D049BB133111EBULL * (salt + 1), 0xD6E8FEB86659FD93ULL * (salt + 1)
    mix(part, data, size)
    mix(part, &salt, 8)
    into[0], into[1] = into[0] + part[0], into[1] + part[1]


cdef void take_fingerprint(const Sketch* k, uint64_t* out) noexcept nogil:
    """128 bits, of all but the damage that is needed. A permanent's place counts only if something refers to it."""
    cdef uint64_t named = 0
    cdef const Task* t
    cdef int at
    out[0], out[1] = k.setting.fingerprint[0], k.setting.fingerprint[1]
    mix(out, &k.buried, <const char*>k.bodies - <const char*>&k.buried)
    for at in range(k.n_tasks):
        t = &k.tasks[at]
        named |= t.many << 1 | bit(t.source.body) | bit(t.it.body) | bit(t.that.body) | bit(t.held.body) | bit(t.target)
        add_part(out, t, sizeof(Task), 100)
    for at in range(k.n_permits):
        add_part(out, &k.permits[at], sizeof(Permit), 101)
    for at in range(k.n_bodies):
        named |= bit(k.bodies[at].host)
    for at in range(k.n_bodies):
        if named >> at & 2 or not k.bodies[at].status & GONE:
            add_part(out, &k.bodies[at], sizeof(Body), at + 1 if named >> at & 2 else 0)


cdef Verdict* verdict_on(Sketchbook* book, const uint64_t* fingerprint) noexcept nogil:
    """A new one pushes out whatever had its place."""
    cdef int size = book.mask + 1
    if 4 * book.n > size and size < MAX_VERDICTS:
        # Each verdict is then in both of the places that it could now have.
        memcpy(book.verdicts + size, book.verdicts, size * sizeof(Verdict))
        book.mask = 2 * size - 1
    cdef Verdict* verdict = &book.verdicts[fingerprint[0] & book.mask]
    if verdict.fingerprint[0] != fingerprint[0] or verdict.fingerprint[1] != fingerprint[1]:
        verdict.fingerprint[0], verdict.fingerprint[1] = fingerprint[0], fingerprint[1]
        verdict.enough, verdict.most, verdict.depth = 0, LOTS, 0
        book.n += 1
    return verdict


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


cdef Result try_strokes(Sketchbook* book, int depth) noexcept nogil:
    cdef Sketch* k = &book.line[depth]
    cdef Sketch* child = k + 1
    cdef Stroke strokes[MAX_STROKES]
    cdef Choices choices
    cdef Result after, best = Result(0, NO_LOOP)
    cdef int i, n = list_strokes(k, strokes)
    if k.wild:
        return Result(LOTS, NO_LOOP)
    for i in range(n):
        choices.n = 0
        while True:
            copy_sketch(child, k)
            child.choices, choices.used = &choices, 0
            make_stroke(child, k, strokes[i])
            book.left -= 1
            book.spent += 1
            if child.wild or not child.illegal or book.left <= 0:
                after = search(book, depth + 1)
                best = Result(max(best.damage, k.needed - child.needed + after.damage), min(best.loop, after.loop))
            if best.damage >= k.needed:
                return best
            if not next_way(&choices):
                break
    return best


cdef bint is_trapped(const Sketch* first, const Sketch* last) noexcept nogil:
    """Whether triggers go round and round. The real ones may stop, on a condition that a sketch cannot tell."""
    while first < last and first.n_tasks:
        first += 1
    return first == last


cdef Result search(Sketchbook* book, int depth) noexcept nogil:
    cdef Sketch* k = &book.line[depth]
    cdef uint64_t fingerprint[2]
    cdef Result result = Result(LOTS, NO_LOOP)
    if k.wild or k.needed <= 0 or depth == LONGEST_LINE or book.left <= 0:
        return result
    if k.over:
        return Result(0, NO_LOOP)
    take_fingerprint(k, fingerprint)
    cdef Verdict* verdict = verdict_on(book, fingerprint)
    if k.needed <= verdict.enough:
        return result
    if k.needed > verdict.most:
        return Result(verdict.most, NO_LOOP)
    if verdict.depth and k.needed == verdict.asked:
        return result if is_trapped(&book.line[verdict.depth - 1], k) else Result(0, verdict.depth - 1)
    verdict.depth, verdict.asked = depth + 1, k.needed
    # Each turn starts with a blurred sketch, whose failure is cheaper to show and covers this one.
    if not k.blurred and (depth == 0 or (k.phase == c.PHASE_UPKEEP and (k - 1).phase != c.PHASE_UPKEEP)):
        copy_sketch(k + 1, k)
        if blur(k + 1):
            result = search(book, depth + 1)
    if result.damage >= k.needed:
        result = try_strokes(book, depth)
    verdict = verdict_on(book, fingerprint)
    verdict.depth = 0
    if result.damage >= k.needed:
        verdict.enough = max(verdict.enough, k.needed)
    elif result.loop >= depth:
        verdict.most, result.loop = min(verdict.most, result.damage), NO_LOOP
    return result


cdef bint may_be_lethal(Sketchbook* book, const Leeway* leeway, const State* s, bint first) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order. `first` is for the start of a search."""
    cdef Setting setting
    cdef long long left = book.left
    if (book.reserve if first else book.left) <= 0:
        return True
    sketch_of(s, leeway, &setting, book.line)
    setting.fingerprint[0], setting.fingerprint[1] = setting.sideboard, setting.n_top
    mix(setting.fingerprint, setting.top, sizeof(setting.top))
    book.left = book.reserve if first else left
    cdef bint possible = book.line.needed > LOTS or search(book, 0).damage >= book.line.needed
    if first:
        book.reserve, book.left = book.left, left
    return possible
