"""Playing many games: options, threads and clusters, pairing, intervals and checkpoints."""
