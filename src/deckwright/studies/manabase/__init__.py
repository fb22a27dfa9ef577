"""The parts of `mana` beside its games: sources, the land count, swaps and notes."""
