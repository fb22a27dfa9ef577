"""The language of groups and goals."""
