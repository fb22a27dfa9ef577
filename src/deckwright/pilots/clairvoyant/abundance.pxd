from libc.stdint cimport uint32_t, uint64_t

cimport deckwright.engine.codes as c

cdef enum:
    MOST_HOLDINGS = 64
    MOST_SETS = 6

# From which value on a loop may make each amount endless. See monotony.py.
cdef struct Thresholds:
    int life, marks
    int sizes[c.MAX_KINDS]
    int tallies[c.MAX_TALLIES]
    int counters[c.MAX_COUNTERS]
    int tokens[c.MAX_KINDS]
    bint swells[c.MAX_KINDS]  # its size can depend on the number of such tokens
    bint harm_helps  # there is one opponent, and the less life they have, the better
    bint needs_attackers  # only a creature that has been in play since the turn began can knock an opponent out
    int most_damage[c.MAX_KINDS]  # in such a deck, by one attacker that has no counters

cdef struct Holding:
    uint32_t name
    int amount

# A position, split into its amounts and all the rest.
cdef struct Ledger:
    uint64_t rest
    int n
    Holding holdings[MOST_HOLDINGS]

# Tokens of one kind of which there is no end. A set of twins larger than the threshold stands for any number.
cdef struct Swarm:
    int kind, turn, n
    uint32_t sets[MOST_SETS]
