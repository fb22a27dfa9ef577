"""Exact draw mathematics. It knows cards only by name, keeps whole-number weights, and divides last."""
