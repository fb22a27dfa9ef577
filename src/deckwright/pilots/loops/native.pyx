"""This folder's compiled parts, as one extension module."""

include "finder.pxi"
include "novelty.pxi"
include "routes.pxi"
include "sandbox.pxi"
include "steps.pxi"
include "tidying.pxi"
include "wealth.pxi"
