"""Whether enough damage could still be done by the horizon, found by searching the sketch of a position."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cimport deckwright.engine.codes as c
from deckwright.pilots.sketch cimport LOTS, Choices, Setting, copy_sketch, next_way
from deckwright.pilots.sketch_keys cimport mix, take_fingerprint
from deckwright.pilots.sketch_moves cimport MAX_STROKES, Stroke, blur, list_strokes, make_stroke, sketch_of
from deckwright.pilots.sweep cimport open_sweeps, sweep

cdef enum:
    LONGEST_LINE = 160
    # Sketches allowed, in thousandths of the budget: in all, and then for one position.
    FOR_STARTS = 3000
    FOR_A_PASS = 3000
    SHORT_SEARCH = 100
    COARSE_SWEEP = 500
    FINE_SWEEP = 1500
    TURN_BEFORE = 100
    LAST_TURN = 10
    FIRST_VERDICTS = 256
    MAX_VERDICTS = 1 << 20
    NO_LOOP = LONGEST_LINE + 1

cdef struct Result:
    int damage  # the most that can be done; or else, at least what is needed
    int loop  # the depth of the first sketch on the line that the search came back to, and so did not count


cdef inline long long share_of(const Sketchbook* book, int thousandths) noexcept nogil:
    return book.budget * thousandths // 1000


cdef void open_sketchbook(Sketchbook* book, long long budget) noexcept nogil:
    """Without the memory for it, nothing is ever ruled out."""
    book.verdicts = <Verdict*>malloc(MAX_VERDICTS * sizeof(Verdict)) if budget else NULL
    book.line = <Sketch*>malloc((LONGEST_LINE + 1) * sizeof(Sketch)) if budget else NULL
    book.sweeps = open_sweeps() if budget else NULL
    book.budget = budget if book.verdicts and book.line and book.sweeps else 0
    book.reserve, book.spent, book.mask, book.n = share_of(book, FOR_STARTS), 0, FIRST_VERDICTS - 1, 0
    begin_pass(book, False)
    if book.budget:
        memset(book.verdicts, 0, FIRST_VERDICTS * sizeof(Verdict))


cdef void begin_pass(Sketchbook* book, bint sweeping) noexcept nogil:
    book.left, book.sweeping = share_of(book, FOR_A_PASS), sweeping


cdef void close_sketchbook(Sketchbook* book) noexcept nogil:
    free(book.verdicts)
    free(book.line)
    free(book.sweeps)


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


cdef bint try_way(Sketchbook* book, Way way, long long* fund, long long most) noexcept nogil:
    """Whether the damage may be possible. Up to `most` sketches are paid for from `fund`."""
    cdef long long left = book.left
    cdef bint possible
    book.left = most = min(most, fund[0])
    if way == SEARCH:
        possible = search(book, 0).damage >= book.line.needed
    else:
        possible = sweep(book.sweeps, book.line, book.line.leeway.potent if way == SWEEP_FINELY else 0, &book.left)
    most -= book.left
    book.left = left
    book.spent += most
    fund[0] -= most
    return possible


cdef bint judge_start(Sketchbook* book) noexcept nogil:
    """A short search mostly finds the damage if it is there. If it cannot tell, sweeps follow."""
    cdef long long short_at = book.spent + share_of(book, SHORT_SEARCH)
    if not try_way(book, SEARCH, &book.reserve, share_of(book, SHORT_SEARCH)):
        return False
    return book.spent < short_at or (
        try_way(book, SWEEP_COARSELY, &book.reserve, share_of(book, COARSE_SWEEP))
        and try_way(book, SWEEP_FINELY, &book.reserve, share_of(book, FINE_SWEEP))
    )


cdef bint judge_later(Sketchbook* book, long long most) noexcept nogil:
    cdef uint64_t fingerprint[2]
    cdef int needed = book.line.needed
    take_fingerprint(book.line, fingerprint)
    cdef Verdict* verdict = verdict_on(book, fingerprint)
    if needed <= verdict.enough or needed > verdict.most:
        return needed <= verdict.most
    cdef bint possible = try_way(book, SWEEP_FINELY if book.sweeping else SEARCH, &book.left, most)
    if book.sweeping and not possible:
        verdict.most = needed - 1
    return possible


cdef bint may_be_lethal(Sketchbook* book, const Leeway* leeway, const State* s, bint first) noexcept nogil:
    """For a position with an empty stack and a library in a fixed order. `first` is for the start of a search."""
    cdef Setting setting
    # A position further from the horizon costs about as much as the start, and settles far less.
    if (book.reserve if first else book.left) <= 0 or not (first or s.turn >= s.last_turn - 1):
        return True
    start_book(book, leeway, s, &setting)
    if book.line.needed > LOTS or book.line.wild:
        return True
    if first:
        return judge_start(book)
    return judge_later(book, share_of(book, LAST_TURN if s.turn == s.last_turn else TURN_BEFORE))


cdef bint is_allowed_by(Sketchbook* book, const Leeway* leeway, const State* s, Way way) noexcept nogil:
    """The answer of one way alone, given the whole budget."""
    cdef Setting setting
    if not book.budget:
        return True
    start_book(book, leeway, s, &setting)
    return book.line.needed > LOTS or try_way(book, way, &book.reserve, book.budget)
