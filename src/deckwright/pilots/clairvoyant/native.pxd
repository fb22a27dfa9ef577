# Each header may use those before it.
include "abundance.pxd"
include "dominance.pxd"
include "deepening.pxd"
include "reachable.pxd"
