"""The parts of `profile`: groups of cards, and each game's own figures."""
