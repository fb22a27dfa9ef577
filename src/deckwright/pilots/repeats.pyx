"""Games that were played before. With few kinds of card, most games repeat the hand and the draws of another.

They are kept in a tree with a branch for each card. Threads share it, and only those that add to it take the lock.
"""

from cpython.pythread cimport (
    NOWAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock
)
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    #define read_link(at) ((uint32_t)_InterlockedOr((volatile long*)(at), 0))
    #define write_link(at, to) ((void)_InterlockedExchange((volatile long*)(at), (long)(to)))
    #else
    #define read_link(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
    #define write_link(at, to) __atomic_store_n(at, to, __ATOMIC_RELEASE)
    #endif
    """
    uint32_t read_link(const uint32_t* at) noexcept nogil
    void write_link(uint32_t* at, uint32_t to) noexcept nogil

cdef enum:
    WORDS = 1 << 21  # once these are used, new games are played and not kept
    ENDS = 1  # marks a link to an ending, since all places are even


cdef class Repeats:
    """For one way to play libraries of one size, with cards numbered below `n_cards`."""

    def __cinit__(self, int n_cards):
        self.tree.words, self.tree.lock = <uint32_t*>malloc(WORDS * sizeof(uint32_t)), PyThread_allocate_lock()
        if self.tree.words == NULL or self.tree.lock == NULL:
            raise MemoryError()
        self.tree.width = self.tree.used = n_cards + n_cards % 2
        memset(self.tree.words, 0, self.tree.width * sizeof(uint32_t))

    def __dealloc__(self):
        free(self.tree.words)
        if self.tree.lock != NULL:
            PyThread_free_lock(self.tree.lock)


cdef void read_deal(Deal* deal, const State* s) noexcept nogil:
    cdef int i
    deal.cards[0], deal.cards[1 + s.n_hand] = s.on_the_play, 0
    memcpy(&deal.cards[1], s.hand, s.n_hand)
    deal.n = deal.n_known = s.n_hand + 2
    for i in range(min(MOST_SEEN, s.n_library)):
        deal.cards[deal.n] = s.library[s.n_library - 1 - i]
        deal.n += 1


cdef const Ending* recall(const Tree* tree, const Deal* deal) noexcept nogil:
    """NULL if the game is new. Of the ending's growth, only the turns played are there."""
    cdef uint32_t at = 0
    cdef int i
    for i in range(deal.n):
        at = read_link(&tree.words[at + deal.cards[i]])
        if at & ENDS:
            return <const Ending*>&tree.words[at - ENDS]
        if at == 0:
            break
    return NULL


cdef void remember(Tree* tree, const Deal* deal, int seen, const Ending* ending) noexcept nogil:
    """A game that depended on nothing but its hand and the top `seen` cards."""
    cdef int i, last = deal.n_known + seen - 1
    cdef int size = <const char*>&ending.growth[ending.turns_played + 1] - <const char*>ending
    cdef uint32_t* link = &tree.words[deal.cards[0]]
    if last >= deal.n or not PyThread_acquire_lock(tree.lock, NOWAIT_LOCK):
        return
    if tree.used + last * tree.width + sizeof(Ending) // sizeof(uint32_t) <= WORDS:
        for i in range(1, last + 1):
            if link[0] & ENDS:
                break
            if link[0] == 0:
                memset(&tree.words[tree.used], 0, tree.width * sizeof(uint32_t))
                write_link(link, tree.used)
                tree.used += tree.width
            link = &tree.words[link[0] + deal.cards[i]]
        if link[0] == 0:
            memcpy(&tree.words[tree.used], ending, size)
            write_link(link, tree.used + ENDS)
            tree.used += (size + 7) // 8 * 2
    PyThread_release_lock(tree.lock)
