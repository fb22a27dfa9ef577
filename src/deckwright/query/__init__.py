"""The language of groups, hands and goals."""
