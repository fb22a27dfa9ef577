"""This folder's compiled parts, as one extension module."""

include "analysis.pxi"
include "curve.pxi"
include "packing.pxi"
include "transpositions.pxi"
include "walk.pxi"
