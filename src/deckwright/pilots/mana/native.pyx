"""This folder's compiled parts, as one extension module."""

include "evaluation.pxi"
include "runner.pxi"
include "turn.pxi"
