# Each header may use those before it.
include "deepening.pxd"
include "reachable.pxd"
