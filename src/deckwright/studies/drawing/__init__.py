"""The parts of `odds`. Other studies read their draw rules and keep rules with them too."""
