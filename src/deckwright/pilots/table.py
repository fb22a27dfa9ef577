"""A deck, a goal and a pilot, ready to play any number of games."""

from typing import get_args

from deckwright.engine.codes import Cut
from deckwright.engine.compile import compile_setup
from deckwright.engine.rules import Rulebook
from deckwright.engine.setup import Setup
from deckwright.pilots.guide import Guidebook
from deckwright.pilots.narration import narrate
from deckwright.pilots.records import Mulligan, On, Pilot, Story, Totals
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


class Table:
    """Game `i` depends on the seed and `i` alone. Any number of threads may play at once."""

    def __init__(
        self,
        setup: Setup,
        *,
        pilot: Pilot,
        on: On,
        mulligan: Mulligan,
        seed: int,
        budget: int | None = None,
        cuts: Cut = ALL_CUTS,
    ) -> None:
        self._tables, self._turns, self._on = compile_setup(setup), setup.turns, on

        self.is_varied = len(set(self._tables.library)) > MANY_CARDS
        plan_budget = LIGHT_PLAN_BUDGET if self.is_varied else PLAN_BUDGET
        options = {
            "clairvoyant": pilot == "clairvoyant",
            "on": get_args(On).index(on),
            "mulligan": get_args(Mulligan).index(mulligan),
            "turns": setup.turns,
            "cuts": cuts,
            "search_budget": budget or (SHORT_GAME_BUDGET if setup.turns <= FEW_TURNS else GAME_BUDGET),
            "plan_budget": budget if budget and pilot == "quick" else plan_budget,
            "seed": seed,
        }
        self._runner = Runner(Rulebook(self._tables), Guidebook(self._tables, pilot == "clairvoyant"), options)

    def play(self, first: int, count: int) -> Totals:
        sums = self._runner.play(first, count)
        turns = slice(1, self._turns + 1)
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

    def story(self, game: int, *, stacked: bool = False) -> Story:
        """One game in words. If `stacked`, it starts from the library in the order given, with no mulligan."""
        sums, log = self._runner.watch(game, stacked)
        return Story(
            turn=sums["reached"].index(1) or None,
            proved=not sums["undecided"],
            outgrew=bool(sums["full"]),
            on_the_play=self._on == "play" or (self._on == "both" and game % 2 == 0),
            steps=narrate(self._tables, log),
            positions=sums["positions"],
        )


def solve_stack(setup: Setup, *, on_the_play: bool, budget: int | None = None, cuts: Cut = ALL_CUTS) -> Story:
    """The soonest that the goal can be reached with the library in this order, top card first."""
    on: On = "play" if on_the_play else "draw"
    table = Table(setup, pilot="clairvoyant", on=on, mulligan="none", seed=0, budget=budget or STACK_BUDGET, cuts=cuts)
    return table.story(0, stacked=True)
