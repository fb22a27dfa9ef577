"""The page and its JSON API: the second door to the studies."""
