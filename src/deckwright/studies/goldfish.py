"""How fast is this deck, turn by turn?"""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import get_args

from deckwright.decks.deck import Deck
from deckwright.pilots.records import Mulligan, On, Pilot, Step, Totals
from deckwright.pilots.table import Table
from deckwright.studies.games import (
    Gap,
    Inert,
    assumptions,
    checked_budget,
    checked_jobs,
    gaps,
    inert_cards,
    prepare,
    warning,
)
from deckwright.studies.intervals import mean, mean_margin, share_interval
from deckwright.studies.options import choice, whole
from deckwright.studies.sampling import affordable_games, running_totals
from deckwright.studies.threads import in_order

MAX_GAMES = 10**9
MAX_SAMPLES = 1_000

_SEATS = {"play": "On the play", "draw": "On the draw", "both": "Half on the play and half on the draw"}


@dataclass(frozen=True, slots=True, kw_only=True)
class SampleGame:
    """One of the games that were counted, move by move."""

    number: int  # from 1
    on: str  # "play" or "draw"
    turn: int | None
    proved: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class GoldfishResult:
    """Shares are fractions of `games`, intervals are 95%, and mappings by turn start at 1."""

    deck: str
    deck_size: int
    goal: str
    pilot: str
    on: str
    mulligan: str
    versus: str
    players: int
    turns: int
    seed: int
    games: int
    seconds: float
    interrupted: bool

    by_turn: Mapping[int, float]  # cumulative
    by_turn_interval: Mapping[int, tuple[float, float]]  # the upper ends allow for the undecided games
    mean_turn: float  # with unfinished games as turns + 1
    mean_turn_interval: tuple[float, float] | None  # None with very few games
    unfinished: float  # not seen to reach the goal within `turns`, for any reason
    lost: float
    undecided: float
    engine_limit: float  # undecided because the engine ran out of room, which no budget mends
    hurried: float

    lands_by_turn: Mapping[int, float]  # means over the games that played that turn
    mana_by_turn: Mapping[int, float]
    games_by_turn: Mapping[int, int]  # how many did
    commander_by_turn: Mapping[str, Mapping[int, float]]  # the share of games in which each was cast by then
    mulligan_rate: float
    mulligans: Mapping[int, float]  # share by number of mulligans
    positions: int

    warning: str | None  # if so much is not modelled that the figures should not be trusted
    assumptions: tuple[str, ...]
    not_modelled: tuple[Gap, ...]
    inert: tuple[Inert, ...]
    samples: tuple[SampleGame, ...]


