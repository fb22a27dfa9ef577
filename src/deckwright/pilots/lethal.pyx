"""Whether enough damage could still be done by the horizon, found by searching the sketch of a position."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport LOTS, Choices, Setting, copy_sketch, next_way
from deckwright.pilots.sketch_keys cimport mix, take_fingerprint
from deckwright.pilots.sketch_moves cimport MAX_STROKES, Stroke, blur, list_strokes, make_stroke, sketch_of
from deckwright.pilots.sweep cimport sweep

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
        if book.left > 0:
            verdict.enough = max(verdict.enough, k.needed)
    elif result.loop >= depth:
        verdict.most, result.loop = min(verdict.most, result.damage), NO_LOOP
    return result


cdef void start_book(Sketchbook* book, const Leeway* leeway, const State* s, Setting* setting) noexcept nogil:
    sketch_of(s, leeway, setting, book.line)
    setting.fingerprint[0], setting.fingerprint[1] = setting.sideboard, setting.n_top
    mix(setting.fingerprint, setting.top, sizeof(setting.top))


cdef bint search_within(Sketchbook* book, long long* budget) noexcept nogil:
    cdef long long left = book.left
    book.left = budget[0]
    cdef bint possible = search(book, 0).damage >= book.line.needed
    book.left, budget[0] = left, book.left
    return possible


cdef bint try_all_ways(Sketchbook* book) noexcept nogil:
    """A short search first, which mostly finds the damage if it is there. Then sweeps, coarse and fine."""
    cdef long long share, left
    cdef bint possible
    cdef int way
    for way in range(4):
        left = share = book.reserve // (40 if way == 0 else 4 if way == 1 else 2 if way == 2 else 1)
        if way == 0 or way == 3:
            possible = search_within(book, &left)
        else:
            possible = sweep(book.line, 0 if way == 1 else book.line.leeway.potent, &left)
            book.spent += share - left
        book.reserve -= share - left
        if not possible or (way == 0 and left > 0):
            break
    return possible


cdef bint may_be_lethal(Sketchbook* book, const Leeway* leeway, const State* s, bint first) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order. `first` is for the start of a search."""
    cdef Setting setting
    if (book.reserve if first else book.left) <= 0:
        return True
    start_book(book, leeway, s, &setting)
    if book.line.needed > LOTS:
        return True
    return try_all_ways(book) if first else search(book, 0).damage >= book.line.needed


cdef bint may_sweep(Sketchbook* book, const Leeway* leeway, const State* s, bint fine) noexcept nogil:
    """The answer of one sweep alone."""
    cdef Setting setting
    if book.left <= 0:
        return True
    start_book(book, leeway, s, &setting)
    return sweep(book.line, leeway.potent if fine else 0, &book.left)
