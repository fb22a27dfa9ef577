"""The ways to write a figure or a few cards."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

whole = "{:,.0f}".format
tenths = "{:.1f}".format
hundredths = "{:.2f}".format
signed = "{:+.2f}".format


def percent(share: float) -> str:
    """Never rounds "rarely" to 0.0% or "nearly always" to 100.0%."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def fine_percent(share: float | Fraction) -> str:
    """Never rounds "rarely" to 0.00% or "nearly always" to 100.00%."""
    if 0 < share < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= share < 1 else f"{float(share):.2%}"


def span(ends: tuple[float, float]) -> str:
    """An interval of shares, rounded outwards."""
    low, high = (round(end * 1000, 6) for end in ends)
    return f"{math.floor(low) / 10:.1f}-{math.ceil(high) / 10:.1f}%"


def record(wins: int, rounds: int) -> str:
    return f"{wins}-{rounds - wins}"


def between(ends: tuple[float, float]) -> str:
    return "{:.2f} to {:.2f}".format(*ends)


def signed_between(ends: tuple[float, float]) -> str:
    return "{:+.2f} to {:+.2f}".format(*ends)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def card_list(cards: Iterable[str]) -> str:
    """Names have commas, so semicolons part them."""
    return "; ".join(f"{copies} {name}" if copies > 1 else name for name, copies in Counter(cards).items())


def clauses(texts: Iterable[str]) -> str:
    return "; ".join(texts).replace(".; ", ". ")
