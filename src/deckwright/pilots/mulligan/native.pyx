"""This folder's compiled parts, as one extension module."""

include "batches.pxi"
include "keeping.pxi"
include "opening.pxi"
