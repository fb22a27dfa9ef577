"""The pilot that learns its deck: what it sees, its network, how it plays and how it practises."""
