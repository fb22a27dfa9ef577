"""From games to a match."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.checks import choice, whole
from deckwright.display import Shown
from deckwright.errors import InputError
from deckwright.metagame.series import match_scores
from deckwright.studies.rates import Rate, chance

MAX_GAMES = 15


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult(Shown):
    best_of: int
    on: str  # in game 1
    win_rate: float
    on_play: float  # the match, when game 1 is on the play
    on_draw: float
    scores: Mapping[str, float]  # "2-1" to its chance
    games: Mapping[int, tuple[float, float]]  # each game's win rate on the play and on the draw
    assumptions: tuple[str, ...]


def match(
    rate: Rate,
    *,
    on_draw: Rate | None = None,
    sided: Rate | None = None,
    sided_on_draw: Rate | None = None,
    best_of: int = 3,
    unsided: int = 1,
    on: str = "both",
) -> MatchResult:
    """The chance to win a match, from the chance to win a game.

    With `on_draw`, `rate` is for games on the play. `sided` and `sided_on_draw` take their place after the first
    `unsided` games. Raises InputError for anything that the caller must fix.
    """
    seat = choice("on", on, ("play", "draw", "both"))
    if whole("best-of", best_of, 1, MAX_GAMES) % 2 == 0:
        raise InputError("--best-of must be odd", hint="Try 3 or 5.")
    whole("unsided", unsided, 0, best_of)
    if sided is None and sided_on_draw is not None:
        raise InputError("--sided-on-draw needs --sided", hint="Give the rate on the play too.")
    if sided is not None and on_draw is not None and sided_on_draw is None:
        raise InputError("--on-draw with --sided needs --sided-on-draw", hint="Give all four rates.")
    play = chance("the win rate", rate)
    before = after = play, play if on_draw is None else chance("--on-draw", on_draw)
    if sided is not None:
        play = chance("--sided", sided)
        after = play, play if sided_on_draw is None else chance("--sided-on-draw", sided_on_draw)
    games = [before] * unsided + [after] * (best_of - unsided)

    first, second = (match_scores(games, on_the_play=start) for start in (True, False))
    weight = {"play": 1.0, "draw": 0.0, "both": 0.5}[seat]
    scores = {score: weight * first[score] + (1 - weight) * second[score] for score in first}
    return MatchResult(
        best_of=best_of,
        on=seat,
        win_rate=_won(scores),
        on_play=_won(first),
        on_draw=_won(second),
        scores={f"{wins}-{losses}": share for (wins, losses), share in scores.items()},
        games=dict(enumerate(games, 1)),
        assumptions=(
            "Games are independent, and none is drawn or runs out of time.",
            f"{'A coin decides who starts' if seat == 'both' else f'You are on the {seat} in'} game 1, "
            "and the loser of a game starts the next.",
        ),
    )


def _won(scores: Mapping[tuple[int, int], float]) -> float:
    return min(1.0, sum(share for (wins, losses), share in scores.items() if wins > losses))
