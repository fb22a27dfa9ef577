"""The rules: positions, legal moves and their effects. Knows no card by name."""
