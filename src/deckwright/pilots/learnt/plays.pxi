"""Making a chosen move, and making moves again: a loop, or a line that was found before.

A loop is played move by move in the real engine, but for a stretch of rounds between two that did just the same.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport Log, Move, apply, available_mana, copy_state, library_size
from deckwright.pilots.loops.native cimport STEADY_BY, skip_rounds, tell_rounds

cdef enum:
    MOST_ROUNDS = 250


cdef Play play_of(const State* s, const Choice* choice) noexcept nogil:
    cdef uint32_t key = choice.what.options[choice.what.chosen].key
    cdef int i, nth = 0
    for i in range(choice.what.chosen):
        nth += choice.what.options[i].key == key
    return Play(
        key,
        choice.way.options[choice.way.chosen].key if choice.way.n else 0,
        nth,
        s.ask == c.ASK_PRIORITY,
        s.ask == c.ASK_PRIORITY and s.n_stack == 0,
        chosen_move(choice).type == c.MOVE_PASS,
    )


cdef inline bint pick(Menu* menu, uint32_t key, int nth) noexcept nogil:
    """Or the last with that key, if there are fewer."""
    cdef int i, found = 0
    for i in range(menu.n):
        if menu.options[i].key == key and found <= nth:
            menu.chosen, found = i, found + 1
    return found > 0


cdef bint follow(Mind* mind, const State* s, Choice* choice, Script* script) noexcept nogil:
    """Chooses the script's next play among the listed options. False if it is over, or that play cannot be made.

    Questions that the script has no answer to get the policy's, and answers to which there is no question are skipped.
    """
    cdef bint with_priority = s.ask == c.ASK_PRIORITY, at_rest = with_priority and s.n_stack == 0
    cdef const Play* due
    while script.at < script.n and with_priority:
        if script.plays[script.at].at_rest or (script.plays[script.at].with_priority and not at_rest):
            break
        script.at += 1
    due = &script.plays[script.at]
    if script.at < script.n and pick(&choice.what, due.what, due.nth):
        script.at += 1
        list_ways_of(mind, s, choice)
        if choice.way.n > 1 and not pick(&choice.way, due.way, 0):
            weigh(mind, choice, &choice.way)
    elif not with_priority:
        script.at += script.at < script.n and not due.with_priority
        choose(mind, s, choice, 0)
    elif script.at == script.n or (at_rest and choice.what.n > 1):
        return False
    else:
        choice.what.chosen = 0
        while choice.what.options[choice.what.chosen].move.type != c.MOVE_PASS:
            choice.what.chosen += 1
    return True


cdef inline bint has_enough(const State* s, const Stock* before, const Stock* after, int life) noexcept nogil:
    """Whether one more round, which goes from `before` to `after`, would be of no use or would lose the game."""
    if s.life + after.resources[LIFE] - before.resources[LIFE] <= 0:
        return True
    if library_size(s) < after.resources[SELF_MILLED] - before.resources[SELF_MILLED]:
        return True
    if after.resources[TOKENS] > before.resources[TOKENS] and s.n_permanents >= min(CROWD, life + 20):
        return True
    if after.resources[CARDS] > before.resources[CARDS] and s.n_hand >= CROWD:
        return True
    return after.resources[MANA] > before.resources[MANA] and available_mana(s) >= 4 * life + 20


cdef inline void make_move(State* s, const Choice* choice) noexcept nogil:
    """A win that rests on what an opponent is thought to choose is not sure."""
    s.guessed |= choice.theirs and s.library_mode == c.LIBRARY_MASKED
    apply(s, chosen_move(choice))


cdef int play_round(Mind* mind, State* s, const Mark* mark, Extent used) noexcept nogil:
    """Returns the number of its actions, or 0 if it could not be finished."""
    cdef Script script = Script(&mind.plays[mark.play], used.plays - mark.play, 0)
    cdef Choice choice
    cdef int actions = 0, phase = s.phase
    for _ in range(MAX_PLAYS):
        if script.at == script.n and s.ask == c.ASK_PRIORITY:
            return actions
        mind.used = used
        list_options(mind, s, &choice)
        if not follow(mind, s, &choice, &script):
            return actions if script.at == script.n else 0
        if chosen_move(&choice).type == c.MOVE_PASS and s.ask == c.ASK_PRIORITY and s.n_stack == 0:
            break
        actions += chosen_move(&choice).type == c.MOVE_ACT
        make_move(s, &choice)
        if s.outcome != c.OUTCOME_PLAYING or s.phase != phase:
            break
    return 0


cdef inline Plenty plenty_from(uint32_t what, const Stock* before, const Stock* after, int rounds) noexcept nogil:
    cdef int i = 0
    while after.resources[i] <= before.resources[i]:
        i += 1
    return Plenty(what, i, after.resources[i] + rounds * (after.resources[i] - before.resources[i]) // 2)


cdef void repeat(Mind* mind, State* s, const Mark* mark, const Stock* now) noexcept nogil:
    """Twice for each point of life is enough for most ways to spend what a loop gains."""
    cdef Extent used = mind.used
    cdef State states[3]  # before the last two rounds, and before a skip
    cdef int actions, life = life_to_take(s), most = min(2 * life + 8, MOST_ROUNDS), rounds = 0, skipped = 0
    cdef int first = s.log.n if s.log != NULL else 0, told = first
    cdef bint may_skip = True
    mind.repeating = True
    while True:
        copy_state(&states[rounds % 2], s)
        actions = play_round(mind, s, mark, used)
        if actions:
            rounds, skipped = rounds + 1 + skipped, 0
            told = tell_rounds(s, first, rounds, actions)
        elif skipped:
            copy_state(s, &states[2])
            skipped = 0
            if s.log != NULL:
                s.log.n = told
        else:
            break
        if rounds >= most or has_enough(s, &mark.stock, now, life):
            break
        if may_skip and 2 <= rounds <= STEADY_BY:
            copy_state(&states[2], s)
            skipped = skip_rounds(&states[rounds % 2], &states[1 - rounds % 2], s, most - rounds - 1)
            may_skip = not skipped
    mind.used, mind.repeating = used, False
    if actions and s.life >= now.resources[LIFE]:
        mind.used.plenty = plenty_from(mind.plays[mark.play].what, &mark.stock, now, rounds)


cdef inline void forget_detour(Mind* mind, Log* log, const Stock* now) noexcept nogil:
    """Plays that led back to the very same position are not told."""
    cdef int at
    for at in range(mind.used.first_mark, mind.used.marks):
        if mind.marks[at].stock.key == now.key:
            log.n = min(log.n, mind.marks[at].told)
        if mind.marks[at].told > log.n:
            mind.marks[at].told = c.MAX_LOG


cdef void play(Mind* mind, State* s, const Choice* choice) noexcept nogil:
    cdef const Move* move = chosen_move(choice)
    cdef Play made = play_of(s, choice)
    if s.log != NULL and made.with_priority and choice.what.n > 1:
        forget_detour(mind, s.log, &choice.stock)
    if move.type == c.MOVE_REPEAT:
        repeat(mind, s, &mind.marks[move.where], &choice.stock)
        mind.used.first_mark, mind.used.repeats = mind.used.marks, mind.used.repeats + 1
    else:
        if move.type == c.MOVE_ACT and made.with_priority and mind.used.marks < MAX_MARKS:
            mind.marks[mind.used.marks] = Mark(choice.stock, mind.used.plays, 0 if s.log == NULL else s.log.n)
            mind.used.marks += 1
        make_move(s, choice)
    mind.work += RUNAWAY_WORK * (s.endless != 0 or s.outcome == c.OUTCOME_LIMIT)
    mind.plays[mind.used.plays] = made
    mind.used.plays += 1
    if mind.used.plays == MAX_PLAYS:
        forget_turn(mind)
        s.outcome = s.outcome or c.OUTCOME_LIMIT


cdef void play_out(Mind* mind, State* s) noexcept nogil:
    """To the end of the game, by the policy alone."""
    cdef Choice choice
    while s.outcome == c.OUTCOME_PLAYING:
        clear_room(mind)
        list_options(mind, s, &choice)
        choose(mind, s, &choice, 0)
        play(mind, s, &choice)


cdef int replay(Mind* mind, const State* start, const Play* plays, int n, Play* made) noexcept nogil:
    """The number of plays that were made, if they reach the goal for sure; else 0."""
    cdef Script script = Script(plays, n, 0)
    cdef State s
    cdef Choice choice
    cdef int count = 0, terms = mind.used.terms, options = mind.used.options
    copy_state(&s, start)
    while s.outcome == c.OUTCOME_PLAYING and count < n:
        mind.used.terms, mind.used.options = terms, options
        list_options(mind, &s, &choice)
        if not follow(mind, &s, &choice, &script):
            return 0
        made[count] = play_of(&s, &choice)
        count += 1
        play(mind, &s, &choice)
    return count if s.outcome == c.OUTCOME_REACHED and not s.guessed else 0


cdef int shorten(Mind* mind, const State* start, Play* plays, int n) noexcept nogil:
    """Drops each action, with its answers, that a winning line does as well without. Returns the new length."""
    cdef Play trial[MAX_PLAYS]
    cdef Play made[MAX_PLAYS]
    cdef Extent used = mind.used
    cdef int end, count, turn = mind.turn, at = n - 1
    while at >= 0:
        end = at + 1
        while end < n and not plays[end].with_priority:
            end += 1
        if plays[at].with_priority and not plays[at].passes:
            memcpy(trial, plays, at * sizeof(Play))
            memcpy(trial + at, plays + end, (n - end) * sizeof(Play))
            count = replay(mind, start, trial, n - (end - at), made)
            mind.used, mind.turn = used, turn
            if count:
                n = count
                memcpy(plays, made, n * sizeof(Play))
        at = min(at, n) - 1
    return n