def goldfish(
    deck: Deck,
    *,
    goal: str = "kill",
    pilot: str = "quick",
    on: str = "play",
    mulligan: str = "london",
    versus: str = "nobody",
    turns: int = 12,
    games: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
    budget: int | None = None,
    sample: int = 0,
    progress: Callable[[int, int], object] | None = None,
    keep_partial: bool = False,
    players: int | None = None,
) -> GoldfishResult:
    """Shuffle and play `deck` many times, and report when it reaches `goal`.

    If `games` is not given, it is as many as a fixed amount of work allows. The result depends on `seed`
    and never on `jobs`. `sample` asks for the first few games in words. `progress`
    is called with the games done and the games wanted. With `keep_partial`, Ctrl-C returns the games played so
    far, if any, instead of raising KeyboardInterrupt. Raises InputError for anything that the caller must fix.
    """
    who: Pilot = choice("pilot", pilot, get_args(Pilot))
    seat: On = choice("on", on, get_args(On))
    rule: Mulligan = choice("mulligan", mulligan, get_args(Mulligan))
    asked = None if games is None else whole("games", games, 1, MAX_GAMES)
    told = whole("sample", sample, 0, MAX_SAMPLES)
    threads = checked_jobs(jobs)
    whole("seed", seed, 0, 2**64 - 1)
    setup, reading = prepare(deck, goal=goal, versus=versus, turns=turns, stacked=False, players=players)
    table = Table(setup, pilot=who, on=seat, mulligan=rule, seed=seed, budget=checked_budget(budget))

    wanted = asked or max(told, affordable_games(table, who, threads))
    totals: Totals | None = None
    samples: list[SampleGame] = []
    seconds, interrupted = 0.0, False
    start = time.perf_counter()
    try:
        with closing(running_totals(table.play, wanted, threads)) as stream:
            for totals in stream:
                seconds = time.perf_counter() - start
                if progress:
                    progress(totals.games, wanted)
        with closing(
            in_order((partial(_sample, table, game) for game in range(min(told, wanted))), threads)
        ) as stories:
            samples.extend(stories)
    except KeyboardInterrupt:
        if totals is None or not keep_partial:
            raise
        interrupted = True
    assert totals is not None

    count = totals.games
    reached = dict(enumerate(accumulate(totals.reached), 1))
    ends = {**dict(enumerate(totals.reached, 1)), turns + 1: count - reached[turns]}
    played = {turn: going for turn, going in enumerate(totals.played, 1) if going}
    return GoldfishResult(
        deck=deck.name,
        deck_size=deck.size,
        goal=reading.text,
        pilot=who,
        on=seat,
        mulligan=rule,
        versus=versus,
        players=setup.opponents + 1,
        turns=turns,
        seed=seed,
        games=count,
        seconds=seconds,
        interrupted=interrupted,
        by_turn={turn: hits / count for turn, hits in reached.items()},
        by_turn_interval={turn: _share_interval(hits, totals) for turn, hits in reached.items()},
        mean_turn=mean(ends),
        mean_turn_interval=_mean_interval(ends, totals),
        unfinished=ends[turns + 1] / count,
        lost=totals.lost / count,
        undecided=totals.undecided / count,
        engine_limit=totals.full / count,
        hurried=totals.hurried / count,
        lands_by_turn={turn: totals.lands[turn - 1] / going for turn, going in played.items()},
        mana_by_turn={turn: totals.mana[turn - 1] / going for turn, going in played.items()},
        games_by_turn=played,
        commander_by_turn={
            card.name: {turn: cast / count for turn, cast in enumerate(accumulate(casts), 1)}
            for card, casts in zip(setup.commanders, totals.commanders, strict=False)
        },
        warning=warning(deck),
        mulligan_rate=(count - totals.mulligans[0]) / count,
        mulligans={taken: hands / count for taken, hands in enumerate(totals.mulligans) if hands},
        positions=totals.positions,
        assumptions=(*_method(who, seat, rule, seed), *assumptions(deck, setup, reading)),
        not_modelled=gaps(deck),
        inert=inert_cards(deck),
        samples=tuple(samples),
    )


def _sample(table: Table, game: int) -> SampleGame:
    story = table.story(game)
    on = "play" if story.on_the_play else "draw"
    return SampleGame(number=game + 1, on=on, turn=story.turn, proved=story.proved, steps=story.steps)


def _share_interval(hits: int, totals: Totals) -> tuple[float, float]:
    """An undecided game might have reached the goal on any turn."""
    at_best = min(hits + totals.undecided, totals.games)
    return share_interval(hits, totals.games)[0], share_interval(at_best, totals.games)[1]


def _mean_interval(ends: Mapping[int, int], totals: Totals) -> tuple[float, float] | None:
    margin = mean_margin(ends)
    if margin is None:
        return None
    last = max(ends)
    doubt = (last - 1) * totals.undecided / totals.games
    return max(1.0, mean(ends) - margin - doubt), min(float(last), mean(ends) + margin)


def _method(pilot: Pilot, on: On, mulligan: Mulligan, seed: int) -> Iterator[str]:
    if pilot == "quick":
        yield "The quick pilot never sees a hidden card: a player can do this well."
    else:
        yield (
            "The clairvoyant pilot knows the order of the library, so this is a ceiling for the hands that it keeps. "
            "For it, a shuffle leaves the order as it is."
        )
    mulligans = "no mulligans" if mulligan == "none" else f"{mulligan.capitalize()} mulligans by land count"
    yield f"{_SEATS[on]}, with {mulligans}. Seed {seed}."
