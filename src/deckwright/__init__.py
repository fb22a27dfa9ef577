"""Deckwright: a workbench for people who build trading-card decks.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deckwright.errors import InputError

__version__ = "0.1.0"

__all__ = [
    "CheckResult",
    "Deck",
    "GoldfishResult",
    "InputError",
    "OddsResult",
    "ProfileResult",
    "SolveResult",
    "check",
    "goldfish",
    "odds",
    "parse_deck",
    "profile",
    "read_deck",
    "solve",
]

if TYPE_CHECKING:
    from deckwright.decks import Deck, parse_deck, read_deck
    from deckwright.studies.check import CheckResult, check
    from deckwright.studies.goldfish import goldfish
    from deckwright.studies.goldfish_result import GoldfishResult
    from deckwright.studies.odds import odds
    from deckwright.studies.odds_result import OddsResult
    from deckwright.studies.profile import profile
    from deckwright.studies.profile_result import ProfileResult
    from deckwright.studies.solve import SolveResult, solve
else:
    # Loaded on first use, so that the command line starts quickly.
    _HOMES = {
        "decks": ("Deck", "parse_deck", "read_deck"),
        "studies.check": ("CheckResult", "check"),
        "studies.goldfish": ("goldfish",),
        "studies.goldfish_result": ("GoldfishResult",),
        "studies.odds": ("odds",),
        "studies.odds_result": ("OddsResult",),
        "studies.profile": ("profile",),
        "studies.profile_result": ("ProfileResult",),
        "studies.solve": ("SolveResult", "solve"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
