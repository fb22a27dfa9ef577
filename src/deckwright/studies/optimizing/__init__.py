"""The parts of `optimize`: the lists that a file allows, and the ways to find the best of them."""
