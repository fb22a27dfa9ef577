# Each header may use those before it.
include "evaluation.pxd"
include "turn.pxd"
