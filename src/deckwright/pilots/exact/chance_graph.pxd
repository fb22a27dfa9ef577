from libc.stdint cimport uint8_t, uint16_t, uint32_t

from deckwright.engine.core.native cimport Move, State, Throws
from deckwright.pilots.search.native cimport Walk

cdef enum:
    WON = 0  # the first two chances stand for the end of a game
    FAILED = 1
    MAX_CHANCES = 1 << 20

cdef enum Trouble:
    NO_TROUBLE, TOO_MANY, ENGINE_LIMIT, RAN_DRY

cdef enum Resume:
    BY_MOVE, BY_DRAWING, BY_BEGINNING, BY_SCRYING, BY_THEM

# A point at which a card is seen or a die is rolled; or, resumed BY_THEM, at which an opponent chooses.
cdef struct Chance:
    uint32_t key, state  # places in `Chances.bytes`; no key is 0
    uint32_t before  # the chance event that precedes it within the same move, or 0
    uint32_t first_branch  # 0 until it is opened
    uint16_t n_branches, n_wins  # n_wins: branches that are known to win at once
    uint8_t resume, face, is_card  # face: how `before` fell
    Move move

# One way for it to fall, and the chance events that our choices can lead to from there.
cdef struct Branch:
    uint32_t first_option
    uint16_t n_options  # 0 until it is built
    uint16_t weight

cdef struct Option:
    uint32_t chance, later  # later: turns

cdef struct Chances:
    Walk* walk
    Walk* planner  # the curve pilot's, or NULL for every line
    bint bare, plain  # see exact.py
    int trouble, n_cards, start_turn
    long long most_positions
    uint32_t n, n_branches, n_options, n_bytes, first_option
    Chance* chances
    Branch* branches
    Option* options
    uint32_t* slots
    uint8_t* bytes
    Throws throws
