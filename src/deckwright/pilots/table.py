"""A deck, a goal and a way to play them, ready for any number of games."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from deckwright.engine.codes import Cut, Zone
from deckwright.engine.compile import compile_setup
from deckwright.engine.opcodes import How, Op
from deckwright.engine.rules import Rulebook
from deckwright.engine.setup import HAND_SIZE, MAX_DECK_SIZE, Setup
from deckwright.engine.tables import Tables
from deckwright.errors import InputError
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.keeping import Policybook
from deckwright.pilots.narration import narrate
from deckwright.pilots.policies import ByLands, Policy, policy_row
from deckwright.pilots.records import GAME, AnyPilot, Mulligan, On, Story, Totals
from deckwright.pilots.repeats import Repeats
from deckwright.pilots.runner import Runner

ALL_CUTS = ~Cut(0)
# Positions: for one plan of the quick pilot, one game of the clairvoyant, and one stack.
PLAN_BUDGET = 1_200
# A deck with many different cards seldom has a turn that rewards a deep look, and has long games.
LIGHT_PLAN_BUDGET, MANY_CARDS = 80, 50
GAME_BUDGET = 1_000_000
# With few turns nearly every game can be decided, so the rare hard one is worth more.
SHORT_GAME_BUDGET, FEW_TURNS = 5_000_000, 3
STACK_BUDGET = 20_000_000
EFFORT, MAX_EFFORT = 4, 64
FEW_CARDS = 8  # with more different cards, a game is seldom dealt twice

Places = tuple[str | None, ...]  # a library by its cards' names; None is a gap


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """How the games are played. With a `Setup`, it settles every one of them."""

    pilot: AnyPilot = "quick"
    on: On = "play"
    mulligan: Mulligan = "london"
    policy: Policy = field(default_factory=ByLands)
    library: Places | None = None  # other counts or places for the set-up's cards
    taken: int = 0  # mulligans before the first hand
    seed: int = 1
    turns: int | None = None  # a horizon short of the set-up's
    by: int | None = None  # the turn that counts; else, soonest on average
    budget: int | None = None
    effort: int = EFFORT
    sight: int = 0  # the careful pilot searches its samples through to this turn
    cuts: Cut = ALL_CUTS


def games_repeat(tables: Tables) -> bool:
    """Whether games are often dealt alike, and neither a rule nor a plan reads the cards that they do not see."""
    return (
        len(set(tables.library)) <= FEW_CARDS
        and not any(kind.commander for kind in tables.kinds)
        and not any(action.self_to == Zone.LIBRARY for action in tables.actions)
        and not any(
            op.code in (Op.SEARCH, Op.SHUFFLE)
            or op.zone == Zone.LIBRARY
            or (op.code in (Op.PUT, Op.LOOK) and op.who == Zone.LIBRARY)
            or (op.code in (Op.MILL, Op.IMPULSE, Op.REVEAL) and op.how & How.UNTIL)
            for op in tables.ops
        )
    )


class Compiled:
    """A set-up as the engine and the pilots read it."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.tables = setup, compile_setup(setup)
        self.book = Rulebook(self.tables)
        self.kinds = {card.name: kind for card, kind in zip(setup.library, self.tables.library, strict=True)}
        self._repeats: dict[object, Repeats] | None = {} if games_repeat(self.tables) else None

    def repeats(self, how: Play, size: int) -> Repeats | None:
        """The games played so far in this way. A pilot does not read the counts, so all lists of a size share them."""
        if self._repeats is None or how.pilot not in ("curve", "quick"):
            return None
        key = (how.pilot, how.mulligan == "vancouver", how.turns, how.budget, how.cuts, bool(how.sight), size)
        return self._repeats.get(key) or self._repeats.setdefault(key, Repeats(self.tables.deck.n_cards))

    @cached_property
    def guide(self) -> Guidebook:
        return Guidebook(self.tables, False)

    @cached_property
    def search_guide(self) -> Guidebook:
        return Guidebook(self.tables, True)


