"""Matchups, equilibria, matches, events and shuffles. It knows no cards and no rules."""
