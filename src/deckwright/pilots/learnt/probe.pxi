"""The arithmetic of one lesson, from Python, so that it can be checked against another method."""

from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport calloc, free


import numpy as np


cdef Terms store(Mind* mind, list pairs):
    cdef Terms terms = Terms(&mind.terms[mind.used.terms], 0)
    for row, size in pairs:
        add(&terms, row, size)
    mind.used.terms += terms.n
    return terms


def lesson(Network network, list inputs, list options, int chosen, float advantage, float entropy):
    """The options' chances, and the gradient in its own unit. The inputs and each option are (row, size) pairs."""
    cdef void* memory
    cdef int rows = network.net.n_rows
    cdef Mind* mind = <Mind*>calloc(1, sizeof(Mind))
    cdef uint32_t* sums = <uint32_t*>aligned_zeros(rows * (4 * UNITS + 1), &memory)
    cdef Gradient gradient = Gradient(sums, <uint8_t*>(sums + rows * UNITS))
    cdef Choice choice
    cdef Terms errors
    try:
        if mind == NULL or sums == NULL:
            raise MemoryError()
        mind.net, choice.weighed = &network.net, False
        choice.view, choice.what = store(mind, inputs), Menu(&mind.options[0], len(options), 0)
        for i, pairs in enumerate(options):
            mind.options[i].terms = store(mind, pairs)
        weigh(mind, &choice, &choice.what)
        sample(mind, &choice.what, 1)
        choice.what.chosen, errors = chosen, store(mind, [])
        push_menu(&choice.what, advantage, entropy, &errors)
        propagate(mind.net, choice.view, choice.units, errors, &gradient)
        chances = [mind.options[i].chance for i in range(len(options))]
        return chances, np.asarray(<uint32_t[:rows, :UNITS]>sums).astype(np.int32)
    finally:
        free(mind)
        free(memory)
