"""The main studies of one deck, together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from deckwright.checks import Progress
from deckwright.decks.deck import Deck
from deckwright.decks.games import MAGIC
from deckwright.display import Shown
from deckwright.errors import InputError
from deckwright.studies.check import CheckResult, check
from deckwright.studies.goldfish.result import GoldfishResult
from deckwright.studies.goldfish.study import goldfish
from deckwright.studies.mana.result import ManaResult
from deckwright.studies.mana.study import mana
from deckwright.studies.mulligans.result import MulligansResult
from deckwright.studies.mulligans.study import mulligans
from deckwright.studies.profile.result import ProfileResult
from deckwright.studies.profile.study import profile

Part = TypeVar("Part")


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportResult(Shown):
    """Each part is what the function of that name returns. Games are played only for Magic."""

    deck: str
    seed: int
    check: CheckResult
    profile: ProfileResult
    goldfish: GoldfishResult | None = None
    mulligans: MulligansResult | None = None
    mana: ManaResult | None = None
    left_out: tuple[str, ...] = ()  # a sentence for each part of a Magic report that could not be made


def report(
    deck: Deck,
    *,
    goal: str = "kill",
    by: int | None = None,
    pilot: str | None = None,
    effort: int | None = None,
    exact: bool = False,
    on: str = "play",
    mulligan: str = "london",
    keep: str | Sequence[str] = (),
    down_to: int | None = None,
    versus: str = "nobody",
    players: int | None = None,
    turns: int = 12,
    games: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
    budget: int | None = None,
    ceiling: bool = False,
    progress: Progress | None = None,
) -> ReportResult:
    """Check and profile `deck`, and for Magic also measure its speed, its mulligans and its mana.

    Each study gets the keywords that it takes. `progress` is called with the games done and the games wanted, and
    starts again for each study. Raises InputError for anything that the caller must fix.
    """
    shape = profile(deck, players=players)
    result = ReportResult(deck=deck.name, seed=seed, check=check(deck), profile=shape)
    if deck.game != MAGIC:
        return result
    table: dict[str, Any] = {"on": on, "mulligan": mulligan, "versus": versus, "players": players, "turns": turns}
    table |= {"games": games, "seed": seed, "jobs": jobs, "progress": progress}
    play: dict[str, Any] = table | {"goal": goal, "by": by, "pilot": pilot, "effort": effort}
    play |= {"exact": exact, "budget": budget, "keep": keep, "down_to": down_to}
    speed = goldfish(deck, **play, ceiling=ceiling, sample=int(not exact))
    left_out: list[str] = []

    def unless_refused(title: str, study: Callable[..., Part], options: dict[str, Any]) -> Part | None:
        """The list and the options have passed by now, so a refusal means only that the study does not apply."""
        try:
            return study(deck, **options)
        except InputError as error:
            left_out.append(f"{title} is left out: {error.cause}.")
            return None

    guide = None if mulligan == "none" else unless_refused("The mulligan guide", mulligans, play)
    lands = unless_refused("Mana", mana, table)
    return replace(result, goldfish=speed, mulligans=guide, mana=lands, left_out=tuple(left_out))
