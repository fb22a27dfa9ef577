cimport deckwright.engine.codes as c
from deckwright.engine.core.native cimport State

# mana_roles.py documents these two.
cdef struct Role:
    int land, colors, odd_colors, odd_units, finds, returns, fleeting, burst, wants, twin
    bint finds_tapped, flexible, ramp, searches, digs

cdef struct Use:
    bint only_mana, early, first, needs_x

cdef struct Roles:
    Role kinds[c.MAX_KINDS]
    int scarcity[128]  # by set of colours

# One cost to pay, and the turn on which it is due.
cdef struct Aim:
    const Roles* roles
    const Use* uses
    int first_quote, end_quote, turn
    int colors  # those that can matter to it

# How near a turn came to paying, worst first.
cdef enum Verdict:
    TOO_FEW
    WRONG_COLORS
    ENTERED_TAPPED
    PAID


cdef inline bint is_assured(long long outlook) noexcept nogil:
    """Whether the cards that we have will pay on time, whatever we draw. Its top 12 bits and its last say so."""
    return outlook >> 51 == 4095 and outlook & 1
