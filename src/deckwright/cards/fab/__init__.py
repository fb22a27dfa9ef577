"""Flesh and Blood cards: their facts, the tables that hold them, and finding one by name and pitch."""
