"""The answer to "what do I play against this field?"."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.display import Shown


@dataclass(frozen=True, slots=True, kw_only=True)
class Matchup:
    """One deck against one opponent."""

    win_rate: float  # the estimate
    interval: tuple[float, float] | None
    observed: float | None  # None if the table has no result
    matches: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class MetaResult(Shown):
    """Mappings are by deck, the best against the field first, and intervals are 95%.

    What needs counts of matches is None for a table of rates alone, and so is what was not asked for.
    """

    field: Mapping[str, float]
    vs_field: Mapping[str, float]
    vs_field_interval: Mapping[str, tuple[float, float]] | None
    matches: Mapping[str, float] | None  # without mirrors
    observed: Mapping[str, float] | None  # the win rate in those matches
    matchups: Mapping[str, Mapping[str, float]]  # the estimates that every other figure uses
    missing: tuple[tuple[str, str], ...]
    unrated: tuple[str, ...]  # too few matches to be recommended

    best_reply: str
    best_chance: Mapping[str, float] | None  # the share of resamples in which each deck is the best reply
    dominated: Mapping[str, str]  # each to a deck that is never worse
    dominated_chance: Mapping[str, float] | None  # the share of resamples in which that still holds
    equilibrium: Mapping[str, float]
    unique: bool  # if not, `equilibrium` is the most even one
    exploitability: float  # how far over 50% the best rated deck wins against it
    stability: Mapping[str, float] | None  # the share of resamples whose equilibrium has the deck
    resamples: int

    deck: str | None
    deck_matchups: Mapping[str, Matchup] | None

    rounds: int | None
    players: int | None
    top: int | None
    records: Mapping[str, Mapping[int, float]] | None  # the chance of each number of wins
    unbeaten_field: Mapping[str, float] | None  # each deck's share of the players who win every round
    top_cut: Mapping[str, float] | None
    top_cut_interval: Mapping[str, tuple[float, float]] | None
    knockout: Mapping[str, float] | None  # the chance that some player of the deck wins

    warnings: tuple[str, ...]
    assumptions: tuple[str, ...]
