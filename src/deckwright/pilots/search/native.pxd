# Each header may use those before it.
include "analysis.pxd"
include "packing.pxd"
include "transpositions.pxd"
include "walk.pxd"
include "curve.pxd"
