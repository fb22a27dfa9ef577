# Each header may use those before it.
include "keeping.pxd"
include "opening.pxd"
