"""The parts of `compare`: its builds, how they are played, and what they show."""
