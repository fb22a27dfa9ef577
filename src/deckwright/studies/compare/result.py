"""What `compare` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deckwright.display import Shown
from deckwright.simulation.setting import Gap, Inert

Verdict = Literal["better", "worse", "unclear", "same"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Gain:
    """Positive is better: turns sooner on average or, with `by`, a greater share of games."""

    value: float
    interval: tuple[float, float]
    verdict: Verdict  # "unclear" if the interval holds 0; "same" for identical lists, or equal exact values
    fragile: bool  # the undecided games could undo the verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildResult:
    """One build against one opponent. Its figures mean what they do in `GoldfishResult`."""

    name: str
    versus: str
    picks: tuple[str, ...]  # its card for each slot
    main: Mapping[str, int]
    by_turn: Mapping[int, float]
    by_turn_interval: Mapping[int, tuple[float, float]]
    mean_turn: float
    unfinished: float
    undecided: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """What `build` gains over `other`, which comes before it."""

    build: str
    other: str
    versus: str
    gain: Gain


@dataclass(frozen=True, slots=True, kw_only=True)
class SlotEffect:
    """What `card` gains over `other` in one slot, on average over the choices in the rest."""

    deck: str
    line: int | None
    card: str
    other: str
    versus: str
    gain: Gain


@dataclass(frozen=True, slots=True, kw_only=True)
class Synergy:
    """How much more two cards gain together than apart, each in place of another choice of its slot."""

    deck: str
    cards: tuple[str, str]
    others: tuple[str, str]
    versus: str
    gain: Gain


@dataclass(frozen=True, slots=True, kw_only=True)
class CardWorth:
    """What the list gains by one copy fewer or more. None if that list is too small or large to play."""

    card: str
    copies: int
    versus: str
    cut: Gain | None
    add: Gain | None


@dataclass(frozen=True, slots=True, kw_only=True)
class CompareResult(Shown):
    """The intervals of all gains hold together in 95% of runs. Each tuple goes opponent by opponent."""

    goal: str
    by: int | None
    pilot: str
    effort: int | None
    exact: bool
    on: str
    mulligan: str
    versus: tuple[str, ...]
    turns: int
    seed: int
    games: int  # of each build against each opponent; 0 if exact
    seconds: float
    interrupted: bool

    builds: tuple[BuildResult, ...]  # in the order given
    best: Mapping[str, tuple[str, ...]]  # by opponent: the leader, then the builds that it is not shown to beat
    differences: tuple[Difference, ...]  # for every pair
    slots: tuple[SlotEffect, ...]
    synergies: tuple[Synergy, ...]
    worth: tuple[CardWorth, ...]  # the card that is worth most comes first
    comparisons: int  # what the intervals are corrected for
    pairing_factor: float | None  # separate shuffles would need this many times the games; None if no game differed

    warning: str | None
    assumptions: tuple[str, ...]
    not_modelled: tuple[Gap, ...]
    inert: tuple[Inert, ...]
