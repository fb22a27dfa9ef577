# Each header may use those before it.
include "wealth.pxd"
include "routes.pxd"
include "finder.pxd"
