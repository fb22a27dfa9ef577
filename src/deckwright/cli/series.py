"""`deckwright match`, `event` and `trials`, which start from a win rate."""

from typing import Annotated

from deckwright.cli.games import WHOLE, Flag
from deckwright.cli.output import Details, show
from deckwright.cli.saving import ChartFile, save_chart

_Number = Annotated[int | None, WHOLE]


def match(
    rate: str,
    /,
    *,
    on_draw: str | None = None,
    sided: str | None = None,
    sided_on_draw: str | None = None,
    best_of: Annotated[int, WHOLE] = 3,
    unsided: Annotated[int, WHOLE] = 1,
    on: str = "both",
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
) -> None:
    """With this chance in a game, how often do I win the match?

    Args:
        rate: The chance to win a game, such as 55%. With --on-draw, it is for games on the play.
        on_draw: The chance to win a game on the draw.
        sided: The chance to win a game after sideboarding. With --sided-on-draw, it is for games on the play.
        sided_on_draw: The chance to win a game on the draw after sideboarding.
        best_of: The most games in a match.
        unsided: How many games are played before sideboarding.
        on: Your seat in game 1: play, draw, or both (half each).
        json: Print one JSON object.
    """
    from deckwright.studies.match import match as study

    result = study(
        rate, on_draw=on_draw, sided=sided, sided_on_draw=sided_on_draw, best_of=best_of, unsided=unsided, on=on
    )
    show(result, json=json, details=details)
    save_chart(result, chart)


def event(
    rate: str,
    /,
    *,
    rounds: _Number = None,
    players: _Number = None,
    top: _Number = None,
    details: Details = False,
    json: Flag = False,
    chart: ChartFile = None,
) -> None:
    """With this chance in a match, how will my event go?

    Args:
        rate: The chance to win a match, such as 60%.
        rounds: How many Swiss rounds. If not given, enough to leave one of --players unbeaten.
        players: Also show the chance of a top cut among this many players.
        top: The size of the cut: 8 if not given.
        json: Print one JSON object.
    """
    from deckwright.studies.event import event as study

    result = study(rate, rounds=rounds, players=players, top=top)
    show(result, json=json, details=details)
    save_chart(result, chart)


def trials(
    rate: str,
    other: str = "50%",
    /,
    *,
    confidence: str = "95%",
    power: str = "80%",
    details: Details = False,
    json: Flag = False,
) -> None:
    """How many matches does it take to tell two win rates apart?

    Args:
        rate: One win rate, such as 55%.
        other: The other.
        confidence: How sure the test must be before it calls the rates different.
        power: How often the test must find the difference.
        json: Print one JSON object.
    """
    from deckwright.studies.trials import trials as study

    result = study(rate, other, confidence=confidence, power=power)
    show(result, json=json, details=details)
