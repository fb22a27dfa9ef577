# Each header may use those before it.
include "chance_graph.pxd"
