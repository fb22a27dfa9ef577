"""Whole abilities and keywords."""