class Table:
    """Game `i` depends on the seed and `i` alone. Any number of threads may play at once.

    Two libraries with as many places are shuffled alike, place by place. Gaps are shuffled too, and then closed.
    """

    def __init__(self, deck: Setup | Compiled, how: Play) -> None:
        self.deck, self.how = deck if isinstance(deck, Compiled) else Compiled(deck), how
        self.turns = how.turns or self.deck.setup.turns
        self.is_varied = len(self.deck.kinds) > MANY_CARDS
        names = how.library
        kinds = self.deck.kinds
        places = bytes(self.deck.tables.library if names is None else (kinds[name] if name else 0 for name in names))
        self.library = places.replace(b"\0", b"")
        if (size := len(self.library)) < HAND_SIZE or (size := len(places)) > MAX_DECK_SIZE:
            raise InputError(f"a deck needs {HAND_SIZE} to {MAX_DECK_SIZE} cards, and this has {size}")
        searches = how.pilot == "clairvoyant"
        self.guide = self.deck.search_guide if searches or how.sight else self.deck.guide
        self.policy = Policybook(self.deck.book, self.guide, policy_row(how.policy, self.deck.kinds))
        usual_plan = LIGHT_PLAN_BUDGET if self.is_varied and how.pilot != "curve" else PLAN_BUDGET
        self.plan_budget = how.budget if how.budget and not searches else usual_plan
        options = {
            "pilot": get_args(AnyPilot).index(how.pilot),
            "on": get_args(On).index(how.on),
            "mulligan": get_args(Mulligan).index(how.mulligan),
            "taken": how.taken,
            "turns": self.turns,
            "cuts": how.cuts,
            "effort": how.effort,
            "sight": how.sight,
            "by": how.by or 0,
            "search_budget": how.budget or (SHORT_GAME_BUDGET if self.turns <= FEW_TURNS else GAME_BUDGET),
            "plan_budget": self.plan_budget,
            "seed": how.seed,
        }
        self._runner = Runner(self.deck.book, self.policy, places, options, self.deck.repeats(how, len(self.library)))

    def but(self, **changes: Any) -> "Table":
        """The same deck, played otherwise. It is not compiled again."""
        return Table(self.deck, replace(self.how, **changes))

    def with_library(self, names: Iterable[str | None]) -> "Table":
        """The pilots and the mulligan policy still judge cards as in the set-up's own list."""
        return self.but(library=tuple(names))

    @property
    def copies(self) -> tuple[int, ...]:
        """In the library, by kind."""
        return tuple(map(self.library.count, range(self.deck.tables.deck.n_cards)))

    def play(self, first: int, count: int) -> Totals:
        sums = self._runner.play(first, count)
        turns = slice(1, self.turns + 1)
        return Totals(
            games=sums["games"],
            reached=tuple(sums["reached"][turns]),
            lost=sums["lost"],
            undecided=sums["undecided"],
            full=sums["full"],
            hurried=sums["hurried"],
            mulligans=tuple(sums["mulligans"]),
            played=tuple(sums["played"][turns]),
            lands=tuple(sums["lands"][turns]),
            mana=tuple(sums["mana"][turns]),
            commanders=tuple(tuple(casts[turns]) for casts in sums["commanders"]),
            positions=sums["positions"],
        )

    def record(self, first: int, count: int) -> tuple[NDArray[np.void], int]:
        """A `GAME` for each game, and the positions that they took."""
        games = np.zeros(count, GAME)
        return games, self._runner.play(first, count, games.view(np.uint8))["positions"]

    def story(self, game: int, *, stacked: bool = False) -> Story:
        """One game in words. If `stacked`, it starts from the library in the order given, with no mulligan."""
        sums, log = self._runner.watch(game, stacked)
        return Story(
            turn=sums["reached"].index(1) or None,
            proved=not sums["undecided"],
            outgrew=bool(sums["full"]),
            on_the_play=self.how.on == "play" or (self.how.on == "both" and game % 2 == 0),
            steps=narrate(self.deck.tables, log),
            positions=sums["positions"],
        )


def solve_stack(setup: Setup, *, on_the_play: bool, budget: int | None = None, cuts: Cut = ALL_CUTS) -> Story:
    """The soonest that the goal can be reached with the library in this order, top card first."""
    how = Play(pilot="clairvoyant", on="play" if on_the_play else "draw", budget=budget or STACK_BUDGET, cuts=cuts)
    return Table(setup, how).story(0, stacked=True)
