"""What the exhaustive searches share, and the curve pilot's search of one turn."""
