"""From a deck's cards and a goal to the engine's tables."""
