"""Deckwright: a workbench for people who build trading-card decks.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deckwright.display import Shown
from deckwright.errors import InputError

__version__ = "0.2.0"

__all__ = [
    "CheckResult",
    "CompareResult",
    "Deck",
    "EventResult",
    "GoldfishResult",
    "GuessResult",
    "InputError",
    "KeepResult",
    "ManaResult",
    "MatchResult",
    "MetaResult",
    "MulligansResult",
    "OddsResult",
    "OptimizeResult",
    "ProfileResult",
    "RaceResult",
    "ReportResult",
    "ShuffleResult",
    "SkillResult",
    "SolveResult",
    "TrialsResult",
    "check",
    "compare",
    "event",
    "goldfish",
    "guess",
    "keep",
    "mana",
    "match",
    "meta",
    "mulligans",
    "odds",
    "optimize",
    "parse_deck",
    "profile",
    "race",
    "read_deck",
    "report",
    "shuffle",
    "skill",
    "solve",
    "trials",
]


def _as_html(result: Shown) -> str:
    from deckwright.views.notebook import notebook_html

    return notebook_html(result)


Shown._as_html = _as_html

if TYPE_CHECKING:
    from deckwright.decks import Deck, parse_deck, read_deck
    from deckwright.studies.check import CheckResult, check
    from deckwright.studies.compare import compare
    from deckwright.studies.compare_result import CompareResult
    from deckwright.studies.event import EventResult, event
    from deckwright.studies.goldfish import goldfish
    from deckwright.studies.goldfish_result import GoldfishResult
    from deckwright.studies.guess import GuessResult, guess
    from deckwright.studies.keep import keep
    from deckwright.studies.keep_result import KeepResult
    from deckwright.studies.mana import mana
    from deckwright.studies.mana_result import ManaResult
    from deckwright.studies.match import MatchResult, match
    from deckwright.studies.meta import meta
    from deckwright.studies.meta_result import MetaResult
    from deckwright.studies.mulligans import mulligans
    from deckwright.studies.mulligans_result import MulligansResult
    from deckwright.studies.odds import odds
    from deckwright.studies.odds_result import OddsResult
    from deckwright.studies.optimize import optimize
    from deckwright.studies.optimize_result import OptimizeResult
    from deckwright.studies.profile import profile
    from deckwright.studies.profile_result import ProfileResult
    from deckwright.studies.race import RaceResult, race
    from deckwright.studies.report import ReportResult, report
    from deckwright.studies.shuffle import ShuffleResult, shuffle
    from deckwright.studies.skill import SkillResult, skill
    from deckwright.studies.solve import SolveResult, solve
    from deckwright.studies.trials import TrialsResult, trials
else:
    # Loaded on first use, so that the command line starts quickly.
    _HOMES = {
        "decks": ("Deck", "parse_deck", "read_deck"),
        "studies.check": ("CheckResult", "check"),
        "studies.compare": ("compare",),
        "studies.compare_result": ("CompareResult",),
        "studies.event": ("EventResult", "event"),
        "studies.goldfish": ("goldfish",),
        "studies.goldfish_result": ("GoldfishResult",),
        "studies.guess": ("GuessResult", "guess"),
        "studies.keep": ("keep",),
        "studies.keep_result": ("KeepResult",),
        "studies.mana": ("mana",),
        "studies.mana_result": ("ManaResult",),
        "studies.match": ("MatchResult", "match"),
        "studies.meta": ("meta",),
        "studies.meta_result": ("MetaResult",),
        "studies.mulligans": ("mulligans",),
        "studies.mulligans_result": ("MulligansResult",),
        "studies.odds": ("odds",),
        "studies.odds_result": ("OddsResult",),
        "studies.optimize": ("optimize",),
        "studies.optimize_result": ("OptimizeResult",),
        "studies.profile": ("profile",),
        "studies.profile_result": ("ProfileResult",),
        "studies.race": ("RaceResult", "race"),
        "studies.report": ("ReportResult", "report"),
        "studies.shuffle": ("ShuffleResult", "shuffle"),
        "studies.skill": ("SkillResult", "skill"),
        "studies.solve": ("SolveResult", "solve"),
        "studies.trials": ("TrialsResult", "trials"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
